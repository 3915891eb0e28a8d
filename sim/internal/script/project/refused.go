package project

import (
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// DropRefused leaves out the samples that Find chose and the operator's webhooks refuse, which only a
// run can show. try applies the scenario without some objects, and says why it could not.
//
// It reports whether it changed the project. It does not if there would be no sample left,
// or if the scenario fails with no samples too.
func (p *Project) DropRefused(try func(without []manifest.Object) error) bool {
	samples := objectsOf(p.samples...)
	if len(p.options.Samples) > 0 || !slices.ContainsFunc(objectsOf(p.install...), isKind(webhookKinds...)) || try(samples) != nil {
		return false
	}
	var refused []manifest.Object
	var reasons []error
	for i, o := range samples {
		if err := try(slices.Concat(refused, samples[i+1:])); err != nil {
			refused, reasons = append(refused, o), append(reasons, err)
		}
	}
	accepted := func(o manifest.Object) bool { return !slices.Contains(refused, o) }
	if len(refused) == 0 || !slices.ContainsFunc(filter(samples, accepted), p.isSubject) {
		return false
	}
	for i, s := range p.samples {
		p.samples[i] = s.keeping(accepted)
	}
	for i, o := range refused {
		_, reason, found := strings.Cut(reasons[i].Error(), o.Title()+": ")
		if !found {
			reason = reasons[i].Error()
		}
		p.note("left out %s: %s", o.Title(), phrase.Cut(phrase.Line(p.secrets.Hide(reason)), 300))
	}
	return true
}

// DropFailing leaves out the samples that Find made up or cut down, and on which the operator fails. Nobody meant
// those as examples. failing holds each as "Kind name". It reports as DropLacking does.
func (p *Project) DropFailing(failing []string) bool {
	why := map[string]string{}
	for _, o := range objectsOf(filter(p.samples, func(s *step) bool { return s.madeUp == fromSchemas || len(s.changes.Without) > 0 })...) {
		if name := o.GetKind() + " " + o.GetName(); slices.Contains(failing, name) {
			why[name] = "is not from a valid manifest, and the operator fails on it"
		}
	}
	return p.DropLacking(why)
}

// DropLacking leaves out the samples that Find chose and that name something which does not exist.
// lacking says why, by "Kind name". It reports whether it changed the project, which it does not if no sample would be left.
func (p *Project) DropLacking(lacking map[string]string) bool {
	complete := func(o manifest.Object) bool { return lacking[o.GetKind()+" "+o.GetName()] == "" }
	samples := objectsOf(p.samples...)
	kept := filter(samples, complete)
	if len(p.options.Samples) > 0 || len(kept) == len(samples) || !slices.ContainsFunc(kept, p.isSubject) {
		return false
	}
	for i, s := range p.samples {
		p.samples[i] = s.keeping(complete)
	}
	for _, o := range filter(samples, func(o manifest.Object) bool { return !complete(o) }) {
		p.note("left out %s: it %s", o.Title(), lacking[o.GetKind()+" "+o.GetName()])
	}
	return true
}
