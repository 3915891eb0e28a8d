// Package outdir keeps output folders. A file appears whole or not at all, and no file
// that reconsim did not write is ever replaced or removed.
//
// A [Folder] writes single files, and a [Draft] replaces several as one, so that an earlier result
// stays until the next is whole. [Results] finds the runs in a folder, and [ReadShards] its shards.
package outdir

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Ledger lists the files of a folder that are ours, in the order in which they were
// written. Its name has no leading dot because CI artefacts drop hidden files.
const Ledger = "reconsim.files"

const (
	ledgerHeader = "# Written by reconsim, format 1. It replaces only the files listed here."
	partial      = ".partial"
)

// A Folder is an output folder. It is not safe for concurrent use.
type Folder struct {
	path  string
	files []string
}

// Open creates the folder if need be, and reads its ledger.
func Open(path string) (*Folder, error) {
	if err := os.MkdirAll(path, 0o755); err != nil {
		return nil, err
	}
	files, err := Listed(path)
	return &Folder{path: path, files: files}, err
}

// Listed gives the files in a folder that are ours, oldest first. It creates no folder.
func Listed(dir string) ([]string, error) {
	if err := moveIntoPlace(dir); err != nil {
		return nil, err
	}
	files, err := readLedger(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return files, err
}

func readLedger(dir string) ([]string, error) {
	path := filepath.Join(dir, Ledger)
	data, err := os.ReadFile(path)
	if err != nil || len(data) == 0 {
		return nil, err
	}
	lines := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
	if lines[0] != ledgerHeader {
		return nil, fmt.Errorf("%s:1: not a list of files that this version of reconsim wrote", path)
	}
	// What follows the last newline is empty, or a name that a full disk cut short.
	files := lines[1:max(1, len(lines)-1)]
	for i, name := range files {
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%s:%d: %q lies outside the folder", path, i+2, name)
		}
	}
	return files, nil
}

// Files lists the files that are ours, oldest first. Some may never have been finished.
func (f *Folder) Files() []string { return slices.Clone(f.files) }

// Claim records that the named files are about to be written. It fails if one exists
// and is not ours.
func (f *Folder) Claim(names ...string) error {
	files := slices.Clone(f.files)
	for _, name := range names {
		if slices.Contains(files, name) {
			continue
		}
		if !filepath.IsLocal(name) || strings.ContainsAny(name, "\r\n") {
			return fmt.Errorf("%q is not a file name within %s", name, f.path)
		}
		if err := f.Free(name); err != nil {
			return err
		}
		files = append(files, name)
	}
	return f.record(files)
}

// Free fails if one of the named files exists and is not ours.
func (f *Folder) Free(names ...string) error {
	for _, name := range names {
		if slices.Contains(f.files, name) {
			continue
		}
		for _, path := range []string{filepath.Join(f.path, name), filepath.Join(f.path, name+partial)} {
			if _, err := os.Lstat(path); err == nil {
				return fmt.Errorf("%s exists and reconsim did not write it: move it, or choose another output folder", path)
			}
		}
	}
	return nil
}

func (f *Folder) record(files []string) error {
	if slices.Equal(files, f.files) {
		return nil
	}
	err := f.replace(Ledger, func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(append([]string{ledgerHeader}, files...), "\n")+"\n")
		return err
	})
	if err == nil {
		f.files = files
	}
	return err
}

// Write writes a file under a passing name, and renames it once it is whole.
func (f *Folder) Write(name string, content func(io.Writer) error) error {
	if err := f.Claim(name); err != nil {
		return err
	}
	return f.replace(name, content)
}

// WriteBytes is [Folder.Write] for content that is at hand.
func (f *Folder) WriteBytes(name string, data []byte) error {
	return f.Write(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteJSON is [Folder.Write] for a value, as indented JSON.
func (f *Folder) WriteJSON(name string, value any) error {
	return f.Write(name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	})
}

func (f *Folder) replace(name string, content func(io.Writer) error) (err error) {
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return err
	}
	defer root.Close()
	defer func() {
		if err != nil {
			_ = root.Remove(name + partial)
			err = fmt.Errorf("writing %s: %w", filepath.Join(f.path, name), err)
		}
	}()
	if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := root.Create(name + partial)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(file, 64<<10)
	if err = content(buffer); err == nil {
		err = buffer.Flush()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return root.Rename(name+partial, name)
}

// Remove removes those of the named files that are ours, in the order given.
func (f *Folder) Remove(names ...string) error {
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return err
	}
	defer root.Close()
	files := slices.Clone(f.files)
	for _, name := range names {
		i := slices.Index(files, name)
		if i < 0 {
			continue
		}
		for _, file := range []string{name, name + partial} {
			if err := root.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%s: %w", f.path, err)
			}
		}
		files = slices.Delete(files, i, i+1)
	}
	return f.record(files)
}
