package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Files that belong together, such as a result and its trace, are replaced as one. They are written
// in draftDir, which is renamed to readyDir once all are whole, and then moved into place. A process
// that is killed before that rename leaves the old files. After it, the next to open the folder
// finishes the move.
const (
	draftDir = "reconsim.partial"
	readyDir = "reconsim.ready"
)

// A Draft is a folder whose files are to replace those of another. End it with Commit or Discard.
type Draft struct {
	*Folder
	target *Folder
}

// Draft starts a replacement, in place of any that was never committed.
func (f *Folder) Draft() (*Draft, error) {
	path := filepath.Join(f.path, draftDir)
	if err := os.RemoveAll(path); err != nil {
		return nil, err
	}
	folder, err := Open(path)
	return &Draft{folder, f}, err
}

// Commit puts the draft's files in place, and removes those of our earlier files that they outdate.
func (d *Draft) Commit(outdated func(name string) bool) error {
	defer d.Discard()
	// The target may have been written to since the draft began.
	target, err := Open(d.target.path)
	if err != nil {
		return err
	}
	if err := target.Free(d.files...); err != nil {
		return err
	}
	kept := slices.DeleteFunc(target.Files(), func(name string) bool { return outdated(name) || slices.Contains(d.files, name) })
	if err := d.record(slices.Concat(kept, d.files)); err != nil {
		return err
	}
	if err := os.Rename(d.path, filepath.Join(target.path, readyDir)); err != nil {
		return err
	}
	d.target.files = d.files
	return moveIntoPlace(target.path)
}

// Discard gives up a draft. After Commit it does nothing.
func (d *Draft) Discard() { _ = os.RemoveAll(d.path) }

// moveIntoPlace finishes a commit, if one is under way in dir. It can be repeated from any point.
func moveIntoPlace(dir string) error {
	if _, err := os.Lstat(filepath.Join(dir, readyDir)); err != nil {
		return nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	note := func(failure error) {
		if err == nil && failure != nil && !errors.Is(failure, fs.ErrNotExist) {
			err = fmt.Errorf("replacing the files in %s: %w", dir, failure)
		}
	}
	before, beforeErr := readLedger(dir)
	after, afterErr := readLedger(filepath.Join(dir, readyDir))
	note(beforeErr)
	note(afterErr)
	for _, name := range after {
		note(root.MkdirAll(filepath.Dir(name), 0o755))
		note(root.Rename(filepath.Join(readyDir, name), name))
	}
	for _, name := range before {
		if after != nil && err == nil && !slices.Contains(after, name) {
			note(root.Remove(name))
			note(root.Remove(name + partial))
		}
	}
	if err == nil {
		note(root.Rename(filepath.Join(readyDir, Ledger), Ledger))
	}
	if err == nil {
		note(root.RemoveAll(readyDir))
	}
	return err
}
