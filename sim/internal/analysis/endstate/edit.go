package endstate

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/trace"
)

// WhyUnlikeFresh says why a run that ends with an edit is not meant to end like r, a fresh
// install of the same spec, or gives "".
func (r *Reference) WhyUnlikeFresh(run *State) string {
	switch fresh := r.states[0]; {
	case len(run.edit) == 0:
	case refuses(run, fresh):
		return "the operator openly refuses the change, and carries out none of it"
	case dangles(run, fresh):
		return "the new value names something that does not exist, so the operator may keep what it has"
	case pauses(run, fresh):
		return "the edit stops the operator, which keeps what it has"
	}
	return ""
}

// statusFields gives the fields in which the status of the edited kind differs.
func statusFields(run, fresh *State) []field {
	kind := classOf(run.edited)
	want, got := pool(fresh.things[kind]), pool(run.things[kind])
	var fields []field
	for _, path := range differing(want, got) {
		if under(path, "status") {
			fields = append(fields, field{path, want, got})
		}
	}
	return fields
}

// refuses reports whether the controllers answered the edit with nothing but an objection
// that a fresh install does not raise.
func refuses(run, fresh *State) bool {
	return !run.acted && (run.protested && !fresh.protested || slices.ContainsFunc(statusFields(run, fresh), func(f field) bool {
		return run.followed[classOf(run.edited)].covers(f.path) && (worsened(f) || objects(f, run.edit))
	}))
}

// objects reports whether a status has text of its own that names an edited field.
func objects(f field, edit []trace.Field) bool {
	names := func(side flat) bool {
		return slices.ContainsFunc(side.leaves[f.path], func(text string) bool {
			return strings.Contains(text, " ") && slices.ContainsFunc(edit, func(e trace.Field) bool {
				return strings.Contains(strings.ToLower(text), strings.ToLower(e.Path[strings.LastIndexByte(e.Path, '.')+1:]))
			})
		})
	}
	return names(f.got) && !names(f.want)
}

// dangles reports whether the fresh install looked in vain for what the edit names.
func dangles(run, fresh *State) bool {
	return slices.ContainsFunc(run.edit, func(e trace.Field) bool {
		for _, quoted := range quotedText.FindAllString(e.New, -1) {
			if name, _ := strconv.Unquote(quoted); name != "" && fresh.missed(name) {
				return true
			}
		}
		// Where reads cannot be seen, a value that did name another of the script's objects is all there is to go by.
		old, _ := strconv.Unquote(e.Old)
		return !fresh.seesReads && e.New != "" && slices.ContainsFunc(run.givenObjects, func(o trace.Ref) bool { return o.Name == old && o != run.edited })
	})
}

// missed reports whether the controllers, or their pods, wanted something of that name, which is not there at the end.
func (s *State) missed(name string) bool {
	for ref := range s.sought {
		exists := slices.ContainsFunc(s.things[classOf(ref)], func(t thing) bool { return t.ref == ref })
		if (ref.Name == name || ref.Namespace == name) && ref.Name != "" && !exists {
			return true
		}
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(s.complaints)), func(text string) bool {
		return strings.Contains(text, name) && strings.Contains(text, "not found")
	})
}

// pauseName matches switches that may stop a part of the work. Nothing else tells one from a
// switch that should have removed that part.
var pauseName = regexp.MustCompile(`(?i)pause|suspend|dryrun|frozen|freeze|hibernat|managed|managementState`)

// pauses reports whether the edit has the controllers leave things as they are.
func pauses(run, fresh *State) bool {
	idle := len(fresh.made)+fresh.calls == 0 && len(run.made)+run.calls > 0
	if idle && !run.acted && len(statusFields(run, fresh)) > 0 {
		// A fresh install does not even get as far with the status.
		return true
	}
	fewer := slices.ContainsFunc(classes(fresh, run), func(c class) bool { return len(fresh.things[c]) < len(run.things[c]) })
	return (idle || fewer || fresh.calls < run.calls && !run.acted) &&
		slices.ContainsFunc(run.edit, func(e trace.Field) bool { return pauseName.MatchString(e.Path + e.New) })
}
