package cpms

import (
	"context"
	"fmt"
	"slices"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/machineapi"
)

// controlPlaneSize is the number of masters in a generated set.
const controlPlaneSize = 3

// The generator describes the present control plane in an Inactive set, for an administrator to activate.
type generator struct {
	release
	client client.Client
}

func (g *generator) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	set := &machinev1.ControlPlaneMachineSet{}
	err := g.client.Get(ctx, singleton, set)
	missing := apierrors.IsNotFound(err)
	if err != nil && !missing || set.Spec.State == machinev1.ControlPlaneMachineSetStateActive {
		return reconcile.Result{}, err
	}
	masters, err := listMasters(ctx, g.client)
	if err != nil || len(masters) < controlPlaneSize {
		return reconcile.Result{}, err
	}
	template, err := g.template(ctx, masters)
	if err != nil {
		return reconcile.Result{}, err
	}
	if missing {
		log.FromContext(ctx).Info("Creating an inactive ControlPlaneMachineSet")
		return reconcile.Result{}, client.IgnoreAlreadyExists(g.client.Create(ctx, inactiveSet(template)))
	}
	if sameTemplate(set.Spec.Template.OpenShiftMachineV1Beta1Machine, template) {
		return reconcile.Result{}, nil
	}
	set.Spec.Template.OpenShiftMachineV1Beta1Machine = template
	return reconcile.Result{}, g.client.Update(ctx, set)
}

// template is the newest master without its domain, and the list of domains.
func (g *generator) template(ctx context.Context, masters []machinev1beta1.Machine) (*machinev1.OpenShiftMachineV1Beta1MachineTemplate, error) {
	domains, err := g.domains(ctx, masters)
	if err != nil {
		return nil, err
	}
	newest := masters[len(masters)-1]
	config, err := domain{}.place(newest.Spec.ProviderSpec)
	if err != nil {
		return nil, err
	}
	providerSpec, err := machineapi.Encode(config)
	if err != nil {
		return nil, err
	}
	return &machinev1.OpenShiftMachineV1Beta1MachineTemplate{
		FailureDomains: &machinev1.FailureDomains{Platform: configv1.AWSPlatformType, AWS: toAPI(domains)},
		ObjectMeta: machinev1.ControlPlaneMachineSetTemplateObjectMeta{Labels: map[string]string{
			machinev1beta1.MachineClusterIDLabel: newest.Labels[machinev1beta1.MachineClusterIDLabel],
			machineapi.RoleLabel:                 "master",
			machineapi.TypeLabel:                 "master",
		}},
		Spec: machinev1beta1.MachineSpec{ProviderSpec: providerSpec},
	}, nil
}

func (g *generator) domains(ctx context.Context, masters []machinev1beta1.Machine) ([]domain, error) {
	var sets machinev1beta1.MachineSetList
	if err := g.client.List(ctx, &sets, client.InNamespace(machineapi.Namespace)); err != nil {
		return nil, err
	}
	slices.SortFunc(sets.Items, func(a, b machinev1beta1.MachineSet) int { return byAge(&a, &b) })
	var ofSets, ofMasters []domain
	for _, set := range sets.Items {
		d, err := domainOf(set.Spec.Template.Spec.ProviderSpec)
		if err != nil {
			return nil, fmt.Errorf("MachineSet %s: %w", set.Name, err)
		}
		ofSets = append(ofSets, d)
	}
	for _, m := range masters {
		d, err := domainOf(m.Spec.ProviderSpec)
		if err != nil {
			return nil, fmt.Errorf("master %s: %w", m.Name, err)
		}
		ofMasters = append(ofMasters, d)
	}
	return g.list(ofSets, ofMasters), nil
}

func inactiveSet(template *machinev1.OpenShiftMachineV1Beta1MachineTemplate) *machinev1.ControlPlaneMachineSet {
	return &machinev1.ControlPlaneMachineSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: singleton.Namespace, Name: singleton.Name},
		Spec: machinev1.ControlPlaneMachineSetSpec{
			State:    machinev1.ControlPlaneMachineSetStateInactive,
			Replicas: ptr.To[int32](controlPlaneSize),
			Selector: metav1.LabelSelector{MatchLabels: template.ObjectMeta.Labels},
			Template: machinev1.ControlPlaneMachineSetTemplate{
				MachineType:                    machinev1.OpenShiftMachineV1Beta1MachineType,
				OpenShiftMachineV1Beta1Machine: template,
			},
		},
	}
}

func sameTemplate(stored, wanted *machinev1.OpenShiftMachineV1Beta1MachineTemplate) bool {
	if stored == nil || !equality.Semantic.DeepEqual(stored.FailureDomains, wanted.FailureDomains) {
		return false
	}
	config, err := machineapi.Decode[instanceConfig](wanted.Spec.ProviderSpec)
	return err == nil && hasConfig(stored.Spec.ProviderSpec, config)
}

// hasConfig compares decoded values, since the server does not keep the bytes of a provider spec.
func hasConfig(spec machinev1beta1.ProviderSpec, config *instanceConfig) bool {
	decoded, err := machineapi.Decode[instanceConfig](spec)
	return err == nil && equality.Semantic.DeepEqual(decoded, config)
}
