// Package overlay builds Go programs in exact mode: with a few edits to the runtime, given to the
// go command through -overlay. The Go installation is only read. docs/determinism.md says what
// the edits promise.
package overlay

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Build says how to run the go command.
type Build struct {
	// File is the value for -overlay. It is empty if the build falls back to stock Go.
	File string
	// Fallback is why exact mode cannot be had, or nil.
	Fallback error
	Toolchain
}

// Exact reports whether the build is in exact mode.
func (b Build) Exact() bool { return b.File != "" }

// Command returns "go VERB -overlay=FILE ARGS…", to be run in the folder given to Prepare.
func (b Build) Command(ctx context.Context, verb string, args ...string) *exec.Cmd {
	if b.Exact() {
		args = append([]string{"-overlay=" + b.File}, args...)
	}
	return b.Go(ctx, append([]string{verb}, args...)...)
}

// Prepare makes or finds the overlay for the Go that builds the module in dir ("" is the working
// directory). It tells notices of a slow first build, and of a fall back to stock Go. The error
// is for a go command that cannot be run at all.
func Prepare(ctx context.Context, dir string, notices io.Writer) (Build, error) {
	t, err := Find(ctx, dir)
	if err != nil {
		return Build{}, err
	}
	file, err := t.overlay(ctx, notices)
	if err != nil && ctx.Err() == nil {
		fmt.Fprintf(notices, "Exact mode is not available, so this build uses stock Go: %v\n", err)
	}
	return Build{File: file, Fallback: err, Toolchain: t}, ctx.Err()
}

func (t Toolchain) overlay(ctx context.Context, notices io.Writer) (string, error) {
	files, err := t.ExactFiles()
	if err != nil {
		return "", err
	}
	file, err := files.Write()
	if err != nil {
		return "", err
	}
	compiled := file + ".compiled"
	if _, err := os.Stat(compiled); err == nil {
		return file, nil
	}
	fmt.Fprintln(notices, "The first build in exact mode compiles every package again, which takes minutes. Go caches the result.")
	packages := map[string]bool{}
	for name := range files {
		packages[strings.TrimPrefix(filepath.ToSlash(filepath.Dir(name)), filepath.ToSlash(t.Source(""))+"/")] = true
	}
	if _, err := Output(Build{File: file, Toolchain: t}.Command(ctx, "build", slices.Sorted(maps.Keys(packages))...)); err != nil {
		return "", fmt.Errorf("the edited runtime does not compile: %w", err)
	}
	if err := writeFile(compiled, nil); err != nil {
		return "", err
	}
	return file, nil
}

// ExactFiles gives the runtime as exact mode has it, or says why this Go cannot have it.
func (t Toolchain) ExactFiles() (Files, error) {
	if err := t.supported(); err != nil {
		return nil, err
	}
	sources, err := t.editedSources()
	files := Files{}
	for name, text := range sources {
		files[t.Source(name)] = text
	}
	return files, err
}
