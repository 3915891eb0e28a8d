package campaign

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
)

// directive, in a test file, adds a package or a pattern that ends in /... to the code under test.
const directive = "//reconsim:instrument "

// A Package is one whose tests have fuzz targets.
type Package struct {
	ImportPath, Dir           string
	TestGoFiles, XTestGoFiles []string
	Module                    struct{ Path string }

	// instrument holds the patterns of its directives.
	instrument []string
	// seedless holds the test files that call f.Add, without those calls.
	seedless map[string][]byte
}

// Name is the package's path within its module, as one folder's name.
func (p *Package) Name() string {
	if name, within := strings.CutPrefix(p.ImportPath, p.Module.Path+"/"); within {
		return strings.ReplaceAll(name, "/", ".")
	}
	return path.Base(p.ImportPath)
}

// A Target is a fuzz function.
type Target struct {
	Package *Package
	Name    string
}

// Find lists the targets of the packages that match patterns, as the go command in dir reads them.
func Find(ctx context.Context, dir string, patterns ...string) ([]Target, error) {
	listed, err := goCommand(ctx, dir, append([]string{"list", "-json=ImportPath,Dir,TestGoFiles,XTestGoFiles,Module", "--"}, patterns...)...)
	if err != nil {
		return nil, err
	}
	var targets []Target
	for packages := json.NewDecoder(bytes.NewReader(listed)); packages.More(); {
		p := &Package{seedless: map[string][]byte{}}
		if err := packages.Decode(p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		for _, file := range slices.Concat(p.TestGoFiles, p.XTestGoFiles) {
			names, err := p.read(filepath.Join(p.Dir, file))
			if err != nil {
				return nil, err
			}
			for _, name := range names {
				targets = append(targets, Target{p, name})
			}
		}
	}
	return targets, nil
}

// FolderWithoutTargets reports whether path is a folder, and no test file in it has a target. It asks nothing
// of the go command, since the folder need not be a package, or in the current module.
func FolderWithoutTargets(path string) bool {
	entries, err := os.ReadDir(path)
	return err == nil && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if !strings.HasSuffix(entry.Name(), "_test.go") {
			return false
		}
		// A file with a mistake may have one.
		names, err := (&Package{seedless: map[string][]byte{}}).read(filepath.Join(path, entry.Name()))
		return len(names) > 0 || err != nil
	})
}

func goCommand(ctx context.Context, dir string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	return outputOf(ctx, cmd)
}

func outputOf(ctx context.Context, cmd *exec.Cmd) ([]byte, error) {
	output, err := cmd.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		return nil, fmt.Errorf("go %s failed:\n%s", cmd.Args[1], bytes.TrimSpace(append(failure.Stderr, output...)))
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("this needs the go command, which is not on PATH")
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return output, err
}

// read gives the targets in a test file, and takes down its directives and its seeds.
func (p *Package) read(file string) (names []string, err error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, file, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, group := range tree.Comments {
		for _, comment := range group.List {
			if patterns, found := strings.CutPrefix(comment.Text, directive); found {
				p.instrument = append(p.instrument, strings.Fields(patterns)...)
			}
		}
	}
	var seedless []byte
	copied := 0
	for _, declaration := range tree.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Body == nil {
			continue
		}
		f, takesF := fuzzParameter(function)
		if !takesF {
			continue
		}
		if isTarget(function) {
			names = append(names, function.Name.Name)
		}
		ast.Inspect(function.Body, func(n ast.Node) bool {
			if method, ok := n.(*ast.SelectorExpr); ok && method.Sel.Name == "Add" {
				if receiver, ok := method.X.(*ast.Ident); ok && receiver.Name == f {
					// The arguments stay, or their variables and imports would go unused.
					seedless = append(append(seedless, source[copied:files.Position(method.Pos()).Offset]...), "(func(...interface{}) {})"...)
					copied = files.Position(method.End()).Offset
				}
			}
			return true
		})
	}
	if seedless != nil {
		p.seedless[file] = append(seedless, source[copied:]...)
	}
	return names, nil
}

// fuzzParameter gives the name of a function's *testing.F.
func fuzzParameter(function *ast.FuncDecl) (name string, found bool) {
	for _, parameter := range function.Type.Params.List {
		pointer, ok := parameter.Type.(*ast.StarExpr)
		if !ok || len(parameter.Names) == 0 {
			continue
		}
		if qualified, ok := pointer.X.(*ast.SelectorExpr); ok && qualified.Sel.Name == "F" {
			return parameter.Names[0].Name, true
		}
	}
	return "", false
}

func isTarget(function *ast.FuncDecl) bool {
	rest, found := strings.CutPrefix(function.Name.Name, "Fuzz")
	next, _ := utf8.DecodeRuneInString(rest)
	return found && function.Recv == nil && !unicode.IsLower(next)
}

// Named keeps the targets that have one of the names. It fails on a name that none has.
func Named(targets []Target, names ...string) ([]Target, error) {
	var all []string
	for _, target := range targets {
		all = append(all, target.Name)
	}
	for _, name := range names {
		if !slices.Contains(all, name) {
			return nil, spelling.Unknown("target", name, all)
		}
	}
	return slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return !slices.Contains(names, t.Name) }), nil
}

// Share gives the targets of shard index, from 1, of count. With more shards than targets,
// several search one target, each in its own random way.
func Share(targets []Target, index, count int) (share []Target) {
	for turn := index - 1; turn < max(len(targets), count); turn += count {
		share = append(share, targets[turn%len(targets)])
	}
	return share
}
