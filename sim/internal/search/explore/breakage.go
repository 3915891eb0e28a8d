package explore

import (
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
)

// planFailingJobs has each Job's pods crash, if some status has been seen to follow a Job's success.
func (a *agenda) planFailingJobs() {
	if pod := a.survey.Pod; pod != nil && a.survey.FollowsJobs {
		a.add(others, trial{plan: a.with(a.toEvery(plan.Inject, survey.Object{Ref: *pod}, plan.FailingJobs)), seeks: "failing jobs"})
	}
}

// planEviction ends a pod that serves, as a kubelet does when its node runs short. Nothing restarts such a pod.
// An operator may replace it or only report it, so the end is not compared with a fresh install: a goal says which is meant.
func (a *agenda) planEviction(o survey.Object, fields map[string]any) {
	if o.Ref.Kind == "Pod" && o.Rank == 0 && content.String(fields, "spec", "restartPolicy") == "Always" {
		evicted := a.setting(o, []string{"status"}, map[string]any{"phase": "Failed", "reason": "Evicted"})
		a.add(childEdits, trial{plan: a.with(evicted), seeks: "evict"})
	}
}

// planTypos mistypes each image that a spec hands to a child, and then corrects it.
func (a *agenda) planTypos(o survey.Object, changes []shape.Change) {
	var images []string
	for _, child := range a.children() {
		fields, _ := content.ParseMap(child.Content)
		// Kubernetes itself leaves such a set waiting for its broken pod.
		if child.Ref.Kind == "StatefulSet" && content.String(fields, "spec", "podManagementPolicy") != "Parallel" {
			return
		}
		for _, container := range slices.Concat(content.List(fields, "spec", "containers"), content.List(fields, "spec", "template", "spec", "containers")) {
			image, _ := content.Step(container, "image").(string)
			images = append(images, image)
		}
	}
	for _, c := range changes {
		image, _ := c.Old.(string)
		if i := slices.Index(images, image); image == "" || i < 0 {
			continue
		}
		images = slices.DeleteFunc(images, func(other string) bool { return other == image })
		typo, mended := a.setting(o, c.Path, kube.MistypedRegistry+image[strings.LastIndex(image, "/")+1:]), a.setting(o, c.Path, image)
		mended.After = longAfter
		a.add(specEdits, trial{plan: a.likeFresh(typo, mended), rank: 1})
		typo.Initial = true
		a.add(specEdits, trial{plan: a.likeFresh(typo, mended), seeks: seeking("mistype", o)})
	}
}
