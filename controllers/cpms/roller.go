package cpms

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/machineapi"
)

// The roller is the main controller. It reports how the masters compare with the set, and
// replaces those that differ, one at a time, once the set is Active.
type roller struct {
	release
	client client.Client
	live   client.Reader
}

// A seat is one index of the control plane.
type seat struct {
	// wanted is the template, placed in the domain that the index maps to.
	wanted            *instanceConfig
	updated, outdated []*machinev1beta1.Machine
}

func (r *roller) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	set := &machinev1.ControlPlaneMachineSet{}
	if err := r.client.Get(ctx, singleton, set); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	masters, err := listMasters(ctx, r.client)
	if err != nil {
		return reconcile.Result{}, err
	}
	seats, err := r.seat(set, masters)
	if err != nil {
		return reconcile.Result{}, reconcile.TerminalError(err)
	}
	if status := statusOf(set, seats); !equality.Semantic.DeepEqual(set.Status, status) {
		set.Status = status
		if err := r.client.Status().Update(ctx, set); err != nil {
			return reconcile.Result{}, err
		}
	}
	leaving := slices.ContainsFunc(masters, func(m machinev1beta1.Machine) bool { return m.DeletionTimestamp != nil })
	if set.Spec.State != machinev1.ControlPlaneMachineSetStateActive || leaving {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, r.roll(ctx, set, seats)
}

// seat sorts the masters, given oldest first, by index and by whether they are up to date.
func (r *roller) seat(set *machinev1.ControlPlaneMachineSet, masters []machinev1beta1.Machine) ([]seat, error) {
	template := set.Spec.Template.OpenShiftMachineV1Beta1Machine
	if template == nil {
		return nil, errors.New("the set has no Machine template")
	}
	listed, err := fromAPI(template.FailureDomains)
	if err != nil {
		return nil, err
	}
	seats := make([]seat, ptr.Deref(set.Spec.Replicas, controlPlaneSize))
	current := make([]domain, len(seats))
	for _, m := range masters {
		i := indexOf(m.Name)
		if i < 0 || i >= len(seats) {
			return nil, fmt.Errorf("the name of master %s does not end in an index below %d", m.Name, len(seats))
		}
		// While an index has two Machines, the newer one's domain counts.
		if current[i], err = domainOf(m.Spec.ProviderSpec); err != nil {
			return nil, fmt.Errorf("master %s: %w", m.Name, err)
		}
	}
	for i, d := range assign(r.order(listed), current) {
		if seats[i].wanted, err = d.place(template.Spec.ProviderSpec); err != nil {
			return nil, err
		}
	}
	for _, m := range masters {
		if s := &seats[indexOf(m.Name)]; hasConfig(m.Spec.ProviderSpec, s.wanted) {
			s.updated = append(s.updated, &m)
		} else {
			s.outdated = append(s.outdated, &m)
		}
	}
	return seats, nil
}

// indexOf returns the number that ends a name, or -1.
func indexOf(name string) int {
	index, err := strconv.Atoi(name[strings.LastIndex(name, "-")+1:])
	if err != nil {
		return -1
	}
	return index
}

func statusOf(set *machinev1.ControlPlaneMachineSet, seats []seat) machinev1.ControlPlaneMachineSetStatus {
	status := machinev1.ControlPlaneMachineSetStatus{ObservedGeneration: set.Generation}
	for _, s := range seats {
		ready := running(s.updated) + running(s.outdated)
		status.Replicas += int32(len(s.updated) + len(s.outdated))
		status.ReadyReplicas += ready
		status.UpdatedReplicas += running(s.updated)
		if ready == 0 {
			status.UnavailableReplicas++
		}
	}
	return status
}

func running(machines []*machinev1beta1.Machine) (n int32) {
	for _, m := range machines {
		if ptr.Deref(m.Status.Phase, "") == machinev1beta1.PhaseRunning {
			n++
		}
	}
	return n
}

// roll takes the next step for the first index that is not done.
func (r *roller) roll(ctx context.Context, set *machinev1.ControlPlaneMachineSet, seats []seat) error {
	for index, s := range seats {
		switch {
		case len(s.updated) == 0:
			return r.create(ctx, set, index, s.wanted)
		case running(s.updated) == 0:
			return nil
		case len(s.outdated) > 0:
			log.FromContext(ctx).Info("Deleting a replaced master", "machine", s.outdated[0].Name)
			return client.IgnoreNotFound(r.client.Delete(ctx, s.outdated[0]))
		case running(s.updated[1:]) > 0:
			log.FromContext(ctx).Info("Deleting a surplus master", "machine", s.updated[0].Name)
			return client.IgnoreNotFound(r.client.Delete(ctx, s.updated[0]))
		}
	}
	return nil
}

func (r *roller) create(ctx context.Context, set *machinev1.ControlPlaneMachineSet, index int, config *instanceConfig) error {
	// The cache may not yet hold the Machine that the previous reconcile made.
	masters, err := listMasters(ctx, r.live)
	if err != nil || slices.ContainsFunc(masters, func(m machinev1beta1.Machine) bool {
		return indexOf(m.Name) == index && hasConfig(m.Spec.ProviderSpec, config)
	}) {
		return err
	}
	template := set.Spec.Template.OpenShiftMachineV1Beta1Machine
	m := &machinev1beta1.Machine{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: set.Namespace,
			Name:      fmt.Sprintf("%s-master-%s-%d", template.ObjectMeta.Labels[machinev1beta1.MachineClusterIDLabel], rand.String(5), index),
			Labels:    template.ObjectMeta.Labels,
		},
		Spec: template.Spec,
	}
	if m.Spec.ProviderSpec, err = machineapi.Encode(config); err != nil {
		return err
	}
	log.FromContext(ctx).Info("Creating a master", "machine", m.Name, "zone", config.Placement.AvailabilityZone)
	return r.client.Create(ctx, m)
}
