package manifest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
)

func tarClaiming(name string, size int64) []byte {
	var out bytes.Buffer
	if err := tar.NewWriter(&out).WriteHeader(&tar.Header{Name: name, Size: size}); err != nil {
		panic(err)
	}
	return gzipped(out.Bytes())
}

func zipClaiming(files int, size uint64) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := range files {
		if _, err := w.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i, ".yaml"), UncompressedSize64: size}); err != nil {
			panic(err)
		}
	}
	w.Close()
	return out.Bytes()
}

// TestOversizedInputsAreRefused caps all that a refusal allocates, which is more than it ever holds.
func TestOversizedInputsAreRefused(t *testing.T) {
	const mostBytes = 64 << 20
	laughs := configMap("a") + "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		laughs += fmt.Sprintf("a%d: &a%d [*a%d, *a%[3]d]\n", i, i, i-1)
	}
	longAlias := configMap("a") + "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 100) + "]\n"
	for _, c := range []struct {
		name, cause string
		data        []byte
	}{
		{"nested aliases", "aliases expand", []byte(laughs)},
		{"aliases of a long text", "aliases expand", []byte(longAlias)},
		{"deep YAML", "nested deeper", []byte("a: " + strings.Repeat("[", 300) + strings.Repeat("]", 300))},
		{"very deep YAML", "nested deeper", []byte("a:\n" + strings.Repeat("- ", 100_000))},
		{"deep JSON", "nested deeper", []byte(strings.Repeat(`{"a":`, 1_000_000))},
		{"wide YAML", "1000000 values", []byte("a: [" + strings.Repeat("x,", 2_000_000) + "]")},
		{"wide JSON", "1000000 values", []byte(`{"a": [` + strings.Repeat("1,", 3_000_000) + "1]}")},
		{"wide JSON list", "1000000 values", []byte(`[` + strings.Repeat("1,", 3_000_000) + "1]")},
		{"gzip bomb", "unpack to more", bytes.Repeat(gzipped(bytes.Repeat([]byte("#"), 1<<20)), 200)},
		{"large member", "larger than the limit", tarClaiming("a.yaml", 1<<30)},
		{"large log", "unpacks to more", tarClaiming("a.log", 1<<40)},
		{"tar bomb", "unpack to more", tarClaiming("a.yaml", 400<<20)},
		{"zip bomb", "unpack to more", zipClaiming(100, 10<<20)},
		{"kustomize aliases", "aliases expand", archives(t, map[string]string{"kustomization.yaml": "resources: [a.yaml]", "a.yaml": laughs})["a.zip"]},
		{"large file", "larger than the limit", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			onDisk(t, map[string]string{"f": string(c.data)})
			if c.data == nil {
				if err := os.Truncate("f", maxFileBytes+1); err != nil {
					t.Fatal(err)
				}
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := Load(Options{}, "f")
			runtime.ReadMemStats(&after)
			wantError(t, err, c.cause)
			if used := after.TotalAlloc - before.TotalAlloc; used > mostBytes {
				t.Errorf("allocated %s", byteSize(int64(used)))
			}
		})
	}
}
