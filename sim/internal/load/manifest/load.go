package manifest

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path"
	"path/filepath"
	"strings"
)

// Load reads files, folders and archives. Every error but the context's is an *Error.
func Load(o Options, paths ...string) (*Set, error) {
	if o.Context == nil {
		return load(o, paths)
	}
	// A read of a pipe, or one long parse, cannot be interrupted, so it is left behind.
	var set *Set
	done := make(chan error, 1)
	go func() {
		var err error
		set, err = load(o, paths)
		done <- err
	}()
	select {
	case err := <-done:
		return set, err
	case <-o.Context.Done():
		return nil, o.Context.Err()
	}
}

func load(o Options, paths []string) (*Set, error) {
	l := &loader{options: o, set: &Set{}, hashed: map[string]bool{}}
	l.disk = volume{FS: o.FS, hash: l.hash}
	if o.FS == nil {
		l.disk.FS = osFS{}
	}
	for _, name := range paths {
		if name == "" {
			return nil, refuse("", 0, "a path is empty")
		}
		found := l.found
		if err := l.path(path.Clean(filepath.ToSlash(name))); err != nil {
			return nil, fileError(name, err)
		}
		if l.found == found {
			l.warn(name + ": holds no Kubernetes objects")
		}
	}
	if l.found == 0 && len(paths) > 0 {
		return nil, l.nothingFound(paths)
	}
	l.dropRepeats()
	l.setDate()
	l.filter()
	l.warnOfStandIns()
	l.warnOfMissingOwners()
	return l.set, nil
}

type loader struct {
	options Options
	disk    volume
	set     *Set
	budget  budget
	hashed  map[string]bool
	// found counts objects and lists, since an empty list is a valid answer from a cluster.
	found   int
	counted int
}

func (l *loader) nothingFound(paths []string) *Error {
	err := refuse(strings.Join(paths, ", "), 0, "holds no Kubernetes objects")
	if len(l.set.Skipped) > 0 {
		first := l.set.Skipped[0]
		err.Cause += " (skipped " + first.Place() + ": " + first.Reason + ")"
	}
	return err
}

func (l *loader) warn(text string) { l.set.Warnings = append(l.set.Warnings, text) }

func (l *loader) skip(file, reason string) {
	l.set.Skipped = append(l.set.Skipped, Skip{File: file, Reason: reason})
}

func (l *loader) hash(name string, data []byte) {
	sum := sha256.Sum256(data)
	l.noteFile(name, sum[:])
}

func (l *loader) noteFile(name string, sum []byte) {
	if !l.hashed[name] {
		l.hashed[name] = true
		l.set.Files = append(l.set.Files, FileHash{Path: name, SHA256: hex.EncodeToString(sum)})
	}
}

func (l *loader) count() {
	if l.counted++; l.counted%1000 == 0 && l.options.Progress != nil {
		l.options.Progress(l.counted)
	}
}

// path reads what the user named.
func (l *loader) path(name string) error {
	if strings.HasPrefix(name, "http:/") || strings.HasPrefix(name, "https:/") {
		return refuse(name, 0, "only local files are read; download it first")
	}
	if name == "-" && l.options.Stdin != nil {
		return l.pipe("standard input", l.options.Stdin)
	}
	mode, err := l.disk.stat(name)
	switch {
	case err != nil:
		return err
	case mode.IsDir():
		return l.folder(name)
	case isKustomizationName(name):
		return l.folder(path.Dir(name))
	}
	file, err := l.disk.Open(l.disk.local(name))
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if random, ok := file.(io.ReaderAt); ok && mode.IsRegular() {
		return l.source(name, io.NewSectionReader(random, 0, info.Size()))
	}
	return l.pipe(name, file)
}

func (l *loader) pipe(name string, r io.Reader) error {
	data, err := readAll(name, r, 0)
	if err != nil {
		return err
	}
	return l.source(name, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
}

// source reads one named file, which may be an archive.
func (l *loader) source(name string, source *io.SectionReader) error {
	head := make([]byte, tarBlock)
	n, _ := source.ReadAt(head, 0) // a failure shows again below
	packing := packingOf(head[:n])
	switch packing {
	case packedOther:
		return refuse(name, 0, "only tar, gzip, bzip2 and zip are read; unpack it, and load the folder")
	case unpacked:
		data, err := readAll(name, source, source.Size())
		if err != nil {
			return err
		}
		l.hash(name, data)
		return l.file(name, data, false)
	}
	if err := l.archive(&archive{name: name, source: source, packing: packing}); err != nil {
		return err
	}
	sum := sha256.New()
	_, err := io.Copy(sum, source)
	l.noteFile(name, sum.Sum(nil))
	return err
}

func (l *loader) archive(a *archive) error {
	if a.packing == packedGzip || a.packing == packedBzip2 {
		if data, err := a.single(); err != nil {
			return err
		} else if data != nil {
			return l.file(a.name, data, false)
		}
	}
	files, err := a.open()
	if err != nil {
		return err
	}
	return l.entries(volume{FS: files, archive: a.name}, ".", a.entries)
}

// file adds a file's objects, or on an error none of them.
func (l *loader) file(name string, data []byte, amongOthers bool) error {
	p := newParser(name, &l.budget)
	p.amongOthers, p.counted = amongOthers, l.count
	if err := p.parse(data); err != nil {
		return err
	}
	if len(p.objects)+p.lists+len(p.skipped) == 0 {
		l.skip(name, "empty")
	}
	l.found += len(p.objects) + p.lists
	l.set.Objects = append(l.set.Objects, p.objects...)
	l.set.Skipped = append(l.set.Skipped, p.skipped...)
	l.set.Warnings = append(l.set.Warnings, p.warnings...)
	return nil
}
