package sim_test

import (
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/reconsim/reconsim/"

func list(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatalf("go list %v: %v", args, err)
	}
	return string(out)
}

// A user's "go mod tidy" follows the tests of each package that they link, and OpenShift's
// code does not resolve with newer Kubernetes libraries.
func TestUsersMeetNoBundledController(t *testing.T) {
	const imports = "{{.ImportPath}} {{.Imports}} {{.TestImports}} {{.XTestImports}}"
	for line := range strings.Lines(list(t, "-deps", "-f", imports, ".", "./cli")) {
		name, imported, _ := strings.Cut(line, " ")
		for _, banned := range []string{"github.com/openshift/", module + "controllers", module + "scenarios"} {
			if strings.HasPrefix(name, module) && strings.Contains(imported, banned) {
				t.Errorf("%s or its tests import %s", name, banned)
			}
		}
	}
}

func TestSimLinksNoCommandLine(t *testing.T) {
	if strings.Contains(list(t, "-deps", "."), module+"sim/cli") {
		t.Error("sim links the command line")
	}
}

func TestControllersDoNotKnowTheSimulator(t *testing.T) {
	for line := range strings.Lines(list(t, "-e", "-f", "{{.ImportPath}} {{.Imports}}", "../controllers/...")) {
		if strings.Contains(line, module+"sim") {
			t.Errorf("a controller imports the simulator: %s", line)
		}
	}
}
