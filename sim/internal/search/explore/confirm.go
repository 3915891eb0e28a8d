package explore

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// replays is how often a finding is run again before it is reported.
const replays = 3

// confirm replays the best plan, and falls back on the original if the best showed the
// finding only by chance. rounds is the number of probes that the original had.
func (k *shrinker) confirm(original Found, rounds int) (Found, error) {
	found, hits, err := k.replay(k.best)
	switch {
	case err != nil:
	case hits == 0:
		found, _, err = k.replay(original)
	case found.Finding.Unrepeatable == "" && found.Plan.Probes > probes && !k.late():
		// Chance plays no part, so the further rounds may be of no use.
		for _, fewer := range []int{probes, rounds} {
			shorter := k.best
			shorter.Plan = k.with(func(p *plan.Plan) { p.Probes = fewer })
			if again, hits, err := k.replay(shorter); err != nil || hits == replays && again.Finding.Unrepeatable == "" {
				return again, err
			}
		}
	}
	return found, err
}

// replay runs a plan several times, first in a process that has run nothing else. It
// gives the finding with its story and its label, and how many of the runs showed it.
func (k *shrinker) replay(found Found) (Found, int, error) {
	window := newWindow(k.ctx, k.runner, replays)
	defer window.close()
	for i := range replays {
		window.add(runner.Job{Subject: k.subject, Plan: found.Plan, Events: true, Explain: true, Fresh: i == 0})
	}
	var answers []runner.Answer
	recorded, hits, inFresh := found.Result.TraceHash, 0, false
	for i := range replays {
		answer, err := window.next()
		if err != nil {
			return found, 0, err
		}
		answers = append(answers, answer)
		if f, ok := shown(found.Finding, answer.Result); ok {
			if hits++; hits == 1 {
				found.Finding, found.Result, inFresh = f, answer.Result, i == 0
			}
		}
	}

	where, cause := parting(answers)
	switch {
	case where == "" && hits == replays:
		return found, hits, nil
	case where == "" && recorded != answers[0].Result.TraceHash:
		where = "the replays agree with each other, but not with the run that found it"
	case where == "":
		where = "the traces are the same"
	}
	if hits > 0 && !inFresh && hits == replays-1 {
		cause = packageState
	}
	found.Finding.Unrepeatable = fmt.Sprintf("it showed in %d of %d replays; %s. The likely cause is %s", hits, replays, where, cause)
	return found, hits, nil
}

const (
	scheduling   = "map order, select or goroutine timing within the program, which only exact mode (reconsim test) repeats"
	packageState = "a package variable that carries over from one run to the next, or else " + scheduling
	outside      = "something outside the simulation, such as a package variable, a file or the host's name"
)

// parting gives the first event at which the runs differ, or "", and its likely cause.
func parting(answers []runner.Answer) (where, cause string) {
	first := answers[0]
	if cause = scheduling; first.Result.Exact {
		cause = outside
	}
	for _, other := range answers[1:] {
		if other.Result.TraceHash == first.Result.TraceHash {
			continue
		}
		for i, event := range first.Events[:min(len(first.Events), len(other.Events))] {
			if event != other.Events[i] {
				a, b := verdict.Contrast(event, other.Events[i], 160)
				return fmt.Sprintf("the runs first differ at event %d: one has “%s”, another “%s”", i+1, a, b), cause
			}
		}
		return fmt.Sprintf("the runs differ after event %d", min(len(first.Events), len(other.Events))), cause
	}
	return "", cause
}
