package campaign

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"net"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
)

// An Operator is a binary, with the script that installs it and applies its samples.
type Operator struct {
	// Target has been surveyed. Its runner takes a job from each of the campaign's workers at once.
	Target *fuzz.Target
	Origin repro.Origin
	// Scenario and Variant name the result.
	Scenario, Variant string
	// Seed chooses the inputs that the fuzzer starts from, besides those of the corpus.
	Seed uint64
}

// RunOperator is [Run] for an operator that has no test. Go's fuzzer runs a target that relays
// its inputs to this process (relay.go).
func RunOperator(ctx context.Context, op Operator, o Options) (Report, error) {
	executables := op.Target.Executables
	if len(executables) == 0 {
		return Report{}, errors.New("the scenario starts no binary; fuzz a linked program from a Go test, with sim.Fuzz")
	}
	points, err := cover.Load(executables)
	if err != nil {
		return Report{}, err
	}
	main, err := buildinfo.ReadFile(executables[0])
	if err != nil {
		return Report{}, err
	}
	scratch, err := os.MkdirTemp("", "reconsim-fuzz-")
	if err != nil {
		return Report{}, err
	}
	b := &binary{Package: &Package{ImportPath: path.Join(main.Path, outdir.Segment(op.Variant)), Dir: scratch},
		scratch: scratch, path: filepath.Join(scratch, "relay.test.exe"), code: session.Code{"main"}}
	defer b.remove()
	for _, f := range points {
		b.code = slices.Compact(append(b.code, f.Package))
	}
	op.Target.Code = b.code

	h := newTargetRun(o, b, relayTarget)
	h.operator, h.relay = &op, newRelay(op.Target, points, fuzz.NewJournal(h.folder, b.code))
	if err := h.runRelayed(ctx); err != nil && ctx.Err() == nil {
		return Report{}, err
	}
	if err := h.relay.drain(); err != nil && ctx.Err() == nil {
		return Report{}, err
	}
	h.result.Code, h.files[cover.ProfileFile] = points.Code(h.relay.reached), points.Profile(h.relay.reached)
	r := h.report(ctx.Err() != nil)
	r.Result.Scenario, r.Result.Variant, r.Result.Seed = op.Scenario, op.Variant, op.Target.Space.Base.Seed
	return r, nil
}

func (h *targetRun) runRelayed(ctx context.Context) error {
	if err := h.prepare(); err != nil {
		return err
	}
	samples, err := h.operator.Target.Try(ctx, nil)
	if err != nil {
		return err
	}
	if len(samples.CannotJudge) > 0 && len(samples.Failures()) == 0 {
		// No other input would fare better.
		h.result.CannotJudge, h.fuzzed.Inputs = samples.CannotJudge, 1
		h.relay.reached.Add(samples.Reached)
		return nil
	}
	for i, seed := range h.operator.Target.Space.Seeds(h.operator.Seed) {
		if err := os.WriteFile(filepath.Join(h.seeds(h.target), fmt.Sprintf("%03d", i)), fmt.Appendf(nil, "go test fuzz v1\n[]byte(%q)\n", seed), 0o600); err != nil {
			return err
		}
	}
	if err := h.relay.build(ctx, h.binary); err != nil {
		return err
	}
	listener, err := net.Listen("unix", filepath.Join(h.scratch, relaySocket))
	if err != nil {
		return err
	}
	defer listener.Close()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	go h.relay.serve(ctx, listener, fail)
	if err := h.run(ctx, h.operator.Scenario, h.Time); ctx.Err() == nil {
		return err
	}
	return context.Cause(ctx)
}
