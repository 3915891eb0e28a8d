package fault

import "github.com/reconsim/reconsim/sim/internal/base/faultdef"

// Type says what a fault does. Each has a file of its own, and a line in the table below.
type Type string

// types is in the order in which exploring tries them at one site.
var types = []struct {
	Type
	definition *faultdef.Definition
}{
	{SlowPasses, &slowPasses},
	{ShuffleLists, &shuffleLists},
	{KillAfter, &killAfter},
	{KillBefore, &killBefore},
	{LostReply, &lostReply},
	{Error, &errorFault},
	{Timeout, &timeout},
	{Latency, &latency},
	{Conflict, &conflict},
	{Reactor, &reactor},
	{WatchLag, &watchLag},
	{Relist, &relist},
	{CutWatch, &cutWatch},
	{StaleServer, &staleServer},
	{StaleResources, &staleResources},
	{Outage, &outage},
	{LoseLease, &loseLease},
	{Partition, &partition},
	{Kill, &kill},
	{Edit, &edit},
	{Delete, &deleteFault},
}

// Types lists every type of fault.
func Types() []Type {
	all := make([]Type, len(types))
	for i, t := range types {
		all[i] = t.Type
	}
	return all
}

// Definition is for the simulator's own use. It is empty for a type that does not exist.
func (t Type) Definition() *faultdef.Definition {
	for _, known := range types {
		if known.Type == t {
			return known.definition
		}
	}
	return &faultdef.Definition{}
}
