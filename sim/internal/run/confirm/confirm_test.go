package confirm

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/cluster/relay"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

// These tests need no real program. Those in dev/conformance/confirm have them.

// assets gives a folder of programs that end at once.
func assets(t *testing.T, programs ...string) string {
	dir := t.TempDir()
	for _, name := range programs {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\necho no room\nexit 1\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestVerdicts(t *testing.T) {
	leak := []check.Finding{{Check: check.Diverged}}
	whole, envtest := assets(t, "etcd", "kube-apiserver", "kube-controller-manager"), assets(t, "etcd", "kube-apiserver")
	for name, c := range map[string]struct {
		assets          string
		simulated, real check.Result
		want            string
	}{
		"shown":           {whole, check.Result{Findings: leak}, check.Result{Findings: leak}, "confirmed: a real API server shows the diverged finding"},
		"waived":          {whole, check.Result{Waived: leak}, check.Result{Waived: leak}, "confirmed: a real"},
		"only simulated":  {whole, check.Result{Findings: leak}, check.Result{}, "not confirmed: the simulation shows"},
		"another finding": {whole, check.Result{}, check.Result{Findings: []check.Finding{{Check: check.Panic}}}, "not confirmed: neither"},
		"unplayable":      {whole, check.Result{Findings: leak}, check.Result{Findings: leak, CannotJudge: []string{"a dump"}}, "cannot be tried: a dump"},
		"not compared":    {whole, check.Result{Findings: leak}, check.Result{Excused: []check.Excuse{{Reason: "it fails too"}}}, "cannot be tried: it fails too"},
		"no manager":      {envtest, check.Result{}, check.Result{Findings: leak}, "confirmed: a real API server shows the diverged finding. KUBEBUILDER_ASSETS has no kube-controller-manager"},
		"no assets":       {"", check.Result{}, check.Result{Findings: leak}, "cannot be tried: KUBEBUILDER_ASSETS is not set"},
		"no server":       {assets(t, "etcd"), check.Result{}, check.Result{Findings: leak}, "cannot be tried: KUBEBUILDER_ASSETS is "},
	} {
		a, err := Try(t.Context(), Options{Assets: c.assets}, []runner.Sighting{{Check: check.Diverged}}, func(socket string) (check.Result, error) {
			if socket == "" {
				return c.simulated, nil
			}
			return c.real, nil
		})
		if got := string(a.Verdict) + ": " + a.Reason; err != nil || !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestAProgramThatEndsIsNamedAndLeavesNoFiles(t *testing.T) {
	var dir string
	a, err := Try(t.Context(), Options{Assets: assets(t, "etcd", "kube-apiserver")}, []runner.Sighting{{Check: check.Panic}}, func(socket string) (check.Result, error) {
		if socket == "" {
			return check.Result{}, nil
		}
		dir = filepath.Dir(socket)
		line, err := relay.Dial(socket)
		if err != nil {
			return check.Result{}, err
		}
		defer line.Close()
		return check.Result{}, errors.New(line.Listen().Failure)
	})
	if err != nil || a.Verdict != CannotBeTried || !strings.Contains(a.Reason, "ended (exit status 1):\nno room") {
		t.Errorf("got %+v, %v", a, err)
	}
	if _, err := os.Stat(dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("%s is still there: %v", dir, err)
	}
}
