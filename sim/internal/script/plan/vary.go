package plan

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// Variations is how many ways [Vary] has.
const Variations = 7

// aged is the variation whose objects start at a later generation, and slowest that with the longest latencies.
const aged, slowest = 1, 5

// Ideal reports whether a variation shows what a controller means to do. In the others, a
// lagging cache or a generation that it does not expect may have it make too much or too little.
func Ideal(n int) bool { return n != aged && n != Variations-1 }

// Vary changes what must not matter to a script's end: the seed, the date, the
// resourceVersions and generations, the latencies, the order of like objects, and how long the world is
// left alone. What differs between the ends is then known to be chance. Variation 2 lasts
// at least until horizon.
//
// In all but the last, a watch is quicker than any reply. A cache then holds each of its
// controller's own writes, so these runs show what the controller means to do.
func Vary(s *script.Script, n int, horizon time.Duration) *script.Script {
	varied := *s
	varied.World.Seed = uint64(n) + 1
	if n == Variations-1 {
		return &varied
	}
	latency := *cmp.Or(s.World.Latency, &world.DefaultLatency)
	if slower := []time.Duration{0, 0, 0, 40 * time.Millisecond, 5 * time.Millisecond, 200 * time.Millisecond}[n]; slower > 0 {
		latency = world.Latency{Request: slower, Reply: slower, Jitter: 0.9}
	}
	latency.Watch = latency.Reply / 20
	if varied.World.Latency = &latency; n == 0 {
		return &varied
	}
	if n == aged {
		varied.World.ExtraGenerations = 11
	}
	start := cmp.Or(s.World.Date, world.DefaultDate)
	varied.World.Date = start.Add(time.Duration(n) * (25*time.Hour + 17*time.Minute + 3*time.Second))
	// Leases use up resourceVersions, and are never compared.
	var padding []manifest.Object
	for i := range n {
		padding = append(padding, object("coordination.k8s.io/v1", "Lease", "kube-public", fmt.Sprint("padding-", i)))
	}
	varied.Steps = nil
	for _, cluster := range Clusters(s) {
		varied.Steps = append(varied.Steps, script.Step{Action: script.Apply{Cluster: cluster, Objects: padding}})
	}
	for _, step := range s.Steps {
		if a, ok := step.Action.(script.Apply); ok && n == 4 {
			step.Action = reversed(a)
		}
		varied.Steps = append(varied.Steps, step)
	}
	if n == 2 {
		varied.Steps = append(varied.Steps, script.Step{Action: runUntil(horizon)})
	}
	return &varied
}

// WithBriefJobs is one more variation, in which each Job is over before a controller can see it run.
func WithBriefJobs(s *script.Script) *script.Script {
	varied := Vary(s, slowest, 0)
	varied.World.Clusters = slices.Clone(s.World.Clusters)
	if len(varied.World.Clusters) == 0 {
		varied.World.Clusters = []world.Cluster{{Name: Clusters(s)[0]}}
	}
	for i := range varied.World.Clusters {
		varied.World.Clusters[i].JobDuration = time.Millisecond
	}
	return varied
}

// reversed turns each run of objects of one kind round.
func reversed(a script.Apply) script.Apply {
	a.Objects = slices.Clone(a.Objects)
	for start, end := 0, 0; start < len(a.Objects); start = end {
		for end < len(a.Objects) && a.Objects[end].GetKind() == a.Objects[start].GetKind() {
			end++
		}
		slices.Reverse(a.Objects[start:end])
	}
	return a
}

type runUntil time.Duration

func (t runUntil) Do(w *world.World) error {
	if left := time.Duration(t) - w.Now(); left > 0 {
		w.Run(left)
	}
	return nil
}
