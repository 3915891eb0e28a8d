package runner

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

// An obstacle is a [trace.Sink] that follows what a controller does when a child's name is taken, or the child is invalid.
type obstacle struct {
	// text is the latest refusal, of a write to object, and pass the reconcile that met it.
	text   string
	object trace.Ref
	pass   trace.ID
	times  int
	// told is set once such a reconcile has reported trouble in a status, or a warning has been recorded.
	told bool
}

var troubleWords = regexp.MustCompile(`(?i)fail|error|degraded|invalid|exists|owned|refus`)

func (o *obstacle) Observe(r *trace.Record) {
	switch q, c := r.Request, r.Change; {
	case q != nil && q.Role == trace.RoleController && !q.Object.Chatter() && (q.Reason == "AlreadyExists" || q.Reason == "Invalid"):
		// Two specs that ask for one port or address are their writer's mistake.
		if !strings.Contains(q.Message, "already allocated") {
			o.text, o.object, o.pass, o.times = q.Message, q.Object, q.Pass, o.times+1
		}
	case r.PassEnd != nil && strings.Contains(r.PassEnd.Error, "is already owned by another"):
		o.text, o.times = r.PassEnd.Error, o.times+1
	case c == nil || c.Role != trace.RoleController:
	case c.Object.Chatter():
		o.told = o.told || o.times > 0 && c.Warns()
	default:
		o.told = o.told || slices.ContainsFunc(c.Fields, func(f trace.Field) bool {
			met := o.times > 0 && c.Pass == o.pass && troubleWords.MatchString(f.Path+f.New)
			return strings.HasPrefix(f.Path, "status") && (met || strings.Contains(f.New, "already owned"))
		})
	}
}

// silent reports whether the controller kept running into it, and told nobody.
func (o *obstacle) silent() bool {
	const retried = 5
	return o.times >= retried && !o.told
}

// inherited excuses the refusal of an awkward name that the controller only passed on whole:
// as a child's own name, or in anything that is then too long.
func (o *obstacle) inherited(p plan.Plan) []check.Excuse {
	rename, _ := p.Rename()
	if !rename.Reckless || !o.silent() || !strings.Contains(o.text, strings.Trim(string(rename.Value), `"`)) {
		return nil
	}
	var flaw string
	switch {
	case strings.Contains(o.text, "no more than") || strings.Contains(o.text, "Too long"):
		flaw = "is too long for it"
	case strings.Contains(o.text, "metadata.name: Invalid"):
		flaw = "has a dot, or starts with a digit"
	default:
		return nil
	}
	return []check.Excuse{{Kind: o.object.Kind,
		Reason: fmt.Sprintf("it is refused without end if the %s's name %s. A rule for names in the CRD would tell users so", rename.Object().Kind, flaw)}}
}

// A rekeying is a [trace.Sink] that finds a Secret whose values a controller replaces after a restore from a backup.
// The comparison of ends cannot, since a password differs in every run.
type rekeying struct {
	// made holds the Secrets that controllers made before the restore, and never changed.
	made     map[trace.Ref]bool
	restored bool
	// outside is set if a service has changed since, which may have handed out new values.
	outside bool
	found   []trace.Condition
}

func (k *rekeying) Observe(r *trace.Record) {
	c := r.Change
	switch {
	case r.Call != nil:
		k.outside = k.outside || k.restored && r.Call.Mutating
	case r.Step != nil && r.Step.Action == "kill":
		k.restored = true
	case c == nil || c.Role != trace.RoleController || c.Object.Kind != "Secret" || c.Object.Group != "":
	case c.Type == trace.Added:
		k.made[c.Object] = !k.restored
	case k.made[c.Object]:
		i := slices.IndexFunc(c.Fields, func(f trace.Field) bool { return strings.HasPrefix(f.Path, "data") && f.Old != "" })
		if k.made[c.Object] = i < 0; i >= 0 && k.restored && k.found == nil {
			k.found = []trace.Condition{{Kind: check.Diverged, Object: c.Object, Fields: c.Fields[i : i+1],
				Detail: fmt.Sprintf("%s of %s is replaced after the restore, so it no longer fits the data that was restored with it", c.Fields[i].Path, c.Object)}}
		}
	}
}
