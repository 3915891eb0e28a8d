package campaign

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
)

// simulator is left uninstrumented in a module that holds it, unless it is itself being fuzzed.
const simulator = "github.com/reconsim/reconsim/sim"

// A binary is a package's tests, built in a scratch folder.
type binary struct {
	*Package
	// from is the folder in which the go command knows the package.
	from, scratch, path string
	code                session.Code
	// exact is the build in exact mode, once one has been asked for. It is empty if there can be none.
	exact *string
}

func newBinary(ctx context.Context, from string, p *Package) (*binary, error) {
	code, err := codeOf(ctx, from, p)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "reconsim-fuzz-")
	return &binary{Package: p, from: from, scratch: scratch, path: filepath.Join(scratch, "fuzz.test.exe"), code: code}, err
}

func (b *binary) remove() { _ = os.RemoveAll(b.scratch) }

// codeOf lists the package, those of its module that its tests import, and those that its directives name.
func codeOf(ctx context.Context, dir string, p *Package) (session.Code, error) {
	listed, err := goCommand(ctx, dir, "list", "-deps", "-test", "-f", "{{with .Module}}{{.Main}}{{else}}false{{end}} {{.ImportPath}}", p.ImportPath)
	if err != nil {
		return nil, err
	}
	code, unused := session.Code{p.ImportPath}, slices.Clone(p.instrument)
	for line := range strings.Lines(string(listed)) {
		fields := strings.Fields(line)
		inModule, path := fields[0] == "true", fields[1]
		names := func(pattern string) bool { return matches(pattern, path) }
		if path == p.ImportPath+".test" || path == p.ImportPath+"_test" || slices.Contains(code, path) {
			continue
		}
		if inModule && !matches(simulator+"/...", path) || slices.ContainsFunc(p.instrument, names) {
			code, unused = append(code, path), slices.DeleteFunc(unused, names)
		}
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("%s: %s%s names no other package that the tests import", p.Dir, directive, unused[0])
	}
	return code, nil
}

func matches(pattern, path string) bool {
	root, wild := strings.CutSuffix(pattern, "/...")
	return path == root || wild && strings.HasPrefix(path, root+"/")
}

// seeds is where the binary reads testdata/fuzz from, and writes failing inputs to.
func (b *binary) seeds(target string) string { return filepath.Join(b.scratch, "seeds", target) }

// flags leave the test in its own folder, for its files, and yet keep it from writing there.
func (b *binary) flags(path string) []string {
	return []string{"-c", "-vet=off", "-o", path, "-ldflags=-s -w -X 'testing.corpusDir=" + b.seeds("") + "'"}
}

// build instruments only the code under test. "go test -fuzz" would do so for every
// dependency, which takes minutes to compile and makes each input a hundred times slower.
func (b *binary) build(ctx context.Context, seedless bool) error {
	args := append(append([]string{"test"}, b.flags(b.path)...), "-cover", "-covermode=set", "-coverpkg="+strings.Join(b.code, ","))
	for _, path := range b.code {
		args = append(args, "-gcflags="+path+"=-d=libfuzzer")
	}
	if seedless && len(b.seedless) > 0 {
		file, err := b.writeOverlay()
		if err != nil {
			return err
		}
		args = append(args, "-overlay="+file)
	}
	_, err := goCommand(ctx, b.from, append(args, b.ImportPath)...)
	return err
}

func (b *binary) writeOverlay() (string, error) {
	replace := map[string]string{}
	for file, source := range b.seedless {
		replace[file] = filepath.Join(b.scratch, filepath.Base(file))
		if err := os.WriteFile(replace[file], source, 0o600); err != nil {
			return "", err
		}
	}
	encoded, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	file := filepath.Join(b.scratch, "overlay.json")
	return file, os.WriteFile(file, encoded, 0o600)
}

// inExactMode gives the path of a build in exact mode, or "" once it has told notices why there is none.
func (b *binary) inExactMode(ctx context.Context, notices io.Writer) (string, error) {
	if b.exact != nil {
		return *b.exact, nil
	}
	b.exact = new("")
	build, err := overlay.Prepare(ctx, b.from, notices)
	if err != nil || !build.Exact() {
		return "", err
	}
	path := filepath.Join(b.scratch, "exact.test.exe")
	if _, err := outputOf(ctx, build.Command(ctx, "test", append(b.flags(path), b.ImportPath)...)); err != nil {
		return "", err
	}
	*b.exact = path
	return path, nil
}

// command runs a build of the tests.
func (b *binary) command(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir = b.Dir
	cmd.Env = append(cmd.Environ(), session.CodeVariable+"="+strings.Join(b.code, ","))
	return cmd
}
