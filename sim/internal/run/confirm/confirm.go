// Package confirm puts a finding to a real control plane.
//
// The reproducer is played as any other run is: in a worker that can open no connection, with the same
// programs, faults and judge. Only its API servers differ. Each passes its requests over a line (package
// relay) to the proxy here (proxy.go), which starts a control plane for that line. The proxy reports every
// change in etcd (follow.go), hands the run the calls of its webhooks (webhooks.go), and holds the run's
// clock to real time (pace.go).
package confirm

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/cluster/controlplane"
	"github.com/reconsim/reconsim/sim/internal/cluster/relay"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
)

// DefaultIdle outlasts the waits of the real namespace controller, which are 5 and 8 seconds.
const DefaultIdle = 10 * time.Second

// Options configure [Try].
type Options struct {
	// Assets is the folder of the real programs.
	Assets string
	// Idle is how long the run keeps to real time after each change. A longer wait is skipped.
	Idle time.Duration
}

// A Verdict is what the real control plane says of a finding.
type Verdict string

// The verdicts.
const (
	Confirmed     Verdict = "confirmed"
	NotConfirmed  Verdict = "not confirmed"
	CannotBeTried Verdict = "cannot be tried"
)

// Format is the version of an [Answer]'s JSON.
const Format = 1

// An Answer is a verdict, and the run that it rests on.
type Answer struct {
	Format  int     `json:"format"`
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason"`
	// ControllerManager is set if the real one ran. Otherwise the simulator's actors did its work.
	ControllerManager bool          `json:"controllerManager"`
	Result            *check.Result `json:"result,omitempty"`
}

// Play replays the reproducer: on the real control plane behind socket, or with "" in simulation.
type Play func(socket string) (check.Result, error)

// Try asks whether a real control plane shows the findings. Its error is play's in simulation, or the end
// of ctx. When it returns, the real programs have ended and their files are gone.
func Try(ctx context.Context, o Options, findings []runner.Sighting, play Play) (Answer, error) {
	// This finds bad input, and builds what needs building, before anything is started.
	simulated, err := play("")
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Format: Format, Verdict: CannotBeTried}
	if a.Reason = o.lacks(); a.Reason != "" {
		return a, nil
	}
	a.ControllerManager = o.has(controlplane.ControllerManager)
	result, err := (&proxy{Options: o, managed: a.ControllerManager}).during(ctx, play)
	switch recorded := (&runner.Recorded{Findings: findings}); {
	case ctx.Err() != nil:
		return Answer{}, ctx.Err()
	case err != nil:
		a.Reason = err.Error()
		return a, nil
	// What only a real run lacks may be the very cause of a finding.
	case recorded.ShownBy(result) && len(result.CannotJudge) <= len(simulated.CannotJudge):
		a.Verdict, a.Reason = Confirmed, "a real API server shows the "+checks(findings)
	case len(result.CannotJudge) > 0:
		a.Reason = result.CannotJudge[0]
	case uncompared(findings, result) != "":
		a.Reason = uncompared(findings, result)
	case recorded.ShownBy(simulated):
		a.Verdict, a.Reason = NotConfirmed, "the simulation shows the "+checks(findings)+", and a real API server does not. It hangs on timing, or on a difference of the simulator's"
	default:
		a.Verdict, a.Reason = NotConfirmed, "neither a real API server nor the simulation shows the "+checks(findings)
	}
	if a.Result = &result; !a.ControllerManager && a.Verdict != CannotBeTried {
		a.Reason += fmt.Sprintf(". %s has no %s, so the simulated actors did its work. If a note says that one wrote, the verdict rests on that actor too",
			controlplane.AssetsVariable, controlplane.ControllerManager)
	}
	return a, nil
}

func (o Options) has(program string) bool {
	path, err := filepath.Abs(filepath.Join(o.Assets, program))
	if err == nil {
		_, err = exec.LookPath(path)
	}
	return err == nil
}

// lacks says what is missing for any trial.
func (o Options) lacks() string {
	if o.Assets == "" {
		return fmt.Sprintf("%s is not set: name a folder with %s and %s, and if you have it, %s",
			controlplane.AssetsVariable, controlplane.Etcd, controlplane.APIServer, controlplane.ControllerManager)
	}
	if missing := slices.DeleteFunc([]string{controlplane.Etcd, controlplane.APIServer}, o.has); len(missing) > 0 {
		return fmt.Sprintf("%s is %s, which has no program %s", controlplane.AssetsVariable, o.Assets, strings.Join(missing, " or "))
	}
	return ""
}

// uncompared says why a run's end was not compared with any other, if a finding is of that sort.
func uncompared(findings []runner.Sighting, result check.Result) string {
	i := slices.IndexFunc(result.Excused, func(e check.Excuse) bool { return e.Kind == "" && e.Field == "" })
	if i < 0 || !slices.ContainsFunc(findings, func(f runner.Sighting) bool { return f.Check == check.Diverged }) {
		return ""
	}
	return result.Excused[i].Reason
}

func checks(findings []runner.Sighting) string {
	var names []string
	for _, f := range findings {
		names = append(names, f.Check)
	}
	return strings.Join(slices.Compact(names), " and the ") + " finding"
}

// during serves lines for as long as play lasts.
func (p *proxy) during(ctx context.Context, play Play) (result check.Result, err error) {
	if p.dir, err = os.MkdirTemp("", "reconsim-confirm-"); err != nil {
		return result, err
	}
	defer os.RemoveAll(p.dir)
	listener, err := net.Listen("unix", filepath.Join(p.dir, "proxy"))
	if err != nil {
		return result, err
	}
	var sessions sync.WaitGroup
	defer sessions.Wait()
	defer listener.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	sessions.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			sessions.Go(func() { p.serve(ctx, relay.NewLine(conn)) })
		}
	})
	result, err = play(listener.Addr().String())
	// A run that the finding is compared with may have been the one that failed.
	if failure := p.failure.Load(); failure != nil {
		return check.Result{}, *failure
	}
	return result, err
}
