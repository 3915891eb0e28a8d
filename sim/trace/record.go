// Package trace defines the record of a run, and reads and writes it.
//
// A trace is a sequence of records in the order in which things happened. Records
// point back at their causes by ID: a [Request] makes a [Change], which reaches a
// process as a [Delivery], which starts a [Pass], which sends the next Request.
// Checks, metrics and plots read the trace and nothing else.
//
// Secret values never enter a trace. Each is numbered as the run meets it, and reads "[secret 3]".
package trace

import (
	"bytes"
	"encoding/json"
	"time"
)

// Format is the version of the stored form, one JSON record a line.
const Format = 1

// ID names a record. IDs rise from 1 in trace order; 0 means none.
type ID uint64

// A Record is one thing that happened. Exactly one of its pointer fields is set.
// A record is never modified once it has been handed to a [Sink].
type Record struct {
	ID ID `json:"id"`
	// At is the virtual time since the start of the run.
	At time.Duration `json:"at"`

	Start     *Start     `json:"start,omitempty"`
	Step      *Step      `json:"step,omitempty"`
	Process   *Process   `json:"process,omitempty"`
	Renewals  *Renewals  `json:"renewals,omitempty"`
	Pass      *Pass      `json:"pass,omitempty"`
	PassEnd   *PassEnd   `json:"passEnd,omitempty"`
	Read      *Read      `json:"read,omitempty"`
	Request   *Request   `json:"request,omitempty"`
	Change    *Change    `json:"change,omitempty"`
	Delivery  *Delivery  `json:"delivery,omitempty"`
	Call      *Call      `json:"call,omitempty"`
	Log       *Log       `json:"log,omitempty"`
	Panic     *Panic     `json:"panic,omitempty"`
	Fault     *Fault     `json:"fault,omitempty"`
	Condition *Condition `json:"condition,omitempty"`
	Note      *Note      `json:"note,omitempty"`
	End       *End       `json:"end,omitempty"`
}

// A Sink takes the records of a run in order.
type Sink interface {
	Observe(*Record)
}

// SinkFunc makes a function a [Sink].
type SinkFunc func(*Record)

// Observe calls f.
func (f SinkFunc) Observe(r *Record) { f(r) }

// Role says whose side a writer is on.
type Role string

// The roles. Totals and findings cover RoleController only.
const (
	RoleController Role = "controller" // a process under test
	RoleNeighbour  Role = "neighbour"  // a process that is only part of the setting
	RoleActor      Role = "actor"      // the cluster's own: garbage collector, scheduler, kubelet
	RoleScenario   Role = "scenario"   // a step of the script
	RoleFault      Role = "fault"      // a write made by an injected fault
)

// Source says who acted.
type Source struct {
	// Process is the name of a process or an actor, "scenario" or "fault".
	Process string `json:"process"`
	// Instance counts the starts of a process from 1, over all its replicas and versions.
	Instance int  `json:"instance,omitempty"`
	Role     Role `json:"role"`
}

// Ref names an object, or a collection when Name is empty.
type Ref struct {
	Cluster   string `json:"cluster,omitempty"`
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
}

// String gives "Kind namespace/name", without the parts that are empty.
func (r Ref) String() string {
	name := r.Name
	if r.Namespace != "" {
		name = r.Namespace + "/" + name
	}
	if r.Kind == "" || name == "" {
		return r.Kind + name
	}
	return r.Kind + " " + name
}

// Chatter reports whether r is an Event or a Lease, whose writes never disturb rest.
func (r Ref) Chatter() bool {
	return r.Kind == "Event" && (r.Group == "" || r.Group == "events.k8s.io") ||
		r.Kind == "Lease" && r.Group == "coordination.k8s.io"
}

// Start is the first record.
type Start struct {
	Format   int    `json:"format"`
	Scenario string `json:"scenario"`
	Variant  string `json:"variant,omitempty"`
	Seed     uint64 `json:"seed"`
	// Date is the virtual clock's reading when At is 0.
	Date time.Time `json:"date"`
	// Exact is set when the binary was built in exact mode.
	Exact bool `json:"exact,omitempty"`
	// Images gives the architectures of each image that is not built for all of them.
	Images map[string][]string `json:"images,omitempty"`
}

// Step is something that the script did, or the end of a wait for rest.
type Step struct {
	// Action is the step's name in a scenario: "apply", "upgrade", "settle", "forcePasses".
	Action string `json:"action"`
	Detail string `json:"detail,omitempty"`
	// Rested is set on the record that ends a "settle" which reached rest.
	Rested bool `json:"rested,omitempty"`
}

// Disturbs reports whether the step can set a world at rest in motion. Waiting cannot.
// Nor can injecting a fault, since each strike has a record of its own.
func (s *Step) Disturbs() bool {
	switch s.Action {
	case "run", "settle", "waitFor", "inject":
		return false
	}
	return true
}

// ProcessEvent is a turn in the life of a process instance.
type ProcessEvent string

// The turns.
const (
	Started  ProcessEvent = "started"
	Stopping ProcessEvent = "stopping" // asked to stop; it may still write
	Exited   ProcessEvent = "exited"   // its function returned
	Killed   ProcessEvent = "killed"
	Crashed  ProcessEvent = "crashed" // ended by its own panic or fatal exit
)

// Process records a turn in the life of a process instance.
type Process struct {
	Source
	Event   ProcessEvent `json:"event"`
	Replica int          `json:"replica,omitempty"`
	Version string       `json:"version,omitempty"`
	// Restart is set when an instance starts in place of one that ended unasked.
	Restart bool   `json:"restart,omitempty"`
	Detail  string `json:"detail,omitempty"`
}

// Renewals stands for a leader's renewals of its Leases, from the last that the trace shows until now.
// They were left out, since nobody else looked at those Leases and none could have failed.
type Renewals struct {
	Source
}

// Trigger says why a reconcile ran.
type Trigger string

// The triggers. When several apply, the first in this list is recorded.
const (
	ByEvent  Trigger = "event"  // a watch delivery, listed in Causes
	ByForce  Trigger = "forced" // the simulator asked for it
	ByList   Trigger = "list"   // a list that filled or refilled a cache
	ByRetry  Trigger = "retry"  // the back-off after a failed reconcile
	ByTimer  Trigger = "timer"  // RequeueAfter, or any other timer
	ByResync Trigger = "resync" // an informer's periodic resync
)

// Pass is the start of one reconcile. The cluster's actors show only reconciles that write.
type Pass struct {
	Source
	Controller string `json:"controller"`
	// Key is what was reconciled. Its Kind is empty when it cannot be told.
	Key     Ref     `json:"key"`
	Trigger Trigger `json:"trigger"`
	// Causes are the deliveries that queued the key; for an actor, the changes.
	// An actor's reconcile that waited on a timer keeps the change that set the timer.
	Causes []ID `json:"causes,omitempty"`
	// Inferred is set when the reconcile and its causes were deduced from requests and
	// their timing, as for plain client-go. Otherwise they were observed.
	Inferred bool `json:"inferred,omitempty"`
	// Waited is how long the key was due before a worker took it.
	Waited time.Duration `json:"waited,omitempty"`
	// QueueDepth is the number of keys still due.
	QueueDepth int `json:"queueDepth,omitempty"`
}

// Outcome is how a reconcile ended, in the words of controller-runtime's own metric.
type Outcome string

// The outcomes. An inferred reconcile fails when its last request did.
const (
	Success      Outcome = "success"
	Error        Outcome = "error"
	Requeue      Outcome = "requeue"
	RequeueAfter Outcome = "requeue_after"
	Panicked     Outcome = "panic"
	Interrupted  Outcome = "interrupted" // its process or the run ended first
)

// PassEnd is the end of a reconcile. Every Pass has one.
type PassEnd struct {
	Pass    ID            `json:"pass"`
	Outcome Outcome       `json:"outcome"`
	Took    time.Duration `json:"took,omitempty"`
	Error   string        `json:"error,omitempty"`
	// Terminal is set for an error that the controller asked not to have retried.
	Terminal bool `json:"terminal,omitempty"`
	// Down names a service that the reconcile called, and that is down for good. Its error is then no fault of the controller's.
	Down  string        `json:"down,omitempty"`
	After time.Duration `json:"after,omitempty"`
}

// Read is a reconcile's read from its manager's cache, which sends no request.
type Read struct {
	Pass   ID  `json:"pass"`
	Object Ref `json:"object"`
	// Version is the resourceVersion that was read; 0 if the object was not found.
	// For a list, it is the version of the last delivery of that kind.
	Version uint64 `json:"version,omitempty"`
	// Stale is set when the server held something newer at that moment.
	Stale bool `json:"stale,omitempty"`
	Items int  `json:"items,omitempty"`
}

// Request is a call to an API server, recorded when it arrives. Its changes follow it.
type Request struct {
	Source
	Pass ID `json:"pass,omitempty"`
	// Verb is get, list, watch, create, update, patch, apply, delete or deletecollection.
	Verb string `json:"verb"`
	// Object has the generated name after a create with generateName.
	Object      Ref    `json:"object"`
	Subresource string `json:"subresource,omitempty"`
	// Code is the status that the client sees; 0 when it sees only a broken connection.
	Code    int    `json:"code"`
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
	// Version is the resourceVersion of the reply.
	Version uint64 `json:"version,omitempty"`
	// Noop is set for a write that was accepted and changed nothing.
	Noop   bool `json:"noop,omitempty"`
	DryRun bool `json:"dryRun,omitempty"`
	// Guarded is set for a deletion that names the UID or the resourceVersion of what it is meant for.
	Guarded bool `json:"guarded,omitempty"`
	// Child is set on a write when the object has an owner.
	Child bool `json:"child,omitempty"`
	// Defaulted are the fields that the body left out and the server filled in, apart from
	// metadata and status. It is set for a controller's update that changed nothing, and
	// for its creation of an object whose name had been deleted.
	Defaulted []Field `json:"defaulted,omitempty"`
	// Dropped are the values that a controller's accepted write asked for and the server did not
	// store: Old is what the object has, and New what was sent.
	Dropped []Field `json:"dropped,omitempty"`
	// Unknown are the paths among them that the kind's schema does not have.
	Unknown []string `json:"unknown,omitempty"`
	// Sent is when the request left the client, and Latency the whole round trip.
	Sent    time.Duration `json:"sent,omitempty"`
	Latency time.Duration `json:"latency,omitempty"`
	// Throttled is the wait in the client's own rate limiter, before Sent.
	Throttled time.Duration `json:"throttled,omitempty"`
	// Fault is the record of the fault that struck this request.
	Fault ID `json:"fault,omitempty"`
}

// Mutating reports whether the request asks for a change.
func (r *Request) Mutating() bool { return r.Verb != "get" && r.Verb != "list" && r.Verb != "watch" }

// Conflict reports whether the request lost to a newer version or another field manager.
func (r *Request) Conflict() bool { return r.Code == 409 && r.Reason == "Conflict" }

// ChangeType is what happened to an object, in the words of a watch.
type ChangeType string

// The types of change.
const (
	Added    ChangeType = "ADDED"
	Modified ChangeType = "MODIFIED"
	Deleted  ChangeType = "DELETED"
)

// Change is a new version of an object in a cluster's store.
type Change struct {
	// Source and Pass repeat those of the request.
	Source
	Pass    ID         `json:"pass,omitempty"`
	Request ID         `json:"request,omitempty"`
	Type    ChangeType `json:"type"`
	Object  Ref        `json:"object"`
	UID     string     `json:"uid"`
	Version uint64     `json:"version"`
	// Fields are what a modification changed, apart from resourceVersion,
	// generation and managedFields.
	Fields     []Field  `json:"fields,omitempty"`
	Generation int64    `json:"generation,omitempty"`
	Owners     []Owner  `json:"owners,omitempty"`
	Finalizers []string `json:"finalizers,omitempty"`
	Deleting   bool     `json:"deleting,omitempty"`
	// Content is the whole object without managedFields. It is set on creation, on a
	// new generation, on each change of a Node, a Namespace or a Lease, and when a controller
	// adds a condition that is too long for Fields.
	Content json.RawMessage `json:"content,omitempty"`
}

// Warns reports whether c records a new Event of the type Warning.
func (c *Change) Warns() bool {
	return c.Object.Chatter() && bytes.Contains(c.Content, []byte(`"type":"Warning"`))
}

// Owner is an owner reference.
type Owner struct {
	Group      string `json:"group,omitempty"`
	Kind       string `json:"kind"`
	Name       string `json:"name"`
	UID        string `json:"uid"`
	Controller bool   `json:"controller,omitempty"`
}

// Field is one difference between two versions of an object.
type Field struct {
	// Path reads like spec.containers[name=web].image or metadata.annotations[a.io/b].
	Path string `json:"path"`
	// Old and New are JSON, and empty where the field is absent. A long value is cut
	// short and ends in a digest of the whole, so equal text means equal values.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// OldPart and NewPart are the text round the first difference, if Old and New are cut short before it.
	OldPart string `json:"oldPart,omitempty"`
	NewPart string `json:"newPart,omitempty"`
	// Reordered is set when a list holds the same items in another order.
	Reordered bool `json:"reordered,omitempty"`
}

// Delivery is a watch event reaching a process.
type Delivery struct {
	Source
	// Change is 0 for the events that open a watch with the current state.
	Change  ID         `json:"change,omitempty"`
	Type    ChangeType `json:"type"`
	Object  Ref        `json:"object"`
	Version uint64     `json:"version"`
}

// Call is a call to a service outside the cluster, recorded when it arrives.
type Call struct {
	Source
	Pass    ID     `json:"pass,omitempty"`
	Service string `json:"service"`
	// Operation is "GET /vms/a" for HTTP, or the name given to a wrapped call.
	Operation string `json:"operation"`
	// Mutating is unset for GET and HEAD, and for wrapped calls declared as reads.
	Mutating bool          `json:"mutating,omitempty"`
	Code     int           `json:"code,omitempty"`
	Error    string        `json:"error,omitempty"`
	Latency  time.Duration `json:"latency,omitempty"`
	Fault    ID            `json:"fault,omitempty"`
}

// Log is a line that a process logged.
type Log struct {
	Source
	Pass    ID     `json:"pass,omitempty"`
	IsError bool   `json:"isError,omitempty"`
	Text    string `json:"text"`
}

// Panic is a panic or fatal exit in a process.
type Panic struct {
	Source
	Pass  ID     `json:"pass,omitempty"`
	Value string `json:"value"`
	// Recovered is set when the process survived it.
	Recovered bool `json:"recovered,omitempty"`
	// Stack starts at the frame that panicked.
	Stack []Frame `json:"stack"`
}

// Frame is a line of a stack.
type Frame struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

// Fault is an injected fault taking effect.
type Fault struct {
	Type    string `json:"type"`
	Process string `json:"process,omitempty"`
	Object  Ref    `json:"object,omitzero"`
	Detail  string `json:"detail,omitempty"`
	// For is the length of a lasting fault, such as an outage.
	For time.Duration `json:"for,omitempty"`
}

// Condition is the verdict on one of the script's own conditions. An "always" is
// recorded only when it first fails, and a "goal" at the end of the run.
type Condition struct {
	// Kind is "goal", "always", "expect", "assertion" (a Go test's own) or "diverged".
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Met    bool   `json:"met"`
	Detail string `json:"detail,omitempty"`
	// Read are the objects that an "expect" read, if it is not met. One with no name stands for all of its kind.
	Read []Ref `json:"read,omitempty"`
	// Object, or Service, is where a "diverged" run differs. Object has no name when the
	// number of objects differs. In Fields, Old is what the run that it is compared with had.
	Object  Ref     `json:"object,omitzero"`
	Service string  `json:"service,omitempty"`
	Fields  []Field `json:"fields,omitempty"`
}

// Note is a remark about the run itself.
type Note struct {
	// CannotJudge is set when the run needed something that is not simulated.
	CannotJudge bool   `json:"cannotJudge,omitempty"`
	Text        string `json:"text"`
}

// End is the last record. A trace without one was cut short.
type End struct {
	// AtRest is set when nothing is in motion but timers, Leases and Events.
	AtRest bool `json:"atRest"`
	// RestSince is when the world was last disturbed.
	RestSince time.Duration `json:"restSince"`
	// Periodic is set when a timer goes on changing things, as a cron-like controller's does.
	Periodic bool `json:"periodic,omitempty"`
	// Stopped is set when the run was ended early because it could not be judged.
	Stopped bool `json:"stopped,omitempty"`
	// Restless says what was still in motion.
	Restless string `json:"restless,omitempty"`
}
