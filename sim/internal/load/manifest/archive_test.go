package manifest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"maps"
	"slices"
	"testing"
)

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data)
	w.Close()
	return out.Bytes()
}

// archives packs files in each format, in the reverse of the order in which they are read.
func archives(t testing.TB, files map[string]string) map[string][]byte {
	t.Helper()
	var tarred, zipped bytes.Buffer
	tw, zw := tar.NewWriter(&tarred), zip.NewWriter(&zipped)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(files))) {
		member, zipErr := zw.Create(name)
		if err := errors.Join(zipErr, tw.WriteHeader(&tar.Header{Name: "./" + name, Size: int64(len(files[name]))})); err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(io.MultiWriter(tw, member), files[name])
	}
	if err := errors.Join(tw.Close(), zw.Close()); err != nil {
		t.Fatal(err)
	}
	return map[string][]byte{"a.tar": tarred.Bytes(), "a.tar.gz": gzipped(tarred.Bytes()), "a.zip": zipped.Bytes()}
}

func loadBytes(data []byte) (*Set, error) {
	return Load(inMemory(map[string]string{"f": string(data)}), "f")
}

func TestCutOffArchivesAreRefused(t *testing.T) {
	for name, whole := range archives(t, mustGather()) {
		step := 37
		if name == "a.tar" {
			step = tarBlock / 2 // between files too
		}
		for size := step * 2; size < len(whole); size += step {
			_, err := loadBytes(whole[:size])
			wantError(t, err, "f: ", "cut off")
		}
		_, err := loadBytes(whole[:len(whole)-1])
		wantError(t, err, "cut off")
	}
}

func TestDamagedArchivesAreRefused(t *testing.T) {
	packed := archives(t, map[string]string{"a.yaml": configMap("a")})
	badSum := slices.Clone(packed["a.tar.gz"])
	badSum[len(badSum)-6] ^= 1
	for cause, data := range map[string][]byte{
		"checksum":         badSum,
		"were joined":      slices.Concat(packed["a.tar"], packed["a.tar"]),
		"compressed twice": gzipped(packed["a.tar.gz"]),
		"unpack it":        []byte("\xfd7zXZ\x00"),
		"f/b/c.yaml:5: ":   archives(t, map[string]string{"b/c.yaml": configMap("a") + "\tx: z"})["a.zip"],
	} {
		_, err := loadBytes(data)
		wantError(t, err, cause)
	}
}

func TestPathsStayInTheArchive(t *testing.T) {
	for _, name := range []string{"../a.yaml", "a/../../a.yaml", `..\a.yaml`} {
		for _, data := range archives(t, map[string]string{name: configMap("a")}) {
			_, err := loadBytes(data)
			wantError(t, err, "leads out of the archive")
		}
	}
	onDisk(t, map[string]string{"outside.yaml": configMap("outside")})
	var tarred bytes.Buffer
	w := tar.NewWriter(&tarred)
	err := errors.Join(
		w.WriteHeader(&tar.Header{Name: "link.yaml", Typeflag: tar.TypeSymlink, Linkname: "outside.yaml"}),
		w.WriteHeader(&tar.Header{Name: "a.yaml", Size: int64(len(configMap("a")))}))
	_, _ = io.WriteString(w, configMap("a"))
	if err := errors.Join(err, w.WriteHeader(&tar.Header{Name: "hard.yaml", Typeflag: tar.TypeLink, Linkname: "a.yaml"}), w.Close()); err != nil {
		t.Fatal(err)
	}
	set := mustLoad(t, Options{Stdin: &tarred}, "-")
	wantObjects(t, set, "ConfigMap a")
	wantLines(t, skips(set), "link.yaml: a link")
}

func TestAMemberNamedInAnotherEncodingIsRead(t *testing.T) {
	for name, data := range archives(t, map[string]string{"caf\xe9/a.yaml": configMap("a"), `windows\b.yaml`: configMap("b")}) {
		wantObjects(t, mustLoad(t, inMemory(map[string]string{name: string(data)}), name), "ConfigMap a", "ConfigMap b")
	}
}

func TestCompressedFile(t *testing.T) {
	set, err := loadBytes(gzipped([]byte(configMap("a"))))
	if err != nil {
		t.Fatal(err)
	}
	wantObjects(t, set, "ConfigMap a")
}
