package manifest

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
)

const tarBlock = 512

// packing is how a file is wrapped. It is known by content, since downloads get odd names.
type packing int

const (
	unpacked packing = iota
	packedTar
	packedZip
	packedGzip
	packedBzip2
	packedOther
)

func packingOf(head []byte) packing {
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case len(head) >= tarBlock && string(head[257:262]) == "ustar" && bytes.IndexByte(head, 0) >= 0:
		return packedTar
	case starts("PK\x03\x04"), starts("PK\x05\x06"):
		return packedZip
	case starts("\x1f\x8b"):
		return packedGzip
	case starts("BZh") && len(head) > 10 && string(head[4:10]) == "1AY&SY":
		return packedBzip2
	case starts("\xfd7zXZ"), starts("\x28\xb5\x2f\xfd"), starts("7z\xbc\xaf"), starts("Rar!\x1a"):
		return packedOther
	}
	return unpacked
}

// archive is a volume over a tar or zip file. Nothing is written to disk.
type archive struct {
	name    string
	source  *io.SectionReader
	packing packing

	entries []entry
	members map[string]*member
	folders map[string]bool
	// unpackedBytes counts all members; manifestBytes, those that are read into memory.
	unpackedBytes, manifestBytes int64
}

type member struct {
	size int64
	// data holds a tar member from the first pass until it is read, since a tar has no index.
	data   []byte
	zipped *zip.File
	// sameAs is the target of a hard link.
	sameAs string
}

func newArchive(name string, source *io.SectionReader, p packing) *archive {
	return &archive{name: name, source: source, packing: p, members: map[string]*member{}, folders: map[string]bool{".": true}}
}

// stream starts the decompressed content from its beginning.
func (a *archive) stream() (*bufio.Reader, error) {
	var r io.Reader = io.NewSectionReader(a.source, 0, a.source.Size())
	switch a.packing {
	case packedGzip:
		unzipped, err := gzip.NewReader(r)
		if err != nil {
			return nil, a.damaged(err)
		}
		r = unzipped
	case packedBzip2:
		r = bzip2.NewReader(r)
	}
	return bufio.NewReaderSize(r, 64<<10), nil
}

func (a *archive) damaged(err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	after := ""
	if len(a.entries) > 0 && a.packing != packedZip {
		after = " at or after " + a.entries[len(a.entries)-1].name
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return refuse(a.name, 0, "the archive is cut off%s; fetch it again", after)
	}
	return refuse(a.name, 0, "the archive is damaged or cut off%s (%v); fetch it again", after, err)
}

func (a *archive) manifestLimit() int64 {
	return min(freeExpansion+maxExpansion*a.source.Size(), maxManifestBytes)
}

func (a *archive) charge(name string, size int64) error {
	if size > maxFileBytes {
		return tooLarge(name)
	}
	if a.manifestBytes += size; a.manifestBytes > a.manifestLimit() {
		return refuse(a.name, 0, "its manifests unpack to more than the limit of %s for an archive of its size", byteSize(a.manifestLimit()))
	}
	return nil
}

// single returns the content of a compressed file that is no tar, or nil if it is one.
func (a *archive) single() ([]byte, error) {
	r, err := a.stream()
	if err != nil {
		return nil, err
	}
	if head, _ := r.Peek(tarBlock); packingOf(head) == packedTar {
		return nil, nil
	} else if packingOf(head) != unpacked {
		return nil, refuse(a.name, 0, "the archive is compressed twice; unpack it once")
	}
	// Measure first, so that a bomb takes no memory.
	size, err := io.Copy(io.Discard, io.LimitReader(r, min(a.manifestLimit(), maxFileBytes)+1))
	if err == nil {
		err = a.charge(a.name, size)
	}
	if err == nil {
		r, err = a.stream()
	}
	if err != nil {
		return nil, a.damaged(err)
	}
	return readAll(a.name, r, size)
}

func memberName(raw string) string { return path.Clean(strings.ReplaceAll(raw, `\`, "/")) }

// add lists a member. It returns nil for one that can never be read.
func (a *archive) add(raw string, mode fs.FileMode, size int64) (*member, error) {
	name := memberName(raw)
	if size < 0 || size > maxArchiveBytes-a.unpackedBytes {
		return nil, refuse(a.name, 0, "the archive unpacks to more than the limit of %s", byteSize(maxArchiveBytes))
	}
	a.unpackedBytes += size + tarBlock
	switch {
	case len(a.entries)+len(a.folders) > maxEntries:
		return nil, refuse(a.name, 0, "the archive holds more than the limit of %d files", maxEntries)
	case len(name) > maxNameBytes:
		return nil, refuse(a.name, 0, "a path in the archive is longer than the limit of %d bytes", maxNameBytes)
	case name == ".." || strings.HasPrefix(name, "../") || path.IsAbs(name):
		return nil, refuse(a.name, 0, "the path %q leads out of the archive", raw)
	case mode.IsDir() || strings.HasSuffix(raw, `\`):
		a.folders[name] = true
		return nil, nil
	case a.members[name] != nil:
		return nil, refuse(a.name, 0, "the archive holds %q twice; unpack it, and load the folder", name)
	}
	for dir := path.Dir(name); !a.folders[dir]; dir = path.Dir(dir) {
		a.folders[dir] = true
	}
	a.entries = append(a.entries, entry{name: name, mode: mode.Type()})
	if !mode.IsRegular() {
		return nil, nil
	}
	a.members[name] = &member{size: size}
	if wanted(name) {
		return a.members[name], a.charge(a.show(name), size)
	}
	return a.members[name], nil
}

func wanted(name string) bool {
	return isManifestName(name) && !hasHiddenPart(name) || isTimestampFile(name)
}

func (a *archive) index() error {
	if a.packing == packedZip {
		return a.indexZip()
	}
	return a.scanTar(func(header *tar.Header, content io.Reader) error {
		m, err := a.add(header.Name, header.FileInfo().Mode(), header.Size)
		switch {
		case m == nil || err != nil:
		case header.Typeflag == tar.TypeLink:
			m.sameAs = memberName(header.Linkname)
		case wanted(memberName(header.Name)):
			m.data, err = readAll(a.name, content, m.size)
		}
		return err
	})
}

func (a *archive) indexZip() error {
	r, err := zip.NewReader(a.source, a.source.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return a.damaged(err)
	}
	for _, file := range r.File {
		m, err := a.add(file.Name, file.Mode(), int64(file.UncompressedSize64))
		if err != nil {
			return err
		}
		if m != nil {
			m.zipped = file
		}
	}
	return nil
}

type countingReader struct {
	io.Reader
	count int64
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.count += int64(n)
	return n, err
}

func (a *archive) scanTar(visit func(*tar.Header, io.Reader) error) error {
	stream, err := a.stream()
	if err != nil {
		return err
	}
	counter := &countingReader{Reader: io.LimitReader(stream, maxArchiveBytes)}
	r := tar.NewReader(counter)
	for {
		before := counter.count
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			// Package tar accepts an end with no closing blocks, which is what a cut between two files leaves.
			if counter.count-before < 2*tarBlock {
				return a.damaged(io.ErrUnexpectedEOF)
			}
			return a.checkTail(stream)
		}
		if errors.Is(err, tar.ErrInsecurePath) {
			err = nil // add refuses it, by name
		}
		if err == nil && header.Typeflag != tar.TypeXGlobalHeader {
			err = visit(header, r)
		}
		if err == nil {
			_, err = io.Copy(io.Discard, r)
		}
		if err != nil {
			return a.damaged(err)
		}
	}
}

// checkTail reads past the end of a tar, which has the decompressor verify its checksum.
func (a *archive) checkTail(r io.Reader) error {
	const longestPadding = 16 << 20
	tail, err := io.ReadAll(io.LimitReader(r, longestPadding))
	if err != nil {
		return a.damaged(err)
	}
	if len(bytes.Trim(tail, "\x00")) > 0 {
		return refuse(a.name, 0, "data follows the end of the archive; if archives were joined, load each by itself")
	}
	return nil
}

func (a *archive) files(string) ([]entry, error) { return a.entries, nil }

func (a *archive) local(name string) string { return path.Clean(strings.TrimPrefix(name, "/")) }

func (a *archive) show(name string) string { return path.Join(a.name, name) }

func (a *archive) stat(name string) (fs.FileMode, error) {
	switch {
	case a.members[a.local(name)] != nil:
		return 0, nil
	case a.folders[a.local(name)]:
		return fs.ModeDir, nil
	}
	return 0, fileError(a.show(name), fs.ErrNotExist)
}

func (a *archive) resolve(name string) (string, error) {
	_, err := a.stat(name)
	return path.Join("/", name), err
}

func (a *archive) read(name string) ([]byte, error) {
	name = a.local(name)
	m, linked := a.members[name], false
	if m != nil && m.sameAs != "" {
		name, m, linked = m.sameAs, a.members[m.sameAs], true
	}
	if m == nil {
		return nil, fileError(a.show(name), fs.ErrNotExist)
	}
	if linked || !wanted(name) {
		if err := a.charge(a.show(name), m.size); err != nil {
			return nil, err
		}
	}
	switch {
	case m.data != nil:
		return m.data, nil
	case m.zipped != nil:
		return a.unzip(name, m)
	}
	// Only a kustomization asks for a file that the first pass did not keep.
	err := a.scanTar(func(header *tar.Header, content io.Reader) (err error) {
		if memberName(header.Name) == name {
			m.data, err = readAll(a.name, content, m.size)
		}
		return err
	})
	return m.data, err
}

func (a *archive) unzip(name string, m *member) ([]byte, error) {
	const encrypted = 1
	if m.zipped.Flags&encrypted != 0 {
		return nil, refuse(a.show(name), 0, "the file is encrypted; unpack the archive, and load the folder")
	}
	r, err := m.zipped.Open()
	if err != nil {
		return nil, a.damaged(err)
	}
	defer r.Close()
	data, err := readAll(a.show(name), r, m.size)
	if err != nil {
		return nil, a.damaged(err)
	}
	return data, nil
}
