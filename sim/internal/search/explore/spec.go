package explore

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
	"github.com/reconsim/reconsim/sim/trace"
)

const (
	// essentialFields is how many fields of each kind of resource are changed by essential plans.
	essentialFields = 3
	// essentialOptions is how many fields that the sample leaves out are set by them.
	essentialOptions = 2
	// essentialSizes is how many fields that may be a workload's size are raised and lowered by them.
	essentialSizes = 2
	// essentialSwitches is how many fields that the sample has on are switched off by them.
	essentialSwitches = 3
	// fieldsOfARank is how many fields get their turn in each rank, and mostChanges bounds the
	// edits to one spec, which may embed a whole pod template.
	fieldsOfARank = 16
	mostChanges   = 1000
	// mostCombined bounds the other fields that are set while one is edited.
	mostCombined = 12
	// provenUses is how many proven edits each plan that needs one is made with.
	provenUses = 2
)

// midRollout are pauses that fall within a controller's first reconciles, and while pods start.
var midRollout = []time.Duration{10 * time.Millisecond, time.Second}

// specChanges lists ways to set, change and unset each field of a spec, or of the data of what has none.
func specChanges(content map[string]any, schema json.RawMessage) []shape.Change {
	if content["kind"] == "Secret" {
		// A revert would need its values.
		return nil
	}
	var properties apiextensionsv1.JSONSchemaProps
	// Without a schema, only the fields that are there are changed.
	_ = json.Unmarshal(schema, &properties)
	spec, path := shape.FromSchema(&properties), []string{"spec"}
	if content["spec"] == nil && spec.Type == shape.Any {
		path = []string{"data"}
	}
	value := content[path[0]]
	if spec.Type == shape.Any {
		spec = shape.FromExample(value)
	}
	changes := shape.Changes(spec, path, value)
	if value != nil {
		changes = slices.Insert(changes, 0, shape.Change{Path: path, Undo: path, Old: value, Later: 2})
	}
	return changes[:min(len(changes), mostChanges)]
}

// dropsSection reports whether a change unsets or empties a map or a list.
func dropsSection(c shape.Change) bool {
	list, _ := c.Value.([]any)
	switch c.Old.(type) {
	case map[string]any, []any:
		return c.Value == nil || list != nil && len(list) == 0
	}
	return false
}

func switchesOff(c shape.Change) bool { return c.Old == true && c.Value == false }

// likeliestSwitches gives the first few fields that the sample has on, starting with those that say "enable".
func likeliestSwitches(changes []shape.Change) []string {
	var named, others []string
	for _, c := range changes {
		if field := plan.Pointer(c.Path...); switchesOff(c) && strings.Contains(strings.ToLower(c.Path[len(c.Path)-1]), "enable") {
			named = append(named, field)
		} else if switchesOff(c) {
			others = append(others, field)
		}
	}
	all := append(named, others...)
	return all[:min(len(all), essentialSwitches)]
}

// planSpec tries each change at rest and from the start.
func (a *agenda) planSpec(o survey.Object, content map[string]any) {
	_, steps := a.appliedAt(o)
	var changed, added []string
	changes, scalings, sizes := specChanges(content, o.Schema), map[string]int{}, a.sizes()
	switches := likeliestSwitches(changes)
	for _, c := range changes {
		way := scales(c, sizes)
		change, rank, seeks := a.setting(o, c.Path, c.Value), c.Later+c.Field/fieldsOfARank, ""
		// inert is set once the change has been seen to make no difference, at rest or in a fresh install.
		inert := false
		redundant := func() bool { return inert }
		_, isMap := c.Old.(map[string]any)
		// The fields that the sample sets are those that its author cares about.
		if c.Old != nil && c.Value != nil && !isMap && !slices.Contains(changed, change.Field) {
			changed = append(changed, change.Field)
			seeks = seeking(fmt.Sprint("edit ", len(changed)%essentialFields), o)
			a.planAmnesia(rank+1, seeks, change)
		}
		if initial := change; steps > 0 {
			initial.Initial = true
			// A section that is absent or empty from the start is the commonest cause of a panic, and costs one run.
			if dropsSection(c) {
				a.add(specEdits, trial{plan: a.with(initial), rank: rank / 2, urgent: true, redundant: redundant})
			} else if c.Blank {
				a.add(specEdits, trial{plan: a.with(initial), rank: rank})
			} else {
				a.add(specEdits, trial{plan: a.with(initial), rank: rank + 2, redundant: redundant})
			}
		}
		if c.Blank {
			continue
		}
		t := trial{plan: a.with(change), rank: rank, seeks: seeks, survey: c.Later == 0, then: func(answer runner.Answer, clean bool) {
			if answer.Inapplicable == "" {
				followed := a.proofs.followed(answer, clean)
				inert = followed && steps > 0 && answer.Unmoved && !slices.ContainsFunc(answer.Reached, func(id cover.ID) bool { return !a.usual[id] })
				a.followUp(o, c, rank, seeks != "" || way != "", followed, inert)
				if way == scaleDown && c.Later == 0 && !inert {
					a.planScaleDown(o, c)
				}
			}
		}}
		if entries, _ := c.Value.(map[string]any); c.Old == nil && c.Next != nil && len(entries) > 0 {
			t.seeks = seeking("add", o)
		} else if c.Old == nil && len(added) < essentialOptions && !slices.Contains(added, change.Field) {
			added = append(added, change.Field)
			t.seeks, t.urgent = seeking(fmt.Sprint("option ", len(added)), o), true
		} else if way != "" && scalings[way] < essentialSizes {
			scalings[way]++
			t.seeks, t.rank = seeking(fmt.Sprint(way, " ", scalings[way]), o), 0
		} else if switchesOff(c) {
			// That is likely to reach code that deletes.
			if t.rank, t.urgent = 0, true; slices.Contains(switches, change.Field) {
				t.seeks = seeking("switch off "+change.Field, o)
			}
		}
		t.plan.LikeFresh = steps > 0
		a.add(specEdits, t)
	}
	if steps > 0 {
		a.planTypos(o, changes)
	}
	for _, section := range []string{"labels", "annotations"} {
		// Many operators hand these on to their children.
		if path := []string{"metadata", section, "example.com/team"}; steps > 0 {
			a.add(specEdits, trial{plan: a.likeFresh(a.setting(o, path, "web"), a.setting(o, path, nil)), rank: 1})
		}
	}
	if i := slices.IndexFunc(changes, func(c shape.Change) bool { return c.Value != nil }); i >= 0 && len(changed) == 0 {
		// The sample sets nothing that can be changed.
		a.planAmnesia(0, seeking("edit", o), a.setting(o, changes[i].Path, changes[i].Value))
	}
}

// followUp builds on a change that the server took: it is reverted, comes in mid-rollout, and is combined with others.
// cared is set if it changes a value of the sample's, followed if the controllers carried it out, and
// inert if that took nothing. An inert change is then tried only with others, since it may need one of them.
func (a *agenda) followUp(o survey.Object, c shape.Change, rank int, cared, followed, inert bool) {
	_, steps := a.appliedAt(o)
	try := func(t trial, edits ...plan.Edit) {
		t.plan, t.rank, t.redundant = a.with(edits...), t.rank+rank, func() bool { return inert }
		t.plan.LikeFresh = steps > 0
		a.add(specEdits, t)
	}
	change, revert := a.setting(o, c.Path, c.Value), a.setting(o, c.Undo, c.Old)
	back := trial{rank: 1, survey: c.Later == 0, then: func(answer runner.Answer, clean bool) {
		if followed && c.Old != nil && c.Value != nil && a.proofs.followed(answer, clean) {
			a.proofs.prove(o.Ref, change)
		}
	}}
	if c.Old == nil || cared {
		// To take a thing out again is what authors forget.
		back.rank = 0
	}
	if entries, _ := c.Value.(map[string]any); c.Old == nil && c.Next != nil && len(entries) > 0 {
		back.seeks = seeking("take out", o)
	} else if c.Old == nil && !inert {
		back.seeks, back.urgent = seeking("switch off", o), true
	}
	try(back, change, revert)
	if initial := change; c.Next != nil && steps > 0 {
		initial.Initial = true
		try(trial{rank: 1}, initial, a.setting(o, c.Path, c.Next))
	}
	if c.Later > 0 {
		return
	}
	for i, after := range midRollout {
		revert.After = after
		try(trial{rank: 2 + i}, change, revert)
	}
	if early, t := change, (trial{rank: 2}); a.firstWait(o) != 0 {
		if early.BeforeStep, early.After = a.firstWait(o), a.firstMoments()[0]; cared {
			t.seeks = seeking("edit early", o)
		}
		try(t, early)
	}
	if followed && steps > 0 && c.Value != nil {
		a.planCombinations(change, rank)
	}
}

// planCombinations makes a change while other fields have
// values that worked by themselves. Those are picked when the plan's turn comes, and more are known.
func (a *agenda) planCombinations(change plan.Edit, rank int) {
	overlaps := func(e plan.Edit) bool {
		return e.Object() == change.Object() && (strings.HasPrefix(e.Field+"/", change.Field+"/") || strings.HasPrefix(change.Field, e.Field+"/"))
	}
	if slices.ContainsFunc(a.proofs.worked, func(e plan.Edit) bool { return overlaps(e) && e.Field == change.Field }) {
		return
	}
	// A value within another takes its place, since it is the fuller one.
	a.proofs.worked = append(slices.DeleteFunc(a.proofs.worked, overlaps), change)
	for i, most := range []int{mostCombined, 2} {
		a.add(specEdits, trial{rank: rank + 1 + i, prepare: func() plan.Plan {
			rest := slices.DeleteFunc(slices.Clone(a.proofs.worked), func(e plan.Edit) bool { return e.Object() != change.Object() || overlaps(e) })
			a.mixer.random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
			p := a.likeFresh(change)
			for _, e := range rest[:min(len(rest), most)] {
				e.Initial = true
				p.Edits = append(p.Edits, e)
			}
			return p
		}})
	}
}

// proofs are the edits to specs that are known to work, and so can be part of other plans.
// An edit that is refused, names nothing or pauses the resource would be blamed on the rest of such a plan.
type proofs struct {
	// usual are the excuses of runs with no edit.
	usual []check.Excuse
	// worked were carried out. proven were also undone, and waiting is to be given each of those.
	worked  []plan.Edit
	proven  map[trace.Ref][]plan.Edit
	waiting map[trace.Ref][]func(n int, change plan.Edit)
}

// followed reports whether a run ended like a fresh install, with no excuse of its own.
func (p *proofs) followed(answer runner.Answer, clean bool) bool {
	return clean && answer.AtRest && len(answer.Result.Waived) == 0 &&
		!slices.ContainsFunc(answer.Result.Excused, func(e check.Excuse) bool { return !slices.Contains(p.usual, e) })
}

func (p *proofs) prove(resource trace.Ref, change plan.Edit) {
	known := p.proven[resource]
	if len(known) == provenUses || slices.ContainsFunc(known, func(e plan.Edit) bool { return e.Field == change.Field }) {
		return
	}
	p.proven[resource] = append(known, change)
	for _, use := range p.waiting[resource] {
		use(len(known), change)
	}
}

// onceProven plans a run with each of the first few edits to o that are proven, now or later.
func (a *agenda) onceProven(family string, o survey.Object, build func(change plan.Edit) plan.Plan) {
	use := func(n int, change plan.Edit) { a.add(family, trial{plan: build(change), rank: n}) }
	for n, change := range a.proofs.proven[o.Ref] {
		use(n, change)
	}
	a.proofs.waiting[o.Ref] = append(a.proofs.waiting[o.Ref], use)
}
