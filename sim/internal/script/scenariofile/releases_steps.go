package scenariofile

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// rolloutOverlap is how long a new Pod takes to be seen ready, while the old one still runs.
const rolloutOverlap = 10 * time.Second

// installed counts the steps that belong to a script's release: up to the last that runs a program under test.
func installed(s *script.Script) (steps int) {
	for i, step := range s.Steps {
		start, starts := step.Action.(script.Start)
		if upgrade, _ := step.Action.(script.Upgrade); starts && !start.Neighbour || upgrade.Program != nil {
			steps = i + 1
		}
	}
	return steps
}

// swapInstall gives s the release of another script. A plan for s names steps by their numbers, so those stay.
func swapInstall(s, other *script.Script) {
	own, install := installed(s), slices.Clone(other.Steps[:installed(other)])
	for i := range install {
		if install[i].Number = s.Steps[len(s.Steps)-1].Number + 1 + i; len(install) == own {
			install[i].Number = s.Steps[i].Number
		}
	}
	s.Steps = append(install, s.Steps[own:]...)
}

// serveAPIsOf has the clusters of s also serve the removed API versions that another script's release was written for.
func serveAPIsOf(s, other *script.Script) {
	for _, needed := range other.World.Clusters {
		if needed.APIsOf == 0 {
			continue
		}
		clusters := slices.Clone(s.World.Clusters)
		if len(clusters) == 0 {
			clusters = []world.Cluster{{Name: "main"}}
		}
		for i, c := range clusters {
			if c.Name == needed.Name {
				clusters[i].APIsOf = min(cmp.Or(c.APIsOf, needed.APIsOf), needed.APIsOf)
			}
		}
		s.World.Clusters = clusters
	}
}

// A shipment is what a script installs, by cluster, and the programs under test that it starts.
type shipment struct {
	manifests map[string][]manifest.Object
	starts    []script.Start
}

func shipmentOf(s *script.Script) shipment {
	shipped := shipment{manifests: map[string][]manifest.Object{}}
	for _, step := range s.Steps {
		switch a := step.Action.(type) {
		case script.Start:
			if !a.Neighbour && !slices.ContainsFunc(shipped.starts, func(s script.Start) bool { return s.Name == a.Name }) {
				shipped.starts = append(shipped.starts, a)
			}
		case script.Apply:
			for _, o := range a.Objects {
				// Helm never applies a hook over an earlier one.
				if shipped.starts == nil && (o.GetAnnotations()["helm.sh/hook"] == "" || o.GetKind() != "Job" && o.GetKind() != "Pod") {
					o.Unstructured = o.DeepCopy()
					o.SetNamespace(cmp.Or(o.GetNamespace(), a.Namespace))
					shipped.manifests[a.Cluster] = append(shipped.manifests[a.Cluster], o)
				}
			}
		}
	}
	return shipped
}

// upgrade adds the steps that take s, once it is at rest, from one script's release to another's.
func upgrade(s, from, to *script.Script, label string) {
	add := func(action script.Action) {
		s.Steps = append(slices.Clip(s.Steps), script.Step{Number: s.Steps[len(s.Steps)-1].Number + 1, Action: action})
	}
	if _, rests := s.Steps[len(s.Steps)-1].Action.(script.Settle); !rests {
		add(script.Settle{})
	}
	running, old, next := shipmentOf(s).starts, shipmentOf(from), shipmentOf(to)
	var actions []script.Action
	for _, cluster := range slices.Sorted(maps.Keys(next.manifests)) {
		objects := next.manifests[cluster]
		actions = append(actions, script.Upgrade{Cluster: cluster, Objects: append(objects, withdrawn(old.manifests[cluster], objects)...)})
	}
	for _, start := range next.starts {
		if len(running) == 1 && len(next.starts) == 1 {
			start.Name = running[0].Name
		}
		if !slices.ContainsFunc(running, func(s script.Start) bool { return s.Name == start.Name }) {
			actions = append(actions, start)
			continue
		}
		u := script.Upgrade{Name: start.Name, Program: start.Program, Args: map[string]string{}, Env: map[string]string{},
			Version: cmp.Or(start.Version, label), ServiceAccount: start.ServiceAccount, Replicas: start.Replicas}
		maps.Copy(u.Args, start.Args)
		maps.Copy(u.Env, start.Env)
		if next.surges(start) {
			u.Overlap = rolloutOverlap
		}
		// The manifests and the first process are one step, which exploring moves as a whole.
		if n := len(actions) - 1; n >= 0 {
			if manifests, ok := actions[n].(script.Upgrade); ok && manifests.Name == "" {
				u.Cluster, u.Objects, actions = manifests.Cluster, manifests.Objects, actions[:n]
			}
		}
		actions = append(actions, u)
	}
	for _, action := range actions {
		add(action)
	}
	add(script.Settle{})
	// The scenario's limits on work are for one install.
	s.Budget = check.Budget{ConvergeWithin: s.Budget.ConvergeWithin}
}

// withdrawn gives the bindings and webhook configurations that a release no longer ships, emptied,
// so that the old release's rights and webhooks do not outlast it.
func withdrawn(old, next []manifest.Object) (emptied []manifest.Object) {
	effects := map[string]string{"RoleBinding": "subjects", "ClusterRoleBinding": "subjects",
		"MutatingWebhookConfiguration": "webhooks", "ValidatingWebhookConfiguration": "webhooks"}
	for _, o := range old {
		kept := func(n manifest.Object) bool {
			return n.GetKind() == o.GetKind() && n.GetName() == o.GetName() &&
				(o.GetKind() != "RoleBinding" || cmp.Or(n.GetNamespace(), "default") == cmp.Or(o.GetNamespace(), "default"))
		}
		if field := effects[o.GetKind()]; field != "" && !slices.ContainsFunc(next, kept) {
			delete(o.Object, field)
			emptied = append(emptied, o)
		}
	}
	return emptied
}

// surges reports whether a process's workload starts a new Pod before it stops an old one.
func (s shipment) surges(start script.Start) bool {
	for _, objects := range s.manifests {
		for _, o := range objects {
			account := cmp.Or(o.GetNamespace(), "default") + "/" + cmp.Or(content.String(o.Object, "spec", "template", "spec", "serviceAccountName"), "default")
			surge := content.Map(o.Object, "spec", "strategy", "rollingUpdate")["maxSurge"]
			if account == start.ServiceAccount && (o.GetKind() == "StatefulSet" ||
				content.String(o.Object, "spec", "strategy", "type") == "Recreate" || surge == int64(0) || surge == "0%") {
				return false
			}
		}
	}
	return true
}
