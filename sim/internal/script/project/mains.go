package project

import (
	"errors"
	"fmt"
	"go/build"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// code reads the Go packages of a repository's modules.
type code struct {
	context build.Context
	folders []string
	// modules gives the folder of each module path.
	modules  map[string]string
	packages map[string]*goPackage
}

type goPackage struct {
	imports []string
	isMain  bool
	role    role
	// reconciled are the type names in controller-runtime's For calls.
	reconciled []string
}

// A role says how much a program looks like an operator.
type role int

const (
	noClient role = iota
	usesClient
	runsControllers
)

var (
	moduleLine      = regexp.MustCompile(`(?m)^\W*module\s+"?([^\s"]+)`)
	majorVersion    = regexp.MustCompile(`/v\d+$`)
	mainFunction    = regexp.MustCompile(`(?m)^func main\(\)`)
	forCall         = regexp.MustCompile(`\bFor\(\s*&\w+\.(\w+)\{`)
	clientLibraries = []string{"k8s.io/client-go", "sigs.k8s.io/controller-runtime", "knative.dev/pkg", "github.com/openshift/library-go", "github.com/operator-framework/operator-sdk"}
	// controllerCalls make a controller, in each framework and in none.
	controllerCalls = []string{"ControllerManagedBy", "controller.New", "workqueue.New", "AddEventHandler", "Informer(", "sharedmain.Main", "factory.New("}
)

func newCode(t *tree, tags []string) *code {
	c := &code{context: build.Default, folders: t.goFolders, modules: map[string]string{}, packages: map[string]*goPackage{}}
	c.context.BuildTags, c.context.CgoEnabled = tags, true
	c.addModules(t.modules...)
	return c
}

func (c *code) addModules(folders ...string) {
	for _, dir := range folders {
		if module := moduleOf(dir); module != "" && c.modules[module] == "" {
			c.modules[module] = dir
		}
	}
}

func moduleOf(dir string) string {
	if match := moduleLine.FindSubmatch(readSmall(filepath.Join(dir, "go.mod"))); match != nil {
		return string(match[1])
	}
	return ""
}

// read gives what can be learnt of a package. The compiler will say what is wrong with it.
func (c *code) read(dir string) *goPackage {
	if known := c.packages[dir]; known != nil {
		return known
	}
	found, _ := c.context.ImportDir(dir, 0)
	g := &goPackage{imports: found.Imports}
	c.packages[dir] = g
	if slices.ContainsFunc(g.imports, func(imported string) bool {
		return slices.ContainsFunc(clientLibraries, func(library string) bool { return strings.HasPrefix(imported, library) })
	}) {
		g.role = usesClient
	} else if found.Name != "main" {
		return g
	}
	for _, name := range slices.Concat(found.GoFiles, found.CgoFiles) {
		text := string(readSmall(filepath.Join(dir, name)))
		g.isMain = g.isMain || found.Name == "main" && mainFunction.MatchString(text)
		// Generated informers are there to be used, and show no use themselves.
		if g.role == noClient || strings.Contains(text, "DO NOT EDIT") {
			continue
		}
		if slices.ContainsFunc(controllerCalls, func(call string) bool { return strings.Contains(text, call) }) {
			g.role = runsControllers
			for _, match := range forCall.FindAllStringSubmatch(text, -1) {
				g.reconciled = append(g.reconciled, match[1])
			}
		}
	}
	return g
}

// folderOf gives the folder of a package, if it is in the repository.
func (c *code) folderOf(imported string) string {
	for module := imported; module != "." && module != "/"; module = path.Dir(module) {
		if dir := c.modules[module]; dir != "" {
			return filepath.Join(dir, filepath.FromSlash(imported[len(module):]))
		}
	}
	return ""
}

// A mainPackage is a program, with what it and the repository's packages that it imports show.
type mainPackage struct {
	dir, moduleDir, module string
	role                   role
	reconciled             []string
	// image is nil if no Dockerfile is known to hold the program.
	image *image
}

func (c *code) program(dir string) *mainPackage {
	m := &mainPackage{dir: dir}
	for m.moduleDir = dir; m.moduleDir != filepath.Dir(m.moduleDir); m.moduleDir = filepath.Dir(m.moduleDir) {
		if m.module = moduleOf(m.moduleDir); m.module != "" {
			c.modules[m.module] = m.moduleDir
			break
		}
	}
	seen := map[string]bool{"": true, dir: true}
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		g := c.read(queue[0])
		m.role, m.reconciled = max(m.role, g.role), append(m.reconciled, g.reconciled...)
		for _, imported := range g.imports {
			if next := c.folderOf(imported); !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return m
}

func (m *mainPackage) importPath() string { return path.Join(m.module, relative(m.moduleDir, m.dir)) }

// project gives the last word of the module's path, as in "cert-manager".
func (m *mainPackage) project() string {
	module := majorVersion.ReplaceAllString(m.module, "")
	// On the large hosts, a repository's further modules lie below host/owner/name.
	if parts := strings.Split(module, "/"); len(parts) > 3 && slices.Contains([]string{"github.com", "gitlab.com"}, parts[0]) {
		return parts[2]
	}
	return path.Base(module)
}

// isTop reports whether the program has no folder of its own, as in kubebuilder's layouts.
func (m *mainPackage) isTop() bool {
	return slices.Contains([]string{".", "cmd"}, relative(m.moduleDir, m.dir))
}

// names gives what the program's binary or image may be called.
func (m *mainPackage) names() []string {
	if m.isTop() {
		return []string{filepath.Base(m.moduleDir), path.Base(majorVersion.ReplaceAllString(m.module, ""))}
	}
	return []string{filepath.Base(m.dir)}
}

// candidates gives the programs that may be the operator, and all the others.
func (p *Project) candidates() (likely, all []*mainPackage, err error) {
	for _, dir := range p.code.folders {
		if !strings.Contains("/"+relative(p.options.Dir, dir), "/_") && p.code.read(dir).isMain {
			all = append(all, p.code.program(dir))
		}
	}
	likely = best(all, func(m *mainPackage) int {
		aside := under(p.options.Dir, m.dir, testFolders) || under(p.options.Dir, m.dir, exampleFolders)
		return int(m.role) + 3*count(m.role > noClient && !aside)
	})
	if dir := p.options.Main; dir != "" {
		if !isDir(dir) {
			dir = filepath.Dir(dir)
		}
		if likely = filter(all, func(m *mainPackage) bool { return m.dir == dir }); len(likely) == 0 && p.code.read(dir).isMain {
			likely = []*mainPackage{p.code.program(dir)}
			all = append(all, likely...)
		}
		if len(likely) == 0 && len(all) > 0 {
			return nil, nil, &question{p.show(dir) + " is not a main package", collect(all, func(m *mainPackage) choice { return choice{flags: flag("main", p.show(m.dir))} })}
		}
	}
	switch {
	case len(likely) > 0:
		return likely, all, nil
	case exists(filepath.Join(p.options.Dir, "watches.yaml")):
		return nil, nil, errors.New("this is an Ansible or Helm operator, and only operators that are written in Go can be run")
	}
	return nil, nil, fmt.Errorf("%s holds no Go main package; name the operator's folder, or give --main, or --tags if it needs any", p.options.Dir)
}
