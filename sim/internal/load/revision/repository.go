// Package revision reads a git repository's history, and never changes its working tree, index or refs.
//
// [Open] finds the repository, and [Repository.Resolve] a commit in it. [Repository.Checkout] puts a
// commit's files in a bounded cache (checkout.go, cache.go). [Repository.Bisect] searches the commits
// between two (bisect.go).
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Repository is a working tree, and one folder in it.
type Repository struct {
	// Root is the top of the working tree, and Folder the way from there to the folder that was opened.
	Root, Folder string
	gitDir       string
}

// A Commit is a resolved revision. The zero Commit stands for the working tree.
type Commit struct {
	Hash string
	// Label is the name that it was asked for by, or the start of its hash.
	Label string
	// Title is the first line of its message.
	Title string
}

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (*Repository, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s: no such folder", dir)
	}
	out, err := output(git(ctx, dir, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--show-prefix"))
	if err != nil {
		return nil, fmt.Errorf("%s: revisions need a git repository: %w", dir, err)
	}
	lines := strings.Split(out+"\n", "\n")
	return &Repository{Root: lines[0], gitDir: lines[1], Folder: filepath.Clean(lines[2])}, nil
}

// Dir gives the folder that was opened, as it is in the working tree.
func (r *Repository) Dir() string { return filepath.Join(r.Root, r.Folder) }

var fullHash = regexp.MustCompile(`^[0-9a-f]{40,64}$`)

// Resolve takes whatever git does for one commit: a branch, a tag, a hash, HEAD~2.
func (r *Repository) Resolve(ctx context.Context, name string) (Commit, error) {
	// The name is resolved by itself, since a suffix would change what ":/text" means.
	object, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
	if err != nil || !fullHash.MatchString(object) {
		return Commit{}, r.unknown(ctx, name)
	}
	out, err := r.git(ctx, "rev-list", "--max-count=1", "--format=%s", object+"^{commit}", "--")
	if err != nil {
		return Commit{}, r.unknown(ctx, name)
	}
	hash, title, _ := strings.Cut(strings.TrimPrefix(out, "commit "), "\n")
	if strings.HasPrefix(hash, name) {
		name = name[:min(len(name), 10)]
	}
	return Commit{Hash: hash, Label: name, Title: title}, nil
}

func (r *Repository) unknown(ctx context.Context, name string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	advice := r.ifShallow(ctx)
	if remote, _ := r.git(ctx, "for-each-ref", "--count=1", "--format=%(refname:short)", "refs/remotes/*/"+name); remote != "" && name != "" {
		advice = "; did you mean " + remote + "?"
	}
	return fmt.Errorf("%q names no commit in %s%s", name, r.Root, advice)
}

func (r *Repository) ifShallow(ctx context.Context) string {
	if shallow, _ := r.git(ctx, "rev-parse", "--is-shallow-repository"); shallow != "true" {
		return ""
	}
	return "; the clone is shallow, and `git fetch --unshallow --tags` gets the rest"
}

func (r *Repository) git(ctx context.Context, args ...string) (string, error) {
	return output(git(ctx, r.Root, args...))
}

// git runs no hook, and ignores the variables by which a hook that runs reconsim names its own repository.
func git(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}, name)
	})
	return cmd
}

// output gives what a command printed. Its error is what the command complained of.
func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}
