// Package outside runs tests that others wrote, controller-runtime's own envtest suites, against
// "reconsim serve" and against the real API server.
package outside

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/cluster/serve"
	"github.com/reconsim/reconsim/sim/internal/dev/conformance/realcluster"
)

const module = "sigs.k8s.io/controller-runtime"

var built = flag.String("suites", "", "the `folder` to build the suites in; with none, the test is skipped")

func TestSuites(t *testing.T) {
	if *built == "" {
		t.Skip("run `make conformance-outside`")
	}
	// The suites need Ginkgo, which only a copy of our go.mod gets.
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join("../../../../..", name))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(*built, name), data, 0o600))
	}
	goCommand := func(t *testing.T, verb string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), "go", append([]string{verb, "-mod=mod", "-modfile", filepath.Join(*built, "go.mod")}, args...)...)
		cmd.Stderr = os.Stderr
		output, err := cmd.Output()
		must(t, err)
		return strings.TrimSpace(string(output))
	}
	source := goCommand(t, "list", "-m", "-f", "{{.Dir}}", module)
	for _, suite := range []string{"pkg/client", "pkg/cache", "pkg/controller/controllerutil"} {
		t.Run(path.Base(suite), func(t *testing.T) {
			program := filepath.Join(*built, path.Base(suite)+".test")
			goCommand(t, "test", "-vet=off", "-c", "-o", program, path.Join(module, suite))
			var real, served map[string]string
			t.Run("real", func(t *testing.T) {
				cluster := realcluster.Start(t, realcluster.Options{APIServerFlags: []string{"--disable-admission-plugins=ServiceAccount"}})
				real = run(t, program, filepath.Join(source, suite), cluster.Kubeconfig)
			})
			t.Run("serve", func(t *testing.T) {
				server, err := serve.Start(serve.Options{Envtest: true, Notice: func(text string) { t.Log(text) }})
				must(t, err)
				defer server.Close()
				kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
				must(t, server.WriteKubeconfig(kubeconfig))
				served = run(t, program, filepath.Join(source, suite), kubeconfig)
			})
			for spec, failure := range served {
				if failure != "" && real[spec] == "" {
					t.Errorf("only under serve, %s: %.2000s", spec, failure)
				}
			}
			for spec, failure := range real {
				if failure != "" && served != nil && served[spec] == "" {
					t.Errorf("only on the real server, %s: %.2000s", spec, failure)
				}
			}
		})
	}
}

// run gives each spec's failure, which is empty if it passed.
func run(t *testing.T, program, dir, kubeconfig string) map[string]string {
	scratch := t.TempDir()
	report := filepath.Join(scratch, "report.json")
	cmd := exec.CommandContext(t.Context(), program, "-ginkgo.json-report", report, "-ginkgo.seed", "1")
	cmd.Dir = dir
	cmd.Env = []string{"HOME=" + scratch, "USE_EXISTING_CLUSTER=true", "KUBECONFIG=" + kubeconfig, "GOMEGA_DEFAULT_EVENTUALLY_TIMEOUT=30s"}
	output, failed := cmd.CombinedOutput()
	data, err := os.ReadFile(report)
	if err != nil {
		t.Fatalf("the suite gave no report (%v):\n%.5000s", failed, output)
	}
	var reports []struct {
		SpecReports []struct {
			ContainerHierarchyTexts           []string
			LeafNodeType, LeafNodeText, State string
			Failure                           struct{ Message string }
		}
	}
	must(t, json.Unmarshal(data, &reports))
	failures, specs, passed := map[string]string{}, 0, 0
	for _, r := range reports[0].SpecReports {
		name := strings.Join(append(r.ContainerHierarchyTexts, r.LeafNodeText), " ")
		switch {
		case r.LeafNodeType != "It" && r.State != "passed":
			t.Fatalf("%s: %s", r.LeafNodeType, r.Failure.Message)
		case r.LeafNodeType != "It" || r.State == "pending":
			continue
		case r.State == "passed":
			passed++
		default:
			failures[name] = r.State + ": " + r.Failure.Message
		}
		specs++
	}
	if t.Logf("%d of %d specs pass", passed, specs); passed == 0 {
		t.Fail()
	}
	return failures
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
