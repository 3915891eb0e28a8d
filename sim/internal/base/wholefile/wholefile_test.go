package wholefile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileIsReplacedAndNothingElseIsLeft(t *testing.T) {
	dir := t.TempDir()
	file, folder := filepath.Join(dir, "file"), filepath.Join(dir, "folder")
	if err := errors.Join(Write(file, []byte("older"), 0o644), Write(file, []byte("new"), 0o600), os.Mkdir(folder, 0o755)); err != nil {
		t.Fatal(err)
	}
	if Write(folder, nil, 0o600) == nil {
		t.Error("a folder was replaced")
	}
	data, _ := os.ReadFile(file)
	if left, _ := os.ReadDir(dir); string(data) != "new" || len(left) != 2 {
		t.Errorf("got %q, among %v", data, left)
	}
}
