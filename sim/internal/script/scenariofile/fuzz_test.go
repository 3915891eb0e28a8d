package scenariofile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// FuzzScenario holds that any text is read or refused with the file's name.
func FuzzScenario(f *testing.F) {
	f.Add(head + "parameters: {n: {default: 2, description: x}}\nsteps:\n  - start: {name: a, program: widget-v1}\n  - run: ${n}s\n  - apply: {files: [crds/widget.yaml]}\n")
	bundled, err := filepath.Glob("../../../../scenarios/data/*.yaml")
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range bundled {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	manual, err := os.ReadFile("../../../../docs/scenarios.md")
	if err != nil {
		f.Fatal(err)
	}
	for _, block := range strings.Split(string(manual), "```yaml\n")[1:] {
		example, _, _ := strings.Cut(block, "```")
		f.Add(example)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := resolve(text, "", nil); err != nil && !strings.Contains(err.Error(), "widgets") {
			t.Fatalf("a refusal with no file: %v", err)
		}
	})
}
