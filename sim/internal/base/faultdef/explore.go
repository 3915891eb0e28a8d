package faultdef

import "time"

// A Place is a kind of site.
type Place int

// The places.
const (
	// A Write or a Read is one request or call of a run without faults, and a Delivery one of its watch events.
	Write Place = iota
	Read
	Delivery
	// Passing is a delivery that begins a state which later ends, and Undone a deletion of something that is later made again.
	Passing
	Undone
	// Always is the whole run, and Service every call to one service in it.
	Always
	Service
	// Leading is a moment in a leader's work, and HandOver one after the script has ended.
	Leading
	HandOver
)

// A Site is somewhere that exploring can aim a fault.
type Site struct {
	Place Place
	// Verb is a request's verb, a call's method or a delivery's type.
	Verb   string
	IsCall bool
	// Rank counts the sites like this one that come before it.
	Rank int
	// Follows is set for a write that comes after another in one reconcile, with only reads between them.
	Follows bool
	// AfterEdit is 1 if only a run with an edit has the site, and otherwise 0.
	AfterEdit int
	// HoldsData is set if the request is about a claim or a StatefulSet.
	HoldsData bool
	// Lasts is how long a passing state does.
	Lasts time.Duration
	// Finalizers, if not nil, are those of the object whose finalizers a write changes.
	Finalizers []string
}

// The families of plan that hold the tries at writes, reads and deliveries.
const (
	Kills       = "kills"
	LostReplies = "lost-replies"
	Failures    = "errors"
	Competing   = "competing"
	Watches     = "watches"
)

// A Try is one way to strike a site.
type Try struct {
	// Family is needed at a write, a read or a delivery.
	Family string
	// Later puts it off by that many rounds. An Extra comes after the site's other tries of its round.
	Later int
	Extra bool
	// Essential has the default budget stretch to try it at each sort of site. Urgent has it come first in its family.
	Essential, Urgent bool
	// Redundant is set if it must end as another fault's try does. It is then run only to prove that.
	Redundant bool
	// Repeated is set for a lasting fault that shows only in some of many forced reconciles.
	Repeated bool

	// These go into the fault.
	Verb         string
	Delay, Lasts time.Duration
	Patch        string
}

// When gives the tries if the condition holds.
func When(condition bool, tries ...Try) []Try {
	if !condition {
		return nil
	}
	return tries
}

// The delays that exploring uses.
const (
	// OverASecond makes sure that a time which is stored in whole seconds changes.
	OverASecond = 1100 * time.Millisecond
	// Lag outlasts a controller's first retries, and a round of its reconciles.
	Lag      = 5 * time.Second
	BriefLag = 100 * time.Millisecond
	// LongLag outlasts the time that a controller waits for its cache to show its own write.
	LongLag = 40 * time.Second
)

// DeliveryLag is how long to keep a delivery from a controller. A deletion is kept only briefly,
// since for as long as that lasts, the children of what has gone are made and collected again.
func (s Site) DeliveryLag() time.Duration {
	if s.Verb == "DELETED" {
		return BriefLag
	}
	return Lag
}
