package hive

import (
	"context"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/reconsim/reconsim/controllers/machineapi"
)

const (
	poolLabel    = "hive.openshift.io/machine-pool"
	managedLabel = "hive.openshift.io/managed"
)

// A spoke is a managed cluster, read with no cache.
type spoke struct {
	client        client.Client
	name, infraID string
}

// sync makes wanted the pool's only MachineSet, and returns it as stored.
func (s *spoke) sync(ctx context.Context, pool string, wanted *machinev1.MachineSet) (*machinev1.MachineSet, error) {
	wanted.Labels = labels.Merge(wanted.Labels, labels.Set{poolLabel: pool, managedLabel: "true"})
	sets, err := s.list(ctx)
	if err != nil {
		return nil, err
	}
	stored := wanted
	if i := slices.IndexFunc(sets, func(set machinev1.MachineSet) bool { return set.Name == wanted.Name }); i >= 0 {
		stored = &sets[i]
		err = s.correct(ctx, stored, wanted)
	} else {
		log.FromContext(ctx).Info("Creating MachineSet", "machineSet", wanted.Name)
		err = s.client.Create(ctx, wanted)
	}
	if err != nil {
		return nil, err
	}
	return stored, s.prune(ctx, pool, sets, wanted.Name)
}

// clear deletes all the pool's MachineSets.
func (s *spoke) clear(ctx context.Context, pool string) error {
	sets, err := s.list(ctx)
	if err != nil {
		return err
	}
	return s.prune(ctx, pool, sets, "")
}

func (s *spoke) list(ctx context.Context) ([]machinev1.MachineSet, error) {
	var sets machinev1.MachineSetList
	err := s.client.List(ctx, &sets, client.InNamespace(machineapi.Namespace))
	return sets.Items, err
}

func (s *spoke) correct(ctx context.Context, set, wanted *machinev1.MachineSet) error {
	before := set.DeepCopy()
	set.Labels, set.Spec.Replicas = labels.Merge(set.Labels, wanted.Labels), wanted.Spec.Replicas
	if equality.Semantic.DeepEqual(before, set) {
		return nil
	}
	log.FromContext(ctx).Info("Updating MachineSet", "machineSet", set.Name)
	return s.client.Update(ctx, set)
}

// prune deletes the pool's sets other than keep. The installer's set has no label of Hive's, and
// starts with the infrastructure ID rather than the cluster's name, so it is not taken for one.
func (s *spoke) prune(ctx context.Context, pool string, sets []machinev1.MachineSet, keep string) error {
	for _, set := range sets {
		belongs := set.Labels[poolLabel] == pool || strings.HasPrefix(set.Name, s.name+"-"+pool+"-")
		if !belongs || set.Name == keep {
			continue
		}
		log.FromContext(ctx).Info("Deleting MachineSet", "machineSet", set.Name)
		if err := s.client.Delete(ctx, &set); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}
