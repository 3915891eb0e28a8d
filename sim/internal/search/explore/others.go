package explore

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// beforeResources moves an edit to just before the script applies its first resource.
func (a *agenda) beforeResources(e plan.Edit) plan.Edit {
	first := len(a.script.Steps)
	for _, o := range a.objects {
		if at, steps := a.appliedAt(o); o.Role == survey.Root && steps > 0 {
			first = min(first, at)
		}
	}
	e.BeforeStep, e.After = a.script.Steps[first%len(a.script.Steps)].Number, atOnce
	return e
}

// toEvery gives an edit that concerns each object of o's kind.
func (a *agenda) toEvery(action plan.Action, o survey.Object, value string) plan.Edit {
	e := a.beforeResources(a.target(action, o))
	e.Name, e.Value = "*", content.Marshal(value)
	return e
}

// refusals gives an edit by which a quota or a policy refuses pods, and one for each kind of child.
func (a *agenda) refusals(by string) (edits []plan.Edit) {
	var kinds []string
	objects := a.children()
	if pod := a.survey.Pod; pod != nil {
		objects = slices.Insert(objects, 0, survey.Object{Ref: *pod})
	}
	for _, o := range objects {
		if kind := survey.KindOf(o.Ref); !slices.Contains(kinds, kind) && (o.Ref.Namespace != "" || by == plan.Policy) {
			kinds, edits = append(kinds, kind), append(edits, a.toEvery(plan.Refuse, o, by))
		}
	}
	return edits
}

// planOthers plans what other software commonly does to a controller's children.
func (a *agenda) planOthers() {
	if pod := a.survey.Pod; pod != nil {
		inject := func(what string) plan.Edit { return a.toEvery(plan.Inject, survey.Object{Ref: *pod}, what) }
		a.add(others, trial{plan: a.likeFresh(inject(plan.Mirror), inject(plan.Sidecar), inject(plan.Defaults)), seeks: "webhooks"})
		a.add(others, trial{plan: a.likeFresh(inject(plan.FirstSidecar))})
	}
	for _, o := range a.children() {
		fields, _ := content.ParseMap(o.Content)
		if path, value := a.blank(o, fields); path != nil {
			e := a.setting(o, path, value)
			e.Action = plan.Keep
			a.add(others, trial{plan: a.with(e), rank: o.Rank, seeks: seeking("fill", o)})
			a.planBesideKeeper(e, o)
		}
	}
	for i, refusal := range a.refusals(plan.Quota) {
		a.add(others, trial{plan: a.likeFresh(refusal), rank: i / 4})
	}
	for _, refusal := range a.refusals(plan.Policy) {
		rank := 2
		if refusal.Namespace == "" {
			// No quota covers it.
			rank = 0
		}
		a.add(others, trial{plan: a.likeFresh(refusal), rank: rank})
	}
}

// blank gives a field of a child that the controller leaves for a component to fill in, and a value for it.
// That is a CA bundle, an empty Secret that serves no pod, or the data of what asks for an injection or that a role of its own lets others write.
func (a *agenda) blank(o survey.Object, fields map[string]any) (path []string, value string) {
	filled := base64.StdEncoding.EncodeToString([]byte("filled in by a component"))
	for _, client := range [][]string{{"webhooks", "0", "clientConfig"}, {"spec", "conversion", "webhook", "clientConfig"}} {
		if config := content.Map(fields, client...); config != nil && content.String(config, "caBundle") == "" {
			return append(client, "caBundle"), filled
		}
	}
	empty := len(content.Map(fields, "data")) == 0
	invites := slices.ContainsFunc(metadataChanges(fields), func(c change) bool { return strings.Contains(c.path[2], "inject") })
	switch kind := survey.KindOf(o.Ref); {
	case kind == "Secret" && (empty && !a.mounts(o.Ref.Name) || invites || a.grantsWriting("secrets", o.Ref.Name, empty)):
		return []string{"data", "generated"}, filled
	case kind == "ConfigMap" && (invites || a.grantsWriting("configmaps", o.Ref.Name, empty)):
		return []string{"data", "generated"}, "filled in by a component"
	}
	return nil, ""
}

// mounts reports whether a child's pods name a Secret. If that is empty, the controller has just had nothing to put in it.
func (a *agenda) mounts(secret string) bool {
	return slices.ContainsFunc(a.children(), func(child survey.Object) bool {
		fields, _ := content.ParseMap(child.Content)
		return bytes.Contains(content.Marshal(content.Get(fields, "spec", "template", "spec", "volumes")), content.Marshal(secret))
	})
}

// grantsWriting reports whether a role that a controller made allows changes to an object: by its name, or if broadly is set, to all of its kind.
func (a *agenda) grantsWriting(resource, name string, broadly bool) bool {
	for _, role := range a.children() {
		fields, _ := content.ParseMap(role.Content)
		for _, rule := range content.List(fields, "rules") {
			has := func(key, value string) bool {
				list, _ := content.Step(rule, key).([]any)
				return slices.Contains(list, any(value))
			}
			named := has("resourceNames", name) || broadly && content.Step(rule, "resourceNames") == nil
			if named && has("resources", resource) && (has("verbs", "update") || has("verbs", "patch") || has("verbs", "*")) {
				return true
			}
		}
	}
	return false
}

// planNodes drains the nodes, and adds one of another architecture.
func (a *agenda) planNodes() {
	if a.survey.Pod == nil && !a.survey.ReadsNodes {
		return
	}
	cluster := ""
	if pod := a.survey.Pod; pod != nil {
		cluster = a.cluster(pod.Cluster)
	}
	a.add(nodes, trial{plan: a.likeFresh(plan.Edit{Action: plan.Drain, Cluster: cluster, Kind: "Node", Name: "*"})})

	const name = "arm-pool-1"
	node := map[string]any{"apiVersion": "v1", "kind": "Node", "metadata": map[string]any{"name": name, "labels": map[string]any{"kubernetes.io/arch": "arm64"}}}
	joins := plan.Edit{Action: plan.Add, Cluster: cluster, Kind: "Node", Name: name, Value: content.Marshal(node)}
	tainted, goes := joins, plan.Edit{Action: plan.Delete, Cluster: cluster, Kind: "Node", Name: name}
	tainted.Value = content.Marshal(content.With(node, []any{map[string]any{"key": "example.net/dedicated", "effect": "NoSchedule"}}, "spec", "taints"))
	rank := 1
	if a.survey.ReadsNodes {
		rank = 0
	}
	a.add(nodes, trial{plan: a.likeFresh(tainted), rank: rank})
	a.add(nodes, trial{plan: a.likeFresh(joins), rank: rank})
	a.add(nodes, trial{plan: a.likeFresh(joins, goes), rank: rank})
}
