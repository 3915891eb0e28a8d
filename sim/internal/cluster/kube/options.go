package kube

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Options describe a cluster. The zero value gives three amd64 nodes and every actor.
type Options struct {
	// Nodes are made at the start. Nil gives three amd64 nodes, and an empty slice none.
	Nodes []Node
	// Off names the actors that do not run.
	Off []string
	// Delay gives the time that an actor takes to react. The default is 10ms.
	Delay map[string]time.Duration
	// JobDuration is how long a Job's pod runs, and any other that completes. The default is 5s.
	JobDuration time.Duration
	// Images lists the images that do not simply run everywhere.
	Images []Image
	// Seed breaks the scheduler's ties.
	Seed uint64
	// Probe, if set, may answer a container's readiness probe, which otherwise passes. [Cluster.ProbeAgain] has it asked anew.
	Probe func(pod *corev1.Pod, container string) (passes, answered bool)
	// Unsupported, if set, is told when an actor leaves undone what is beyond the simulator.
	Unsupported func(what string)
}

// A Node is a node that exists from the start.
type Node struct {
	Name string
	// Arch defaults to amd64.
	Arch   string
	Zone   string
	Labels map[string]string
	Taints []corev1.Taint
}

// An Image says where and how the containers of an image run.
type Image struct {
	// Name is compared with a container's image exactly, tag included.
	Name string
	// Platforms are architectures, with or without "linux/". None means all.
	Platforms []string
	// Behaviour is empty, or one of the constants below.
	Behaviour string
}

// An image whose name starts with one of these cannot be pulled, or crashes.
const (
	MistypedRegistry = "mistyped.reconsim.invalid/"
	CrashingRegistry = "crashing.reconsim.invalid/"
)

func (c *Cluster) image(name string) Image {
	switch {
	case strings.HasPrefix(name, MistypedRegistry):
		return Image{Behaviour: PullError}
	case strings.HasPrefix(name, CrashingRegistry):
		return Image{Behaviour: Crash}
	}
	return c.images[name]
}

// The behaviours of an image.
const (
	PullError  = "pull-error"
	Crash      = "crash"
	NeverReady = "never-ready"
	// These two decide for a pod whose restart policy is not Always.
	Completes    = "completes"
	KeepsRunning = "keeps-running"
)

const (
	defaultDelay       = 10 * time.Millisecond
	defaultJobDuration = 5 * time.Second
	defaultArch        = "amd64"
)

var architectures = []string{"amd64", "arm64", "ppc64le", "s390x"}

// Architectures lists those that a node can have.
func Architectures() []string { return slices.Clone(architectures) }

// Validate reports the first thing in o that [Start] would refuse without asking the server.
func (o Options) Validate() error {
	names := Actors()
	for _, name := range slices.Concat(o.Off, slices.Sorted(maps.Keys(o.Delay))) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown actor %q: the actors are %s", name, strings.Join(names, ", "))
		}
		if o.Delay[name] < 0 {
			return fmt.Errorf("the delay of actor %q is negative", name)
		}
	}
	if o.JobDuration < 0 {
		return errors.New("jobDuration is negative")
	}
	if err := validateNodes(o.Nodes); err != nil {
		return err
	}
	return validateImages(o.Images)
}

func validateNodes(list []Node) error {
	seen := map[string]bool{}
	for _, node := range list {
		switch {
		case node.Name == "":
			return errors.New("a node has no name")
		case seen[node.Name]:
			return fmt.Errorf("node %q is declared twice", node.Name)
		case node.Arch != "" && !slices.Contains(architectures, node.Arch):
			return fmt.Errorf("node %q: unknown arch %q: use one of %s", node.Name, node.Arch, strings.Join(architectures, ", "))
		}
		seen[node.Name] = true
	}
	return nil
}

func validateImages(list []Image) error {
	seen := map[string]bool{}
	for _, image := range list {
		switch {
		case image.Name == "":
			return errors.New("an image has no name")
		case seen[image.Name]:
			return fmt.Errorf("image %q is declared twice", image.Name)
		case !slices.Contains([]string{"", PullError, Crash, NeverReady, Completes, KeepsRunning}, image.Behaviour):
			return fmt.Errorf("image %q: unknown behaviour %q: use %s, %s, %s, %s or %s", image.Name, image.Behaviour, PullError, Crash, NeverReady, Completes, KeepsRunning)
		}
		seen[image.Name] = true
		for _, arch := range image.Architectures() {
			if !slices.Contains(architectures, arch) {
				return fmt.Errorf("image %q: unknown platform %q: use one of %s", image.Name, arch, strings.Join(architectures, ", "))
			}
		}
	}
	return nil
}

// Architectures gives the image's platforms without "linux/".
func (i Image) Architectures() []string {
	var out []string
	for _, platform := range i.Platforms {
		out = append(out, strings.TrimPrefix(platform, "linux/"))
	}
	return out
}
