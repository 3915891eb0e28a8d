package judge

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:        check.StaleConfig,
		Finds:       "a pod that misses the restart which a change of its configuration calls for",
		Fix:         "put a checksum of the configuration on the pod, and compare that on every reconcile",
		Explores:    true,
		start:       func(j *Judge) fold { return &staleConfigs{course: j.course, terms: &j.terms} },
		identity:    byAuthor | byKind,
		voidedBy:    CutShort,
		explainedBy: func(_, cause *candidate) bool { return cause.lasting && cause.Waived == "" },
	})
}

// staleConfigs follows the pods that were running before an edit, from when a controller changes their configuration.
// Many programs reload that by themselves, so a pod that stays counts only if the runs without faults replace it.
type staleConfigs struct {
	*course
	terms    *Terms
	outdated []outdatedPod
}

type outdatedPod struct {
	pod    *object
	change *write
	// kept is the habit for one of its two fates.
	kept Habit
}

// replaced is that for the other.
func (o outdatedPod) replaced() Habit { return replacing(o.change.object, o.kept.stretch) }

func replacing(config trace.Ref, stretch int) Habit {
	return Habit{"replaces a pod of " + config.String(), stretch}
}

func (c *staleConfigs) observe(e event) {
	switch w := e.write; {
	case e.End != nil:
		for _, o := range c.outdated {
			c.habits[o.kept] = true
		}
	case w == nil:
	case isPod(w.object) && beginsDeletion(e):
		c.outdated = slices.DeleteFunc(c.outdated, func(o outdatedPod) bool {
			if o.pod.ref == w.object && c.stretch == o.kept.stretch {
				c.habits[o.replaced()] = true
			} else if o.pod.ref == w.object {
				c.habits[o.kept] = true
			}
			return o.pod.ref == w.object
		})
	case w.Role == trace.RoleController && isConfiguration(w.object) && slices.ContainsFunc(w.fields, func(f trace.Field) bool { return diff.Under(f.Path, "data") }):
		c.configure(w)
	}
}

func isConfiguration(ref trace.Ref) bool {
	return ref.Group == "" && (ref.Kind == "ConfigMap" || ref.Kind == "Secret")
}

func (c *staleConfigs) configure(w *write) {
	const most = 100
	kept := Habit{"keeps a pod of " + w.object.String(), c.stretch}
	if len(c.outdated) >= most || c.stretch == 0 {
		return
	}
	for _, pod := range c.objectsWhere(func(o *object) bool {
		return isPod(o.ref) && o.ran && !o.gone && !o.deleting && o.created.id < c.input && o.ref.Namespace == w.object.Namespace && o.ref.Cluster == w.object.Cluster
	}) {
		if !slices.ContainsFunc(c.outdated, func(o outdatedPod) bool { return o.pod == pod && o.kept == kept }) && takesFrom(podSpec(pod.content, "spec"), w.object) {
			c.outdated = append(c.outdated, outdatedPod{pod: pod, change: w, kept: kept})
		}
	}
}

// takesFrom reports whether a pod mounts a ConfigMap or a Secret, or has it as its environment.
func takesFrom(spec corev1.PodSpec, config trace.Ref) bool {
	is := func(kind, name string) bool { return config.Kind == kind && config.Name == name }
	return slices.ContainsFunc(spec.Volumes, func(v corev1.Volume) bool {
		return v.ConfigMap != nil && is("ConfigMap", v.ConfigMap.Name) || v.Secret != nil && is("Secret", v.Secret.SecretName)
	}) || slices.ContainsFunc(spec.Containers, func(container corev1.Container) bool {
		return slices.ContainsFunc(container.EnvFrom, func(from corev1.EnvFromSource) bool {
			return from.ConfigMapRef != nil && is("ConfigMap", from.ConfigMapRef.Name) || from.SecretRef != nil && is("Secret", from.SecretRef.Name)
		})
	})
}

func (c *staleConfigs) candidates() []*candidate {
	var found ledger
	for _, o := range c.outdated {
		if c.end == nil || !c.end.AtRest || !c.terms.Control[o.replaced()] {
			continue
		}
		found.add(candidate{unless: o.kept, Finding: check.Finding{
			Check: check.StaleConfig, Process: o.change.Process, Controller: o.change.controller(), Object: o.change.object, AtSeconds: o.change.at.Seconds(),
		}}, func(f *candidate) {
			f.Message = fmt.Sprintf("%s changes %s, and leaves %s running with what it held before: a run with no faults and no lag replaces that pod",
				o.change.author(), o.change.object, o.pod.ref)
			var s explanation
			s.write(o.change)
			s.faults(c.history)
			f.Story = s.inOrder()
		})
	}
	return found.candidates
}
