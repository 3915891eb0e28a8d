package process

import (
	"context"
	"runtime/pprof"
	"strconv"
	"sync"
	"unsafe"
)

// A scope says whose a goroutine is. It rides in the goroutine's profiler labels, the one
// thing that the goroutines it starts inherit. That attributes what carries no context:
// global loggers, panics, the default transport, requests under context.Background.
type scope struct {
	// labels comes first, where the profiler expects it.
	labels []label
	own    [1]label

	instance    *Instance
	reconciling *Reconcile
	// serving is set in a webhook's handler, whose requests belong to no reconcile.
	serving bool
}

type label struct{ key, value string }

// ProfileLabel marks the samples of a simulated process in a CPU profile.
const ProfileLabel = "reconsim.process"

// The runtime has promised to keep these two; see go.dev/issue/67401.

//go:linkname setLabels runtime/pprof.runtime_setProfLabel
func setLabels(unsafe.Pointer)

//go:linkname getLabels runtime/pprof.runtime_getProfLabel
func getLabels() unsafe.Pointer

func enter(s *scope) {
	s.own[0] = label{ProfileLabel, s.instance.Source.Process}
	s.labels = s.own[:]
	setLabels(unsafe.Pointer(s))
}

// current returns the calling goroutine's scope, or nil outside a simulated process.
func current() *scope {
	p := getLabels()
	if p == nil {
		return nil
	}
	labels := *(*[]label)(p)
	if len(labels) == 1 && labels[0].key == ProfileLabel {
		return (*scope)(p)
	}
	for _, l := range labels {
		if l.key == instanceLabel {
			known, _ := labelled.Load(l.value)
			s, _ := known.(*scope)
			return s
		}
	}
	return nil
}

// pprof.Do replaces a goroutine's labels with those of a context. So an instance's contexts have
// a label too, and labelled gives the scope for its value.
const instanceLabel = "reconsim.instance"

var labelled sync.Map

func (i *Instance) label(ctx context.Context) context.Context {
	value := strconv.Itoa(i.serial)
	labelled.Store(value, &scope{instance: i})
	return pprof.WithLabels(ctx, pprof.Labels(instanceLabel, value))
}

type reconcileKey struct{}

// runningReconcile returns the observed reconcile that ctx or the calling goroutine works for, or nil.
func (i *Instance) runningReconcile(ctx context.Context) *Reconcile {
	if s := current(); s != nil && s.instance == i && s.reconciling != nil && !s.reconciling.returned.Load() {
		return s.reconciling
	}
	if s, ok := ctx.Value(reconcileKey{}).(*scope); ok && s.instance == i && !s.reconciling.returned.Load() {
		return s.reconciling
	}
	return nil
}
