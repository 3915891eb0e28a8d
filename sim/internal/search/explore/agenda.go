package explore

import (
	"math/rand/v2"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/script/story"
)

// The families of plan, in the order in which they take turns.
const (
	forcedPasses = "forced passes"
	lasting      = "lasting conditions"
	upgrades     = "upgrades"
	deletions    = "deletions"
	childEdits   = "children edited and deleted"
	dependencies = "dependencies late, edited and deleted"
	specEdits    = "spec edits"
	kills        = "kills"
	lostReplies  = "lost replies"
	competing    = "competing writes"
	failures     = "errors and delays"
	watches      = "lag and relists"
	leadership   = "changes of leader"
	mixes        = "random mixes"
)

var familyNames = []string{forcedPasses, lasting, upgrades, deletions, childEdits, dependencies, specEdits,
	kills, lostReplies, competing, failures, watches, leadership, mixes}

// mixesFromRank is the rank at which plans repeat so much that random mixes get turns too.
const mixesFromRank = 3

// A trial is a plan that waits for its run.
type trial struct {
	plan   plan.Plan
	family *family
	// rank is 0 for the first plan of its sort, and rises as plans get more alike or less
	// likely to find something. All families do a rank before any does the next.
	rank int
	// urgent puts it ahead of the others of its rank.
	urgent bool
	// survey asks what the controllers do in this run, so that faults can strike that too.
	survey bool
}

type family struct {
	name string
	// queue is sorted by rank.
	queue               []trial
	planned, runs, void int
}

// An agenda decides what to run next.
type agenda struct {
	story    *story.Story
	base     plan.Plan
	survey   *survey.Survey
	families []*family
	turn     int

	shard, shards int
	// dealt counts the plans that every shard makes alike.
	dealt int
	// shared is set while such plans are being made.
	shared bool

	// classes are those of the sites that have had faults planned.
	classes    map[string]bool
	behaviours map[uint32]bool
	mixer      *mixer
}

func newAgenda(s *story.Story, base plan.Plan, plain runner.Answer, o Options) *agenda {
	a := &agenda{story: s, base: base, survey: plain.Survey, shard: max(o.Shard, 1), shards: max(o.Shards, 1), shared: true,
		classes: map[string]bool{}, behaviours: map[uint32]bool{}}
	a.mixer = &mixer{random: rand.New(rand.NewPCG(o.Seed, uint64(a.shard))), base: base}
	for _, name := range familyNames {
		a.families = append(a.families, &family{name: name})
	}
	a.planConditions()
	a.planEdits()
	a.planLeadership(phrase.FromSeconds(plain.Result.VirtualSeconds))
	a.planFaults(base, plain.Survey, 0)
	a.shared = false
	return a
}

func (a *agenda) family(name string) *family { return a.families[slices.Index(familyNames, name)] }

func (a *agenda) add(name string, t trial) {
	if a.shared {
		if a.dealt++; a.dealt%a.shards != a.shard%a.shards {
			return
		}
	}
	t.family = a.family(name)
	ahead := t.rank + 1
	if t.urgent {
		ahead = t.rank
	}
	at, _ := slices.BinarySearchFunc(t.family.queue, ahead, func(queued trial, rank int) int { return queued.rank - rank })
	t.family.queue = slices.Insert(t.family.queue, at, t)
	t.family.planned++
}

// next gives the next trial. While earlier ones may yet add to the agenda, which is
// unless idle is set, it gives nothing rather than start on the random mixes.
func (a *agenda) next(idle bool) (trial, bool) {
	lowest := -1
	for _, f := range a.families {
		if len(f.queue) > 0 && (lowest < 0 || f.queue[0].rank < lowest) {
			lowest = f.queue[0].rank
		}
	}
	mixing := lowest >= mixesFromRank || lowest < 0 && (idle || a.family(mixes).planned > 0)
	for range a.families {
		f := a.families[a.turn%len(a.families)]
		a.turn++
		switch {
		case len(f.queue) > 0 && f.queue[0].rank == lowest:
			t := f.queue[0]
			f.queue = f.queue[1:]
			return t, true
		case f.name == mixes && mixing && a.mixer.ready():
			f.planned++
			return trial{plan: a.mixer.mix(), family: f}, true
		}
	}
	return trial{}, false
}

// learn takes a trial's answer. clean is set if it showed nothing new that is wrong.
func (a *agenda) learn(t trial, answer runner.Answer, clean bool) {
	t.family.runs++
	if answer.Inapplicable != "" || len(answer.Unused) > 0 && len(answer.Unused) == len(t.plan.Faults)+len(t.plan.Lasting) {
		t.family.void++
	}
	novel := false
	for _, behaviour := range answer.Behaviours {
		novel = novel || !a.behaviours[behaviour]
		a.behaviours[behaviour] = true
	}
	if !clean || !answer.AtRest {
		return
	}
	if answer.Survey != nil && !t.plan.HasFaults() {
		edited := t.plan
		edited.LikeFresh = false
		a.planFaults(edited, answer.Survey, t.rank)
	}
	if novel {
		a.mixer.favour(t.plan, answer.Unused)
	}
}
