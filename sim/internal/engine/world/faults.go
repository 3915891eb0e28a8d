package world

import (
	"cmp"
	"fmt"
	"iter"
	"strings"
	"time"

	clienttesting "k8s.io/client-go/testing"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// An armed fault is one that has been injected.
type armed struct {
	fault.Fault
	definition *faultdef.Definition
	injected   time.Duration
	key        uint64
	healed     bool
	// matches counts all that the aim matched, and narrow the same for each pinned aim.
	matches int
	narrow  map[uint64]int
	strikes int
	// unrecorded counts the strikes at discovery of which the kernel has yet to hear.
	unrecorded int
	// shuffling is set once a reconcile has started with its lists to be shuffled.
	shuffling bool
	// stale is set once the fault has had an API server fall behind.
	stale *staleServer
	// undo ends a lasting fault, and is nil unless it is in force.
	undo func()
	// timers begin and end a fault that goes by the clock.
	timers []*kernel.Event
}

// An aim is what a fault may strike: a request, a call or a delivery.
type aim struct {
	replica     *replica
	service     string
	verb        string
	mutating    bool
	object      trace.Ref // for a call, the operation as a name
	subresource string
	createdName func() string
	// lists is set for a watch that starts with all the objects, and so stands in for a list.
	lists bool
}

// Inject adds a fault. Its window counts from now.
func (w *World) Inject(f fault.Fault) error {
	if err := f.Validate(); err != nil {
		return err
	}
	if _, err := w.cluster(f.Cluster); err != nil {
		return err
	}
	if !w.step("inject", f.String()) {
		return nil
	}
	a := &armed{Fault: f, definition: f.Type.Definition(), injected: w.Now(), key: kernel.Key(f.String())}
	w.faults = append(w.faults, a)
	w.resumeRenewals()
	if a.definition.Timed() {
		w.schedule(a)
	}
	return nil
}

// Heal ends every fault.
func (w *World) Heal() {
	if !w.step("heal", "") {
		return
	}
	for _, f := range w.faults {
		f.healed = true
		for _, timer := range f.timers {
			w.kernel.Cancel(timer)
		}
		w.lift(f)
	}
}

// settings fills in the defaults. The default patch is one that is sure to change our annotation.
func (w *World) settings(f *armed) faultdef.Settings {
	s := faultdef.Settings{Delay: cmp.Or(f.Delay, f.definition.Delay, time.Second), Lasts: max(f.Until-f.From, 0), Code: f.Code, Subresource: f.Subresource, Patch: []byte(f.Patch)}
	if f.Patch == "" && f.definition.TakesPatch {
		s.Patch = fmt.Appendf(nil, `{"metadata":{"annotations":{%q:"%d"}}}`, fault.Annotation, w.Now())
	}
	return s
}

func (f *armed) aimsAt(p *replica) bool {
	return f.Process == p.Source.Process || f.Process == "" && p.Source.Role == trace.RoleController
}

func (f *armed) covers(at aim) bool {
	o := at.object
	switch {
	case !f.aimsAt(at.replica),
		(f.Service == "") != (at.service == ""),
		f.Service != "*" && f.Service != at.service,
		f.Cluster != "" && at.service == "" && f.Cluster != o.Cluster,
		f.Verb != "" && !strings.EqualFold(f.Verb, at.verb) && (f.Verb != fault.Write || !at.mutating) && (f.Verb != "list" || !at.lists),
		f.Verb == "" && at.verb == fault.Discovery,
		f.Kind == "" && o.Chatter(),
		f.Kind != "" && f.Kind != o.Kind && f.Kind != o.Kind+"."+o.Group,
		f.Subresource != "" && f.Subresource != at.subresource,
		f.Namespace != "" && f.Namespace != o.Namespace:
		return false
	case f.Name != "" && o.Name == "" && at.verb == "create":
		return nameMatches(f.Name, at.createdName())
	}
	return nameMatches(f.Name, o.Name)
}

func nameMatches(pattern, name string) bool {
	prefix, wild := strings.CutSuffix(pattern, "*")
	return pattern == "" || pattern == name || wild && strings.HasPrefix(name, prefix)
}

// pinned narrows the fault's aim to all that is like at, so that counting it is
// disturbed as little as can be by what else happens.
func (f *armed) pinned(at aim) fault.Fault {
	p := f.Fault
	p.Process, p.Nth, p.Probability, p.Times = at.replica.Source.Process, 0, 0, 0
	p.Name = cmp.Or(at.object.Name, p.Name)
	p.Verb = cmp.Or(at.verb, p.Verb)
	if at.service != "" {
		p.Service = at.service
		return p
	}
	if p.Kind == "" {
		p.Kind = at.object.Kind
	}
	if at.object.Name == "" {
		return p // Its namespace would not tell it from a request across all of them.
	}
	p.Namespace = at.object.Namespace
	return p
}

// striking yields the faults with such an effect that choose to strike at. Each one counts
// the match whatever the others do, so the caller must not stop early.
func (w *World) striking(at aim, effect func(*faultdef.Definition) bool) iter.Seq[*armed] {
	return func(yield func(*armed) bool) {
		for _, f := range w.faults {
			age := w.Now() - f.injected
			if f.healed || !effect(f.definition) || age < f.From || f.Until != 0 && age >= f.Until || !f.covers(at) {
				continue
			}
			f.matches++
			if f.Probability > 0 {
				narrow := narrowKey(f.pinned(at))
				if f.narrow == nil {
					f.narrow = map[uint64]int{}
				}
				f.narrow[narrow]++
				if kernel.Fraction(kernel.Mix(w.kernel.Seeded(f.key^narrow), uint64(f.narrow[narrow]))) >= f.Probability {
					continue
				}
			}
			if (f.Nth == 0 || f.Nth == f.matches) && !f.spent() && !yield(f) {
				return
			}
		}
	}
}

func narrowKey(p fault.Fault) uint64 {
	return kernel.Key(p.Process, p.Service, p.Verb, p.Kind, p.Namespace, p.Name)
}

func (f *armed) spent() bool {
	times := f.Times
	if times == 0 && f.definition.Once {
		times = 1
	}
	return times > 0 && f.strikes >= times
}

// maxStruck bounds the strikes kept for a reproducer; a storm under a fault has no end of them.
const maxStruck = 1000

// strike records that f takes effect on at.
func (w *World) strike(f *armed, at aim) trace.ID {
	if f.Probability > 0 && len(w.struck) < maxStruck {
		pinned := f.pinned(at)
		pinned.Nth, pinned.Optional = f.narrow[narrowKey(pinned)], true
		w.struck = append(w.struck, pinned)
	}
	record := &trace.Fault{Process: at.replica.Source.Process, Object: at.object, Detail: strings.TrimSpace(at.verb + " " + at.subresource)}
	if at.service != "" {
		record.Object, record.Detail = trace.Ref{}, at.service+" "+at.object.Name
	}
	if f.definition.Delay != 0 {
		record.For = w.settings(f).Delay
	}
	return w.fired(f, record)
}

func (w *World) fired(f *armed, record *trace.Fault) trace.ID {
	if f.strikes++; f.strikes == 1 && f.Probability == 0 {
		w.struck = append(w.struck, f.Fault)
	}
	record.Type = string(f.Type)
	return w.emit(&trace.Record{Fault: record})
}

// strikeRequest gives the fate that one fault decides for a request or a call, with the delays that others add.
func (w *World) strikeRequest(at aim, react func(clienttesting.ReactionFunc) bool) (fate faultdef.Fate, record trace.ID) {
	for f := range w.striking(at, func(d *faultdef.Definition) bool { return d.OnRequest != nil }) {
		switch own := f.definition.OnRequest(w.settings(f)); {
		case !own.Decides():
			fate.Delay += own.Delay
			record = cmp.Or(record, w.strike(f, at))
		case !fate.Decides() && (!own.React || react(f.React)):
			own.Delay += fate.Delay
			if fate, record = own, w.strike(f, at); own.FallBehind {
				f.stale = w.fallBehind(at)
			}
		}
	}
	return fate, record
}

// unusedFaults lists the faults that never fired. If complain is set, one that was not
// optional makes the run one that cannot be judged. Chance may spare every match.
func (w *World) unusedFaults(complain bool) []fault.Fault {
	var unused []fault.Fault
	for _, f := range w.faults {
		if f.strikes > 0 {
			continue
		}
		unused = append(unused, f.Fault)
		if complain && !f.Optional && !w.kernel.Halted() {
			w.Note(fmt.Sprintf("the fault \"%v\" never fired: its aim matched %d times", f.Fault, f.matches), f.Probability == 0 || f.matches == 0)
		}
	}
	return unused
}
