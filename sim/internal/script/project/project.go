// Package project turns an operator's repository into an ordinary scenario. It builds nothing,
// and writes nothing. docs/check.md states its rules.
//
// [Find] lists the repository's files (tree.go) and main packages (mains.go, dockerfile.go). It then
// looks for the install (install.go) with a container that runs one of them (workload.go), and adds
// what that lacks (plain.go, crds.go). It leaves out what cannot work here (trim.go), and chooses
// samples that the API server accepts (samples.go, server.go). Each group of objects is a [step],
// which [Project.Scenario] writes as an apply step that refers to the files.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/base/secret"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// Options override what Find would choose. A path is relative to Dir, or else to the current folder.
type Options struct {
	Dir  string
	Main string
	Tags []string

	Manifests, CRDs, Samples []string
	// Variables fill in "${NAME}" in manifests.
	Variables map[string]string
	Chart     string
	Values    []string
	HelmSet   map[string]string

	Deployment, Container string
	// Args, if not nil, replace the container's.
	Args           []string
	Env            map[string]string
	ServiceAccount string
	Replicas       int
	// Architectures are those of the nodes, in turn.
	Architectures []string

	// Dump is a cluster to start from, and Stubs a file with services and pods.
	Dump, Stubs string

	// Invent makes a valid object of a kind. It is given the kind's CRD, if there is one.
	Invent func(kind schema.GroupVersionKind, crd []manifest.Object) (manifest.Object, error)
}

// A Project is what Find found.
type Project struct {
	// Name suits a scenario and a folder.
	Name string

	options Options
	code    *code
	tree    *tree
	server  *server

	main *mainPackage
	// workload is nil if no manifest runs the operator.
	workload *workload
	// args, if not nil, replace the container's.
	args []string

	install, crds, samples []*step
	// own are the CRDs that belong to the operator, and not to something that it uses.
	own   []manifest.Object
	notes []string
	// apisOf is the minor release of Kubernetes whose API versions the operator may need, or 0.
	apisOf int
	// secrets knows the values in all the files that were read, so that no message shows one.
	secrets secret.Set
}

// Find reads a repository. An error that asks for a choice lists the flags that make it.
func Find(o Options) (*Project, error) {
	if err := o.locate(); err != nil {
		return nil, err
	}
	p := &Project{options: o, server: newServer()}
	for _, stage := range []func() error{p.scan, p.findOperator, p.findRelease, p.findArguments, p.findCRDs, p.trimInstall, p.findSamples, p.keepSecretsOut} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	p.Name = nameFor(cmp.Or(p.main.project(), filepath.Base(o.Dir)))
	return p, nil
}

// locate makes every path absolute.
func (o *Options) locate() error {
	if err := o.locateDir(); err != nil {
		return err
	}
	if o.Chart != "" && len(o.Manifests) > 0 {
		return errors.New("give --chart or --manifests, not both; further objects go in --crds or --samples")
	}
	return o.eachPath(func(flag string, path *string) error {
		places, err := o.places(*path)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(places, exists)
		if i < 0 {
			return fmt.Errorf("--%s %s: no such file or folder", flag, *path)
		}
		*path, err = filepath.EvalSymlinks(places[i])
		return err
	})
}

func (o *Options) locateDir() error {
	given := cmp.Or(o.Dir, ".")
	dir, err := filepath.Abs(given)
	if err != nil {
		return err
	}
	if !isDir(dir) {
		return fmt.Errorf("%s: no such folder", given)
	}
	o.Dir, err = filepath.EvalSymlinks(dir)
	return err
}

// places gives what a flag's path may mean, in order.
func (o *Options) places(path string) ([]string, error) {
	if filepath.IsAbs(path) {
		return []string{path}, nil
	}
	here, err := filepath.Abs(path)
	return []string{filepath.Join(o.Dir, path), here}, err
}

// eachPath visits the paths that were given. A change to one reaches no other copy of the options.
func (o *Options) eachPath(visit func(flag string, path *string) error) error {
	paths := map[string][]*string{"main": {&o.Main}, "chart": {&o.Chart}, "dump": {&o.Dump}, "stubs": {&o.Stubs}}
	for flag, list := range map[string]*[]string{"manifests": &o.Manifests, "crds": &o.CRDs, "samples": &o.Samples, "values": &o.Values} {
		*list = slices.Clone(*list)
		for i := range *list {
			paths[flag] = append(paths[flag], &(*list)[i])
		}
	}
	for _, flag := range slices.Sorted(maps.Keys(paths)) {
		for _, path := range filter(paths[flag], func(path *string) bool { return *path != "" }) {
			if err := visit(flag, path); err != nil {
				return err
			}
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9._-]+`)

func nameFor(text string) string {
	name := strings.Trim(notInName.ReplaceAllString(text, "-"), "._-")
	return cmp.Or(name[:min(len(name), 50)], "operator")
}

// note records something that the user should know. Paths in it are shortened.
func (p *Project) note(format string, args ...any) {
	if text := p.shorten(fmt.Sprintf(format, args...)); !slices.Contains(p.notes, text) {
		p.notes = append(p.notes, text)
	}
}

func (p *Project) shorten(text string) string {
	return strings.ReplaceAll(text, p.options.Dir+string(filepath.Separator), "")
}

// show gives a path as a flag would take it.
func (p *Project) show(path string) string { return relative(p.options.Dir, path) }

func relative(dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil {
		return filepath.ToSlash(rel)
	}
	return path
}

// A choice is one answer to a question that only the user can settle.
type choice struct{ flags, remark string }

func flag(name, value string) string { return "--" + name + " " + phrase.ShellWord(value) }

// A question is the error for what Find cannot tell.
type question struct {
	text    string
	choices []choice
}

func (q *question) Error() string {
	text, width := q.text+". Give one of:", 0
	for _, c := range q.choices {
		width = max(width, len(c.flags))
	}
	for _, c := range q.choices {
		text += strings.TrimRight(fmt.Sprintf("\n  %-*s   %s", width, c.flags, c.remark), " ")
	}
	return text
}

// best keeps the items that score highest.
func best[T any](items []T, score func(T) int) []T {
	var top []T
	highest := 0
	for _, item := range items {
		switch s := score(item); {
		case top == nil || s > highest:
			top, highest = []T{item}, s
		case s == highest:
			top = append(top, item)
		}
	}
	return top
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func collect[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

func count(conditions ...bool) int { return len(filter(conditions, func(b bool) bool { return b })) }
