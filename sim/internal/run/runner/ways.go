package runner

import (
	"slices"

	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// midRollout reports whether an edit meets more or less work in progress, by chance.
func midRollout(p plan.Plan) bool {
	return slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.After > 0 && e.Action != plan.Create })
}

// compareWays enters in the terms what the controllers do on their way in the reference, if that is a fair measure for r.
func (ref *reference) compareWays(r *run, terms *judge.Terms) error {
	if !ref.usable || ref.held || r.plan.Probes == 0 {
		return nil
	}
	terms.Control, terms.Fresh = ref.habits, ref.fresh
	terms.Hurried = midRollout(r.plan) || ref.fresh && len(r.plan.Edits) > 1
	for r.judge.Doubts(*terms) {
		if ref.played == plan.Variations {
			if ref.learnt < fewestLearnt {
				terms.Control = nil
			}
			return nil
		}
		if err := ref.playNext(); err != nil {
			return err
		}
	}
	return nil
}
