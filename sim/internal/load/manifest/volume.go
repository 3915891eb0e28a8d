package manifest

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A volume is where files lie: the disk, the caller's fs.FS or an archive. Names use forward slashes.
type volume struct {
	fs.FS
	// archive is the name of the archive, if it is one.
	archive string
	// hash, if set, is told of each file that is read.
	hash func(name string, data []byte)
}

type entry struct {
	name string
	mode fs.FileMode
	// skip is why the entry is not read, if that is known from the listing.
	skip string
}

// below returns name relative to dir, if it lies there.
func below(dir, name string) (string, bool) {
	if dir == "." {
		return name, true
	}
	return strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}

// osFS takes the operating system's own paths, which os.DirFS would refuse.
type osFS struct{}

func (osFS) Open(name string) (fs.File, error)     { return os.Open(name) }
func (osFS) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func (v volume) isOS() bool { return v.FS == osFS{} }

// local undoes resolve for an fs.FS, whose names have no leading slash.
func (v volume) local(name string) string {
	if v.isOS() {
		return name
	}
	return path.Clean(strings.TrimPrefix(name, "/"))
}

// files lists all but the folders below dir, without following links.
func (v volume) files(dir string) ([]entry, error) {
	var entries []entry
	err := fs.WalkDir(v.FS, dir, func(name string, e fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fileError(name, err)
		case len(entries) >= maxEntries:
			return refuse(dir, 0, "the folder holds more than the limit of %d files", maxEntries)
		case !e.IsDir():
			entries = append(entries, entry{name: name, mode: e.Type()})
		case name != dir && isHidden(e.Name()):
			entries = append(entries, entry{name: name, mode: e.Type(), skip: skipHidden})
			return fs.SkipDir
		}
		return nil
	})
	return entries, err
}

// stat follows links.
func (v volume) stat(name string) (fs.FileMode, error) {
	info, err := fs.Stat(v.FS, v.local(name))
	if err != nil {
		return 0, fileError(v.show(name), err)
	}
	return info.Mode(), nil
}

func (v volume) read(name string) ([]byte, error) {
	file, err := v.Open(v.local(name))
	if err != nil {
		return nil, fileError(v.show(name), err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, fileError(v.show(name), err)
	}
	data, err := readAll(v.show(name), file, info.Size())
	if err != nil {
		return nil, fileError(v.show(name), err)
	}
	if v.hash != nil {
		v.hash(v.show(name), data)
	}
	return data, nil
}

// resolve returns the one name of a file, starting with a slash and with its links followed.
func (v volume) resolve(name string) (string, error) {
	if v.isOS() {
		absolute, err := filepath.Abs(name)
		if err == nil {
			absolute, err = filepath.EvalSymlinks(absolute)
		}
		return filepath.ToSlash(absolute), err
	}
	// An fs.FS cannot say where a link ends, so none is followed.
	for part := v.local(name); part != "." && part != "/"; part = path.Dir(part) {
		if info, err := fs.Lstat(v.FS, part); err != nil {
			return "", err
		} else if info.Mode()&fs.ModeSymlink != 0 {
			return "", errors.New("it is a link")
		}
	}
	return path.Join("/", name), nil
}

// show returns a name as messages give it.
func (v volume) show(name string) string { return path.Join(v.archive, v.local(name)) }

// readAll reads a file that is expected to have size bytes, or an unknown number if size is 0.
func readAll(name string, r io.Reader, size int64) ([]byte, error) {
	if size > maxFileBytes {
		return nil, tooLarge(name)
	}
	if size == 0 {
		data, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
		if len(data) > maxFileBytes {
			return nil, tooLarge(name)
		}
		return data, err
	}
	data := make([]byte, size+1)
	n, err := io.ReadFull(r, data)
	switch {
	case int64(n) > size:
		return nil, refuse(name, 0, "the file grew while it was read")
	case int64(n) == size && errors.Is(err, io.ErrUnexpectedEOF):
		return data[:n], nil
	}
	return nil, err
}

func fileError(name string, err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	if errors.Is(err, fs.ErrNotExist) {
		return refuse(name, 0, "no such file or folder")
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return refuse(name, 0, "cannot be read: %v", err)
}
