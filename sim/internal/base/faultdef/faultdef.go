// Package faultdef has the terms in which a type of fault is defined. Each type is one file in
// package fault, which fills in a [Definition]: its fields (this file), its effect on the
// world (effect.go), and where exploring tries it (explore.go).
package faultdef

import (
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// A Definition is all that the rest of the program knows of a type of fault.
type Definition struct {
	// Help says in a line what happens.
	Help string

	// Services is set if it can strike an outside service.
	Services bool
	// NeedsKind, TakesCode, TakesPatch and NeedsReact say which fields of a fault it needs or allows.
	NeedsKind, TakesCode, TakesPatch, NeedsReact bool
	// Once is set if it strikes once unless told otherwise.
	Once bool
	// Delay is the default for a fault whose strikes last a while.
	Delay time.Duration

	// Exactly one of these five is its effect.

	// OnRequest gives the fate of a request or a call that it strikes.
	OnRequest func(Settings) Fate
	// BeforeWrite acts just before a write to an existing object arrives.
	BeforeWrite func(w World, s Settings, object trace.Ref)
	// OnDelivery acts on a watch that is about to deliver.
	OnDelivery func(Watch, Settings)
	// Begin acts at the fault's time, and calls [World.Fire] for each thing that it finds to strike.
	// If the effect lasts, it returns what ends it.
	Begin func(World, Settings) (end func())
	// OnReconcile gives what happens to each reconcile that starts between the fault's From and Until.
	OnReconcile func(Settings) Hindrance

	// Tell words a strike for the story of a finding.
	Tell func(Strike) string

	// The rest is for the judge and for exploring.

	// Slows is set if a sound controller finishes its work even though the fault never ends.
	Slows bool
	// Blinds is set if it keeps events from a controller.
	Blinds bool
	// Rewinds is set if it has a process see the past after a restart. An exploration gives it one, at rest.
	Rewinds bool
	// Tears is set if that is the past of custom resources only, beside the present of all else.
	Tears bool
	// Unanswered is set if the controller cannot know whether its request was carried out.
	Unanswered bool
	// Races is set if the fault's patch stays on an object, as another writer's would.
	Races bool
	// Deposes is set if it takes away a Lease or an object, so that the end is not comparable with a plain run's.
	Deposes bool
	// Stops is set if it takes a process out. A random mix has few of those.
	Stops bool
	// Explore, if set, gives the ways in which it is tried at a site.
	Explore func(Site) []Try
}

// Timed reports whether it begins by the clock, and not at a request or a delivery.
func (d *Definition) Timed() bool { return d.Begin != nil || d.OnReconcile != nil }

// Disturbs reports whether a strike can set a world at rest in motion. One that needs a reconcile cannot.
func (d *Definition) Disturbs() bool { return d.OnReconcile == nil }

// A Strike is a fault's record in a trace, with its parts in words.
type Strike struct {
	*trace.Fault
	// Request is "request to …" or "call to …", and Event is "OBJECT was added" or the like.
	Request, Event string
	// Lasting is " for 5s", or empty.
	Lasting string
}
