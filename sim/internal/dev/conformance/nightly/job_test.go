// Package nightly holds the nightly Job's manifest to a real API server.
package nightly

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/dev/conformance/realcluster"
)

func TestTheRealServerAcceptsTheJob(t *testing.T) {
	cluster := realcluster.Start(t, realcluster.Options{})
	kubectl := func(input string, args ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), realcluster.Program(t, "kubectl"), append(args, "--kubeconfig", cluster.Kubeconfig, "--cache-dir", t.TempDir())...)
		cmd.Stdin = strings.NewReader(input)
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	if output, err := kubectl(`{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"night","labels":{"pod-security.kubernetes.io/warn":"restricted"}}}`,
		"create", "-f", "-"); err != nil {
		t.Fatal(output)
	}
	manifest, err := os.ReadFile("../../../../../examples/nightly/job.yaml")
	if err != nil {
		t.Fatal(err)
	}
	create := []string{"create", "-n", "night", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "-f", "-"}
	if output, err := kubectl(string(manifest), create...); err != nil {
		t.Fatal(output)
	}
	broken := strings.Replace(string(manifest), "completionMode: Indexed", "completionMode: NonIndexed", 1)
	if output, err := kubectl(broken, create...); err == nil || !strings.Contains(output, "backoffLimitPerIndex") {
		t.Errorf("a Job that is not Indexed gives: %s", output)
	}
}
