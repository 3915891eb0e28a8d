package runner

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// eventLog is a [trace.Sink] that keeps the first records of a run that its hash covers.
type eventLog struct{ records []*trace.Record }

func (l *eventLog) Observe(r *trace.Record) {
	const most = 50_000
	if len(l.records) < most && r.Log == nil && r.Start == nil && r.Read == nil && r.Note == nil && r.Condition == nil {
		l.records = append(l.records, r)
	}
}

func (l *eventLog) lines(scrub func(string) string) []string {
	var lines []string
	for _, r := range l.records {
		lines = append(lines, scrub(fmt.Sprintf("at %s %s", phrase.Instant(r.At), event(r))))
	}
	return lines
}

func event(r *trace.Record) string {
	switch {
	case r.Request != nil:
		q := r.Request
		return fmt.Sprintf("%s asks to %s %s (%d)", q.Process, q.Verb, strings.TrimSpace(q.Object.String()+" "+q.Subresource), q.Code)
	case r.Change != nil:
		text := fmt.Sprintf("%s is %s by %s", r.Change.Object, strings.ToLower(string(r.Change.Type)), r.Change.Process)
		if r.Change.Object.Chatter() {
			return text
		}
		for _, f := range r.Change.Fields {
			text += fmt.Sprintf(", %s to %s", f.Path, f.New)
		}
		if r.Change.Type == trace.Added {
			text += ", as " + string(r.Change.Content)
		}
		return text
	case r.Delivery != nil:
		return fmt.Sprintf("%s hears of %s", r.Delivery.Process, r.Delivery.Object)
	case r.Pass != nil:
		return fmt.Sprintf("%s/%s reconciles %s", r.Pass.Process, r.Pass.Controller, r.Pass.Key)
	case r.PassEnd != nil:
		return fmt.Sprintf("a reconcile ends in %s", r.PassEnd.Outcome)
	case r.Call != nil:
		return fmt.Sprintf("%s calls %s, %s (%d)", r.Call.Process, r.Call.Service, r.Call.Operation, r.Call.Code)
	case r.Panic != nil:
		return fmt.Sprintf("%s panics", r.Panic.Process)
	}
	rest := *r
	rest.ID, rest.At = 0, 0
	// A record is plain data.
	text, _ := json.Marshal(rest)
	return strings.Replace(string(text), `"id":0,"at":0,`, "", 1)
}
