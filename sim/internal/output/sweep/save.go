package sweep

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

// A folder holds its latest finished sweep under the plain prefix. A sweep that is under way, or was
// cut short, has a prefix of its own. So has each earlier one, for as long as it has a run that no
// later sweep has made again.
const (
	unfinishedPrefix = outdir.SweepPrefix + "-unfinished"
	earlierPrefix    = outdir.SweepPrefix + "-earlier-"
)

// UnfinishedFile holds the runs that an unfinished sweep has made.
const UnfinishedFile = unfinishedPrefix + ".json"

// write writes the tables and, last, the sweep itself, with names that start with prefix.
func (s *Sweep) write(folder *outdir.Folder, prefix string) error {
	// A shard's runs would be taken for those of the whole.
	if s.Complete() || prefix != outdir.SweepPrefix {
		if err := folder.Write(prefix+".csv", s.runsCSV); err != nil {
			return err
		}
	}
	if s.Complete() {
		if err := folder.Write(prefix+".points.csv", s.pointsCSV); err != nil {
			return err
		}
	}
	return folder.Write(prefix+".json", func(w io.Writer) error { return json.NewEncoder(w).Encode(s) })
}

// Begin marks out as holding an unfinished sweep. The runs of one that was cut short there are kept.
func (s *Sweep) Begin(out string) error {
	return s.replace(out, unfinishedPrefix, func(*outdir.Folder) error { return nil })
}

// Keep writes the runs that have ended so far. It leaves any finished sweep in out as it is.
func (s *Sweep) Keep(out string) error {
	folder, err := outdir.Open(out)
	if err != nil {
		return err
	}
	return s.write(folder, unfinishedPrefix)
}

// Save writes a finished sweep, or a finished shard of one, to out. A shard has no tables or plots.
func (s *Sweep) Save(out string, images []string) error {
	return s.replace(out, outdir.SweepPrefix, func(folder *outdir.Folder) error {
		for _, scenario := range s.Plan.Scenarios() {
			for _, p := range s.figures(scenario) {
				if err := p.Save(folder, images); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// replace puts s and its plots under a prefix, in one step. The sweep that was there becomes an earlier one.
func (s *Sweep) replace(out, prefix string, plots func(*outdir.Folder) error) error {
	folder, err := outdir.Open(out)
	if err != nil {
		return err
	}
	stored, err := ReadAll(out)
	if err != nil {
		return err
	}
	draft, err := folder.Draft()
	if err != nil {
		return err
	}
	defer draft.Discard()

	remade, gone := s.keys(), []string{prefix}
	for _, old := range stored {
		needed := slices.ContainsFunc(old.Runs, func(r Run) bool { return !remade[r.key()] })
		switch {
		case old.prefix != prefix && old.prefix != unfinishedPrefix && (needed || old.prefix == outdir.SweepPrefix):
		case needed:
			err = errors.Join(err, old.write(draft.Folder, freePrefix(slices.Concat(folder.Files(), draft.Files()))))
			fallthrough
		default:
			gone = append(gone, old.prefix)
		}
	}
	if err == nil {
		err = plots(draft.Folder)
	}
	if err == nil {
		err = s.write(draft.Folder, prefix)
	}
	if err != nil {
		return err
	}
	// A plot of other scenarios or axes stays, and one that was drawn again goes in every format.
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	drawn := draft.Files()
	return draft.Commit(func(name string) bool {
		return slices.Contains(gone, strings.TrimSuffix(stem(name), ".points")) && (path.Ext(name) == ".csv" || path.Ext(name) == ".json") ||
			slices.ContainsFunc(drawn, func(other string) bool { return stem(other) == stem(name) })
	})
}

func freePrefix(files []string) string {
	for n := 1; ; n++ {
		if prefix := fmt.Sprint(earlierPrefix, n); !slices.Contains(files, prefix+".json") {
			return prefix
		}
	}
}

// A Stored is one of the sweeps in an output folder.
type Stored struct {
	*Sweep
	prefix string
}

// ReadAll reads the sweeps in an output folder, the newest first.
func ReadAll(dir string) ([]Stored, error) {
	files, err := outdir.Listed(dir)
	if err != nil {
		return nil, err
	}
	prefixes := []string{unfinishedPrefix, outdir.SweepPrefix}
	for _, name := range slices.Backward(files) {
		if prefix, ok := strings.CutSuffix(name, ".json"); ok && strings.HasPrefix(name, earlierPrefix) {
			prefixes = append(prefixes, prefix)
		}
	}
	var all []Stored
	for _, prefix := range prefixes {
		s, err := read(filepath.Join(dir, prefix+".json"))
		if err == nil {
			all = append(all, Stored{s, prefix})
		} else if !errors.Is(err, fs.ErrNotExist) && slices.Contains(files, prefix+".json") {
			return nil, err
		}
	}
	return all, nil
}

// Unfinished says why a sweep's verdict is not known. It is empty for a whole sweep, and for an
// earlier one, which counts only for the runs that it has.
func (s Stored) Unfinished() string {
	count := fmt.Sprintf("%d of its %d runs", len(s.Runs), s.Plan.Size())
	switch {
	case s.prefix == unfinishedPrefix:
		return "a sweep did not finish, and left " + count + " in " + UnfinishedFile
	case s.prefix == outdir.SweepPrefix && !s.Complete():
		return "a sweep has " + count + ": merge the shards first"
	}
	return ""
}

// A runKey is the same for two runs if one makes the other again.
type runKey struct {
	scenario, variant, parameters string
	seed                          uint64
}

func (r Run) key() runKey {
	return runKey{r.Scenario, r.Variant, fmt.Sprintf("%q", r.Parameters), r.Seed}
}

func (s *Sweep) keys() map[runKey]bool {
	keys := make(map[runKey]bool, len(s.Runs))
	for _, run := range s.Runs {
		keys[run.key()] = true
	}
	return keys
}
