package endstate

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/trace"
)

// mostNoted bounds each of the sets in a conduct.
const mostNoted = 1000

// A conduct is what the controllers did in a run, as far as it can explain how the run ended.
type conduct struct {
	// followed holds the paths that they have written since the last edit or upgrade, and
	// raised those to which they have ever given a value other than zero.
	followed, raised map[class]pathSet
	// edited is the object that the script changed last, and edit how.
	edited trace.Ref
	edit   []trace.Field
	// acted is set if they have changed anything else since then, and protested if they have
	// given up with a terminal error, recorded a warning, or put the old value back.
	acted, protested bool
	// calls counts their calls that change a service.
	calls int
	// sought holds what they looked for in vain, and complaints their errors and warnings, and those of the cluster.
	sought     map[trace.Ref]bool
	complaints map[string]bool
	// seesReads is set if their reads from caches are in the trace.
	seesReads bool
}

func newConduct() conduct {
	return conduct{followed: map[class]pathSet{}, raised: map[class]pathSet{}, sought: map[trace.Ref]bool{}, complaints: map[string]bool{}}
}

func note[K comparable](set map[K]bool, key K) {
	if len(set) < mostNoted {
		set[key] = true
	}
}

func (c *conduct) observe(record *trace.Record) {
	switch {
	case record.Change != nil:
		c.changed(record.Change)
	case record.Step != nil && record.Step.Action == "upgrade":
		c.begin(trace.Ref{}, nil)
	case record.Read != nil:
		if c.seesReads = true; record.Read.Version == 0 {
			note(c.sought, record.Read.Object)
		}
	case record.Request != nil && record.Request.Verb == "get" && record.Request.Code == 404 && record.Request.Role == trace.RoleController:
		note(c.sought, record.Request.Object)
	case record.Call != nil && record.Call.Mutating && record.Call.Role == trace.RoleController:
		c.calls, c.acted = c.calls+1, true
	case record.PassEnd != nil && record.PassEnd.Error != "":
		c.protested = c.protested || record.PassEnd.Terminal
		note(c.complaints, record.PassEnd.Error)
	case record.Log != nil && record.Log.IsError:
		c.protested = c.protested || strings.Contains(record.Log.Text, "terminal error: ")
		note(c.complaints, record.Log.Text)
	}
}

func (c *conduct) begin(edited trace.Ref, edit []trace.Field) {
	clear(c.followed)
	c.edited, c.edit, c.acted, c.protested = edited, edit, false, false
}

func (c *conduct) changed(change *trace.Change) {
	switch {
	case change.Role == trace.RoleScenario:
		c.begin(change.Object, change.Fields)
	case change.Role == trace.RoleActor && change.Warns():
		note(c.complaints, string(change.Content))
	case change.Role != trace.RoleController:
	case change.Object.Chatter():
		if change.Warns() {
			c.protested = true
			note(c.complaints, string(change.Content))
		}
	default:
		kind := classOf(change.Object)
		c.acted = c.acted || change.Type != trace.Modified
		if c.followed[kind] == nil {
			c.followed[kind] = pathSet{}
		}
		if c.raised[kind] == nil {
			c.raised[kind] = pathSet{}
		}
		for _, f := range change.Fields {
			// A write to the edited object itself, or to a status, does not carry the edit out.
			c.acted = c.acted || change.Object != c.edited && !under(f.Path, "status")
			c.protested = c.protested || change.Object == c.edited && slices.ContainsFunc(c.edit, func(e trace.Field) bool { return e.Path == f.Path && e.Old == f.New })
			c.wrote(kind, listIndex.ReplaceAllString(f.Path, ""), f.New)
		}
	}
}

var listIndex = regexp.MustCompile(`\[\d+\].*`)

// wrote notes a path, or if a whole map was written there, the paths in it.
func (c *conduct) wrote(kind class, path, value string) {
	var fields map[string]json.RawMessage
	if strings.HasPrefix(value, "{") && json.Unmarshal([]byte(value), &fields) == nil {
		for key, entry := range fields {
			c.wrote(kind, diff.Child(path, key), string(entry))
		}
		return
	}
	if note(c.followed[kind], path); !isZero(value) {
		note(c.raised[kind], path)
	}
}

func isZero(value string) bool {
	return value == "" || value == "0" || value == "false" || value == `""`
}

// A pathSet holds paths, each of which stands for all that lies under it.
type pathSet map[string]bool

func (s pathSet) covers(path string) bool {
	for held := range s {
		if under(path, held) {
			return true
		}
	}
	return false
}
