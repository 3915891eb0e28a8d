package sim

import (
	"net/http"
	"time"

	"github.com/reconsim/reconsim/sim/internal/search/fuzz"
)

// checkSettings are the settings that only [Check] and the fuzz targets take.
type checkSettings struct {
	// named is one of the options that set them.
	named string

	as           Process
	beside       []Process
	upgrades     []Upgrade
	services     []func() Service
	pods         func() http.Handler
	manifests    []string
	goal, always []namedCEL
	runs         int
	time         time.Duration
	families     []string
	reproducer   string
	known        []fuzz.Known
}

type namedCEL struct{ name, cel string }

func forCheck(name string, set func(*checkSettings)) Option {
	return option(func(s *settings) {
		s.check.named = name
		set(&s.check)
	})
}

// YAML gives [Check] manifests as text. They are applied with its [Files].
func YAML(text string) Option {
	return forCheck("YAML", func(s *checkSettings) { s.manifests = append(s.manifests, text) })
}

// As says how [Check] runs its program: the name ("operator" by default), environment,
// replicas, service account and so on. Program is ignored.
func As(p Process) Option { return forCheck("As", func(s *checkSettings) { s.as = p }) }

// Beside has [Check] run another process too. Set Neighbour unless it is under test as well.
func Beside(p Process) Option {
	return forCheck("Beside", func(s *checkSettings) { s.beside = append(s.beside, p) })
}

// UpgradeTo has [Check] upgrade its program once the world is at rest, and compare the
// end with a fresh install. Name may be left empty.
func UpgradeTo(u Upgrade) Option {
	return forCheck("UpgradeTo", func(s *checkSettings) { s.upgrades = append(s.upgrades, u) })
}

// Serving gives [Check] an outside service. The function makes a new one for each run.
func Serving(service func() Service) Option {
	return forCheck("Serving", func(s *checkSettings) { s.services = append(s.services, service) })
}

// ServingPods is [World.ServePods] for [Check]. The function makes a new handler for each run.
func ServingPods(handler func() http.Handler) Option {
	return forCheck("ServingPods", func(s *checkSettings) { s.pods = handler })
}

// Goal gives [Check] a condition that must hold at the end, in the CEL of docs/scenarios.md.
func Goal(name, cel string) Option {
	return forCheck("Goal", func(s *checkSettings) { s.goal = append(s.goal, namedCEL{name, cel}) })
}

// Always gives [Check] a condition that must hold after every change, in the CEL of docs/scenarios.md.
func Always(name, cel string) Option {
	return forCheck("Always", func(s *checkSettings) { s.always = append(s.always, namedCEL{name, cel}) })
}

// Runs has [Check] explore that many runs, however long they take unless [Time] is given too.
// One seed then always tries the same plans.
func Runs(n int) Option { return forCheck("Runs", func(s *checkSettings) { s.runs = n }) }

// Time has [Check] explore for that much real time.
func Time(d time.Duration) Option { return forCheck("Time", func(s *checkSettings) { s.time = d }) }

// Families has [Check] try only those families of plan, such as "children" and "kills". See docs/explore.md.
func Families(names ...string) Option {
	return forCheck("Families", func(s *checkSettings) { s.families = append(s.families, names...) })
}

// Reproducer has [Check] run the reproducer at path in place of exploring, in the test's
// own process. The test then fails while the bug is there, and if the script no longer applies.
func Reproducer(path string) Option {
	return forCheck("Reproducer", func(s *checkSettings) { s.reproducer = path })
}
