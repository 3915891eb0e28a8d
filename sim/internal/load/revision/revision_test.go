package revision

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A clone is a repository of the test's own.
type clone struct {
	*testing.T
	dir string
}

func newClone(t *testing.T) clone {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("it needs git")
	}
	home := t.TempDir()
	for name, value := range map[string]string{"HOME": home, "XDG_CACHE_HOME": home, "XDG_CONFIG_HOME": home, "GIT_CONFIG_NOSYSTEM": "1"} {
		t.Setenv(name, value)
	}
	c := clone{t, t.TempDir()}
	c.git("init", "--initial-branch=main")
	return c
}

func (c clone) git(args ...string) string {
	c.Helper()
	out, err := output(git(c.Context(), c.dir, append([]string{"-c", "user.name=T", "-c", "user.email=t@example.com", "-c", "protocol.file.allow=always"}, args...)...))
	c.check(err)
	return out
}

func (c clone) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c clone) write(name, text string) {
	path := filepath.Join(c.dir, name)
	c.check(errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)))
}

// commit takes names and texts in turn.
func (c clone) commit(files ...string) string {
	for file := range slices.Chunk(files, 2) {
		c.write(file[0], file[1])
	}
	c.git("add", "--all")
	c.git("commit", "--allow-empty", "-m", "Change "+strings.Join(files, " "))
	return c.git("rev-parse", "HEAD")
}

func (c clone) open(folder string) *Repository {
	r, err := Open(c.Context(), filepath.Join(c.dir, folder))
	c.check(err)
	return r
}

func (c clone) checkout(hash string) string {
	c.Helper()
	root, err := c.open(".").Checkout(c.Context(), hash)
	c.check(err)
	return root
}

func (c clone) has(root, name, want string) {
	c.Helper()
	if got, err := os.ReadFile(filepath.Join(root, name)); string(got) != want {
		c.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

// digests covers .git too.
func (c clone) digests() map[string][32]byte {
	all := map[string][32]byte{}
	c.check(filepath.WalkDir(c.dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		all[path] = sha256.Sum256(data)
		return err
	}))
	return all
}

func TestResolve(t *testing.T) {
	c := newClone(t)
	first := c.commit("a", "1")
	c.git("tag", "light")
	c.git("tag", "-a", "v1", "-m", "Release")
	c.git("update-ref", "refs/remotes/origin/release", first)
	c.git("update-ref", "refs/tags/--dashed", first)
	c.commit("a", "2", "v1", "a file that is named like a tag")
	r := c.open(".")
	for _, name := range []string{"light", "v1", "origin/release", "HEAD~", "main^", first, first[:7], ":/Change a 1", "--dashed"} {
		if got, err := r.Resolve(t.Context(), name); got.Hash != first || got.Title != "Change a 1" {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	for _, name := range []string{"", "a", "--all", "--output=made", "HEAD~2", "HEAD^{tree}", "HEAD:a", "^main", "v1..main", strings.Repeat("1", 40), "release"} {
		_, err := r.Resolve(t.Context(), name)
		if err == nil || !strings.Contains(err.Error(), "names no commit") || (name == "release") != strings.Contains(err.Error(), "did you mean origin/release?") {
			t.Errorf("%q: got %v", name, err)
		}
	}
	shallow := clone{t, filepath.Join(t.TempDir(), "shallow")}
	c.git("clone", "--depth=1", "file://"+c.dir, shallow.dir)
	if _, err := shallow.open(".").Resolve(t.Context(), "HEAD~"); err == nil || !strings.Contains(err.Error(), "--unshallow") {
		t.Errorf("in a shallow clone: got %v", err)
	}
	if _, err := Open(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), "need a git repository") {
		t.Errorf("outside a repository: got %v", err)
	}
}

func TestACheckoutIsWholeAndLeavesTheRepositoryAlone(t *testing.T) {
	c := newClone(t)
	first := c.commit(".gitattributes", "config export-ignore\nversion export-subst\n", "op/config/crd", "old", "version", "$Format:%H$", "docs/page", "text")
	c.commit("op/config/crd", "new")
	c.git("config", "core.splitIndex", "true")
	c.git("sparse-checkout", "set", "op")
	c.write("op/staged", "staged")
	c.git("add", "op/staged")
	c.write("op/config/crd", "unsaved")
	c.check(os.WriteFile(filepath.Join(c.dir, ".git/hooks/post-index-change"), []byte("#!/bin/sh\ntouch "+c.dir+"/hooked\n"), 0o755))
	before := c.digests()
	t.Setenv("GIT_INDEX_FILE", filepath.Join(c.dir, ".git/index"))

	r := c.open("op")
	root, err := r.Checkout(t.Context(), first)
	c.check(err)
	c.has(filepath.Join(root, r.Folder), "config/crd", "old")
	c.has(root, "version", "$Format:%H$")
	c.has(root, "docs/page", "text")
	c.has(root, "op/staged", "")
	if !maps.Equal(before, c.digests()) {
		t.Error("the repository has changed")
	}
}

func TestACheckoutFromALinkedWorktree(t *testing.T) {
	c := newClone(t)
	first := c.commit("a", "1")
	c.commit("a", "2")
	linked := clone{t, filepath.Join(t.TempDir(), "with space")}
	c.git("worktree", "add", "--detach", linked.dir)
	c.has(linked.checkout(first), "a", "1")
}

func TestSubmodulesAreAtTheCommitThatARevisionNames(t *testing.T) {
	library, c := newClone(t), newClone(t)
	library.commit("lib", "1")
	c.git("submodule", "add", library.dir, "third/library")
	first := c.commit()
	library.commit("lib", "2")
	c.git("submodule", "update", "--remote")
	second := c.commit()
	c.has(c.checkout(first), "third/library/lib", "1")

	other := clone{t, filepath.Join(t.TempDir(), "other")}
	c.git("clone", c.dir, other.dir)
	c.has(other.checkout(first), "third/library/lib", "")
	other.git("submodule", "update", "--init")
	c.has(other.checkout(first), "third/library/lib", "1")

	c.git("rm", "third/library")
	c.commit()
	c.has(c.checkout(second), "third/library/lib", "2")
}

func TestTheCacheKeepsWhatIsInUseOrRecent(t *testing.T) {
	c := newClone(t)
	defer func(count int, size int64) { mostCheckouts, mostBytes = count, size }(mostCheckouts, mostBytes)
	mostCheckouts = 2
	var roots []string
	for i := range 5 {
		roots = append(roots, c.checkout(c.commit("a", fmt.Sprint(i))))
		if entry := filepath.Dir(roots[i]); i != 1 {
			c.check(held[entry].Close())
		}
	}
	kept := func(want ...int) {
		t.Helper()
		for i, root := range roots {
			if exists(root) != slices.Contains(want, i) {
				t.Errorf("checkout %d: kept is %v, want only %v", i, exists(root), want)
			}
		}
	}
	kept(1, 3, 4)
	mostBytes = 1
	roots = append(roots, c.checkout(c.commit("a", "last")))
	kept(1, 5)
}

func TestCheckoutsAtOnceAndAfterAnInterrupt(t *testing.T) {
	c := newClone(t)
	hash, r := c.commit("a", "1"), c.open(".")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Checkout(ctx, hash); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	cache, err := openCache()
	c.check(err)
	killed := filepath.Join(cache.dir, draftPrefix+"killed")
	c.check(os.Mkdir(killed, 0o755))
	cache.close()
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			root, err := r.Checkout(t.Context(), hash)
			if c.has(root, "a", "1"); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if entries, _ := os.ReadDir(cache.dir); len(entries) != 1 {
		t.Errorf("the cache holds %v", entries)
	}
}

func TestBisectFindsEachCommitOfAHistoryWithAMerge(t *testing.T) {
	c := newClone(t)
	start := c.commit("a", "0")
	hashes := []string{c.commit("a", "1")}
	c.git("checkout", "-b", "side")
	hashes = append(hashes, c.commit("b", "1"), c.commit("b", "2"))
	c.git("checkout", "main")
	hashes = append(hashes, c.commit("a", "2"))
	c.git("merge", "side", "-m", "Merge")
	hashes = append(hashes, c.git("rev-parse", "HEAD"), c.commit("a", "3"))
	r := c.open(".")
	bisect := func(culprit, broken string) (string, []string) {
		first, doubtful, err := r.Bisect(t.Context(), Commit{Hash: start}, Commit{Hash: hashes[5]}, func(commit Commit) (Verdict, error) {
			if commit.Hash == broken {
				return Skipped, nil
			} else if strings.Contains(c.git("rev-list", commit.Hash), culprit) {
				return Bad, nil
			}
			return Good, nil
		})
		c.check(err)
		return first.Hash, doubtful
	}
	for i, culprit := range hashes {
		if first, doubtful := bisect(culprit, ""); first != culprit || doubtful != nil {
			t.Errorf("commit %d: got %d and %v", i, slices.Index(hashes, first), doubtful)
		}
	}
	if first, doubtful := bisect(hashes[3], hashes[2]); first != hashes[3] || doubtful != nil {
		t.Errorf("past a skipped commit: got %d and %v", slices.Index(hashes, first), doubtful)
	}
	if first, doubtful := bisect(hashes[1], hashes[1]); first != hashes[2] || !slices.Equal(doubtful, hashes[1:2]) {
		t.Errorf("with the culprit skipped: got %d and %v", slices.Index(hashes, first), doubtful)
	}
	if base, err := r.MergeBase(t.Context(), Commit{Hash: hashes[2]}, Commit{Hash: hashes[3]}); base.Hash != hashes[0] {
		t.Errorf("the merge base is %+v, %v", base, err)
	}
}
