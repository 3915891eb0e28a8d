package input

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

const bundled = "../../../../../scenarios/data/files/"

func spaceOf(t *testing.T, focus []schema.GroupVersionKind, paths ...string) (*Space, error) {
	t.Helper()
	set, err := manifest.Load(manifest.Options{}, paths...)
	if err != nil {
		t.Fatal(err)
	}
	server, err := NewServer(set.Objects)
	if err != nil {
		t.Fatal(err)
	}
	return New(server, set.Objects, focus)
}

func inputs(n int) (all [][]byte) {
	random := rand.NewChaCha8([32]byte{})
	for i := range n {
		data := make([]byte, 1+i%40)
		_, _ = random.Read(data)
		all = append(all, data)
	}
	return all
}

// Each CRD starts from nothing, unless its rules ask for more than can be guessed.
func TestNineInTenInputsAreValidForTheBundledCRDs(t *testing.T) {
	crds, _ := filepath.Glob(bundled + "crds/*.yaml")
	catalogue, _ := filepath.Glob(bundled + "catalogue/*s.yaml")
	if len(crds) == 0 || len(catalogue) == 0 {
		t.Fatal("no CRDs")
	}
	for _, crd := range slices.Concat(crds, catalogue) {
		t.Run(filepath.Base(crd), func(t *testing.T) {
			paths := []string{crd}
			if strings.Contains(crd, "controlplanemachinesets") {
				paths = append(paths, bundled+"cpms/installer-set.yaml")
			}
			s, err := spaceOf(t, nil, paths...)
			if err != nil {
				t.Fatal(err)
			}
			const n = 150
			valid, edits := 0, 0
			for _, data := range inputs(n) {
				p, whole := s.Plan(data)
				if edits += len(p.Edits); whole {
					valid++
				}
				written, _, err := s.Subjects[0].Written(p)
				if err == nil {
					_, err = s.Create(s.Subjects[0], written)
				}
				if err != nil {
					t.Fatalf("%v: %v", p.Describe(), err)
				}
			}
			if t.Logf("%d%% valid, with %d edits", 100*valid/n, edits); valid < n*9/10 || edits < n {
				t.Fail()
			}
		})
	}
}

func TestOneByteChangesAtMostTwoRecords(t *testing.T) {
	for i, data := range inputs(2000) {
		at := 1 + i%len(data)
		for _, changed := range [][]byte{slices.Insert(slices.Clone(data), at, byte(i)), slices.Delete(slices.Clone(data), at-1, at)} {
			before, after := records(data, mostRecords), records(changed, mostRecords)
			if max(len(before), len(after)) == mostRecords {
				continue
			}
			if lost := slices.DeleteFunc(before, func(r record) bool { return slices.Contains(after, r) }); len(lost) > 2 {
				t.Fatalf("%x to %x changes %v", data, changed, lost)
			}
		}
	}
}

func TestInputsTryEachSortOfChange(t *testing.T) {
	s, err := spaceOf(t, nil, bundled+"crds/machines.yaml", "../../../../../fuzz/testdata/ovirt-machine.yaml")
	if err != nil {
		t.Fatal(err)
	}
	s.Direct = true
	var tried strings.Builder
	for _, data := range inputs(4000) {
		p, _ := s.Plan(data)
		for _, e := range p.Edits {
			if tried.WriteString(string(e.Action) + " " + e.Field + "=" + string(e.Value) + ";"); e.Action == plan.Set && !e.Initial {
				tried.WriteString("later;")
			}
		}
		if p.Skips() {
			tried.WriteString("missing;")
		}
	}
	for _, want := range []string{
		"/spec/providerSpec=;", "/spec/providerSpec/value={};", "/spec/providerSpec/value/cpu=;", "/spec/providerSpec/value/memory_mb=-1;",
		"/spec/providerSpec/value/template_name=\"\";", "/spec/authoritativeAPI=\"ClusterAPI\";", "/spec/taints=[];", "/spec/taints=[{",
		"/metadata/labels=", "/status/phase=", "/metadata/finalizers=", "delete =;", "create =;", "later;", "missing;",
	} {
		if !strings.Contains(tried.String(), want) {
			t.Errorf("no input has %s", want)
		}
	}
}

func TestEachStarterIsValid(t *testing.T) {
	for name := range starters {
		if _, err := spaceOf(t, []schema.GroupVersionKind{schema.ParseGroupKind(name).WithVersion("v1")}, bundled+"machine-api-namespace.yaml"); err != nil {
			t.Error(err)
		}
	}
}

func TestATargetWithNoGroundsIsRefused(t *testing.T) {
	for want, focus := range map[string][]schema.GroupVersionKind{
		"there is nothing to fuzz":                           nil,
		"Widget.example.com has no CustomResourceDefinition": {{Group: "example.com", Version: "v1", Kind: "Widget"}},
	} {
		if _, err := spaceOf(t, focus, bundled+"machine-api-namespace.yaml"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
