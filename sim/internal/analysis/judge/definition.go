package judge

import "github.com/reconsim/reconsim/sim/check"

// A Definition is all that the rest of the program knows of a check. Each built-in check
// gives its own to define, in its own file, and has its place in [check.Names].
type Definition struct {
	Name string
	// Finds says in a line what the check looks for, and Fix what usually mends it.
	Finds, Fix string
	// Momentary is set if a finding is a matter of one moment, not of how often something is done.
	Momentary bool
	// Explores is set if the check runs only in an exploration. In a script's own run, what it finds may be just what the script is about.
	Explores bool

	// start makes the check's fold for one run. It is nil if another check's fold finds this too.
	start func(*Judge) fold
	// identity picks the parts of a finding that are the same wherever its cause shows.
	identity parts
	// explainedBy, if set, reports whether one of its findings only follows from an earlier check's.
	explainedBy func(effect, cause *candidate) bool
	// survives are the [severe] upsets under which it still counts, and voidedBy the others under which it does not.
	// A finding that does not count still accounts for its effects.
	survives, voidedBy Upset
	// neverUnder are the upsets under which what it looks for is no finding at all, and so accounts for nothing.
	neverUnder Upset
}

// A fold is a check at work on one run. The shared history has already taken each event.
type fold interface {
	observe(event)
	// candidates changes nothing, and is called only once the run has ended, or has been cut short.
	candidates() []*candidate
}

var definitions = map[string]Definition{}

func define(d Definition) { definitions[d.Name] = d }

// Lookup gives the definition of a built-in check, or what is assumed of a user's own.
func Lookup(name string) Definition {
	if d, ok := definitions[name]; ok {
		return d
	}
	return Definition{Name: name, identity: byAuthor | byKind | byFields}
}

// An Upset is a set of things done to a run, after which some checks would blame a sound controller.
type Upset uint

const (
	// Abandoned: a step could not be carried out, or the process died, so the script ended early.
	Abandoned Upset = 1 << iota
	// Blocked: a fault that never ends keeps the controller from finishing.
	Blocked
	// Raced: another writer's addition stays on an object, and may hold up its deletion.
	Raced
	// Deposed: a leader is replaced, or loses its Lease.
	Deposed
	// Vandalised: an edit may be beyond what any controller repairs.
	Vandalised
	// Moved: the objects are in another namespace than the one that the controller may be tied to.
	Moved
	// Intruded: a child's name is taken, or a resource's name is one that some kinds cannot have.
	Intruded

	// Sabotaged: the pods of each Job crash.
	Sabotaged
	// Torn: a process sees its resources as they were, and their children as they are.
	Torn
	// HeldUp: someone else's finalizer holds a deletion up for good.
	HeldUp
	// Disturbed: faults or edits change the script's timing.
	Disturbed
	// Edited: an edit gives a field a value that the script's author did not choose.
	Edited
	// CutShort: the run was ended at a limit of writes.
	CutShort
	// BadInput: the controller may be right to refuse what it was given. See [Terms.MayRefuse].
	BadInput

	// Under a severe upset, a check counts only if it says so.
	severe = Abandoned | Blocked | Raced | Deposed | Vandalised | Moved | Intruded | Sabotaged | Torn
)

// Severe reports whether the run's end says nothing about the controllers.
func (u Upset) Severe() bool { return u&severe != 0 }

// counts reports whether a finding means anything on these terms.
func (t Terms) counts(f check.Finding) bool {
	d, upsets := Lookup(f.Check), t.Upsets
	if t.MayRefuse != nil && t.MayRefuse(f.Object) {
		upsets |= BadInput
	}
	return upsets&severe&^d.survives == 0 && upsets&d.voidedBy == 0
}
