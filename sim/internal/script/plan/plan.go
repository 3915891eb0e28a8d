// Package plan holds the decisions that set one run of a script apart from another: the
// seed, further faults, outside edits, and what is left out. A plan is plain data, so it
// can cross to a worker, be shrunk, and be stored in a reproducer.
//
// [Plan.Script] applies a plan to a script. [Plan.Fresh] and [Vary] give the runs that its end is
// compared with. Besides setting a field, an [Edit] can give a resource a past (past.go), change
// or refuse what is admitted (admission.go), and drain the nodes (drain.go). terms.go says what
// may fairly be asked of a controller after those.
package plan

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
)

// A Plan with only a seed runs the script as it is written.
type Plan struct {
	Seed uint64 `json:"seed" yaml:"seed"`
	// Latency replaces the script's.
	Latency *Latency `json:"latency,omitempty" yaml:"latency,omitempty"`
	// Objects are applied in place of the script's objects of the same [Title].
	Objects Objects `json:"objects,omitempty" yaml:"objects,omitempty"`
	// Faults are injected at the start. If the plan probes, they are healed first.
	Faults []fault.Fault `json:"faults,omitempty" yaml:"faults,omitempty"`
	// Lasting faults are injected at the start, and never healed.
	Lasting []fault.Fault `json:"lasting,omitempty" yaml:"lasting,omitempty"`
	Edits   []Edit        `json:"edits,omitempty" yaml:"edits,omitempty"`
	// Kill names a process that is killed once the script is at rest, ahead of the edits.
	Kill string `json:"kill,omitempty" yaml:"kill,omitempty"`
	// Neighbour lists the kinds whose objects a neighbour keeps adding its own fields to.
	Neighbour []Kind `json:"neighbour,omitempty" yaml:"neighbour,omitempty"`
	// Restart names a process that is replaced by itself at the end, as in a rolling update.
	Restart string `json:"restart,omitempty" yaml:"restart,omitempty"`
	// UpgradeAfter, if not 0, has each of the script's upgrades come that long after the step or edit before it, and not at rest.
	UpgradeAfter time.Duration `json:"upgradeAfter,omitempty" yaml:"upgradeAfter,omitempty"`
	// Namespace takes the script's objects in place of "default", which cannot be deleted.
	Namespace string `json:"namespace,omitempty" yaml:"namespace,omitempty"`

	// SkipSteps are left out, by number.
	SkipSteps []int `json:"skipSteps,omitempty" yaml:"skipSteps,omitempty,flow"`
	// SkipObjects are not applied, unless KeepObjects names them. An entry is an
	// object's [Title], or a kind.
	SkipObjects []string `json:"skipObjects,omitempty" yaml:"skipObjects,omitempty"`
	KeepObjects []string `json:"keepObjects,omitempty" yaml:"keepObjects,omitempty"`

	// Probes, if not 0, adds an ending: faults stop, the world settles, and that many
	// rounds of reconciles are forced. The end is then compared with a run without the faults.
	Probes int `json:"probes,omitempty" yaml:"probes,omitempty"`
	// LikeFresh compares the end with a fresh install of the final specs and versions.
	LikeFresh bool `json:"likeFresh,omitempty" yaml:"likeFresh,omitempty"`
	// LikeHeld looks at what a deletion leaves behind, and compares that with a [Plan.Held] one.
	LikeHeld bool `json:"likeHeld,omitempty" yaml:"likeHeld,omitempty"`
	// SparePolls is that of [world.Config].
	SparePolls bool `json:"sparePolls,omitempty" yaml:"sparePolls,omitempty"`
	// Loops are those of [world.Config].
	Loops world.Loops `json:"loops,omitempty" yaml:"loops,omitempty"`
	// Alone runs one replica of each process.
	Alone bool `json:"alone,omitempty" yaml:"alone,omitempty"`
	// WriteLimit, if not 0, ends the run after that many writes by controllers and
	// neighbours, since a loop need not be watched for a virtual hour.
	WriteLimit int `json:"writeLimit,omitempty" yaml:"writeLimit,omitempty"`
}

// Latency is a [world.Latency] as it is stored.
type Latency struct {
	Request time.Duration `json:"request" yaml:"request"`
	Reply   time.Duration `json:"reply" yaml:"reply"`
	Watch   time.Duration `json:"watch" yaml:"watch"`
	Jitter  float64       `json:"jitter" yaml:"jitter"`
}

// A Kind is a kind of object in one cluster.
type Kind struct {
	Cluster string `json:"cluster,omitempty" yaml:"cluster,omitempty"`
	// Kind is "Kind" or "Kind.group".
	Kind string `json:"kind" yaml:"kind"`
}

// mostProbes keeps a slip in a reproducer from running for hours.
const mostProbes = 1000

// Validate says what is wrong with p, if anything is.
func (p Plan) Validate() error {
	for _, f := range slices.Concat(p.Faults, p.Lasting) {
		if err := f.Validate(); err != nil {
			return fmt.Errorf("fault %q: %w", f, err)
		}
	}
	for _, e := range p.Edits {
		if err := e.Validate(); err != nil {
			return fmt.Errorf("edit %q: %w", e, err)
		}
	}
	if _, err := p.Objects.Decode(); err != nil {
		return err
	}
	switch {
	case p.Probes < 0 || p.Probes > mostProbes:
		return fmt.Errorf("probes must be from 0 to %d", mostProbes)
	case p.Latency != nil && p.Latency.Jitter > 1:
		return errors.New("jitter is a fraction from 0 to 1")
	}
	return nil
}

// Clone gives a copy whose lists can be changed.
func (p Plan) Clone() Plan {
	p.Faults, p.Lasting, p.Edits = slices.Clone(p.Faults), slices.Clone(p.Lasting), slices.Clone(p.Edits)
	p.Neighbour, p.SkipSteps = slices.Clone(p.Neighbour), slices.Clone(p.SkipSteps)
	p.SkipObjects, p.KeepObjects = slices.Clone(p.SkipObjects), slices.Clone(p.KeepObjects)
	p.Objects = slices.Clone(p.Objects)
	return p
}

// HasFaults reports whether the plan adds any fault, lasting or not.
func (p Plan) HasFaults() bool { return len(p.Faults)+len(p.Lasting) > 0 || p.Kill != "" }

// WithoutFaults gives the run that p is compared with.
func (p Plan) WithoutFaults() Plan {
	p.Faults, p.Lasting, p.Kill = nil, nil, ""
	return p
}

// Plain gives the run of the script as it is written, with only p's seed and short cuts.
func (p Plan) Plain() Plan {
	return Plan{Seed: p.Seed, SparePolls: p.SparePolls, Loops: p.Loops, Alone: p.Alone}
}

// Skips reports whether the plan leaves out a step or an object.
func (p Plan) Skips() bool { return len(p.SkipSteps)+len(p.SkipObjects) > 0 }

// Disturbs reports whether the script may go otherwise than its author wrote it.
func (p Plan) Disturbs() bool {
	return p.HasFaults() || p.Latency != nil || len(p.Edits) > 0 || p.Restart != "" || p.UpgradeAfter > 0 || p.Rewrites()
}

// Rewrites reports whether the script is meant to end elsewhere than its author wrote
// it, so that its own conditions say nothing.
func (p Plan) Rewrites() bool {
	return p.Skips() || len(p.Objects) > 0 || p.Namespace != "" || len(p.Neighbour) > 0 ||
		slices.ContainsFunc(p.Edits, func(e Edit) bool { return e.Action != Create })
}

// Describe lists what the plan does, besides following its seed.
func (p Plan) Describe() []string {
	var parts []string
	if p.Latency != nil {
		parts = append(parts, fmt.Sprintf("requests take %s each way", p.Latency.Request))
	}
	for _, f := range p.Faults {
		parts = append(parts, f.String())
	}
	for _, f := range p.Lasting {
		parts = append(parts, "lasting "+f.String())
	}
	if len(p.Neighbour) > 0 {
		parts = append(parts, "a neighbour adds its own fields to children")
	}
	if p.Kill != "" {
		parts = append(parts, killAtRest(p.Kill).String())
	}
	for _, e := range p.Edits {
		parts = append(parts, e.String())
	}
	if p.UpgradeAfter > 0 {
		parts = append(parts, fmt.Sprintf("upgrade after %s, without waiting for rest", p.UpgradeAfter))
	}
	if p.Restart != "" {
		parts = append(parts, rollingRestart(p.Restart).String())
	}
	return parts
}

func (l *Latency) orElse(script *world.Latency) *world.Latency {
	if l == nil {
		return script
	}
	return &world.Latency{Request: l.Request, Reply: l.Reply, Watch: l.Watch, Jitter: l.Jitter}
}
