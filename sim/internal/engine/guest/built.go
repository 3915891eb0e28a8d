package guest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
	"github.com/reconsim/reconsim/sim/internal/load/revision"
)

// keptFor is how long a binary stays in the cache after its last use. A command that is still
// running needs it, and linking one again takes only seconds.
const keptFor = 24 * time.Hour

// ErrBuild is in the error of a package that is there, and does not build.
var ErrBuild = errors.New("cannot build")

var building sync.Mutex

// Build builds the source, once for this process and its workers, and gives the executable's
// path. That file stays as it is, whatever is built later. [cover.Load] finds its points beside it.
func (s Source) Build(ctx context.Context, progress io.Writer) (string, error) {
	building.Lock()
	defer building.Unlock()
	var err error
	if s.Dir, err = filepath.Abs(s.Dir); err != nil {
		return "", err
	}
	latest, err := overlay.CachePath("binaries", fmt.Sprintf("%#v", s), "latest")
	if err != nil {
		return "", err
	}
	if s.Checkout != "" {
		latest = filepath.Join(revision.Executables(s.Checkout), filepath.Base(latest))
	}
	variable := "RECONSIM_BUILT_" + strings.TrimSuffix(filepath.Base(latest), "-latest")
	if path := os.Getenv(variable); path != "" {
		return path, nil
	}
	if info, err := os.Stat(s.Dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("cannot build %s: there is no such folder", s.Dir)
	}
	linked, release, err := s.throughLink()
	if err != nil {
		return "", err
	}
	defer release()
	points, err := linked.build(ctx, latest, progress)
	if err != nil {
		return "", fmt.Errorf("%w %s: %w", ErrBuild, s, err)
	}
	path, err := keep(latest)
	if err == nil {
		err = points.Save(path)
	}
	if err != nil {
		return "", err
	}
	return path, os.Setenv(variable, path)
}

// keep gives the file at latest a name that no later build replaces, and removes old binaries.
// The go command touches a binary that is up to date, so its time is that of its last use.
func keep(latest string) (kept string, err error) {
	built, err := os.Stat(latest)
	if err != nil {
		return "", err
	}
	entries, err := os.ReadDir(filepath.Dir(latest))
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		path := filepath.Join(filepath.Dir(latest), entry.Name())
		switch info, err := entry.Info(); {
		case err != nil || path == latest:
		case os.SameFile(info, built):
			kept = path
		case built.ModTime().Sub(info.ModTime()) > keptFor:
			_ = os.Remove(path)
		}
	}
	if kept != "" {
		return kept, nil
	}
	kept = fmt.Sprintf("%s-%d", latest, built.ModTime().UnixNano())
	if err := os.Link(latest, kept); err != nil && !os.IsExist(err) {
		return "", err
	}
	return kept, nil
}
