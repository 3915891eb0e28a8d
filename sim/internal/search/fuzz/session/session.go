// Package session is what "reconsim fuzz" and the test binary that it runs tell each other,
// through environment variables and files.
package session

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/base/stacks"
	"github.com/reconsim/reconsim/sim/internal/base/wholefile"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

const (
	// FolderVariable names the folder where workers leave sightings and tallies. They then go on past a finding.
	FolderVariable = "RECONSIM_FUZZ_FOLDER"
	// SightingVariable names a sighting to shrink. The [Triage] goes in a file of that name with TriageSuffix.
	SightingVariable = "RECONSIM_FUZZ_SIGHTING"
	// CodeVariable lists the packages under test, with commas.
	CodeVariable = "RECONSIM_FUZZ_CODE"

	SightingSuffix = ".crash"
	TriageSuffix   = ".triage"
	TallySuffix    = ".tally"

	// Format is the version of the stored forms. Sightings are kept between runs.
	Format = 1
)

// A Sighting is the first input that gave a crash.
type Sighting struct {
	Format int `json:"format"`
	// Corpus is the input as Go's corpus files hold it.
	Corpus string `json:"corpus,omitempty"`
	// Plan and Finding are missing if the input ended its process, or the target is a plain one.
	Plan    *plan.Plan     `json:"plan,omitempty"`
	Finding *check.Finding `json:"finding,omitempty"`
	At      time.Time      `json:"at"`
}

// A Triage is what came of running a sighting again and shrinking it.
type Triage struct {
	Format int `json:"format"`
	// Shown is set if the sighting gave a finding again, and Steady if the reproducer gives it each time.
	Shown  bool `json:"shown"`
	Steady bool `json:"steady"`
	// Finding is nil if there is none, new or old.
	Finding    *check.Finding `json:"finding,omitempty"`
	Reproducer string         `json:"reproducer,omitempty"`
	// Manifest holds the objects of the reproducer, for kubectl.
	Manifest    string   `json:"manifest,omitempty"`
	CannotJudge []string `json:"cannotJudge,omitempty"`
}

// A Tally is what one worker has done so far.
type Tally struct {
	Format int `json:"format"`
	Inputs int `json:"inputs"`
	// Valid counts the inputs of which the server refused no part.
	Valid int      `json:"valid"`
	Notes []string `json:"notes,omitempty"`
}

// Write stores a value so that a reader sees all of it or nothing.
func Write(path string, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return wholefile.Write(path, encoded, 0o600)
}

// Code is the import paths of the packages under test. Without any, it is all that is not a library.
type Code []string

// CodeFromEnvironment reads [CodeVariable].
func CodeFromEnvironment() Code {
	return strings.FieldsFunc(os.Getenv(CodeVariable), func(r rune) bool { return r == ',' })
}

// Top gives a stack's first frame in the code under test.
func (c Code) Top(stack []trace.Frame) trace.Frame {
	for _, ours := range []func(string) bool{
		func(function string) bool { return slices.Contains(c, packageOf(function)) },
		func(function string) bool { return !stacks.Library(function) },
		func(string) bool { return true },
	} {
		if i := slices.IndexFunc(stack, func(f trace.Frame) bool { return ours(f.Function) }); i >= 0 {
			return stack[i]
		}
	}
	return trace.Frame{}
}

func packageOf(function string) string {
	function, _, _ = strings.Cut(function, "[")
	slash := strings.LastIndex(function, "/") + 1
	last, _, _ := strings.Cut(function[slash:], ".")
	return function[:slash] + strings.TrimSuffix(strings.ReplaceAll(last, "%2e", "."), "_test")
}

// Group names the crashes that f is one of. It can be a file's name.
func (c Code) Group(f check.Finding) string {
	cause := fmt.Sprint(judge.Identify(f))
	if len(f.Stack) > 0 {
		top := c.Top(f.Stack)
		cause = fmt.Sprint(f.Check, top.Function, top.Line)
	} else if f.Check == check.Panic {
		cause = f.Check
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(cause)))
}
