package overlay

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/wholefile"
)

// Files holds the text that the go command is to see at each path, in place of what is there.
type Files map[string]string

// Read gives a file as the go command will see it.
func (f Files) Read(name string) (string, error) {
	if text, edited := f[name]; edited {
		return text, nil
	}
	data, err := os.ReadFile(name)
	return string(data), err
}

// Write puts the files in the cache, each under a name made of its content, and returns the
// value for -overlay.
func (f Files) Write() (string, error) {
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for name, text := range f {
		var err error
		if overlay.Replace[name], err = Store([]byte(text), filepath.Base(name)); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	return Store(data, "overlay.json")
}

// Store puts data in the cache, under a name made of its content, and returns its path.
func Store(data []byte, name string) (string, error) {
	file, err := CachePath("overlay", string(data), name)
	if err != nil {
		return "", err
	}
	return file, writeFile(file, data)
}

// CachePath names a place in reconsim's cache that depends on key.
func CachePath(section, key, name string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder: %w", err)
	}
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(cache, "reconsim", section, fmt.Sprintf("%x-%s", sum[:8], name)), nil
}

// Link gives a folder a second name, in the cache. The go command allows no overlay within its
// module cache, but does allow one on a link to there.
func Link(folder string) (string, error) {
	link, err := CachePath("links", folder, strings.ReplaceAll(filepath.Base(folder), "@", "-"))
	if err == nil {
		err = os.MkdirAll(filepath.Dir(link), 0o755)
	}
	if err == nil {
		err = os.Symlink(folder, link)
	}
	if errors.Is(err, fs.ErrExist) {
		return link, nil
	}
	return link, err
}

// writeFile repairs a damaged copy, and never shows half a file to a build that is under way.
func writeFile(name string, data []byte) error {
	if present, err := os.ReadFile(name); err == nil && bytes.Equal(present, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return wholefile.Write(name, data, 0o600)
}
