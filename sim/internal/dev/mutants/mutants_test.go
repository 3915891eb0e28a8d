package mutants

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/reconsim/reconsim/controllers/sound"
	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/endstate"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/pool"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/scenario"
	"github.com/reconsim/reconsim/sim/trace"
)

var (
	list     = flag.String("mutants", "", "the mutants.json that mutate wrote")
	evidence = flag.Int("evidence", 150, "the runs in which a mutant that was not caught is compared with its original")
)

// leastCaught is the percentage in docs/limits.md, which must not fall.
const leastCaught = 83

// leastDefault is the least that a default budget tries: the essential plans, and 60 runs. It is the same on any machine.
var leastDefault = explore.Options{Runs: 60, Stretch: time.Hour}

var scripts = runner.Scenarios(scenario.Registry{
	Programs: map[string]program.Program{
		"site":   sim.Manager(sound.Scheme(), sound.Sites),
		"volume": sim.Manager(sound.Scheme(), func(mgr ctrl.Manager) error { return sound.Volumes(mgr, cloud) }),
		"fleet":  func(ctx context.Context, env *program.Env) error { return sound.Fleets(ctx, env.Config) },
	},
	Models: map[string]program.Model{"cloud": newCloud},
})

func TestMain(m *testing.M) {
	if pool.Role() != "" {
		pool.Serve(scripts)
		return
	}
	m.Run()
}

type mutant struct{ Name, Kind, Line string }

func TestWhatTheDefaultBudgetCatches(t *testing.T) {
	if *list == "" {
		t.Skip("needs -mutants")
	}
	var mutants []mutant
	text, err := os.ReadFile(*list)
	must(t, err)
	must(t, json.Unmarshal(text, &mutants))
	workers := pool.New(pool.Options{Scripts: scripts, Role: "mutants"})
	defer workers.Close()

	originals := map[string]*original{}
	all, caught, survived := map[string]int{}, map[string]int{}, map[string]int{}
	for _, m := range mutants {
		t.Run(m.Name, func(t *testing.T) {
			operator, _, _ := strings.Cut(m.Name, ".")
			subject, outcome := subjectOf(operator, m.Name), "no change seen"
			if why := objection(t, workers, subject); why != "" {
				outcome = "caught: " + why
				caught[m.Kind]++
			} else {
				if originals[operator] == nil {
					originals[operator] = learn(t, workers, operator)
				}
				if how := originals[operator].difference(t, workers, subject); how != "" {
					outcome = "SURVIVED: " + how
					survived[m.Kind]++
				}
			}
			all[m.Kind]++
			fmt.Printf("%s, %s: %s\n\t%s\n", m.Name, m.Kind, m.Line, outcome)
		})
	}
	hits, changed := 0, 0
	for _, kind := range slices.Sorted(maps.Keys(all)) {
		fmt.Printf("%-32s %3d mutants, %3d change behaviour, %3d caught\n", kind, all[kind], caught[kind]+survived[kind], caught[kind])
		hits, changed = hits+caught[kind], changed+caught[kind]+survived[kind]
	}
	if fmt.Printf("caught %d of the %d that change behaviour\n", hits, changed); changed == 0 || 100*hits < leastCaught*changed {
		t.Errorf("that is less than %d%%", leastCaught)
	}
	// What the original gives too would not have been caught.
	for _, operator := range []string{"site", "volume", "fleet"} {
		if why := objection(t, workers, subjectOf(operator, "none")); why != "" {
			t.Errorf("the sound %s does not pass: %s", operator, why)
		}
	}
}

func subjectOf(operator, mutant string) runner.Subject {
	return runner.Subject{Scenario: "testdata/" + operator + ".yaml", Set: map[string]string{"mutant": mutant}}
}

// objection explores a subject up to its first finding, and says why it does not pass.
func objection(t *testing.T, workers runner.Runner, subject runner.Subject) (why string) {
	s, err := scripts(subject)
	must(t, err)
	ctx, found := context.WithCancel(t.Context())
	defer found()
	budget := leastDefault
	budget.Announce = func(f check.Finding) { why = f.Check; found() }
	x, err := explore.Run(ctx, unhurried{workers}, s, subject, budget)
	if must(t, err); why == "" && !x.Result.AsExpected {
		return verdict.Reason(x.Result)
	}
	return why
}

// unhurried lets a job that has begun end, since to end it would cost its worker.
type unhurried struct{ runner.Runner }

func (u unhurried) Do(ctx context.Context, job runner.Job) (runner.Answer, error) {
	if err := ctx.Err(); err != nil {
		return runner.Answer{}, err
	}
	return u.Runner.Do(context.WithoutCancel(ctx), job)
}

// An original is a sound operator, and the trace that it leaves under each plan of a long exploration.
type original struct {
	runner.Runner
	subject runner.Subject
	local   *runner.Local

	mu     sync.Mutex
	plans  []plan.Plan
	hashes []string
	ends   map[int]*endstate.Reference
}

func learn(t *testing.T, workers runner.Runner, operator string) *original {
	o := &original{Runner: workers, subject: subjectOf(operator, "none"), local: runner.NewLocal(scripts), ends: map[int]*endstate.Reference{}}
	s, err := scripts(o.subject)
	must(t, err)
	x, err := explore.Run(t.Context(), o, s, o.subject, explore.Options{Runs: *evidence})
	if must(t, err); !x.Result.AsExpected {
		t.Fatal(verdict.TextInFull(x.Result))
	}
	return o
}

// Size is 1, which keeps the plans in order.
func (o *original) Size() int { return 1 }

// Do notes each plan that leaves an end worth comparing.
func (o *original) Do(ctx context.Context, job runner.Job) (runner.Answer, error) {
	answer, err := o.Runner.Do(ctx, job)
	o.mu.Lock()
	defer o.mu.Unlock()
	if answer.AtRest && answer.Inapplicable == "" {
		o.plans, o.hashes = append(o.plans, job.Plan), append(o.hashes, answer.Result.TraceHash)
	}
	return answer, err
}

// difference gives a plan under which a mutant fails a check, or ends otherwise than the original, or "".
func (o *original) difference(t *testing.T, workers runner.Runner, mutant runner.Subject) string {
	for i, p := range o.plans {
		answer, err := workers.Do(t.Context(), runner.Job{Subject: mutant, Plan: p})
		must(t, err)
		under := fmt.Sprintf(" (run %d: %s)", i+1, strings.Join(p.Describe(), "; "))
		if len(answer.Result.Findings) > 0 {
			return answer.Result.Findings[0].Message + under
		}
		if answer.Result.TraceHash == o.hashes[i] || answer.Aborted {
			continue
		}
		if o.ends[i] == nil {
			o.ends[i] = &endstate.Reference{}
			o.ends[i].Learn(o.end(t, o.subject, p))
		}
		if found, _ := o.ends[i].Compare(o.end(t, mutant, p), endstate.Options{With: "the original"}); len(found) > 0 {
			return found[0].Detail + under
		}
	}
	return ""
}

func (o *original) end(t *testing.T, subject runner.Subject, p plan.Plan) *endstate.State {
	recorder := endstate.NewRecorder()
	_, outcome, err := o.local.Run(runner.Job{Subject: subject, Plan: p}, func(func() *world.World) trace.Sink { return recorder })
	must(t, err)
	return recorder.State(outcome.Objects, outcome.Services, outcome.Scrub)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
