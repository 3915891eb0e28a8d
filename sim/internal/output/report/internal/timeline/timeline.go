// Package timeline picks the part of a trace that the HTML report carries: all of a short
// one, and of a long one its start, its end, what surrounds each finding, its first changes,
// and those of every object. omitted.go counts the rest, and logs.go picks each finding's log lines.
package timeline

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// File holds the chosen lines of trace.jsonl, and so has its format.
const File = "timeline.jsonl.gz"

// How many records of each sort are kept.
const (
	head       = 6000
	tail       = 1500
	around     = 100 // on each side of a finding's beats
	windows    = 100
	allChanges = 3000
	perObject  = 12
	changes    = 20_000
	landmarks  = 2000
	longRecord = 8 << 10 // bytes, above which a record loses the object's whole content
)

// A Fold is a [trace.Sink] that notes the records to keep wherever they lie.
type Fold struct {
	last               trace.ID
	keep               map[trace.ID]bool
	seen               map[trace.Ref]int
	changes, landmarks int
	sorter             *sorter
}

// NewFold returns a Fold for one run.
func NewFold() *Fold {
	return &Fold{keep: map[trace.ID]bool{}, seen: map[trace.Ref]int{}, sorter: newSorter()}
}

// Observe takes the next record.
func (f *Fold) Observe(r *trace.Record) {
	f.last = r.ID
	f.sorter.observe(r)
	switch {
	case r.Change != nil && r.Change.Object.Kind != "Event":
		if f.changes < changes && (f.changes < allChanges && !r.Change.Object.Chatter() || f.seen[r.Change.Object] < perObject || r.Change.Type == trace.Deleted) {
			f.seen[r.Change.Object]++
			f.changes++
			f.keep[r.ID], f.keep[r.Change.Pass] = true, true
		}
	case r.Step != nil, r.Process != nil, r.Fault != nil, r.Panic != nil, r.Condition != nil, r.Note != nil:
		if f.landmarks < landmarks {
			f.landmarks++
			f.keep[r.ID] = true
		}
	}
}

// An Excerpt collects the chosen lines, compressed.
type Excerpt struct {
	fold   *Fold
	buffer bytes.Buffer
	zip    *gzip.Writer
}

// Excerpt begins the excerpt for a run's findings. Call it after the last record.
func (f *Fold) Excerpt(findings []check.Finding) *Excerpt {
	opened := 0
	for _, finding := range findings {
		for _, beat := range finding.Story {
			f.keep[beat.Record] = true
			if beat.Record == 0 || opened == windows {
				continue
			}
			opened++
			for id := max(beat.Record, around) - around; id <= beat.Record+around; id++ {
				f.keep[id] = true
			}
		}
	}
	e := &Excerpt{fold: f}
	e.zip, _ = gzip.NewWriterLevel(&e.buffer, gzip.BestSpeed) // fails only for a bad level
	return e
}

// Offer takes the next line of the trace, with its newline.
func (e *Excerpt) Offer(line string) error {
	digits, _, _ := strings.Cut(strings.TrimPrefix(line, `{"id":`), ",")
	number, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return err
	}
	id := trace.ID(number)
	kept := id <= head || id+tail > e.fold.last || e.fold.keep[id]
	if e.fold.sorter.take(kept); !kept {
		return nil
	}
	if len(line) > longRecord {
		var record trace.Record
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			return err
		}
		if record.Change != nil {
			record.Change.Content = nil
		}
		if record.Log != nil {
			record.Log.Text = phrase.Cut(record.Log.Text, longRecord)
		}
		return json.NewEncoder(e.zip).Encode(record)
	}
	_, err = io.WriteString(e.zip, line)
	return err
}

// Files ends the excerpt, and gives the content of its [File] and its [OmittedFile]. The latter's JSON goes through scrub.
func (e *Excerpt) Files(scrub func(string) string) (kept, omitted []byte, err error) {
	var second bytes.Buffer
	closeErr := e.zip.Close()
	data, err := json.Marshal(e.fold.sorter.omitted)
	e.zip.Reset(&second)
	_, writeErr := io.WriteString(e.zip, scrub(string(data)))
	err = errors.Join(closeErr, err, writeErr, e.zip.Close())
	return e.buffer.Bytes(), second.Bytes(), err
}
