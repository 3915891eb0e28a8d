// Package wholefile writes a single file so that a reader, or a kill, never meets half of it.
// For the files of an output folder there is outdir, which also knows whose they are.
package wholefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write leaves either the old file or all of the new one. The folder must exist.
func Write(path string, data []byte, mode fs.FileMode) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".partial-") // of mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Chmod(mode), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
