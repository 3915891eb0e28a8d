// Package cover tells which of an operator's own code has run.
//
// scan.go finds the points of a source file: the places at which its flow can part. For a binary,
// [Instrument] has each point report itself, and the [Map] of them is kept beside the executable.
// A test binary has only Go's own counters: [Watch] reads those around a run, and [Read] takes
// the profile that "go test" wrote. That, like [Map.Code], says what was never reached.
package cover

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/wholefile"
)

// ProfileFile is the name of a [Map.Profile] beside a result.
const ProfileFile = "coverage.out"

// An ID names a point. It is the same in each build of one package's source.
type ID uint64

// A Set holds the points that have been reached.
type Set map[ID]bool

// Add reports whether any of the points is new.
func (s Set) Add(points []ID) (grew bool) {
	before := len(s)
	for _, id := range points {
		s[id] = true
	}
	return len(s) > before
}

// A Point is the start of some statements that run one after the other. One with no statements
// is the right side of an && or ||.
type Point struct {
	ID         ID
	Statements int
	From, To   Position
	// Leads is how many of the points after it are reached only through it.
	Leads int
	// Function and Start are those of a [check.Gap].
	Function, Start string
	// Version is a digest of the function's source.
	Version uint32
}

// A Position is a place in a file.
type Position struct{ Line, Column int }

// A File holds its points, the outer before the inner.
type File struct {
	// Package is an import path, and Name is relative to the module's folder.
	Package, Name string
	Points        []Point
}

// A Map is the points of a program's own code.
type Map []File

func mapFile(executable string) string { return executable + ".points" }

// Save keeps the map beside the executable.
func (m Map) Save(executable string) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(m); err != nil {
		return err
	}
	return wholefile.Write(mapFile(executable), encoded.Bytes(), 0o600)
}

// Load gives the map of the executables together. What they share is in it once.
func Load(executables []string) (all Map, err error) {
	seen := Set{}
	for _, executable := range executables {
		var m Map
		encoded, err := os.ReadFile(mapFile(executable))
		if err == nil {
			err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&m)
		}
		if err != nil {
			return nil, fmt.Errorf("the operator's coverage cannot be read: %w", err)
		}
		all = append(all, slices.DeleteFunc(m, func(f File) bool { return !seen.Add([]ID{f.Points[0].ID}) })...)
	}
	return all, nil
}

// Code sums up what was reached. It is nil for an empty map.
func (m Map) Code(reached Set) *check.Code {
	if len(m) == 0 {
		return nil
	}
	code := new(check.Code)
	for _, f := range m {
		// The points up to this index are part of the latest gap, unless they were reached.
		within := -1
		for i, p := range f.Points {
			switch code.Statements += p.Statements; {
			case p.Statements == 0:
			case reached[p.ID]:
				code.Covered, within = code.Covered+p.Statements, -1
			case i <= within:
				gap := &code.Unreached[len(code.Unreached)-1]
				gap.Statements, gap.EndLine = gap.Statements+p.Statements, max(gap.EndLine, p.To.Line)
			default:
				within = i + p.Leads
				code.Unreached = append(code.Unreached, check.Gap{File: f.Name, Function: p.Function,
					Line: p.From.Line, EndLine: p.To.Line, Statements: p.Statements, Start: p.Start})
			}
		}
	}
	return code
}

// Profile gives what was reached in the form that "go tool cover" reads.
func (m Map) Profile(reached Set) []byte {
	profile := []byte("mode: set\n")
	for _, f := range m {
		for _, p := range f.Points {
			count := 0
			if reached[p.ID] {
				count = 1
			}
			if p.Statements > 0 {
				profile = fmt.Appendf(profile, "%s/%s:%d.%d,%d.%d %d %d\n", f.Package, path.Base(f.Name),
					p.From.Line, p.From.Column, p.To.Line, p.To.Column, p.Statements, count)
			}
		}
	}
	return profile
}
