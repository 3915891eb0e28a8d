package explore

import (
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/internal/base/spelling"
)

// The families of plan, as [Options.Families] names them.
const (
	recalled         = "recalled"
	forcedReconciles = "forced"
	lasting          = "lasting"
	upgrades         = "upgrades"
	deletions        = "deletions"
	childEdits       = "children"
	dependencies     = "dependencies"
	specEdits        = "spec"
	names            = "names"
	copies           = "copies"
	past             = "past"
	others           = "others"
	nodes            = "nodes"
	kills            = faultdef.Kills
	lostReplies      = faultdef.LostReplies
	competing        = faultdef.Competing
	failures         = faultdef.Failures
	watches          = faultdef.Watches
	leadership       = "leaders"
	guided           = "guided"
	mixes            = "mixes"
)

// turns is the order in which the families take them. Those that find most of what people report come first, and more often.
var turns = []string{recalled, forcedReconciles, specEdits, childEdits, deletions, past, specEdits, failures, lostReplies, specEdits,
	copies, dependencies, upgrades, specEdits, kills, competing, watches, lasting, specEdits, names, others, nodes, leadership, guided, mixes}

// allFamilies are in the order in which a result lists them.
var allFamilies = []family{
	{name: recalled, title: "plans recalled from earlier checks"},
	{name: forcedReconciles, title: "forced reconciles"},
	{name: lasting, title: "lasting conditions"},
	{name: upgrades, title: "upgrades"},
	{name: deletions, title: "deletions"},
	{name: childEdits, title: "children edited and deleted"},
	{name: dependencies, title: "dependencies late, edited and deleted"},
	{name: specEdits, title: "spec edits"},
	{name: kills, title: "kills"},
	{name: lostReplies, title: "lost replies"},
	{name: competing, title: "competing writes"},
	{name: failures, title: "errors and delays"},
	{name: watches, title: "lag and relists"},
	{name: names, title: "long and odd names"},
	{name: copies, title: "copies and namesakes"},
	{name: past, title: "earlier resources and children"},
	{name: others, title: "webhooks, components, quotas and policies"},
	{name: nodes, title: "nodes drained and added"},
	{name: leadership, title: "changes of leader"},
	{name: guided, title: "plans built on new code"},
	{name: mixes, title: "random mixes"},
}

// A family is the plans of one kind.
type family struct {
	// name is for options, and title for results.
	name, title string
	// skipped is set when the options do not pick it. Its plans are still counted.
	skipped bool
	// queue is sorted by [trial.place].
	queue               []trial
	planned, runs, void int
	// dropped counts the plans that were not run, since they must end as another does. planned leaves them out.
	dropped int
}

// Families gives the names that [Options.Families] takes.
func Families() []string {
	var names []string
	for _, f := range allFamilies {
		if f.name != recalled {
			names = append(names, f.name)
		}
	}
	return names
}

// CheckFamilies refuses a name that is not one of [Families].
func CheckFamilies(names []string) error {
	for _, name := range names {
		if !slices.Contains(Families(), name) {
			return spelling.Unknown("family", name, Families())
		}
	}
	return nil
}

// enqueue puts t behind the trials of its place, or if it is urgent, ahead of them.
func (f *family) enqueue(t trial) {
	ahead := t.place() + 1
	if t.urgent {
		ahead--
	}
	at, _ := slices.BinarySearchFunc(f.queue, ahead, func(queued trial, place int) int { return queued.place() - place })
	f.queue = slices.Insert(f.queue, at, t)
}
