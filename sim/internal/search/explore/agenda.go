package explore

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

// mixesFromRank is the rank at which plans repeat so much that random mixes get turns too.
const mixesFromRank = 3

// A trial is a plan that waits for its run.
type trial struct {
	plan   plan.Plan
	family *family
	// rank is 0 for the first plan of its sort, and rises as plans get more alike or less
	// likely to find something. All families do a rank before any does the next.
	rank int
	// seeks, if set, names a likely bug that this plan would show, such as a missing watch
	// on one kind. The first plan for each is essential: it runs before any that is not,
	// and a default budget stretches to reach it.
	seeks     string
	essential bool
	// urgent puts it ahead of the others of its rank.
	urgent bool
	// recalled puts it ahead of all others.
	recalled bool
	// redundant, if set, is asked when its turn comes whether it must end as another plan does.
	redundant func() bool
	// survey asks what the controllers do in this run, so that faults can strike that too.
	survey bool
	// prepare, if set, gives the plan when its turn comes.
	prepare func() plan.Plan
	// then, if set, is given the answer, and whether it showed nothing new that is wrong.
	then func(answer runner.Answer, clean bool)
}

// place orders the trials: the recalled ones, the essential ones, and then rank by rank.
func (t trial) place() int {
	if t.recalled {
		return -2
	}
	if t.essential {
		return -1
	}
	return t.rank
}

// An agenda decides what to run next.
type agenda struct {
	script   *script.Script
	base     plan.Plan
	survey   *survey.Survey
	families []*family
	turn     int

	// afresh is that of the Options.
	afresh        bool
	shard, shards int
	// dealt counts the plans that every shard makes alike.
	dealt int
	// shared is set while such plans are being made.
	shared bool

	// sought holds what the essential trials seek. essential counts those, and done those that have run.
	sought          map[string]bool
	essential, done int
	// halfDone counts those that [essentialHalfDone] bounds.
	halfDone int
	install  install
	// objects are those of the survey that may be edited.
	objects []survey.Object
	proofs  proofs
	// variations are the edits to a sample as it is applied, those of other shards too.
	variations []plan.Edit

	// classes are those of the sites that have had faults planned.
	classes    map[string]bool
	behaviours map[uint32]bool
	// usual is the code that runs with no edit or fault have reached.
	usual cover.Set
	mixer *mixer
}

func newAgenda(s *script.Script, base plan.Plan, plain runner.Answer, o Options) *agenda {
	a := &agenda{script: s, base: base, survey: plain.Survey, shard: max(o.Shard, 1), shards: max(o.Shards, 1), shared: true, afresh: o.Afresh,
		sought: map[string]bool{}, install: installOf(s), classes: map[string]bool{}, behaviours: map[uint32]bool{}, usual: cover.Set{}}
	a.usual.Add(plain.Reached)
	a.proofs = proofs{proven: map[trace.Ref][]plan.Edit{}, waiting: map[trace.Ref][]func(int, plan.Edit){}}
	a.mixer = &mixer{random: rand.New(rand.NewPCG(o.Seed, uint64(a.shard))), base: base}
	a.mixer.base.Alone = false
	for _, f := range allFamilies {
		f.skipped = len(o.Families) > 0 && !slices.Contains(o.Families, f.name)
		a.families = append(a.families, &f)
	}
	a.planConditions()
	a.planEdits()
	a.planLeadership(phrase.FromSeconds(plain.Result.VirtualSeconds))
	a.planFaults(base, plain.Survey, 0)
	a.shared = false
	return a
}

func (a *agenda) family(name string) *family {
	return a.families[slices.IndexFunc(a.families, func(f *family) bool { return f.name == name })]
}

func (a *agenda) add(name string, t trial) {
	t.family = a.family(name)
	// These are about the other replicas too.
	t.plan.Alone = t.plan.Alone && name != leadership && name != forcedReconciles
	sought := name + " " + t.seeks
	// With nothing sought, it is the first of its family that is essential.
	t.essential = !a.sought[sought] && (t.seeks != "" || !a.sought[name] && t.rank == 0)
	if t.essential {
		a.sought[sought], a.sought[name] = true, true
	}
	if edits := t.plan.Edits; a.shared && len(edits) == 1 && edits[0].Initial && edits[0].Action == plan.Set && !edits[0].Reckless && !t.plan.Stages() {
		a.variations = append(a.variations, edits[0])
	}
	if a.shared {
		if a.dealt++; a.dealt%a.shards != a.shard%a.shards {
			return
		}
	}
	if t.family.planned++; t.family.skipped {
		return
	}
	if t.family.enqueue(t); t.essential {
		a.essential++
	}
}

// replace makes the next trial that seeks the same essential, when t took no effect.
func (a *agenda) replace(t trial) {
	f := t.family
	if i := slices.IndexFunc(f.queue, func(next trial) bool { return next.seeks == t.seeks && !next.essential }); i >= 0 {
		next := f.queue[i]
		f.queue, next.essential = slices.Delete(f.queue, i, i+1), true
		f.enqueue(next)
		a.essential++
	}
}

// hasEssential reports whether an essential trial is waiting.
func (a *agenda) hasEssential() bool {
	return slices.ContainsFunc(a.families, func(f *family) bool { return len(f.queue) > 0 && f.queue[0].essential })
}

// next gives the next trial. While earlier ones may yet add to the agenda, which is
// unless idle is set, it gives nothing rather than start on the random mixes.
func (a *agenda) next(idle bool) (trial, bool) {
	for {
		t, ok := a.take(idle)
		if !ok || t.redundant == nil || t.essential || a.afresh || !t.redundant() {
			return t, ok
		}
		t.family.planned--
		t.family.dropped++
	}
}

func (a *agenda) take(idle bool) (trial, bool) {
	const none = math.MaxInt
	lowest := none
	for _, f := range a.families {
		if len(f.queue) > 0 {
			lowest = min(lowest, f.queue[0].place())
		}
	}
	mixing := lowest >= mixesFromRank && (lowest != none || idle || a.family(mixes).planned > 0)
	for range turns {
		f := a.family(turns[a.turn%len(turns)])
		a.turn++
		switch {
		case len(f.queue) > 0 && f.queue[0].place() == lowest:
			t := f.queue[0]
			if f.queue = f.queue[1:]; t.prepare != nil {
				t.plan = t.prepare()
			}
			return t, true
		case f.name == mixes && !f.skipped && mixing && a.mixer.ready():
			f.planned++
			return trial{plan: a.mixer.mix(), family: f}, true
		}
	}
	return trial{}, false
}

// learn takes a trial's answer. clean is set if it showed nothing new that is wrong.
func (a *agenda) learn(t trial, answer runner.Answer, clean bool) {
	if t.family.runs++; t.essential {
		a.done++
	}
	if answer.Inapplicable != "" || len(answer.Unused) > 0 && len(answer.Unused) == len(t.plan.Faults)+len(t.plan.Lasting) {
		if t.family.void++; t.essential && t.seeks != "" {
			a.replace(t)
		}
	}
	if len(t.plan.Edits) == 0 && !t.plan.HasFaults() {
		a.usual.Add(answer.Reached)
		a.proofs.usual = append(a.proofs.usual, answer.Result.Excused...)
	}
	if t.then != nil {
		t.then(answer, clean)
	}
	novel := false
	for _, behaviour := range answer.Behaviours {
		novel = novel || !a.behaviours[behaviour]
		a.behaviours[behaviour] = true
	}
	// Faults are compared with the same edits, so those can be struck even if they have a finding of their own.
	if answer.Survey != nil && !t.plan.HasFaults() && answer.AtRest && answer.Inapplicable == "" && len(answer.Result.CannotJudge) == 0 {
		edited := t.plan
		edited.LikeFresh, edited.LikeHeld = false, false
		a.planFaults(edited, answer.Survey, t.rank)
	}
	if novel && clean && answer.AtRest {
		a.mixer.favour(t.plan, answer.Unused)
	}
}
