// Package repro reads and writes reproducers: the decisions of one run, where its script
// comes from, and what it showed. The format is described in docs/explore.md.
package repro

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// Format is the version of the stored form.
const Format = 1

// A File is a reproducer.
type File struct {
	Format int    `yaml:"format"`
	Origin Origin `yaml:"origin"`
	// Exact is set when the run was made by a build in exact mode.
	Exact     bool `yaml:"exact,omitempty"`
	plan.Plan `yaml:",inline"`
	// Corpus is the failing input of a plain fuzz target, as a file in testdata/fuzz holds it.
	Corpus string `yaml:"corpus,omitempty"`
	// Findings are what the run showed, and TraceHash how it went.
	Findings  []runner.Sighting `yaml:"findings,omitempty"`
	TraceHash string            `yaml:"traceHash,omitempty"`
	Files     []Input           `yaml:"files,omitempty"`

	// Comments head the file. They are not read back.
	Comments []string `yaml:"-"`
}

// An Origin is a scenario, or a package and its test.
type Origin struct {
	// Scenario is a bundled scenario's name, and File the path of any other.
	Scenario string            `yaml:"scenario,omitempty"`
	File     string            `yaml:"file,omitempty"`
	Variant  string            `yaml:"variant,omitempty"`
	Set      map[string]string `yaml:"set,omitempty"`

	// Package is an import path. Call counts the test's calls of sim.Check from 1, and may be left out for the first.
	Package string `yaml:"package,omitempty"`
	Test    string `yaml:"test,omitempty"`
	Call    int    `yaml:"call,omitempty"`

	// Directory is where the command or the test ran. It is the last place looked in.
	Directory string `yaml:"directory,omitempty"`
}

// An Input is a file that the run read.
type Input struct {
	Path   string `yaml:"path"`
	SHA256 string `yaml:"sha256"`
}

// New gives the reproducer of a run that read files and showed findings.
func New(origin Origin, p plan.Plan, files []manifest.FileHash, result check.Result, findings ...check.Finding) *File {
	f := &File{Format: Format, Origin: origin, Exact: result.Exact, Plan: p.Clone(), TraceHash: result.TraceHash}
	for _, faults := range [][]fault.Fault{f.Faults, f.Lasting} {
		for i := range faults {
			// A replay reports each unused fault in its own words.
			faults[i].Optional = false
		}
	}
	for _, file := range files {
		f.Files = append(f.Files, Input(file))
	}
	for _, finding := range findings {
		f.Findings = append(f.Findings, runner.SightingOf(finding))
	}
	if len(findings) == 1 {
		for _, beat := range findings[0].Story {
			f.Comments = append(f.Comments, fmt.Sprintf("%8s  %s", phrase.Seconds(beat.AtSeconds), beat.Text))
		}
	}
	return f
}

// Bytes gives the stored form.
func (f *File) Bytes() ([]byte, error) {
	var text bytes.Buffer
	text.WriteString("# A reproducer. Run it with: reconsim replay FILE\n")
	for i, comment := range f.Comments {
		if i == 0 {
			text.WriteString("#\n")
		}
		fmt.Fprintf(&text, "# %s\n", phrase.Line(comment))
	}
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(f), encoder.Close())
	return text.Bytes(), err
}

// Read reads the reproducer at path.
func Read(path string) (*File, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file", path)
	}
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a reproducer. An error gives the place and the cause.
func Parse(name string, data []byte) (*File, error) {
	form := yamlform.Form{File: name}
	root, err := form.Document(data, "reproducer", Format)
	if err != nil {
		return nil, err
	}
	if yamlform.Field(root, "steps") != nil {
		return nil, form.Errorf(root, "this is a scenario, not a reproducer; use \"run\"")
	}
	f := new(File)
	if err := form.Decode(root, "reproducer", f); err != nil {
		return nil, err
	}
	if err := f.Origin.validate(); err != nil {
		return nil, form.Errorf(yamlform.At(root, "origin"), "%w", err)
	}
	if f.Corpus != "" && f.Origin.Test == "" {
		return nil, form.Errorf(yamlform.At(root, "corpus"), "corpus needs an origin with a package and a test")
	}
	for _, list := range []struct {
		field string
		errs  []error
	}{{"faults", validate(f.Faults)}, {"lasting", validate(f.Lasting)}, {"edits", validate(f.Edits)}} {
		if i := slices.IndexFunc(list.errs, func(err error) bool { return err != nil }); i >= 0 {
			return nil, form.Errorf(yamlform.Field(root, list.field).Content[i], "%w", list.errs[i])
		}
	}
	if err := f.Validate(); err != nil {
		return nil, form.Errorf(root, "%w", err)
	}
	return f, nil
}

func validate[T interface{ Validate() error }](items []T) []error {
	errs := make([]error, len(items))
	for i, item := range items {
		errs[i] = item.Validate()
	}
	return errs
}

func (o Origin) validate() error {
	switch isScenario := o.Scenario != "" || o.File != ""; {
	case isScenario && o.Package == "" && o.Test == "":
	case isScenario || o.Package == "" || o.Test == "":
		return errors.New("origin needs a scenario, a file, or else a package and a test")
	case o.Package[0] == '-':
		return fmt.Errorf("%q is not an import path", o.Package)
	}
	return nil
}
