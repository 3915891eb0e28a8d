package binary

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A folder is what one guest sees as "/".
type folder string

func newFolder() (folder, error) {
	made, err := os.MkdirTemp(scratch, "reconsim-root-")
	if err != nil {
		return "", err
	}
	// The guest compares it with what the system tells it.
	real, err := filepath.EvalSymlinks(made)
	return folder(real), err
}

func (f folder) path(name string) string { return filepath.Join(string(f), path.Join("/", name)) }

// files maps paths in a folder to their text.
type files map[string]string

// add puts entries under a path.
func (all files) add(under string, entries map[string]string) {
	for name, text := range entries {
		all[path.Join("/", under, name)] = text
	}
}

func (f folder) write(all files) error {
	for name, text := range all {
		name = f.path(name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// copyIn takes what a link to a file leads to, so that no link leads out of the folder.
func (f folder) copyIn(from, to string) error {
	from, err := filepath.EvalSymlinks(from)
	if err != nil {
		return err
	}
	return filepath.WalkDir(from, func(name string, _ fs.DirEntry, err error) error {
		if info, absent := os.Stat(name); err != nil || absent != nil || !info.Mode().IsRegular() {
			return err
		}
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		return f.write(files{path.Join(to, strings.TrimPrefix(name, from)): string(data)})
	})
}

// copyFolder fills an empty folder as another guest's is, with the same modes.
func (f folder) copyFolder(from folder) error {
	return fs.WalkDir(os.DirFS(string(from)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		info, err := entry.Info()
		switch {
		case err != nil:
			return err
		case info.IsDir():
			return os.Mkdir(f.path(name), info.Mode().Perm())
		case !info.Mode().IsRegular():
			// A link may name the folder that it is in.
			return errNoCopy
		}
		data, err := os.ReadFile(from.path(name))
		if err != nil {
			return err
		}
		return os.WriteFile(f.path(name), data, info.Mode().Perm())
	})
}
