// Command mutate breaks a package at every site of seven kinds, in such a way that one compile
// serves all the mutants: each is switched on by its name in the variable MUTANT.
//
//	mutate PACKAGE-FOLDER OUT-FOLDER
//
// It leaves the package as it is, and writes overlay.json, for "go test -overlay", and mutants.json.
package main

import (
	"encoding/json"
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: mutate PACKAGE-FOLDER OUT-FOLDER")
	}
	source, err := filepath.Abs(os.Args[1])
	if err == nil {
		err = run(source, os.Args[2])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(source, out string) error {
	paths, err := filepath.Glob(filepath.Join(source, "*.go"))
	if err != nil {
		return err
	}
	var all []mutant
	files := map[string][]byte{}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		f, err := mutate(filepath.Base(path), text)
		if err != nil {
			return err
		}
		files[filepath.Base(path)], all = f.text(), append(all, f.mutants...)
		files["mutant_switches.go"] = []byte("package " + f.pkg + switches)
	}
	replaced := map[string]string{}
	for name := range files {
		replaced[filepath.Join(source, name)] = filepath.Join(out, name)
	}
	var overlayErr, listErr error
	files["overlay.json"], overlayErr = json.Marshal(map[string]map[string]string{"Replace": replaced})
	files["mutants.json"], listErr = json.Marshal(all)
	err = errors.Join(overlayErr, listErr)
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(out, name), text, 0o600))
	}
	return err
}

// switches is what the rewritten files call.
const switches = `

import (
	"os"
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/builder"
)

type mutantBuilder = *builder.Builder

func mutantIs(name string) bool { return os.Getenv("MUTANT") == name }

func mutantZero[T any](name string, value T) (zero T) {
	if mutantIs(name) {
		return zero
	}
	return value
}

// mutantSkip gives a function like f that does nothing, and returns zeros.
func mutantSkip[F any](name string, f F) F {
	if !mutantIs(name) {
		return f
	}
	t := reflect.TypeOf(f)
	return reflect.MakeFunc(t, func([]reflect.Value) (zeros []reflect.Value) {
		for i := range t.NumOut() {
			zeros = append(zeros, reflect.Zero(t.Out(i)))
		}
		return zeros
	}).Interface().(F)
}

func mutantLink(name string, b mutantBuilder, link func(mutantBuilder) mutantBuilder) mutantBuilder {
	if mutantIs(name) {
		return b
	}
	return link(b)
}
`
