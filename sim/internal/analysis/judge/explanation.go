package judge

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// An explanation is a finding's Story under construction.
type explanation []check.Beat

func (s *explanation) add(id trace.ID, at time.Duration, format string, args ...any) {
	*s = append(*s, check.Beat{Record: id, AtSeconds: at.Seconds(), Text: fmt.Sprintf(format, args...)})
}

func (s *explanation) write(w *write) {
	const shown = 8
	s.add(w.id, w.at, "%s", w)
	(*s)[len(*s)-1].Fields = w.fields[:min(len(w.fields), shown)]
}

// reconcile tells why a reconcile ran, and what it read that was out of date.
func (s *explanation) reconcile(p *reconcile) {
	// What the cluster does is told by its writes alone.
	if p == nil || p.Role == trace.RoleActor {
		return
	}
	why := map[trace.Trigger]string{
		trace.ByEvent:  "woken by an event",
		trace.ByForce:  "in a forced reconcile",
		trace.ByList:   "after filling its cache",
		trace.ByRetry:  "as a retry",
		trace.ByTimer:  "on a timer",
		trace.ByResync: "at a resync",
	}[p.Trigger]
	if p.cause != nil && p.Trigger == trace.ByEvent {
		why = "woken by the event for " + p.cause.object.String()
	}
	if p.Inferred {
		why += " (inferred)"
	}
	if p.Inferred && p.Key.Kind == "" {
		s.add(p.id, p.at, "%s sets to work, %s", who(p.Process, p.controller()), why)
	} else {
		s.add(p.id, p.at, "%s reconciles %s, %s", who(p.Process, p.controller()), cmp.Or(p.Key.String(), "a key"), why)
	}
	told := 0
	for _, r := range p.reads {
		if r.stale && told < 3 {
			told++
			s.add(r.id, r.at, "it reads %s from a cache that is out of date", collection(r.object))
		}
	}
}

// chain tells a write with its last few causes, oldest first.
func (s *explanation) chain(w *write, writes int) {
	if w == nil || writes == 0 {
		return
	}
	s.chain(w.cause(), writes-1)
	s.reconcile(w.reconcile)
	s.write(w)
}

// asked tells a request or an outside call, with its answer.
func (s *explanation) asked(r *trace.Record) {
	if r != nil {
		s.add(r.ID, r.At, "%s: %s", question(r), answer(r))
	}
}

// failedReconcile tells a reconcile down to the request or call that its error came from.
func (s *explanation) failedReconcile(p *reconcile) {
	s.reconcile(p)
	switch missing := p.missing(); {
	case p.failed != nil && (p.failed == p.lastAsked || !routine(p.failed)):
		s.asked(p.failed)
	case missing != nil:
		s.add(missing.id, missing.at, "it looks for %s, which does not exist", missing.object)
	case p.called && p.lastAsked.Call != nil:
		s.asked(p.lastAsked)
	}
	if failure := p.failure(); failure != "" {
		s.add(p.id, p.at+p.end.Took, "the reconcile fails: %s", brief(failure))
	}
}

// missing gives the last object that a failed reconcile did not find and that its error names.
func (p *reconcile) missing() *read {
	for i, r := range slices.Backward(p.reads) {
		if r.version == 0 && r.object.Name != "" && strings.Contains(p.failure(), r.object.Name) {
			return &p.reads[i]
		}
	}
	return nil
}

// faults tells the first and last faults that have struck so far.
func (s *explanation) faults(h *history) {
	for _, r := range h.faults.items {
		s.add(r.ID, r.At, "%s", TellFault(r.Fault))
	}
}

// inOrder sorts the beats as they happened, and drops those told twice.
func (s explanation) inOrder() explanation {
	slices.SortStableFunc(s, func(a, b check.Beat) int { return cmp.Compare(a.AtSeconds, b.AtSeconds) })
	var told explanation
	for _, b := range s {
		if !slices.ContainsFunc(told, func(t check.Beat) bool { return t.Record == b.Record && t.Text == b.Text }) {
			told = append(told, b)
		}
	}
	return told
}

func (w *write) String() string {
	author := w.author()
	switch {
	case w.typ == trace.Added:
		return fmt.Sprintf("%s creates %s", author, w.object)
	case w.typ == trace.Deleted:
		return fmt.Sprintf("%s deletes %s", author, w.object)
	case len(w.fields) == 0:
		return fmt.Sprintf("%s writes %s", author, w.object)
	}
	return fmt.Sprintf("%s changes %s of %s", author, describeFields(w.fields), w.object)
}

// author names a writer for a reader who does not know the simulator's own terms.
func (w *write) author() string {
	switch w.Role {
	case trace.RoleScenario, trace.RoleFault:
		return "someone else"
	case trace.RoleActor:
		return "the cluster (" + w.Process + ")"
	}
	return who(w.Process, w.controller())
}

func who(process, controller string) string {
	if controller == "" || controller == process {
		return process
	}
	return process + "/" + controller
}

func collection(ref trace.Ref) string {
	if ref.Name == "" {
		return "its list of " + ref.Kind + " objects"
	}
	return ref.String()
}

func question(r *trace.Record) string {
	if c := r.Call; c != nil {
		return fmt.Sprintf("%s calls %s, %s", c.Process, c.Service, c.Operation)
	}
	return fmt.Sprintf("%s asks to %s", r.Request.Process, action(r.Request))
}

func action(q *trace.Request) string {
	if q.Subresource != "" {
		return fmt.Sprintf("%s the %s of %s", q.Verb, q.Subresource, q.Object)
	}
	return q.Verb + " " + strings.TrimSuffix(q.Object.String(), "/")
}

func answer(r *trace.Record) string {
	var code int
	var text string
	if c := r.Call; c != nil {
		code, text = c.Code, c.Error
	} else {
		code, text = r.Request.Code, r.Request.Message
	}
	switch {
	case code != 0:
		text = strings.TrimPrefix(text, strconv.Itoa(code)+" ")
		return fmt.Sprintf("%d %s", code, brief(cmp.Or(text, http.StatusText(code))))
	case r.Call != nil:
		return brief(cmp.Or(text, "done"))
	}
	return brief(cmp.Or(text, "the connection broke"))
}

// longestText bounds a text within a message.
const longestText = 400

var longQuote = regexp.MustCompile(`"[^" ]{48,}"`)

// brief puts a text on one line. Of a long one it leaves out the middle of each long value, and
// then its own: errors end in their cause.
func brief(text string) string {
	if text = strings.Join(strings.Fields(text), " "); len(text) > longestText {
		text = longQuote.ReplaceAllStringFunc(text, func(quoted string) string { return phrase.Cut(quoted, 32) })
	}
	return phrase.Cut(text, longestText)
}

// shape masks the words of an error that hold a digit, such as times and request IDs.
func shape(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if strings.ContainsFunc(word, unicode.IsDigit) {
			words[i] = "#"
		}
	}
	return strings.Join(words, " ")
}

func span(d time.Duration) string { return phrase.Duration(d) }

// series joins items as a sentence does, naming the first few.
func series(items []string) string { return seriesOf(items, 4) }

func seriesOf(items []string, named int) string {
	if len(items) > named+1 {
		items = append(items[:named:named], fmt.Sprintf("%d more", len(items)-named))
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
