package guest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFurtherCheckoutCompilesNothingThatIsUnchanged(t *testing.T) {
	if os.Getenv("RECONSIM_TOOLS") == "" {
		t.Skip("`make binaries` runs this")
	}
	workingTree, executables := t.TempDir(), map[string]bool{}
	for _, first := range []bool{true, false} {
		root := filepath.Join(t.TempDir(), "repo")
		for name, text := range map[string]string{
			"go.mod":                        "module example.com/op\n\ngo 1.21\n\nrequire example.com/lib v1.0.0\n",
			"main.go":                       "package main\n\nimport \"example.com/lib\"\n\nfunc main() { lib.Do() }\n",
			"vendor/modules.txt":            "# example.com/lib v1.0.0\n## explicit\nexample.com/lib\n",
			"vendor/example.com/lib/lib.go": "package lib\n\nfunc Do() {}\n",
		} {
			path := filepath.Join(root, "op", name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		var progress strings.Builder
		executable, err := Source{Dir: filepath.Join(root, "op"), Package: ".", Checkout: root, WorkingTree: workingTree}.Build(t.Context(), &progress)
		if compiled := progress.Len() > 0; err != nil || compiled != first || executables[executable] {
			t.Fatalf("got %s, %v, with the progress %q", executable, err, &progress)
		}
		executables[executable] = true
	}
}
