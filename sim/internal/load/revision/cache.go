package revision

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The cache's bounds. Checkouts that a running command uses stay, whatever they come to.
var (
	mostBytes     int64 = 4 << 30
	mostCheckouts       = 32
)

const (
	// draftPrefix marks what is being made or removed. Whoever next locks the cache removes what is left of it.
	draftPrefix = "draft-"
	// sizeFile holds a checkout's size. Its time is that of the checkout's last use.
	sizeFile    = ".size"
	executables = ".executables"
)

// Executables gives the folder for what is built from a checkout. It counts towards the cache's bounds, and goes with the checkout.
func Executables(checkout string) string { return filepath.Join(filepath.Dir(checkout), executables) }

// held are the checkouts that this process uses, each with a shared lock.
var (
	holding sync.Mutex
	held    = map[string]*os.File{}
)

// A cache is the folder of checkouts, while it is locked against all other users.
type cache struct {
	dir  string
	lock *os.File
}

func openCache() (*cache, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("there is no cache folder: %w", err)
	}
	dir = filepath.Join(dir, "reconsim", "revisions")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	file, err := lock(dir, exclusive)
	return &cache{dir, file}, err
}

func (c *cache) close() { _ = c.lock.Close() }

// use keeps a checkout until this process ends, and removes the least recently used beyond the bounds.
func (c *cache) use(entry string) (err error) {
	holding.Lock()
	defer holding.Unlock()
	if held[entry] != nil {
		return nil
	}
	if held[entry], err = lock(entry, shared); err != nil {
		return err
	}
	size, _ := usage(entry)
	if size == 0 {
		size = measure(entry)
	}
	if err := os.WriteFile(filepath.Join(entry, sizeFile), []byte(fmt.Sprint(size)), 0o644); err != nil {
		return err
	}
	return c.trim()
}

func (c *cache) trim() error {
	entries, err := os.ReadDir(c.dir)
	if err != nil {
		return err
	}
	type checkout struct {
		path string
		size int64
		used time.Time
	}
	var all []checkout
	for _, entry := range entries {
		path := filepath.Join(c.dir, entry.Name())
		if strings.HasPrefix(entry.Name(), draftPrefix) {
			// The next command tries again.
			_ = os.RemoveAll(path)
			continue
		}
		size, used := usage(path)
		all = append(all, checkout{path, size + measure(filepath.Join(path, executables)), used})
	}
	slices.SortFunc(all, func(a, b checkout) int { return b.used.Compare(a.used) })
	var total int64
	for i, old := range all {
		if total += old.size; total <= mostBytes && i < mostCheckouts {
			continue
		}
		if file, err := lock(old.path, exclusiveOrFail); err == nil {
			// Half a checkout must never stand under its own name.
			if draft := filepath.Join(c.dir, draftPrefix+filepath.Base(old.path)); os.Rename(old.path, draft) == nil {
				_ = os.RemoveAll(draft)
			}
			_ = file.Close()
		}
	}
	return nil
}

// usage gives zeros for a checkout that has never been used.
func usage(entry string) (size int64, used time.Time) {
	path := filepath.Join(entry, sizeFile)
	if info, err := os.Stat(path); err == nil {
		text, _ := os.ReadFile(path)
		size, _ = strconv.ParseInt(string(text), 10, 64)
		used = info.ModTime()
	}
	return size, used
}

// measure counts what it can read.
func measure(dir string) (size int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return nil
	})
	return size
}
