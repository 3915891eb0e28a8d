package fuzz

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
)

const (
	tallyEvery = time.Second
	// These bound what a target in a bad way can leave behind.
	mostUnjudged, mostNotes = 3, 5
)

// A Journal tells "reconsim fuzz" what one worker meets.
type Journal struct {
	folder   string
	code     session.Code
	seen     map[string]bool
	unjudged int
	tally    session.Tally
	written  time.Time
}

// NewJournal gives a journal that writes to folder.
func NewJournal(folder string, code session.Code) *Journal {
	return &Journal{folder: folder, code: code, seen: map[string]bool{}, tally: session.Tally{Format: session.Format}}
}

// Add counts an outcome, and leaves a sighting of each finding that is the first of its group.
func (j *Journal) Add(o Outcome) error {
	if j.tally.Inputs++; o.Valid {
		j.tally.Valid++
	}
	for _, note := range o.Notes {
		if len(j.tally.Notes) < mostNotes && !slices.Contains(j.tally.Notes, note) {
			j.tally.Notes = append(j.tally.Notes, note)
		}
	}
	for _, f := range o.Findings {
		if err := j.sight(j.code.Group(f), o, &f); err != nil {
			return err
		}
	}
	if len(o.CannotJudge) > 0 && j.unjudged < mostUnjudged {
		reason, _, _ := strings.Cut(o.CannotJudge[0], "\n")
		name := fmt.Sprintf("%.8x", sha256.Sum256([]byte(reason)))
		if !j.seen[name] {
			j.unjudged++
		}
		if err := j.sight(name, o, nil); err != nil {
			return err
		}
	}
	if time.Since(j.written) < tallyEvery {
		return nil
	}
	return j.Flush()
}

func (j *Journal) sight(group string, o Outcome, f *check.Finding) error {
	if j.seen[group] {
		return nil
	}
	j.seen[group] = true
	path := filepath.Join(j.folder, group+session.SightingSuffix)
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return session.Write(path, session.Sighting{Format: session.Format, Plan: &o.Plan, Finding: f, At: time.Now()})
}

// Flush writes the tally over the last one, which is never longer. To replace or truncate the
// file would have some file systems wait for the disk.
func (j *Journal) Flush() error {
	defer func() { j.written = time.Now() }()
	file, err := os.OpenFile(filepath.Join(j.folder, fmt.Sprint(os.Getpid(), session.TallySuffix)), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(j.tally), file.Close())
}
