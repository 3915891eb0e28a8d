// Package fault describes what can be made to go wrong in a run. Every fault is
// something that a real cluster or cloud can do.
package fault

import (
	"time"

	clienttesting "k8s.io/client-go/testing"
)

// Write is a Verb that matches every mutating request and call.
const Write = "write"

// Discovery is a Verb that matches the requests for paths that name no resource, such as /apis and /version.
// Name is then matched with the path. No other Verb matches them.
const Discovery = "discovery"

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
	// Times is the most strikes. Zero means once for a kill, a cut, a relist or a stale server, and otherwise no limit.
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
