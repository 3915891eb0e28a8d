package guest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

func TestHooksNameWhatTheyUseAndMoveNoLine(t *testing.T) {
	const source = `package queue

func (q *Typed[T]) Get() (_ T, shutdown bool) {
	return q.get()
}

func (Type) Done(any) {}

func newQueue(a, b int) *Type {
	return nil
}

func Get() {}
`
	const want = `package queue

func (q *Typed[T]) Get() (guestr1 T, shutdown bool) { agentGot(q, guestr1);
	return q.get()
}

func (guest0 Type) Done(guest1 any) { agentDone(guest0, guest1);}

func newQueue(a, b int) (guestr1 *Type) { use(b, guestr1);
	return nil
}

func Get() {}
`
	files, pkg := overlay.Files{"/queue/queue.go": source}, listed{Name: "queue", Dir: "/queue", GoFiles: []string{"queue.go"}}
	p := patch{hooks: []hook{
		{"Type.Get Typed.Get", "agent.Got($0, $r1)", required},
		{"Type.Done", "agent.Done($0, $1)", required},
		{"newQueue", "use($2, $r1)", required},
		{"gone", "return", optional},
	}}
	if err := p.apply(files, pkg); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, files["/queue/queue.go"]); diff != "" {
		t.Error(diff)
	}
	if declared := files["/queue/reconsim_agent.go"]; !strings.Contains(declared, "//go:linkname agentGot reconsim/agent.Got\nfunc agentGot(real, item interface{})\n") {
		t.Errorf("got:\n%s", declared)
	}
	p.hooks[3].need = required
	if err := p.apply(files, pkg); err == nil || !strings.Contains(err.Error(), "has no function gone") {
		t.Errorf("a missing function gives %v", err)
	}
}

func TestLocate(t *testing.T) {
	for name, want := range map[string]Source{
		"wire":                 {Dir: "wire", Package: "."},
		"../absent":            {Dir: "../absent", Package: "."},
		"example.com/operator": {Dir: ".", Package: "example.com/operator"},
	} {
		if got := Locate(".", name); got.Dir != want.Dir || got.Package != want.Package {
			t.Errorf("%s: got %#v", name, got)
		}
	}
}

// copyOfOld gives a copy of a module whose libraries are patched, and a way to run commands in it.
func copyOfOld(t *testing.T) (dir string, run func(string) string) {
	if os.Getenv("RECONSIM_TOOLS") == "" {
		t.Skip("`make binaries` runs this")
	}
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../binary/testdata/old")); err != nil {
		t.Fatal(err)
	}
	return dir, func(script string) string {
		t.Helper()
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir = dir
		out, err := overlay.Output(cmd)
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
}

func TestEachKindOfModuleIsPatchedAndLeftAsItWas(t *testing.T) {
	for kind, prepare := range map[string]string{
		"modules":   "",
		"vendor":    "go mod vendor",
		"workspace": "go work init .; rm go.sum",
		"replaced":  "go mod edit -replace k8s.io/client-go=$(go list -m -f '{{.Path}}@{{.Version}}' k8s.io/client-go)",
	} {
		t.Run(kind, func(t *testing.T) {
			dir, run := copyOfOld(t)
			const listing = "find . -type f | sort | xargs cksum"
			before, executable := run(prepare+"\n"+listing), filepath.Join(t.TempDir(), "guest")
			if _, err := Locate(dir, "cmd/misbehave").build(t.Context(), executable, t.Output()); err != nil {
				t.Fatal(err)
			}
			if !strings.Contains(run("go tool nm "+executable), "reconsim/agent.Got") {
				t.Error("the work queue has no hooks")
			}
			if diff := cmp.Diff(before, run(listing)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAVendorFolderNeedsNoListOfModules(t *testing.T) {
	dir, run := copyOfOld(t)
	run(`mkdir -p dep/vendor/example.com/lib; cd dep; printf 'module example.com/dep\ngo 1.12\n' > go.mod
		echo 'package lib' > vendor/example.com/lib/lib.go; printf 'package main\nimport _ "example.com/lib"\nfunc main() {}\n' > main.go`)
	if _, err := Locate(filepath.Join(dir, "dep"), ".").build(t.Context(), filepath.Join(t.TempDir(), "guest"), t.Output()); err != nil {
		t.Fatal(err)
	}
}

func TestCompilesForAMac(t *testing.T) {
	dir, run := copyOfOld(t)
	// No library of 2019 knows today's Macs.
	run("mkdir mac; printf 'package main\\nfunc main() {}\\n' > mac/main.go")
	source := Source{Dir: dir, Package: "./mac", system: "darwin/arm64"}
	if _, err := source.build(t.Context(), filepath.Join(t.TempDir(), "guest"), t.Output()); err != nil {
		t.Fatal(err)
	}
}
