package endstate

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/health"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// shownFields is the most fields in one difference.
const shownFields = 6

// A Reference is what runs that should end alike have in common. The zero value has no runs.
type Reference struct {
	states []*State
	masks  map[class]*mask
}

// A mask is what has differed within a class between reference runs.
type mask struct {
	count, names bool
	paths        map[string]bool
	// subtrees are the maps and lists whose keys have differed.
	subtrees map[string]bool
}

func (m *mask) covers(path string) bool {
	if m.paths[path] {
		return true
	}
	for subtree := range m.subtrees {
		if under(path, subtree) && path != subtree+sizeMark {
			return true
		}
	}
	return false
}

// Learn adds a run. Whatever differs between it and the first is masked from then on.
func (r *Reference) Learn(s *State) {
	if len(r.states) == 0 {
		r.states = []*State{s}
		return
	}
	// Only the first run's things are ever looked at again.
	r.states = append(r.states, &State{made: s.made, end: s.end, periodic: s.periodic})
	for _, c := range classes(r.states[0], s) {
		m := r.mask(c)
		m.count = m.count || len(r.states[0].things[c]) != len(s.things[c])
	}
	r.learnValues(s, true)
}

// LearnValues masks the names and values in which a further run differs, but not how many
// things it has or made. It is for a run that may itself have made too many.
func (r *Reference) LearnValues(s *State) { r.learnValues(s, false) }

func (r *Reference) learnValues(s *State, sizes bool) {
	first := r.states[0]
	for _, c := range classes(first, s) {
		m, a, b := r.mask(c), first.things[c], s.things[c]
		extra, lacking := identities(a, b)
		m.names = m.names || len(extra)+len(lacking) > 0
		x, y := pool(a), pool(b)
		for _, path := range differing(x, y) {
			if !sizes && strings.HasSuffix(path, sizeMark) {
				continue
			}
			m.paths[path] = true
			if len(x.leaves[path]) == 0 {
				m.subtrees[sharedAncestor(path, y, x)] = true
			} else if len(y.leaves[path]) == 0 {
				m.subtrees[sharedAncestor(path, x, y)] = true
			}
		}
	}
}

func (r *Reference) mask(c class) *mask {
	if r.masks == nil {
		r.masks = map[class]*mask{}
	}
	if r.masks[c] == nil {
		r.masks[c] = &mask{paths: map[string]bool{}, subtrees: map[string]bool{}}
	}
	return r.masks[c]
}

func sharedAncestor(path string, has, lacks flat) string {
	for path != "" {
		path = has.parents[path]
		if _, shared := lacks.parents[path]; shared {
			break
		}
	}
	return path
}

// Options say how to compare.
type Options struct {
	// With names the reference in a sentence, as in "the fault-free run".
	With string
	// Extras also reports things that were made on the way and are gone by the end.
	Extras bool
	// Fresh says that the reference has no past, so that what records one is left out.
	Fresh bool
	// Ignore, if set, sets aside a field of a kind, or with an empty path its number.
	Ignore func(kind trace.Ref, path string) bool
}

// Compare gives a "diverged" condition for each kind and service in which s differs
// from every run that r has learnt.
func (r *Reference) Compare(s *State, o Options) []trace.Condition {
	var found []trace.Condition
	for _, c := range classes(r.states[0], s) {
		ignore := func(path string) bool {
			return o.Ignore != nil && o.Ignore(c.kind, strings.TrimSuffix(path, sizeMark)) || o.Fresh && (outlivesEdits(c.kind, path) || s.keepsHistory(c, path))
		}
		d := difference{class: c, with: o.With, want: r.states[0].things[c], got: s.things[c], mask: r.mask(c), ignore: ignore, given: s.given[c]}
		if o.Fresh && renumbered(d.want, d.got) {
			continue
		}
		condition, differs := d.population()
		if !differs && !d.mask.count && len(d.want) == len(d.got) {
			condition, differs = d.fields()
		}
		if !differs && o.Extras && !ignore("") {
			condition, differs = r.extras(c, s, o.With)
		}
		if differs {
			condition.Kind, condition.Name, condition.Service = "diverged", o.With, c.service
			found = append(found, condition)
		}
	}
	// One flaw may show in several kinds. What is left over outside, or in number, is nearest to it.
	distance := func(c trace.Condition) int {
		switch {
		case c.Service != "":
			return 0
		case len(c.Fields) == 0:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(found, func(a, b trace.Condition) int { return distance(a) - distance(b) })
	return found
}

// outlivesEdits reports whether a field of a kind, or with an empty path its number, stays
// as it was by design: claims outlive their pods, and a Job or a Pod is not changed in place.
func outlivesEdits(kind trace.Ref, path string) bool {
	switch kind.Kind {
	case "PersistentVolumeClaim", "PersistentVolume":
		return path == ""
	case "Pod":
		return path != ""
	}
	return kind.Kind == "Job" || kind.Kind == "ControllerRevision"
}

// renumbered reports whether names differ only in a final number, as those of revisions do.
func renumbered(want, got []thing) bool {
	stems := func(things []thing) (stems []string) {
		for _, t := range things {
			stems = append(stems, strings.TrimRight(t.identity, "0123456789"))
		}
		slices.Sort(stems)
		return stems
	}
	extra, lacking := identities(want, got)
	return len(extra) > 0 && slices.Equal(stems(extra), stems(lacking))
}

var conditionPath = regexp.MustCompile(`^.*conditions\[type=([^\]]*)\]`)

// harmlessCondition reports whether path is in a condition that only got has, and that
// speaks of no trouble, as Degraded=False does after a recovery.
func harmlessCondition(path string, want, got flat) bool {
	m := conditionPath.FindStringSubmatch(path)
	return m != nil && len(want.leaves[m[0]+".status"]) == 0 && !slices.Contains(got.leaves[m[0]+".status"], strconv.Quote(health.BadStatus(m[1])))
}

// onlyZeros reports whether a field differs only in being zero or absent.
func onlyZeros(path string, want, got flat) bool {
	set := func(side flat) []string {
		return slices.DeleteFunc(slices.Clone(side.leaves[path]), func(value string) bool { return value == "0" || value == "false" || value == `""` })
	}
	return slices.Equal(set(want), set(got))
}

func count(n int, c class) string { return phrase.Count(n, c.kind.Kind+" object") }

type difference struct {
	class     class
	with      string
	want, got []thing
	mask      *mask
	ignore    func(path string) bool
	// given is set when the story made any of the things.
	given bool
}

// population compares how many things there are, and their names.
func (d difference) population() (trace.Condition, bool) {
	extra, lacking := identities(d.want, d.got)
	if d.mask.count || d.ignore("") || len(d.want) == len(d.got) && (d.mask.names || len(extra) == 0) {
		return trace.Condition{}, false
	}
	condition := trace.Condition{Object: d.class.kind,
		Detail: fmt.Sprintf("it ends with %s, where %s has %d", count(len(d.got), d.class), d.with, len(d.want))}
	if !d.mask.names {
		condition.Object = slices.Concat(extra, lacking)[0].ref
		condition.Detail += list("; extra: ", extra) + list("; missing: ", lacking)
	}
	return condition, true
}

func list(heading string, things []thing) string {
	const most = 3
	if len(things) == 0 {
		return ""
	}
	var names []string
	for _, t := range things[:min(most, len(things))] {
		names = append(names, t.identity)
	}
	if len(things) > most {
		names = append(names, fmt.Sprintf("and %d more", len(things)-most))
	}
	return heading + strings.Join(names, ", ")
}

// fields compares the values in all the things at once, then shows one thing that differs.
func (d difference) fields() (trace.Condition, bool) {
	want, got := pool(d.want), pool(d.got)
	paths := slices.DeleteFunc(differing(want, got), func(path string) bool {
		// An update from a Go type drops the zeros that a person wrote, and a status of zeros need never be written.
		mayLackZeros := d.given && under(path, "spec") || d.class.service == "" && under(path, "status")
		return d.mask.covers(path) || d.ignore(path) || harmlessCondition(path, want, got) || mayLackZeros && onlyZeros(path, want, got)
	})
	if len(paths) == 0 {
		return trace.Condition{}, false
	}
	// A list that grew says more than each field of its new item.
	if i := slices.IndexFunc(paths, func(path string) bool { return strings.HasSuffix(path, sizeMark) }); i >= 0 {
		grown := paths[i]
		paths = slices.DeleteFunc(paths, func(path string) bool { return path != grown && under(path, strings.TrimSuffix(grown, sizeMark)) })
	}
	condition := trace.Condition{Object: d.class.kind}
	if a, b, ok := d.example(paths[0]); ok {
		condition.Object, want, got = b.ref, pool([]thing{a}), pool([]thing{b})
	}
	var details []string
	for _, path := range paths {
		if slices.Equal(want.leaves[path], got.leaves[path]) || len(condition.Fields) == shownFields {
			continue
		}
		field := trace.Field{Path: strings.TrimSuffix(path, sizeMark), Old: d.show(path, want, `"[another value]"`), New: d.show(path, got, `"[one value]"`)}
		condition.Fields = append(condition.Fields, field)
		if len(details) < 2 {
			details = append(details, fmt.Sprintf("%s = %s, where %s has %s", cmp.Or(field.Path, "its state"), cmp.Or(field.New, "unset"), d.with, cmp.Or(field.Old, "none")))
		}
	}
	condition.Detail = "it ends with " + strings.Join(details, "; and ")
	return condition, true
}

// example finds two things of one name that differ at path.
func (d difference) example(path string) (want, got thing, found bool) {
	byIdentity := map[string]thing{}
	for _, t := range d.want {
		byIdentity[t.identity] = t
	}
	for _, t := range d.got {
		if twin, ok := byIdentity[t.identity]; ok &&
			!slices.Equal(slices.Sorted(slices.Values(twin.leaves[path])), slices.Sorted(slices.Values(t.leaves[path]))) {
			return twin, t, true
		}
	}
	return thing{}, thing{}, false
}

// show words one side of a difference. secret stands in for a Secret's value.
func (d difference) show(path string, side flat, secret string) string {
	values := side.leaves[path]
	switch {
	case strings.HasSuffix(path, sizeMark):
		if size := cmp.Or(strings.Join(values, "+"), "0"); size != "1" {
			return size + " entries"
		}
		return "1 entry"
	case len(values) == 0:
		return ""
	case isSecret(d.class.kind) && under(path, "data"):
		return secret
	case len(values) == 1:
		return phrase.Cut(values[0], 120)
	}
	return phrase.Cut("["+strings.Join(values, ",")+"]", 120)
}

func classes(a, b *State) []class {
	all := slices.Collect(maps.Keys(a.things))
	all = slices.AppendSeq(slices.AppendSeq(all, maps.Keys(b.things)), maps.Keys(b.made))
	slices.SortFunc(all, class.compare)
	return slices.Compact(all)
}

// identities gives the things that only got has, and those that only want has.
func identities(want, got []thing) (extra, lacking []thing) {
	balance := map[string]int{}
	for _, t := range want {
		balance[t.identity]--
	}
	for _, t := range got {
		if balance[t.identity]++; balance[t.identity] > 0 {
			extra = append(extra, t)
		}
	}
	for _, t := range want {
		if balance[t.identity]++; balance[t.identity] <= 0 {
			lacking = append(lacking, t)
		}
	}
	return extra, lacking
}

// pool puts the leaves of several things together, sorted.
func pool(things []thing) flat {
	pooled := flat{leaves: map[string][]string{}, parents: map[string]string{}}
	for _, t := range things {
		maps.Copy(pooled.parents, t.parents)
		for path, values := range t.leaves {
			pooled.leaves[path] = append(pooled.leaves[path], values...)
		}
	}
	for _, values := range pooled.leaves {
		slices.Sort(values)
	}
	return pooled
}

func differing(a, b flat) []string {
	var paths []string
	for path, values := range a.leaves {
		if !slices.Equal(values, b.leaves[path]) {
			paths = append(paths, path)
		}
	}
	for path := range b.leaves {
		if _, shared := a.leaves[path]; !shared {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
