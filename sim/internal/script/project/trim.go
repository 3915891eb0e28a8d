package project

import (
	"slices"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

var webhookKinds = []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}

type service struct{ namespace, name string }

// servicesCalledBy gives the Service of each webhook in a configuration. It is zero for one that has a URL.
func servicesCalledBy(o manifest.Object) []service {
	if !isKind(webhookKinds...)(o) {
		return nil
	}
	return collect(as[registrationv1.ValidatingWebhookConfiguration](o).Webhooks, func(hook registrationv1.ValidatingWebhook) service {
		if s := hook.ClientConfig.Service; s != nil {
			return service{s.Namespace, s.Name}
		}
		return service{}
	})
}

func (p *Project) selectsOperator(o manifest.Object) bool {
	if o.GetKind() != "Service" || p.workload == nil {
		return false
	}
	selector := as[corev1.Service](o).Spec.Selector
	return len(selector) > 0 && labels.SelectorFromSet(selector).Matches(labels.Set(p.workload.pod.Labels))
}

func (p *Project) leadsToOperator(called service) bool {
	return slices.ContainsFunc(placedIn(p.install...), func(o placed) bool {
		return called == service{o.namespace, o.GetName()} && p.selectsOperator(o.Object) && o.namespace == p.workload.namespace
	})
}

// trimInstall leaves out what would only make the run fail, and says so.
func (p *Project) trimInstall() error {
	if left := p.leaveOut(func(o manifest.Object) bool {
		return slices.ContainsFunc(servicesCalledBy(o), func(called service) bool { return !p.leadsToOperator(called) })
	}); len(left) > 0 {
		p.note("left out %s: no Service leads from there to the Deployment that runs", list(left))
	}
	if left := p.leaveOut(p.server.hasDropped); len(left) > 0 {
		p.note("left out %s: Kubernetes no longer serves that kind or version", list(left))
	}
	var converted []string
	for _, crd := range filter(objectsOf(slices.Concat(p.install, p.crds)...), isCRD) {
		called := content.Map(crd.Object, "spec", "conversion", "webhook", "clientConfig", "service")
		if called != nil && !p.leadsToOperator(service{content.String(called, "namespace"), content.String(called, "name")}) {
			converted = append(converted, crd.Defines().Kind)
		}
	}
	if len(converted) > 0 {
		p.note("the conversion webhook of %s is not in the Deployment that runs, so only the stored version can be used", list(converted))
	}
	if a, known := p.account(); known && len(p.grants()) == 0 && p.options.Dump == "" {
		p.note("no manifest binds a role to the service account %s/%s; name those that do with --manifests", a.namespace, a.name)
	}
	return nil
}

// leaveOut takes objects out of the install, and gives their titles.
func (p *Project) leaveOut(unwanted func(manifest.Object) bool) []string {
	left := filter(objectsOf(p.install...), unwanted)
	for i, s := range p.install {
		p.install[i] = s.keeping(func(o manifest.Object) bool { return !slices.Contains(left, o) })
	}
	return collect(left, manifest.Object.Title)
}
