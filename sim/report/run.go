package report

import (
	"io"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/outdir"
	"github.com/reconsim/reconsim/sim/report/internal/redact"
	"github.com/reconsim/reconsim/sim/trace"
)

// A Run is a [trace.Sink] that writes one run's folder. End it with Finish or Abandon.
type Run struct {
	folder *outdir.Folder
	spool  *spool
	writer *trace.Writer
}

// Begin removes what an earlier run left in dir, and marks it as unfinished. See [Dir].
func Begin(dir string, o Options) (*Run, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	folder, err := start(dir)
	if err != nil {
		return nil, err
	}
	r := &Run{folder: folder, spool: &spool{dir: dir}}
	r.writer = trace.NewWriter(r.spool)
	return r, nil
}

// Observe takes the next record.
func (r *Run) Observe(record *trace.Record) { r.writer.Observe(record) }

// Finish writes the run's files, and result.json last. Objects is the end state by cluster.
// Everything written passes through scrub, which removes Secret values and may be nil.
func (r *Run) Finish(res check.Result, objects map[string][]map[string]any, scrub func(string) string) error {
	defer r.Abandon()
	if scrub == nil {
		scrub = func(text string) string { return text }
	}
	if err := r.writer.Flush(); err != nil {
		return err
	}
	err := r.folder.Write("trace.jsonl", func(w io.Writer) error {
		source, err := r.spool.reader()
		if err != nil {
			return err
		}
		data, err := io.ReadAll(source)
		if err != nil {
			return err
		}
		_, err = io.WriteString(w, redact.Scrub(scrub).JSON(string(data)))
		return err
	})
	if err != nil {
		return err
	}
	if res, err = redact.Copy(scrub, res); err != nil {
		return err
	}
	return writeResult(r.folder, res)
}

// Abandon gives up a run, whose folder stays marked as unfinished. After Finish it does nothing.
func (r *Run) Abandon() { r.spool.discard() }
