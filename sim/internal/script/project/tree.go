package project

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// largestManifest keeps a repository's data files from being read.
const largestManifest = 32 << 20

// A tree lists the files of a repository that matter, by absolute path.
type tree struct {
	root string
	// files are the manifests outside charts.
	files []*file
	// These are folders.
	goFolders, modules, charts, kustomizations []string
	dockerfiles                                []string

	hasGo  map[string]bool
	loaded map[string]loaded
}

// A file may hold Kubernetes objects. Few files are ever parsed, since that is slow.
type file struct {
	path string
	// kinds are the words that follow "kind:".
	kinds []string
}

func (f *file) mentions(kinds ...string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return slices.Contains(f.kinds, kind) })
}

type loaded struct {
	objects []manifest.Object
	err     error
}

// scan reads the folder that the user named. If that is only the Go part of a repository,
// manifests are looked for in the module or workspace around it.
func (p *Project) scan() error {
	t, err := readTree(p.options.Dir, p.options.Dump)
	if err != nil {
		return err
	}
	p.code, p.tree = newCode(t, p.options.Tags), t
	for dir := t.root; !p.tree.hasManifests() && !exists(filepath.Join(dir, ".git")) && dir != filepath.Dir(dir); {
		if dir = filepath.Dir(dir); exists(filepath.Join(dir, "go.mod")) || exists(filepath.Join(dir, "go.work")) {
			if p.tree, err = readTree(dir, p.options.Dump); err != nil {
				return err
			}
			p.code.addModules(p.tree.modules...)
		}
	}
	return nil
}

func (t *tree) hasManifests() bool { return len(t.files)+len(t.charts) > 0 }

func readTree(root, except string) (*tree, error) {
	t := &tree{root: root, hasGo: map[string]bool{}, loaded: map[string]loaded{}}
	return t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case path == root:
			return err
		case err != nil:
			return nil // such as a database's folder that belongs to another user
		case !entry.IsDir():
			if path != except {
				t.add(path)
			}
		case path == except || isForeign(path):
			return filepath.SkipDir
		case exists(filepath.Join(path, "Chart.yaml")):
			t.charts = append(t.charts, path)
			return filepath.SkipDir
		}
		return nil
	})
}

// isForeign knows the folders that hold others' code, caches, or reconsim's results.
func isForeign(dir string) bool {
	name := filepath.Base(dir)
	return name[0] == '.' || name == "vendor" || name == "node_modules" || exists(filepath.Join(dir, "reconsim.files"))
}

func (t *tree) add(path string) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	switch lower := strings.ToLower(name); {
	case name[0] == '.':
	case name == "go.mod":
		t.modules = append(t.modules, dir)
	case name == "Chart.yaml":
		t.charts = append(t.charts, dir)
	case strings.HasSuffix(name, ".go"):
		if !t.hasGo[dir] {
			t.hasGo[dir] = true
			t.goFolders = append(t.goFolders, dir)
		}
	case slices.Contains(konfig.RecognizedKustomizationFileNames(), name):
		t.kustomizations = append(t.kustomizations, dir)
	case slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(lower)):
		if kinds := kindsIn(readSmall(path)); len(kinds) > 0 && name != ScenarioFile {
			t.files = append(t.files, &file{path, kinds})
		}
	case (strings.Contains(lower, "dockerfile") || strings.Contains(lower, "containerfile")) && !strings.HasSuffix(lower, "ignore"):
		t.dockerfiles = append(t.dockerfiles, path)
	}
}

// readSmall gives nothing for what cannot be read, is huge, or is a pipe.
func readSmall(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largestManifest {
		return nil
	}
	data, _ := os.ReadFile(path)
	return data
}

// kindsIn gives the kinds that start a line. For lists, JSON and indented files it gives all that are named.
func kindsIn(data []byte) []string {
	// Without its zeros and its mark, UTF-16 reads as ASCII.
	data = bytes.TrimLeft(bytes.ReplaceAll(data, []byte{0}, nil), "\xef\xbb\xbf\xfe\xff")
	if !bytes.Contains(data, []byte("apiVersion")) {
		return nil
	}
	var outer, all []string
	for rest := data; ; {
		before, after, found := bytes.Cut(rest, []byte("kind"))
		if !found {
			break
		}
		startsLine := len(before) == 0 || before[len(before)-1] == '\n'
		rest = after
		value, isField := bytes.CutPrefix(bytes.TrimLeft(after, `"' `), []byte(":"))
		value = bytes.TrimLeft(value, "\"' \t")
		word := value[:len(value)-len(bytes.TrimLeftFunc(value, isAlphanumeric))]
		if isField && len(word) > 0 {
			if all = append(all, string(word)); startsLine {
				outer = append(outer, string(word))
			}
		}
	}
	if len(outer) > 0 && !slices.ContainsFunc(outer, func(kind string) bool { return strings.HasSuffix(kind, "List") }) {
		all = outer
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

func isAlphanumeric(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9'
}

// load reads paths as an apply step would.
func (t *tree) load(paths ...string) ([]manifest.Object, error) {
	key := strings.Join(paths, "\x00")
	result, known := t.loaded[key]
	if !known {
		var set *manifest.Set
		if set, result.err = manifest.Load(manifest.Options{}, paths...); result.err == nil {
			result.objects = set.Objects
		}
		t.loaded[key] = result
	}
	return result.objects, result.err
}

// objects gives a file's objects, and none if it is a template or is broken.
func (t *tree) objects(f *file) []manifest.Object {
	objects, _ := t.load(f.path)
	return objects
}

var (
	testFolders    = []string{"test", "tests", "testing", "testdata", "e2e", "fixtures", "integration", "hack", "tools", "scripts", "make", "third_party"}
	exampleFolders = []string{"sample", "samples", "example", "examples", "demo", "demos", "doc", "docs", "documentation"}
)

// under reports whether the way from dir down to path has a folder of one of the names, alone or after a dash.
// Folders that hold dir too do not count, so that an operator may itself live among examples.
func under(dir, path string, names []string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(relative(dir, path)), "/"), func(part string) bool {
		return slices.Contains(names, part[strings.LastIndexAny(part, "-_")+1:]) || slices.Contains(names, part)
	})
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// closeness counts the leading folders that two paths share.
func closeness(a, b string) int {
	x, y := strings.Split(filepath.ToSlash(a), "/"), strings.Split(filepath.ToSlash(b), "/")
	n := 0
	for n < min(len(x), len(y)) && x[n] == y[n] {
		n++
	}
	return n
}

func depth(path string) int { return strings.Count(filepath.ToSlash(path), "/") }

// nearestFirst orders files by how close they are to a path, and then the shallow ones first.
func nearestFirst(files []*file, to string) []*file {
	return slices.SortedStableFunc(slices.Values(files), func(a, b *file) int {
		if d := closeness(b.path, to) - closeness(a.path, to); d != 0 {
			return d
		}
		return depth(a.path) - depth(b.path)
	})
}
