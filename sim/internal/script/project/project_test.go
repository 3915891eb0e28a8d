package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
	"github.com/reconsim/reconsim/sim/scenario"
)

// TestLayouts plays testdata/*.txtar, each of which is a repository and what must be found in it.
func TestLayouts(t *testing.T) {
	shared, err := filepath.Abs("testdata/shared")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", shared+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"find": find,
		// "put NAME PATH..." copies a file of testdata/shared.
		"put": func(ts *testscript.TestScript, _ bool, args []string) {
			for _, path := range args[1:] {
				ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(path)), 0o755))
				ts.Check(os.WriteFile(ts.MkAbs(path), []byte(ts.ReadFile(filepath.Join(shared, args[0]))), 0o644))
			}
		},
	}})
}

func invent(kind schema.GroupVersionKind, _ []manifest.Object) (manifest.Object, error) {
	o := &unstructured.Unstructured{Object: map[string]any{}}
	o.SetGroupVersionKind(kind)
	o.SetName("made-up")
	return manifest.Object{Unstructured: o}, nil
}

// "find [OPTIONS [REFUSED...]]" takes the options as JSON, and the names of the samples that a webhook refuses.
// The summary or the error goes to stderr. The scenario goes to stdout, followed by a line for each object that it applies.
func find(ts *testscript.TestScript, mustFail bool, args []string) {
	o := Options{Invent: invent}
	if len(args) > 0 {
		ts.Check(json.Unmarshal([]byte(args[0]), &o))
	}
	o.Dir = ts.MkAbs(o.Dir)
	p, err := Find(o)
	if mustFail && err != nil {
		fmt.Fprintln(ts.Stderr(), err)
		return
	}
	ts.Check(err)
	if class := ts.Getenv("MISSING_CLASS"); class != "" && (!p.AddStorageClasses([]string{class}) || p.AddStorageClasses([]string{class})) {
		ts.Fatalf("the class is not added just once")
	}
	p.DropFailing(strings.Split(ts.Getenv("FAILING"), ","))
	if len(args) > 1 {
		p.DropRefused(func(without []manifest.Object) error {
			for _, sample := range objectsOf(p.samples...) {
				if slices.Contains(args[1:], sample.GetName()) && !slices.Contains(without, sample) {
					return errors.New("file:1: " + sample.Title() + ": the webhook says no")
				}
			}
			return nil
		})
	}
	fmt.Fprint(ts.Stderr(), p.Summary())
	if mustFail {
		ts.Fatalf("found a project")
	}
	kept, err := p.Scenario()
	ts.Check(err)
	movable, err := p.MovableScenario()
	ts.Check(err)
	objects := applied(ts, o.Dir, kept)
	if moved := applied(ts, ts.Getenv("TMPDIR"), movable); moved != objects {
		ts.Fatalf("the two scenarios differ:\n%s\n%s", objects, moved)
	}
	fmt.Fprint(ts.Stdout(), string(kept), objects)
}

var startStep = regexp.MustCompile(`  - start:\n(    .*\n)+`)

// applied reads a scenario without its start, which would build the operator, and lists the objects.
func applied(ts *testscript.TestScript, dir string, text []byte) string {
	path := filepath.Join(dir, ".scenario.yaml")
	ts.Check(os.WriteFile(path, startStep.ReplaceAll(text, nil), 0o644))
	s, err := scenariofile.Find(scenario.Registry{}, path)
	ts.Check(err)
	st, err := s.Script("", nil)
	ts.Check(err)
	var lines strings.Builder
	for _, action := range st.Steps {
		if a, ok := action.Action.(script.Apply); ok {
			for _, o := range placedIn(&step{taken: a.Objects, namespace: a.Namespace}) {
				fmt.Fprintf(&lines, "applies %s %s %s in %s\n", o.GetAPIVersion(), o.GetKind(), o.GetName(), o.namespace)
			}
		}
	}
	return lines.String()
}

func TestKindsInFilesAsPeopleSaveThem(t *testing.T) {
	for text, want := range map[string]string{
		"apiVersion: v1\nkind: RoleBinding\nroleRef:\n  kind: Role\n":                       "RoleBinding",
		"\xef\xbb\xbfkind: 'Pod'\r\napiVersion: v1\r\n":                                     "Pod",
		`{"apiVersion":"v1","kind":"Secret"}`:                                               "Secret",
		"apiVersion: v1\nkind: List\nitems:\n- kind: Service\n":                             "List Service",
		"\xff\xfe" + strings.Join(strings.Split("apiVersion: v1\nkind: Pod\n", ""), "\x00"): "Pod",
		"kind: pipeline\n": "",
	} {
		if got := strings.Join(kindsIn([]byte(text)), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
