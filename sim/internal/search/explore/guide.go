package explore

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

const (
	// guidedTurn gives the guide every nth run once the essential plans are under way.
	guidedTurn = 3
	// mostKept bounds the pairs, which grow as its square.
	mostKept = 128
	// mostFields is how many other fields are tried with an edit that has reached new code.
	mostFields = 128
)

// A guide builds on the plans that reach new code in the operator, as a fuzzer does. The agenda
// changes one thing at a time; the guide plays such a plan again on samples that differ in one more field.
type guide struct {
	agenda  *agenda
	reached cover.Set
	// promising are those of the agenda's variations that have reached new code.
	promising []plan.Edit
	kept      []plan.Plan
	// waiting holds the guide's trials, which are counted only as they begin. made holds their plans, as JSON.
	waiting family
	made    map[string]bool
	turn    int
}

// newGuide takes what the plain run reached.
func newGuide(a *agenda, reached cover.Set) *guide {
	return &guide{agenda: a, reached: reached, made: map[string]bool{}}
}

// buildable gives p without its comparisons, if that is no more than edits and faults that
// leave the operator to blame for what it does.
func (g *guide) buildable(p plan.Plan) (plan.Plan, bool) {
	plain := g.agenda.base
	plain.Seed, plain.Latency, plain.Edits, plain.Faults = p.Seed, p.Latency, p.Edits, p.Faults
	p.LikeFresh, p.LikeHeld = false, false
	for _, f := range p.Faults {
		if f.Patch != "" || f.Type.Definition().Deposes {
			return p, false
		}
	}
	return plain, !p.Stages() && reflect.DeepEqual(p.Clone(), plain.Clone()) && !slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Reckless })
}

// next gives the next trial, the guide's or the agenda's. idle is as for [agenda.next].
func (g *guide) next(idle bool) (trial, bool) {
	if g.turn++; len(g.waiting.queue) == 0 || g.turn%guidedTurn != 0 || g.agenda.hasEssential() || len(g.agenda.family(recalled).queue) > 0 {
		if t, ok := g.agenda.next(idle); ok || len(g.waiting.queue) == 0 {
			return t, ok
		}
	}
	t := g.waiting.queue[0]
	g.waiting.queue = g.waiting.queue[1:]
	t.family.planned++
	return t, true
}

// learn takes a trial's answer, as [agenda.learn] does.
func (g *guide) learn(t trial, answer runner.Answer, clean bool) {
	if !g.reached.Add(answer.Reached) || !clean || !answer.AtRest {
		return
	}
	g.agenda.mixer.favour(t.plan, answer.Unused)
	p, ok := g.buildable(t.plan)
	if !ok || len(g.kept) == mostKept || g.agenda.family(guided).skipped {
		return
	}
	if len(p.Faults) == 0 && !t.survey {
		// The new code may make new requests, for faults to strike.
		g.add(trial{plan: p, survey: true})
	}
	for _, v := range g.promising {
		g.vary(p, v, 1)
	}
	if len(p.Faults) == 0 && len(p.Edits) > 0 {
		g.learnEdits(p)
	}
	g.kept = append(g.kept, p)
}

// learnEdits takes a plan without faults that has reached new code.
func (g *guide) learnEdits(p plan.Plan) {
	changesSample := false
	for _, v := range g.agenda.variations {
		changesSample = changesSample || slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Action == plan.Set && e.Object() == v.Object() })
		if slices.ContainsFunc(p.Edits, like(v)) && !slices.ContainsFunc(g.promising, like(v)) {
			g.promising = append(g.promising, v)
			for _, earlier := range g.kept {
				g.vary(earlier, v, 1)
			}
		}
	}
	if !changesSample {
		return
	}
	// A field may matter only once another is set, and so have shown nothing by itself.
	values := map[string]int{}
	for _, v := range g.agenda.variations {
		field := v.Object().String() + v.Field
		if values[field] > 0 || len(values) < mostFields {
			values[field]++
			g.vary(p, v, values[field])
		}
	}
}

// like matches the edits that give a field the value that v does, whenever they come.
func like(v plan.Edit) func(plan.Edit) bool {
	return func(e plan.Edit) bool {
		return e.Object() == v.Object() && e.Field == v.Field && string(e.Value) == string(v.Value)
	}
}

// vary plans p on a sample that has the variation too, unless p edits that part itself.
func (g *guide) vary(p plan.Plan, v plan.Edit, rank int) {
	// A value that pauses the resource or names nothing would be blamed for a deletion that never ends,
	// or a child that is not mended. Those go only with a value that the controllers are known to carry out.
	if slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Action != plan.Set || e.Object() != v.Object() }) &&
		!slices.ContainsFunc(g.agenda.proofs.worked, like(v)) {
		return
	}
	if !slices.ContainsFunc(p.Edits, func(e plan.Edit) bool {
		return e.Action == plan.Set && e.Object() == v.Object() && (strings.HasPrefix(e.Field+"/", v.Field+"/") || strings.HasPrefix(v.Field, e.Field+"/"))
	}) {
		p.Edits = append(slices.Clip(p.Edits), v)
		g.add(trial{plan: p, rank: rank})
	}
}

func (g *guide) add(t trial) {
	// Plans cross to workers as JSON, so they encode.
	key, _ := json.Marshal(t.plan)
	if seen := g.made[string(key)]; !seen || t.survey {
		g.made[string(key)], t.family = true, g.agenda.family(guided)
		g.waiting.enqueue(t)
	}
}

// reportCode enters in the result what the runs have reached of a binary's own code.
func (e *explorer) reportCode() {
	points, err := cover.Load(e.executables)
	if err != nil {
		e.Result.Notes = append(e.Result.Notes, err.Error())
	}
	if e.Result.Code = points.Code(e.reached); e.Result.Code != nil {
		e.Profile = points.Profile(e.reached)
	}
}
