// Package module finds the manifests that a dependency ships.
package module

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// File is the path of a file or folder within the module.
func File(t testing.TB, module, name string) string {
	t.Helper()
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		t.Fatalf("finding %s: %v", module, err)
	}
	return filepath.Join(strings.TrimSpace(string(dir)), name)
}
