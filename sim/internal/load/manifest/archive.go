package manifest

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"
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

// An archive is a tar or zip file that is being checked against the limits. Nothing is written to disk.
type archive struct {
	name    string
	source  *io.SectionReader
	packing packing

	entries []entry
	listed  map[string]bool
	// unpackedBytes counts all members; manifestBytes, those that are read into memory.
	unpackedBytes, manifestBytes int64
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

// memberName gives a name that an fs.FS accepts, unless it leads out of the archive.
func memberName(raw string) string {
	return path.Clean(strings.ToValidUTF8(strings.ReplaceAll(raw, `\`, "/"), "\uFFFD"))
}

// add lists a member, and reports whether it is a file that the loader will read.
func (a *archive) add(raw string, mode fs.FileMode, size int64) (wanted bool, err error) {
	name := memberName(raw)
	if size < 0 || size > maxArchiveBytes-a.unpackedBytes {
		return false, refuse(a.name, 0, "the archive unpacks to more than the limit of %s", byteSize(maxArchiveBytes))
	}
	a.unpackedBytes += size + tarBlock
	switch {
	case len(a.listed) > maxEntries:
		return false, refuse(a.name, 0, "the archive holds more than the limit of %d files", maxEntries)
	case len(name) > maxNameBytes:
		return false, refuse(a.name, 0, "a path in the archive is longer than the limit of %d bytes", maxNameBytes)
	case !fs.ValidPath(name):
		return false, refuse(a.name, 0, "the path %q leads out of the archive", raw)
	case mode.IsDir() || strings.HasSuffix(raw, `\`):
		a.listed[name+"/"] = true
		return false, nil
	case a.listed[name]:
		return false, refuse(a.name, 0, "the archive holds %q twice; unpack it, and load the folder", name)
	}
	a.listed[name], a.entries = true, append(a.entries, entry{name: name, mode: mode.Type()})
	if !mode.IsRegular() || !isWanted(name) {
		return false, nil
	}
	return true, a.charge(path.Join(a.name, name), size)
}

func isWanted(name string) bool {
	return isManifestName(name) && !hasHiddenPart(name) || isTimestampFile(name)
}

// open checks and lists all the members, and gives them as files.
func (a *archive) open() (fs.FS, error) {
	a.listed = map[string]bool{}
	if a.packing == packedZip {
		return a.openZip()
	}
	return a.openTar()
}

func (a *archive) openZip() (fs.FS, error) {
	const encrypted = 1
	r, err := zip.NewReader(a.source, a.source.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, a.damaged(err)
	}
	for _, file := range r.File {
		if wanted, err := a.add(file.Name, file.Mode(), int64(file.UncompressedSize64)); err != nil {
			return nil, err
		} else if wanted && file.Flags&encrypted != 0 {
			return nil, refuse(path.Join(a.name, file.Name), 0, "the file is encrypted; unpack the archive, and load the folder")
		}
		file.Name = strings.ToValidUTF8(file.Name, "\uFFFD")
	}
	return r, nil
}

// openTar holds the manifests in memory, since a tar has no index, and passes over the rest, such as logs.
func (a *archive) openTar() (fs.FS, error) {
	files := fstest.MapFS{}
	keep := func(header *tar.Header, content io.Reader) (err error) {
		file := &fstest.MapFile{}
		if header.Typeflag != tar.TypeLink {
			file.Data, err = readAll(a.name, content, header.Size)
		} else if file = files[memberName(header.Linkname)]; file != nil {
			err = a.charge(a.name, int64(len(file.Data)))
		} else {
			return nil
		}
		files[memberName(header.Name)] = file
		return err
	}
	err := a.scanTar(func(header *tar.Header, content io.Reader) error {
		if wanted, err := a.add(header.Name, header.FileInfo().Mode(), header.Size); err != nil || !wanted {
			return err
		}
		return keep(header, content)
	})
	// A kustomization, or a hard link, can name a file of any type.
	needsOthers := func(e entry) bool {
		return e.mode.IsRegular() && isWanted(e.name) && (isKustomizationName(e.name) || files[e.name] == nil)
	}
	if err != nil || !slices.ContainsFunc(a.entries, needsOthers) {
		return files, err
	}
	const largestInput = 4 << 20 // more than an object can hold
	return files, a.scanTar(func(header *tar.Header, content io.Reader) error {
		if files[memberName(header.Name)] != nil || !header.FileInfo().Mode().IsRegular() || header.Size > largestInput {
			return nil
		}
		return cmp.Or(a.charge(a.name, header.Size), keep(header, content))
	})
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
