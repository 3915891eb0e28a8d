// Package guest builds an operator's unchanged main package as a guest: a program that runs in
// virtual time, and whose network, files and signals are the simulator's.
//
// The build gives the go command an overlay, so that neither Go nor the operator's repository is
// written to. The overlay holds exact mode's runtime, the hooks of hooks.go, and package agent,
// which those hooks call and which speaks package wire to the host. It also holds the operator's own
// packages as package cover has instrumented them (own.go).
package guest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

// A Source says what to build.
type Source struct {
	// Package is "." or an import path, as the go command finds it from Dir.
	Dir, Package string
	Tags         []string
	LDFlags      string
	// Checkout, if set, is the top of the revision that holds Dir, and WorkingTree that of its repository.
	Checkout, WorkingTree string
	// system is "GOOS/GOARCH" in tests that compile for another.
	system string
}

// Locate takes name for a folder, relative to base, or failing that for the import path of a main
// package that the module at base requires.
func Locate(base, name string) Source {
	dir := name
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(base, name)
	}
	host, _, _ := strings.Cut(name, "/")
	if _, err := os.Stat(dir); err != nil && strings.Contains(strings.Trim(host, "."), ".") {
		return Source{Dir: base, Package: name}
	}
	return Source{Dir: dir, Package: "."}
}

func (s Source) String() string {
	if s.Package == "." {
		return s.Dir
	}
	return s.Package
}

// A builder builds one source.
type builder struct {
	Source
	toolchain overlay.Toolchain
	progress  io.Writer
	flags     []string
	files     overlay.Files
	points    cover.Map
}

// listed is a package as go list gives it.
type listed struct {
	ImportPath, Name, Dir string
	GoFiles               []string
	Module                *listedModule
	DepOnly, Standard     bool
}

type listedModule struct {
	Path, Version, Dir, GoMod string
	Main                      bool
}

func (s Source) build(ctx context.Context, executable string, progress io.Writer) (cover.Map, error) {
	t, err := overlay.Find(ctx, s.Dir)
	if err != nil {
		return nil, err
	}
	if t.GOMOD == "" || t.GOMOD == os.DevNull {
		return nil, errors.New("it is in no Go module: add a go.mod")
	}
	// With netgo, names are looked up in Go on every system, where the hooks see it.
	b := &builder{Source: s, toolchain: t, progress: progress, flags: []string{"-buildvcs=false", "-tags=" + strings.Join(append([]string{"netgo"}, s.Tags...), ",")}}
	if b.files, err = t.ExactFiles(); err != nil {
		return nil, fmt.Errorf("reconsim cannot use this Go: %w; GOTOOLCHAIN=%s picks another", err, runtime.Version())
	}
	if err := b.chooseModuleMode(ctx); err != nil {
		return nil, err
	}
	if err := b.copyWorkspace(ctx); err != nil {
		return nil, err
	}
	packages, err := b.list(ctx)
	if err != nil {
		return nil, err
	}
	if err := b.patchAll(ctx, packages); err != nil {
		return nil, err
	}
	file, err := b.files.Write()
	if err != nil {
		return nil, err
	}
	b.flags = append(b.flags, "-overlay="+file)
	return b.points, b.compile(ctx, executable, len(packages))
}

// command runs the go command as an image's build would: with no cgo, which no hook could see into.
func (b *builder) command(ctx context.Context, verb string, args ...string) *exec.Cmd {
	cmd := b.toolchain.Go(ctx, slices.Concat([]string{verb}, b.flags, args)...)
	goos, goarch, _ := strings.Cut(cmp.Or(b.system, runtime.GOOS+"/"+runtime.GOARCH), "/")
	cmd.Env = append(cmd.Env, "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch, "GOWORK="+b.toolchain.GOWORK)
	return cmd
}

// chooseModuleMode keeps the go command from writing go.mod, and has it use the vendor folder of
// a module that is too old for that to be the default.
func (b *builder) chooseModuleMode(ctx context.Context) error {
	if strings.Contains(b.toolchain.GOFLAGS, "-mod=mod") {
		b.flags = append(b.flags, "-mod=readonly")
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(b.toolchain.GOMOD), "vendor")); err != nil || b.inWorkspace() {
		return nil
	}
	var module struct{ Go string }
	out, err := overlay.Output(b.toolchain.Go(ctx, "mod", "edit", "-json"))
	if err == nil {
		err = json.Unmarshal(out, &module)
	}
	if version.Compare("go"+module.Go, "go1.14") < 0 {
		b.flags = append(b.flags, "-mod=vendor")
	}
	return err
}

// list gives the packages of the program, and those of the standard library that the agent needs patched.
func (b *builder) list(ctx context.Context) ([]listed, error) {
	args := []string{"-deps", "-json=ImportPath,Name,Dir,GoFiles,Module,DepOnly,Standard", b.Package}
	for _, p := range standardPatches {
		args = append(args, p.path)
	}
	var out bytes.Buffer
	cmd := b.command(ctx, "list", args...)
	cmd.Stdout = &out
	err := b.run(ctx, cmd, func(string) bool { return false })
	var packages []listed
	for decoder := json.NewDecoder(&out); err == nil && decoder.More(); {
		packages = append(packages, listed{})
		err = decoder.Decode(&packages[len(packages)-1])
	}
	return packages, err
}

func (b *builder) patchAll(ctx context.Context, packages []listed) error {
	patches := slices.Concat(standardPatches, libraryPatches)
	var replacements []string
	isOwn := b.ownPackages(packages)
	for _, pkg := range packages {
		n, isMain := slices.IndexFunc(patches, func(p patch) bool { return p.isFor(b.files, pkg) }), !pkg.DepOnly && !pkg.Standard
		if n < 0 && !isMain && !isOwn(pkg) {
			continue
		}
		if b.toolchain.InModuleCache(pkg.Dir) {
			link, err := b.relocate(&pkg)
			if err != nil {
				return err
			}
			replacements = append(replacements, fmt.Sprintf("-replace=%s@%s=%s", pkg.Module.Path, pkg.Module.Version, link))
		}
		switch {
		case isMain && pkg.Name != "main":
			return fmt.Errorf("it holds the package %s, not a main package", pkg.Name)
		case isMain:
			b.files[filepath.Join(pkg.Dir, "reconsim_agent.go")] = "package main\n\nimport _ \"reconsim/agent\"\n"
		case n >= 0:
			if err := patches[n].apply(b.files, pkg); err != nil {
				return fmt.Errorf("reconsim cannot observe this version of %s: %w", pkg.ImportPath, err)
			}
			continue
		}
		if err := errors.Join(b.followArch(pkg), b.instrument(pkg)); err != nil {
			return err
		}
	}
	addAgent(b.files, b.toolchain)
	return b.replaceModules(ctx, replacements)
}

// relocate moves a package from the module cache to a link to its module, where an overlay is allowed.
func (b *builder) relocate(pkg *listed) (link string, err error) {
	if link, err = overlay.Link(pkg.Module.Dir); err != nil {
		return "", err
	}
	pkg.Dir = link + strings.TrimPrefix(pkg.Dir, pkg.Module.Dir)
	// The oldest modules have no go.mod but the one that the go command made up.
	b.files[filepath.Join(link, "go.mod")], err = b.files.Read(pkg.Module.GoMod)
	return link, err
}

// replaceModules has the go command see a go.mod or go.work that names the links.
func (b *builder) replaceModules(ctx context.Context, replacements []string) error {
	if len(replacements) == 0 {
		return nil
	}
	verb, file := "mod", b.toolchain.GOMOD
	if b.inWorkspace() {
		verb, file = "work", b.toolchain.GOWORK
	}
	text, err := overlay.Output(b.toolchain.Go(ctx, slices.Concat([]string{verb, "edit", "-print"}, replacements, []string{file})...))
	b.files[file] = string(text)
	return err
}
