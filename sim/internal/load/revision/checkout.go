package revision

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Checkout gives the top of a folder in the cache that holds a commit's files, as a clone would have
// them. It has the name of the working tree's, and stays until this process ends. Do not write there.
func (r *Repository) Checkout(ctx context.Context, hash string) (string, error) {
	cache, err := openCache()
	if err != nil {
		return "", err
	}
	defer cache.close()
	name := filepath.Base(r.Root)
	entry := filepath.Join(cache.dir, hash+"-"+name)
	root := filepath.Join(entry, name)
	if !exists(entry) {
		err = cache.extract(ctx, r.gitDir, hash, name, func(draft string) error {
			// What looks upwards for the top of a repository stops here.
			return cmp.Or(os.Mkdir(filepath.Join(draft, name, ".git"), 0o755), os.Rename(draft, entry))
		})
	}
	if err == nil {
		err = cache.addSubmodules(ctx, r.gitDir, hash, r.Root, root)
	}
	if err == nil {
		err = cache.use(entry)
	}
	if err != nil {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("cannot check out %.10s: %w", hash, err))
	}
	return root, nil
}

// extract writes a commit's files to the folder of that name in a draft, and has place move them
// to where they belong. It goes through an index of its own: git archive would leave out or
// rewrite files by their export attributes, and git worktree would write in the repository.
func (c *cache) extract(ctx context.Context, gitDir, hash, name string, place func(draft string) error) error {
	draft, err := os.MkdirTemp(c.dir, draftPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	files, index := filepath.Join(draft, name), draft+".index"
	defer os.Remove(index)
	if err := os.Mkdir(files, 0o755); err != nil {
		return err
	}
	cmd := git(ctx, files, "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "--git-dir="+gitDir, "--work-tree=.",
		"read-tree", "--reset", "-u", "--no-recurse-submodules", hash)
	cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+index)
	if _, err := output(cmd); err != nil {
		return err
	}
	return place(draft)
}

// addSubmodules fills in the submodules of the checkout at root from the user's own clones of them.
// One that the user has not initialised stays empty, as it is in the working tree.
func (c *cache) addSubmodules(ctx context.Context, gitDir, hash, workingTree, root string) error {
	if !exists(filepath.Join(root, ".gitmodules")) {
		return nil
	}
	list, err := output(git(ctx, c.dir, "--git-dir="+gitDir, "ls-tree", "-r", "-z", "--full-tree", hash))
	if err != nil {
		return err
	}
	for line := range strings.SplitSeq(list, "\x00") {
		line, isSubmodule := strings.CutPrefix(line, "160000 commit ")
		if !isSubmodule {
			continue
		}
		hash, path, _ := strings.Cut(line, "\t")
		// Git keeps the clone of a submodule that has been removed since.
		clone, target := filepath.Join(workingTree, path, ".git"), filepath.Join(root, path)
		if !exists(clone) {
			clone = filepath.Join(gitDir, "modules", path)
		}
		if !exists(clone) {
			continue
		}
		if files, _ := os.ReadDir(target); len(files) == 0 {
			err = c.extract(ctx, clone, hash, "files", func(draft string) error {
				// A rename does not replace a folder. If it is gone already, so much the better.
				_ = os.Remove(target)
				return os.Rename(filepath.Join(draft, "files"), target)
			})
		}
		if err != nil {
			return fmt.Errorf("the submodule %s needs its commit %.10s, which `git fetch` there may get: %w", path, hash, err)
		}
		if err := c.addSubmodules(ctx, clone, hash, filepath.Join(workingTree, path), target); err != nil {
			return err
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
