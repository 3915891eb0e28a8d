package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAChartIsCompletedWithWhatItLacks(t *testing.T) {
	root, dir := t.TempDir(), t.TempDir()
	for name, text := range map[string]string{
		"common/Chart.yaml":            "name: common",
		"main/charts/packed-1.0.0.tgz": "packed",
		"main/templates/all.yaml":      "all",
		"main/Chart.yaml": `dependencies:
- {name: packed, version: 1.0.0, repository: "https://charts.example"}
- {name: common, repository: "file://../common"}
- {name: database, version: "~2.3.x", repository: "oci://charts.example"}
- {name: database, alias: second, version: "~2.3.x", repository: "oci://charts.example"}`,
	} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	chart := filepath.Join(root, "main")
	if err := complete(dir, chart, unfetched(chart)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"templates/all.yaml":                     "all",
		"charts/packed-1.0.0.tgz":                "packed",
		"charts/common/Chart.yaml":               "name: common",
		"charts/database/Chart.yaml":             `version: "2.3.0"`,
		"charts/database/templates/missing.yaml": `{{ fail "the dependency database is switched on`,
	} {
		if got, err := os.ReadFile(filepath.Join(dir, name)); !strings.Contains(string(got), want) {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
		}
	}
	if lacking := unfetched(dir); len(lacking) > 0 {
		t.Errorf("it still lacks %v", lacking)
	}
}
