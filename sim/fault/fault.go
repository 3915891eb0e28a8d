// Package fault describes what can be made to go wrong in a run. Every fault is
// something that a real cluster or cloud can do.
package fault

import (
	"time"

	clienttesting "k8s.io/client-go/testing"
)

// Type says what a fault does.
type Type string

// Faults that strike a request, or with Service set, a call to an outside service.
const (
	// Conflict has someone else write the object just before a write arrives.
	Conflict Type = "conflict"
	// Error answers with Code, and does nothing else.
	Error Type = "error"
	// Timeout holds the request for Delay, then fails it without doing it.
	Timeout Type = "timeout"
	// LostReply does the request, then breaks the connection.
	LostReply Type = "lost-reply"
	// Latency adds Delay on the way to the server.
	Latency Type = "latency"
	// KillBefore kills the process just before the request would leave it.
	KillBefore Type = "kill-before"
	// KillAfter kills the process once the request is done, before it sees the reply.
	KillAfter Type = "kill-after"
	// Reactor hands the request to React.
	Reactor Type = "reactor"
)

// Faults that strike a watch delivery.
const (
	// WatchLag adds Delay to a delivery. Later ones wait behind it.
	WatchLag Type = "watch-lag"
	// CutWatch ends the watch in place of a delivery. The client resumes where it was.
	CutWatch Type = "cut-watch"
	// Relist silences the watch from a delivery on, ends it after Delay, and answers the
	// client's attempt to resume with 410, so that it lists again.
	Relist Type = "relist"
)

// Faults that begin at From. Those that last end at Until.
const (
	// Outage makes a cluster's API server, or a service, refuse every connection.
	Outage Type = "outage"
	// Partition cuts one instance of a process off from the API servers: the holder of a
	// Lease if there is one, otherwise the oldest.
	Partition Type = "partition"
	// LoseLease has someone else take over the Leases that the process holds.
	LoseLease Type = "lose-lease"
	// Kill kills the instance that Partition would choose.
	Kill Type = "kill"
	// Edit has someone else apply Patch to the matching objects.
	Edit Type = "edit"
	// Delete has someone else delete the matching objects.
	Delete Type = "delete"
	// ShuffleLists gives each list from a manager's cache another order.
	ShuffleLists Type = "shuffle-lists"
	// SlowPasses makes each pass of a manager's controllers take Delay longer.
	SlowPasses Type = "slow-passes"
)

// Write is a Verb that matches every mutating request and call.
const Write = "write"

// A Fault is a Type and its aim. Empty fields of the aim match anything, except that
// Events and Leases are struck only when Kind names them, and neighbours only when
// Process does.
type Fault struct {
	Type Type `json:"type" yaml:"type"`

	Process string `json:"process,omitempty" yaml:"process,omitempty"`
	Cluster string `json:"cluster,omitempty" yaml:"cluster,omitempty"`
	// Service aims at calls to an outside service in place of API requests. "*" is any service.
	Service string `json:"service,omitempty" yaml:"service,omitempty"`
	// Verb is a request's verb or [Write]. For a call it is the HTTP method or Write;
	// for a delivery, ADDED, MODIFIED or DELETED.
	Verb        string `json:"verb,omitempty" yaml:"verb,omitempty"`
	Kind        string `json:"kind,omitempty" yaml:"kind,omitempty"`
	Subresource string `json:"subresource,omitempty" yaml:"subresource,omitempty"`
	Namespace   string `json:"namespace,omitempty" yaml:"namespace,omitempty"`
	// Name is an object's name, or a call's operation. A final * matches any ending.
	Name string `json:"name,omitempty" yaml:"name,omitempty"`

	// From and Until bound the fault in time, counted from its injection. Zero Until is for ever.
	From  time.Duration `json:"from,omitempty" yaml:"from,omitempty"`
	Until time.Duration `json:"until,omitempty" yaml:"until,omitempty"`
	// Nth strikes only that match, counted from 1.
	Nth int `json:"nth,omitempty" yaml:"nth,omitempty"`
	// Probability strikes each match with that chance, drawn from the seed. Zero means always.
	Probability float64 `json:"probability,omitempty" yaml:"probability,omitempty"`
	// Times is the most strikes. Zero means once for a kill, a cut or a relist, and otherwise no limit.
	Times int `json:"times,omitempty" yaml:"times,omitempty"`
	// Optional lets the fault go unused. Otherwise a run in which it never fires cannot be judged.
	Optional bool `json:"optional,omitempty" yaml:"optional,omitempty"`

	// Code is the status of an Error: 429, 500 (the default) or 503; for a service, any from 400.
	Code int `json:"code,omitempty" yaml:"code,omitempty"`
	// Delay defaults to a minute for Timeout, and otherwise to a second. For 429 it is the Retry-After.
	Delay time.Duration `json:"delay,omitempty" yaml:"delay,omitempty"`
	// Patch is a JSON merge patch, for Edit and Conflict. The default touches only [Annotation].
	Patch string `json:"patch,omitempty" yaml:"patch,omitempty"`
	// React sees the request as an action. If it handles it, its object or error is the reply.
	React clienttesting.ReactionFunc `json:"-" yaml:"-"`
}

// Annotation is what a competing write changes by default.
const Annotation = "reconsim.dev/touched"
