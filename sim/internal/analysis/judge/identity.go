package judge

import (
	"strings"

	"github.com/reconsim/reconsim/sim/check"
)

// An Identity is what findings with one cause share, within a run or across runs. It has no
// object's name, time or count. A part is empty if it is unknown, or says nothing for that check.
type Identity struct {
	Check               string
	Process, Controller string
	Group, Kind         string
	Fields              string
	Subject             string
	// Function and Line are where a panic happened.
	Function string
	Line     int
}

// parts is a set of the optional parts of an [Identity].
type parts uint

const (
	byProcess parts = 1 << iota
	byController
	byKind
	byFields

	byAuthor = byProcess | byController
)

// Identify gives a finding's identity.
func Identify(f check.Finding) Identity {
	at, wanted := culprit(f.Stack), Lookup(f.Check).identity
	id := Identity{Check: f.Check, Subject: f.Subject, Function: at.Function, Line: at.Line}
	if wanted&byProcess != 0 {
		id.Process = f.Process
	}
	if wanted&byController != 0 {
		id.Controller = f.Controller
	}
	if wanted&byKind != 0 {
		id.Group, id.Kind = f.Object.Group, f.Object.Kind
	}
	if wanted&byFields != 0 {
		id.Fields = strings.Join(f.Fields, " ")
	}
	return id
}

// Matches is the one rule for "the same finding": the two agree in each part that both know.
func (a Identity) Matches(b Identity) bool {
	return a.Check == b.Check && agree(a.Process, b.Process) && agree(a.Controller, b.Controller) &&
		agree(a.Group, b.Group) && agree(a.Kind, b.Kind) && agree(a.Fields, b.Fields) &&
		agree(a.Subject, b.Subject) && agree(a.Function, b.Function) && agree(a.Line, b.Line)
}

func agree[T comparable](a, b T) bool {
	var unknown T
	return a == b || a == unknown || b == unknown
}

// Same reports whether two findings have one cause.
func Same(a, b check.Finding) bool { return Identify(a).Matches(Identify(b)) }
