package faultdef

import (
	"iter"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// Settings are the fields of one fault, with the defaults filled in.
type Settings struct {
	Delay time.Duration
	// Lasts is the time from From to Until, or 0 if there is no end.
	Lasts       time.Duration
	Code        int
	Subresource string
	Patch       []byte
}

// A Fate is what becomes of a request or a call. The fields are in the order in which they take effect.
// Of the faults that strike one request, the first whose fate is more than a delay decides.
type Fate struct {
	KillBefore bool
	// FallBehind has an API server stop at what the cluster holds now. The request itself goes to another.
	FallBehind bool
	// Delay is added on the way to the server.
	Delay time.Duration
	// TimeOut, Code and React each keep it from the server. React has the fault's own function answer.
	TimeOut    bool
	Code       int
	RetryAfter time.Duration
	React      bool
	// LoseReply breaks the connection once it is done.
	LoseReply bool
	KillAfter bool
}

// Decides reports whether it is more than a delay.
func (f Fate) Decides() bool { return f != Fate{Delay: f.Delay} }

// A Hindrance is what happens to one reconcile. The fault counts as fired once that has made a difference.
type Hindrance struct {
	Delay time.Duration
	// Shuffle gives its lists from a cache another order.
	Shuffle bool
}

// A Watch is about to make a delivery.
type Watch interface {
	// Hold makes the delivery, and those behind it, come later.
	Hold(time.Duration)
	// Cut ends the watch. The client resumes where it was.
	Cut()
	// Expire silences the watch, and ends it after a while in such a way that the client must list again.
	Expire(after time.Duration)
}

// World is what one fault can see and do. What the API server refuses shows in the trace.
type World interface {
	// Fire records a strike.
	Fire(trace.Fault)
	// Servers are the services that the fault aims at, or else its cluster's API server.
	Servers() []Server
	// Leader is the instance that the fault aims at: the holder of a Lease, or else the oldest. It may be nil.
	Leader() *Instance
	// Objects are those that the fault aims at, until it has fired as often as it may.
	Objects() iter.Seq[trace.Ref]
	// Patch and Delete write as someone other than the controllers.
	Patch(object trace.Ref, subresource string, mergePatch []byte)
	Delete(trace.Ref)
}

// A Server is an API server or a service.
type Server struct {
	// Name is for a reader. Cluster is empty for a service.
	Name, Cluster string
	// Refuse refuses every connection, and cuts every watch.
	Refuse func() (end func())
}

// An Instance is one running copy of a process.
type Instance struct {
	Process, Identity string
	Kill              func()
	// CutOff has its requests time out, and its watches fall silent.
	CutOff func() (end func())
	// TakeLeases gives the Leases that it holds, and no longer counts them as its own.
	TakeLeases func() []trace.Ref
}
