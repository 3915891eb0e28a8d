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
	// variations are the agenda's edits to a sample as it is applied. The promising ones have reached new code.
	variations, promising []plan.Edit
	kept                  []plan.Plan
	// waiting holds the guide's trials, which are counted only as they begin. made holds their plans, as JSON.
	waiting family
	made    map[string]bool
	turn    int
}

// newGuide takes an agenda that has not begun, and what the plain run reached.
func newGuide(a *agenda, reached cover.Set) *guide {
	g := &guide{agenda: a, reached: reached, made: map[string]bool{}}
	if len(reached) == 0 {
		return g
	}
	for _, f := range a.families {
		for _, t := range f.queue {
			if p, ok := g.buildable(t.plan); ok && len(p.Faults) == 0 && len(p.Edits) == 1 && p.Edits[0].Initial {
				g.variations = append(g.variations, p.Edits[0])
			}
		}
	}
	return g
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
	if g.turn++; len(g.waiting.queue) == 0 || g.turn%guidedTurn != 0 || g.agenda.hasEssential() {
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
	for _, v := range g.variations {
		same := func(e plan.Edit) bool {
			return e.Object() == v.Object() && e.Field == v.Field && string(e.Value) == string(v.Value)
		}
		changesSample = changesSample || slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Action == plan.Set && e.Object() == v.Object() })
		if slices.ContainsFunc(p.Edits, same) && !slices.ContainsFunc(g.promising, same) {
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
	for _, v := range g.variations {
		field := v.Object().String() + v.Field
		if values[field] > 0 || len(values) < mostFields {
			values[field]++
			g.vary(p, v, values[field])
		}
	}
}

// vary plans p on a sample that has the variation too, unless p edits that part itself.
func (g *guide) vary(p plan.Plan, v plan.Edit, rank int) {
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
