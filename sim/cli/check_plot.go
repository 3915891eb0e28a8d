package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/search/regress"
)

// writeReproducer plays a run, and writes it to dir as the nth reproducer, with its scenario. f may be nil.
func (h *history) writeReproducer(ctx context.Context, r runner.Runner, run regress.Run, f *check.Finding, dir string, n int) (path string, err error) {
	s, err := h.scripts(run.Subject)
	if err != nil {
		return "", err
	}
	answer, err := r.Do(ctx, run.Job())
	if err != nil {
		return "", err
	}
	file, name := repro.New(h.origin(run.Subject), run.Plan, s.Files, answer.Result), "repro.yaml"
	if f != nil {
		file, name = repro.New(h.origin(run.Subject), run.Plan, s.Files, answer.Result, *f), repro.Name(n, *f)
	}
	text, err := file.Bytes()
	if err == nil {
		_, err = copyScenario(run.Scenario, dir)
	}
	if err != nil {
		return "", err
	}
	folder, err := outdir.Open(dir)
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, name), folder.WriteBytes(name, text)
}

// plot writes the report of a pair of runs to runs/NAME under out, and puts their overlay in out as NAME.svg and NAME.png.
func (h *history) plot(ctx context.Context, r runner.Runner, pair regress.Pair, labels [2]string, out, name string) (svg string, err error) {
	dir, options := filepath.Join(out, "runs", name), h.options
	if !slices.Contains(options.Images, "png") {
		options.Images = append(slices.Clone(options.Images), "png")
	}
	if err := prepare(dir, options); err != nil {
		return "", err
	}
	for i, run := range []regress.Run{pair.Before, pair.After} {
		job, side := run.Job(), []string{"before", "after"}[i]
		answer, err := r.Do(ctx, job)
		if err != nil {
			return "", err
		}
		answer.Result.Variant = side + " (" + phrase.Cut(labels[i], 30) + ")"
		job.Out, job.Report, job.Verdict = report.Dir(dir, h.shape.Name, side), h.options, &answer.Result
		if _, err := r.Do(ctx, job); err != nil {
			return "", err
		}
	}
	if err := report.Index(dir, options); err != nil {
		return "", err
	}
	folder, err := outdir.Open(out)
	if err != nil {
		return "", err
	}
	for _, format := range append([]string{"svg"}, options.Images...) {
		data, err := os.ReadFile(filepath.Join(dir, outdir.Segment(h.shape.Name), "overlay."+format))
		if errors.Is(err, os.ErrNotExist) {
			// A run that stalls leaves no trace to draw.
			return "", folder.Remove(name+".svg", name+".png", name+".pdf")
		} else if err == nil {
			err = folder.WriteBytes(name+"."+format, data)
		}
		if err != nil {
			return "", err
		}
	}
	return filepath.Join(out, name+".svg"), nil
}
