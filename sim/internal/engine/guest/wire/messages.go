// Package wire holds the messages between the simulator (the host) and an operator's process
// (the guest), and their encoding. It is compiled into both.
//
// The two take turns. The host sends a [Root] and a [Start], and later any number of inputs and a [Step]. Each
// time, the guest runs until all its goroutines wait, and sends what they did and an [Idle].
package wire

import (
	"slices"
	"strings"
	"time"
)

// The guest's ends of its pipes to the host.
const (
	InputFD  = 3
	OutputFD = 4
	// LifelineFD closes when the host has gone. A byte on it asks the guest for its stacks.
	LifelineFD = 5
)

// A Message is a pointer to one of the structs in this file.
type Message any

// kinds lists the messages. It is a function, since the guest needs it before packages are initialised.
func kinds() [28]Message {
	return [...]Message{
		(*Start)(nil), (*Step)(nil), (*Proceed)(nil), (*Requeue)(nil), (*Terminate)(nil), (*Chunk)(nil), (*Serve)(nil),
		(*Response)(nil),
		(*Idle)(nil), (*Request)(nil), (*HangUp)(nil), (*NewQueue)(nil), (*Worker)(nil), (*Queued)(nil), (*Began)(nil),
		(*Ended)(nil), (*Read)(nil), (*Log)(nil), (*Panic)(nil), (*Exit)(nil), (*Refused)(nil), (*Listening)(nil),
		(*Closed)(nil), (*Reached)(nil), (*Root)(nil), (*Spare)(nil), (*Fork)(nil), (*Forked)(nil),
	}
}

// The host sends these.
type (
	// Root names the folder that the guest sees as "/", and the paths in it that only the real image has.
	Root struct {
		Path  string
		Lacks []string
	}
	// Start sets the guest going. Now is in Unix nanoseconds.
	Start struct {
		Now  int64
		Seed uint64
	}
	// Spare has a leader leave out the renewals of its Lease, or take them up again.
	Spare struct{ Renewals bool }
	// Fork comes between turns, and asks for a copy of the guest. The copy has Root for its folder, and
	// opens the other paths in place of the guest's pipes. With Collect, the garbage is collected first.
	Fork struct {
		Root, Input, Output, Lifeline, Printed string
		Collect                                bool
	}
	// Step ends the inputs, and sets the clock.
	Step struct{ Now int64 }
	// Proceed lets a reconcile that has [Began] run. Shuffle, unless it is 0, orders its cached
	// lists. With Break, each of its writes calls the function on which a debugger can stop.
	Proceed struct {
		Reconcile, Shuffle uint64
		Break              bool
	}
	// Requeue adds an item to a queue again.
	Requeue struct{ Queue, Item uint64 }
	// Terminate stands for SIGTERM.
	Terminate struct{}
	// Chunk is a part of a body that streams.
	Chunk struct {
		ID   uint64
		Data []byte
		Last bool
	}
	// Serve is a request to one of the guest's ports, or with Port 0, to each TLS port until one knows the path.
	Serve struct {
		Port    int
		Request Request
	}
)

// A Response answers the other side's request of the same ID.
type Response struct {
	ID      uint64
	Code    int
	Header  []Field
	Body    []byte
	Streams bool
	// Failure takes the place of the rest. It is an error's text, or one of the constants below.
	Failure string
}

// The failures of a socket, which clients tell apart by type.
const (
	ConnectionRefused = "connection refused"
	ConnectionReset   = "connection reset"
	TimedOut          = "timed out"
)

// A Field is one of an HTTP header's.
type Field struct {
	Name   string
	Values []string
}

// A Key is an item of a work queue. Item numbers the queue's distinct items.
type Key struct {
	Namespace, Name string
	Item            uint64
	// Once is set for an item that holds more than a name, such as the type of an event. It
	// tells of something that happened once, and so must not be queued again.
	Once bool
}

// The guest sends these. Reconcile is 0 outside a reconcile, and each Stack is as Go prints it.
type (
	// Idle ends the guest's turn. Timer is when its next timer is due, or 0.
	Idle struct{ Timer int64 }
	// Request is an HTTP request. It has a Stack unless it goes to a cluster.
	Request struct {
		ID, Reconcile uint64
		Method, URL   string
		Header        []Field
		Body          []byte
		ByInformer    bool
		Throttled     time.Duration
		Stack         string
	}
	// HangUp gives a request up.
	HangUp struct{ ID uint64 }
	// NewQueue comes before all else about a queue. With OneEntry, it forgets a key's timers when it hands the key out.
	NewQueue struct {
		Queue    uint64
		Name     string
		OneEntry bool
	}
	// Worker tells of the first function to ask a queue for a key.
	Worker struct {
		Queue    uint64
		Function string
	}
	// Closed tells of a queue that has been shut down.
	Closed struct{ Queue uint64 }
	// Queued is an add to a queue.
	Queued struct {
		Queue              uint64
		Key                Key
		After              time.Duration
		Backoff, ByHandler bool
	}
	// Began is a worker that has taken a key. It waits for [Proceed].
	Began struct {
		Reconcile, Queue uint64
		Key              Key
	}
	// Ended is a worker that has done with its key.
	Ended struct {
		Reconcile uint64
		// Returned is set when the reconciler's own error, or its lack of one, was seen.
		Returned, Panicked bool
		Error              string
		// Backoff and After say how the worker queued the key again.
		Backoff bool
		After   time.Duration
	}
	// Read is a reconcile's read from a cache. A list has no Name.
	Read struct {
		Reconcile                      uint64
		Kind, Namespace, Name, Version string
		Items                          int
	}
	// Log is one write to standard output or standard error.
	Log struct {
		Reconcile uint64
		Text      string
	}
	// Panic is a panic on its way up a stack. The process may survive it.
	Panic struct {
		Reconcile    uint64
		Value, Stack string
	}
	// Exit is the last message of a process that ends itself.
	Exit struct {
		Reconcile uint64
		Code      int
		Stack     string
	}
	// Refused is an attempt to reach outside. What completes "the operator …".
	Refused struct{ What, Stack string }
	// Reached tells of a point in the operator's own code, the first time that the process gets there.
	Reached struct{ Point uint64 }
	// Forked answers a [Fork]. PID is negative if there is no copy.
	Forked struct{ PID int }
	// Listening tells of a port, and again once it turns out to use TLS.
	Listening struct {
		Port int
		TLS  bool
	}
)

// Fields flattens a header, in an order that does not depend on the map's.
func Fields(header map[string][]string) []Field {
	fields := make([]Field, 0, len(header))
	for name, values := range header {
		fields = append(fields, Field{name, values})
	}
	slices.SortFunc(fields, func(a, b Field) int { return strings.Compare(a.Name, b.Name) })
	return fields
}

// Header undoes Fields.
func Header(fields []Field) map[string][]string {
	header := make(map[string][]string, len(fields))
	for _, f := range fields {
		header[f.Name] = f.Values
	}
	return header
}

// The methods of Requests that stand for a write to a TCP connection, and for the look-up of a name.
const (
	Send   = "SEND"
	LookUp = "LOOKUP"
)
