package guest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

// throughLink gives the source as it is reached through a link that all the checkouts of its
// working tree share, and which is this build's until release is called. Go's build cache goes by a
// package's folder, so a further revision compiles only what has changed, in a vendor folder too.
func (s Source) throughLink() (linked Source, release func(), err error) {
	rel, _ := filepath.Rel(s.Checkout, s.Dir)
	if s.Checkout == "" || !filepath.IsLocal(rel) {
		return s, func() {}, nil
	}
	link, err := overlay.CachePath("links", s.WorkingTree, "revision")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(link), 0o755)
	}
	if err == nil {
		release, err = lockedfile.MutexAt(link + ".lock").Lock()
	}
	if err != nil {
		return s, nil, err
	}
	if err = os.Remove(link); err == nil || errors.Is(err, fs.ErrNotExist) {
		err = os.Symlink(filepath.Dir(s.Checkout), link)
	}
	if err != nil {
		release()
	}
	s.Dir = filepath.Join(link, filepath.Base(s.Checkout), rel)
	return s, release, err
}
