package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/metrics"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/plots"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/redact"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/timeline"
	"github.com/reconsim/reconsim/sim/trace"
)

const traceFile = "trace.jsonl"

// A Run is a [trace.Sink] that writes one run's folder. End it with Finish or Abandon.
type Run struct {
	*Sketch
	// Verdict, if set, is that of the exploration which the run is part of. It is stored in place of the run's own.
	Verdict *check.Result

	dir      string
	draft    *outdir.Draft
	spool    *spool
	writer   *trace.Writer
	metrics  *metrics.Fold
	timeline *timeline.Fold
	ended    bool
}

// Begin marks dir as unfinished. What an earlier run left there stays until [Run.Finish]. See [Dir].
func Begin(dir string, o Options) (*Run, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	names := []string{traceFile, timeline.LogFile, timeline.File, timeline.OmittedFile, metrics.File, activity.File}
	for _, kind := range plots.Kinds {
		for _, format := range append([]string{"svg"}, o.Images...) {
			names = append(names, kind.Name+"."+format)
		}
	}
	draft, err := start(dir, names...)
	if err != nil {
		return nil, err
	}
	r := &Run{
		Sketch: NewSketch(o), dir: dir, draft: draft, spool: &spool{dir: dir},
		metrics: metrics.NewFold(), timeline: timeline.NewFold(),
	}
	r.writer = trace.NewWriter(r.spool)
	return r, nil
}

// Observe takes the next record.
func (r *Run) Observe(record *trace.Record) {
	if r.ended {
		return
	}
	r.writer.Observe(record)
	r.Sketch.Observe(record)
	r.metrics.Observe(record)
	r.timeline.Observe(record)
}

// Finish writes the run's files, and puts them in place. Objects is the end state by cluster.
// Everything written passes through scrub, which removes Secret values and may be nil.
func (r *Run) Finish(res check.Result, objects map[string][]map[string]any, scrub func(string) string) error {
	if r.ended {
		return errors.New("report: the run has already ended")
	}
	defer r.Abandon()
	if scrub == nil {
		scrub = func(text string) string { return text }
	}
	clean, err := redact.Copy(scrub, []check.Result{res, *cmp.Or(r.Verdict, &res)})
	if err != nil {
		return err
	}
	// These name the folder, and come from the scenario rather than from the run.
	for i, given := range []*check.Result{&res, cmp.Or(r.Verdict, &res)} {
		clean[i].Scenario, clean[i].Variant, clean[i].TraceHash = given.Scenario, given.Variant, given.TraceHash
	}
	own, stored, sketched := clean[0], clean[1], r.outline()
	if r.Verdict != nil {
		sketched.Traced, sketched.Of = &own, whichRun(stored)
	}

	if sketched.Logs, err = r.writeTrace(stored.Findings, scrub); err != nil {
		return err
	}
	if err := r.draft.Write(metrics.File, func(w io.Writer) error { return r.metrics.Write(w, own, scrub) }); err != nil {
		return err
	}
	if err := r.writePlots(stored, sketched, scrub); err != nil {
		return err
	}
	if err := r.writeObjects(objects, scrub); err != nil {
		return err
	}
	return commit(r.dir, r.draft, stored, r.options.Files)
}

// writeTrace writes the trace, the log and the timeline in one reading of the spool, and
// returns the log lines of each finding.
func (r *Run) writeTrace(findings []check.Finding, scrub redact.Scrub) ([][]string, error) {
	if err := r.writer.Flush(); err != nil {
		return nil, fmt.Errorf("keeping the trace in %s: %w", r.spool.dir, err)
	}
	source, err := r.spool.reader()
	if err != nil {
		return nil, err
	}
	lines := bufio.NewReaderSize(source, 64<<10)
	excerpt := r.timeline.Excerpt(findings)
	var logs *timeline.Logs
	err = r.draft.Write(timeline.LogFile, func(log io.Writer) error {
		logs = timeline.NewLogs(log, findings)
		return r.draft.Write(traceFile, func(w io.Writer) error {
			for {
				line, err := lines.ReadString('\n')
				if err == io.EOF {
					return nil
				} else if err != nil {
					return err
				}
				line = scrub.JSON(line)
				_, err = io.WriteString(w, line)
				if err := errors.Join(err, logs.Offer(line), excerpt.Offer(line)); err != nil {
					return err
				}
			}
		})
	})
	if err != nil {
		return nil, err
	}
	kept, omitted, err := excerpt.Files(scrub.JSON)
	if err != nil {
		return nil, err
	}
	return logs.Moments, errors.Join(r.draft.WriteBytes(timeline.File, kept), r.draft.WriteBytes(timeline.OmittedFile, omitted))
}

func (r *Run) writePlots(res check.Result, sketched outline, scrub redact.Scrub) error {
	data, err := json.Marshal(sketched)
	if err != nil {
		return err
	}
	// The plots are drawn from the scrubbed form, as the overlays will be.
	data = []byte(scrub.JSON(string(data)) + "\n")
	var clean outline
	if err := json.Unmarshal(data, &clean); err != nil {
		return err
	}
	for _, kind := range plots.Kinds {
		if err := kind.Figure(clean.run(res)).Save(r.draft.Folder, r.options.Images); err != nil {
			return err
		}
	}
	return r.draft.WriteBytes(activity.File, data)
}

func (r *Run) writeObjects(objects map[string][]map[string]any, scrub redact.Scrub) error {
	for _, cluster := range slices.Sorted(maps.Keys(objects)) {
		var clean []map[string]any
		for _, object := range objects[cluster] {
			clean = append(clean, scrub.Object(manifest.Redact(object)))
		}
		name := path.Join("objects", outdir.Segment(cluster)+".yaml")
		if err := r.draft.Write(name, func(w io.Writer) error { return manifest.Write(w, clean) }); err != nil {
			return err
		}
	}
	return nil
}

// Abandon gives up a run, whose folder stays marked as unfinished. After Finish it does nothing.
func (r *Run) Abandon() {
	if !r.ended {
		r.draft.Discard()
	}
	r.ended = true
	r.spool.discard()
}
