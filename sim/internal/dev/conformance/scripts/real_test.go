package scripts

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"

	"github.com/reconsim/reconsim/sim/internal/dev/conformance/realcluster"
)

var record = flag.String("record", "", "record anew the scripts whose name matches this regular expression")

const (
	// A view that is the recorded one must last this long; any other, and any when recording, much longer.
	briefRest, recordingRest, unexpectedRest = 500 * time.Millisecond, 12 * time.Second, 90 * time.Second
	poll                                     = 250 * time.Millisecond
)

// TestReal holds the recorded transcripts to the real programs.
func TestReal(t *testing.T) {
	all := loadScripts(t)
	cluster := realcluster.Start(t, realcluster.Options{
		ControllerManager: true, Scheduler: true,
		ControllerManagerFlags: []string{"--pvclaimbinder-sync-period=1s", "--node-monitor-period=1s"},
	})
	t.Run("standard objects", func(t *testing.T) { checkStandardObjects(t, cluster.Config) })
	on := realStage(t, cluster)
	standInForKubelets(t, cluster.Config)
	addSharedNodes(t, on)

	chosen := regexp.MustCompile(*record)
	// Scripts that add nodes would change the others' ends, and come last.
	for _, addsNodes := range []bool{false, true} {
		playUntilAsRecorded(t, on, slices.DeleteFunc(slices.Clone(all), func(s *script) bool {
			return (s.topic == "nodes") != addsNodes || !chosen.MatchString(s.name)
		}))
	}
	if *record != "" {
		save(t, all)
	}
}

// playUntilAsRecorded plays the scripts all at once, since they mostly wait. The real controllers race with their own
// caches, and a crowded one can end in another way than the recorded one: so the scripts that differ are played again,
// once the others are out of their way.
func playUntilAsRecorded(t *testing.T, on stage, scripts []*script) {
	const lastTry = 5
	for try := 1; len(scripts) > 0; try++ {
		transcripts, errs := make([]string, len(scripts)), make([]error, len(scripts))
		var running sync.WaitGroup
		for i, s := range scripts {
			inOwnNamespace := *s
			if try > 1 {
				inOwnNamespace.name += fmt.Sprint("-try", try)
			}
			running.Go(func() { transcripts[i], errs[i] = inOwnNamespace.play(on) })
		}
		running.Wait()
		var differing []*script
		for i, s := range scripts {
			if *record != "" {
				s.recorded = transcripts[i]
			}
			if errs[i] == nil && transcripts[i] != s.recorded && try < lastTry {
				t.Logf("%s differs from its record on try %d", s.name, try)
				differing = append(differing, s)
				continue
			}
			t.Run(s.name, func(t *testing.T) {
				if errs[i] != nil {
					t.Fatal(errs[i])
				}
				compare(t, transcripts[i], s.recorded)
			})
		}
		scripts = differing
	}
}

func save(t *testing.T, all []*script) {
	files := map[string]string{}
	for _, s := range all {
		files[s.topic] += "\n=== " + s.name + "\n" + s.recorded
	}
	for topic, text := range files {
		const header = "# Recorded from Kubernetes 1.34 by `make scripts-record`. Format 1.\n"
		if err := os.WriteFile(recordPath(topic), []byte(header+text), 0o644); err != nil {
			t.Error(err)
		}
	}
}

func realStage(t *testing.T, cluster *realcluster.Cluster) stage {
	config := *cluster.Config
	config.WarningHandler = quiet{}
	client := dynamic.NewForConfigOrDie(&config)
	factory := dynamicinformer.NewDynamicSharedInformerFactory(client, 0)
	var moves atomic.Int64
	caches := map[string]cache.Indexer{}
	for name, k := range kinds {
		informer := factory.ForResource(k.gvr()).Informer()
		_ = informer.SetTransform(func(obj any) (any, error) { // fails only once started
			unstructured.RemoveNestedField(obj.(*unstructured.Unstructured).Object, "metadata", "managedFields")
			return obj, nil
		})
		caches[name] = informer.GetIndexer()
		if _, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc: func(any) { moves.Add(1) }, DeleteFunc: func(any) { moves.Add(1) },
		}); err != nil {
			t.Fatal(err)
		}
	}
	factory.Start(t.Context().Done())
	factory.WaitForCacheSync(t.Context().Done())
	return stage{
		client: client,
		list: func(k kind, namespace string) (objects []map[string]any) {
			if k.clusterScoped {
				namespace = ""
			}
			items, _ := caches[k.name].ByIndex(cache.NamespaceIndex, namespace)
			for _, item := range items {
				objects = append(objects, item.(*unstructured.Unstructured).Object)
			}
			return objects
		},
		settle: func(atLeast time.Duration, view func() string, expected func(string) bool) string {
			return settleInRealTime(atLeast, view, expected, &moves)
		},
	}
}

// settleInRealTime does not give up on the expected view while objects come and go anywhere, which moves counts:
// on a loaded machine, a script can wait for minutes behind the others in a controller's queue.
func settleInRealTime(atLeast time.Duration, view func() string, expected func(string) bool, moves *atomic.Int64) string {
	if *record != "" {
		time.Sleep(atLeast)
	}
	last, since, moved := view(), time.Now(), moves.Load()
	for {
		time.Sleep(poll)
		if now := view(); now != last {
			last, since = now, time.Now()
		}
		rest := unexpectedRest
		if *record != "" {
			rest = recordingRest
		} else if expected(last) {
			rest = briefRest
		} else if now := moves.Load(); now != moved {
			moved, since = now, time.Now()
		}
		if time.Since(since) >= rest {
			return last
		}
	}
}

type quiet struct{}

func (quiet) HandleWarningHeader(int, string, string) {}

// compare reports the first step at which two transcripts part.
func compare(t *testing.T, got, want string) {
	t.Helper()
	steps := func(transcript string) (steps [][]string) {
		for line := range strings.Lines(transcript) {
			if !strings.HasPrefix(line, "  ") {
				steps = append(steps, nil)
			}
			steps[len(steps)-1] = append(steps[len(steps)-1], line)
		}
		return steps
	}
	gotSteps, wantSteps := steps(got), steps(want)
	for i, step := range gotSteps {
		if i >= len(wantSteps) || step[0] != wantSteps[i][0] {
			t.Fatalf("step %d is not recorded: run `make scripts-record`", i+1)
		}
		if slices.Equal(step, wantSteps[i]) {
			continue
		}
		only := func(label string, a, b []string) (text string) {
			for _, line := range a {
				if !slices.Contains(b, line) {
					text += label + line
				}
			}
			return text
		}
		t.Fatalf("step %d, %s%s%s", i+1, step[0], only("got     ", step, wantSteps[i]), only("recorded", wantSteps[i], step))
	}
	if len(wantSteps) > len(gotSteps) {
		t.Fatal("the record has more steps than the script: run `make scripts-record`")
	}
}
