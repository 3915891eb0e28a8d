package judge

import (
	"cmp"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

// refusals follows the requests that the server turns down again and again. It reads only
// requests, so it serves where reconciles are inferred and errors are swallowed.
type refusals struct {
	*history
	streaks map[attempt]*streak
	// byWorker lists the streaks that each observed worker has going.
	byWorker map[*worker][]*streak
}

// An attempt is what a request tries to do.
type attempt struct {
	process     string
	object      trace.Ref
	subresource string
	verb        string
}

// A streak is the refusals of one attempt since it last succeeded.
type streak struct {
	pulse
	attempt
	firstAsked, lastAsked         *trace.Record
	firstReconcile, lastReconcile *reconcile // nil outside a reconcile
	// overtook is the write that made the last refused one stale.
	overtook *write
}

func newRefusals(h *history) *refusals {
	return &refusals{history: h, streaks: map[attempt]*streak{}, byWorker: map[*worker][]*streak{}}
}

func (c *refusals) observe(e event) {
	switch {
	case e.Request != nil && e.Request.Role == trace.RoleController:
		c.request(e)
	case e.PassEnd != nil && e.reconcile != nil && len(c.byWorker) > 0 && e.PassEnd.Outcome != trace.Interrupted && !e.reconcile.injected:
		c.dropAbandoned(e.reconcile)
	}
	if e.ID%window == 0 {
		c.forgetOld(e.ID)
	}
}

// forgetOld drops the streaks of objects that are gone, and those that no retry will follow.
func (c *refusals) forgetOld(now trace.ID) {
	for a, s := range c.streaks {
		gone := a.verb != "create" && a.object.Name != "" && c.objects[a.object] == nil && s.lastAsked.ID+window/2 < now
		if gone || c.now-s.last > max(longestBackOff, s.longestGap)*5/2 {
			delete(c.streaks, a)
		}
	}
	for w, streaks := range c.byWorker {
		if !slices.ContainsFunc(streaks, func(s *streak) bool { return c.streaks[s.attempt] == s }) {
			delete(c.byWorker, w)
		}
	}
}

func (c *refusals) request(e event) {
	q := e.Request
	if q.Object.Chatter() && q.Code != 403 || q.DryRun || q.Fault != 0 || succeeded(q) && len(c.streaks) == 0 {
		return
	}
	a := attempt{q.Process, q.Object, q.Subresource, q.Verb}
	if succeeded(q) {
		delete(c.streaks, a)
		return
	}
	// 429 and 410 ask for a retry or a relist, and the rest are not about the request.
	if q.Code == 0 || q.Code == 429 || q.Code == 410 || routine(e.Record) || q.Object.Kind == "Event" {
		return
	}
	s := c.streaks[a]
	if s == nil || s.lastAsked.Request.Code != q.Code {
		s = &streak{attempt: a, firstAsked: e.Record, firstReconcile: e.reconcile}
		c.streaks[a] = s
	}
	// A forced reconcile is no retry: the controller may have given up.
	if e.reconcile == nil || e.reconcile.Trigger != trace.ByForce {
		s.beat(e.At)
	}
	s.lastAsked, s.lastReconcile = e.Record, e.reconcile
	if o := c.objects[q.Object]; o != nil {
		s.overtook = o.latest()
	}
	if p := e.reconcile; p != nil && !p.Inferred && !slices.Contains(c.byWorker[p.worker], s) {
		c.byWorker[p.worker] = append(c.byWorker[p.worker], s)
	}
}

// dropAbandoned ends the streaks that a key's latest reconcile no longer needed to try.
func (c *refusals) dropAbandoned(p *reconcile) {
	if p.failure() != "" && p.failed == nil {
		return
	}
	going := slices.DeleteFunc(c.byWorker[p.worker], func(s *streak) bool {
		if c.streaks[s.attempt] == s && s.lastReconcile != p && s.lastReconcile != nil && s.lastReconcile.worker == p.worker {
			delete(c.streaks, s.attempt)
		}
		return c.streaks[s.attempt] != s
	})
	if c.byWorker[p.worker] = going; len(going) == 0 {
		delete(c.byWorker, p.worker)
	}
}

// going gives the streaks that were still growing at the end, oldest first.
func (c *refusals) going() []*streak {
	if c.end == nil {
		return nil
	}
	return slices.DeleteFunc(c.sortedStreaks(), func(s *streak) bool { return !s.lasts(c.now) })
}

func (c *refusals) sortedStreaks() []*streak {
	var all []*streak
	for _, s := range c.streaks {
		all = append(all, s)
	}
	slices.SortFunc(all, func(a, b *streak) int { return cmp.Compare(a.firstAsked.ID, b.firstAsked.ID) })
	return all
}

func (s *streak) candidate(name string) candidate {
	c := candidate{lasting: true, variant: s.verb + s.subresource, Finding: check.Finding{
		Check: name, Process: s.process, Object: s.object, AtSeconds: s.first.Seconds(),
	}}
	if s.lastReconcile != nil {
		c.Controller, c.involves = s.lastReconcile.Controller, []trace.Ref{s.lastReconcile.Key}
	}
	return c
}
