package endstate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// The most fields in one difference, and the most differences in the fields of one kind.
const shownFields, shownWays = 6, 3

// Options say how to compare.
type Options struct {
	// With names the reference in a sentence, as in "the fault-free run".
	With string
	// Extras also reports things that were made on the way and are gone by the end.
	Extras bool
	// Fresh says that the reference has no past, so that what records one is left out.
	Fresh bool
	// MidRollout says that an edit came while work was in progress, so that the cluster may have made more claims or fewer.
	MidRollout bool
	// Inherited says that the run's resource had a forerunner, whose work may have spared it some of its own.
	Inherited bool
	// Earlier, if set, is a fresh install of the spec that the run had before its last edit.
	Earlier *Reference
	// Ignore, if set, sets aside a field of a kind, or with an empty path its number.
	Ignore func(kind trace.Ref, path string) bool
}

// Compare gives a "diverged" condition for each way in which a kind or a service of s differs
// from every run that r has learnt, and the differences that it excused.
func (r *Reference) Compare(s *State, o Options) (found []trace.Condition, excused []check.Excuse) {
	for _, c := range classes(r.states[0], s) {
		d := &difference{Options: o, class: c, run: s, reference: r.states[0], want: r.states[0].things[c], got: s.things[c], mask: r.mask(c), usual: r.mask(c)}
		if r.Usual != nil {
			d.usual = r.Usual.mask(c)
		}
		conditions := d.all()
		if len(conditions) == 0 && o.Extras && !d.ignores("") {
			if condition, differs := r.extras(c, s, o.With); differs {
				conditions = append(conditions, condition)
			}
		}
		for _, condition := range conditions {
			condition.Kind, condition.Name, condition.Service = check.Diverged, o.With, c.service
			found = append(found, condition)
		}
		excused = append(excused, d.excused...)
	}
	if o.Fresh && len(found) > 0 {
		if reason := r.WhyUnlikeFresh(s); reason != "" {
			return nil, append(excused, Excuse(found, reason)...)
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
	return found, excused
}

// Excuse gives one reason for all of the differences.
func Excuse(differences []trace.Condition, reason string) []check.Excuse {
	var excused []check.Excuse
	for _, c := range differences {
		if len(c.Fields) == 0 {
			excused = append(excused, check.Excuse{Kind: c.Object.Kind, Service: c.Service, Reason: reason})
		}
		for _, f := range c.Fields {
			excused = append(excused, check.Excuse{Kind: c.Object.Kind, Service: c.Service, Field: f.Path, Reason: reason})
		}
	}
	return excused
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

func count(n int, c class) string { return phrase.Count(n, c.kind.Kind+" object") }

// A difference compares the things of one class.
type difference struct {
	Options
	class          class
	run, reference *State
	want, got      []thing
	mask, usual    *mask
	excused        []check.Excuse
}

func (d *difference) ignores(path string) bool {
	return d.Ignore != nil && d.Ignore(d.class.kind, strings.TrimSuffix(path, sizeMark))
}

func (d *difference) excuse(path, reason string) {
	d.excused = append(d.excused, check.Excuse{Kind: d.class.kind.Kind, Service: d.class.service, Field: strings.TrimSuffix(path, sizeMark), Reason: reason})
}

// all compares how many things there are and their names, and then the fields of those that both ends have.
func (d *difference) all() (found []trace.Condition) {
	extra, lacking := identities(d.want, d.got)
	sameCount := len(d.want) == len(d.got)
	// If a controller means to delete a claim and mere timing leaves it behind, that is the flaw.
	cleanedUp := isClaim(d.class.kind) && d.reference.raised[d.class].covers("metadata.deletionTimestamp")
	countByChance := d.mask.count && (!cleanedUp || d.reference.periodic || d.MidRollout)
	switch {
	case len(extra)+len(lacking) == 0:
	case d.Fresh && isClaim(d.class.kind) || d.MidRollout && allTheirs(slices.Concat(extra, lacking)):
		d.excuse("", byDesign)
		d.pair(extra, lacking)
	case d.Fresh && len(lacking) == 0 && d.untouchedInReference(extra):
		d.excuse("", "a fresh install has it too, and has had no occasion to write it")
		d.pair(extra, lacking)
	case d.Fresh && d.outlivesEdits(""):
		d.excuse("", byDesign)
		return nil
	case d.Fresh && renumbered(d.want, d.got):
		d.excuse("", "the names differ only in a final number, as those of revisions do")
		return nil
	case d.Inherited && len(extra) == 0 && d.isRecordOfWork():
		d.excuse("", byInheritance)
		d.pair(extra, lacking)
	case d.Fresh && len(lacking) == 0 && isSecret(d.class.kind) && !slices.ContainsFunc(extra, thing.owned):
		d.excuse("", "it has no owner, so its data is meant to outlive what asked for it")
		d.pair(extra, lacking)
	case countByChance || d.mask.names && sameCount:
		d.excuse("", byChance)
	default:
		if !d.ignores("") {
			found = append(found, d.population(extra, lacking))
		}
		d.pair(extra, lacking)
	}
	if d.mask.count {
		return found
	}
	return append(found, d.fields()...)
}

// untouchedInReference reports whether the reference has such things too, as the cluster's actors left them.
func (d *difference) untouchedInReference(things []thing) bool {
	return len(d.got)+len(d.run.uncompared[d.class]) == len(d.want)+len(d.reference.uncompared[d.class]) &&
		!slices.ContainsFunc(things, func(t thing) bool { return !slices.Contains(d.reference.uncompared[d.class], t.identity) })
}

// pair leaves out the things that only one end has.
func (d *difference) pair(extra, lacking []thing) {
	unpaired := func(t thing) bool {
		return slices.ContainsFunc(slices.Concat(extra, lacking), func(u thing) bool { return u.identity == t.identity })
	}
	d.want, d.got = slices.DeleteFunc(slices.Clone(d.want), unpaired), slices.DeleteFunc(slices.Clone(d.got), unpaired)
}

func (d *difference) population(extra, lacking []thing) trace.Condition {
	condition := trace.Condition{Object: d.class.kind,
		Detail: fmt.Sprintf("it ends with %s, where %s has %d", count(len(d.got)+len(d.run.uncompared[d.class]), d.class), d.With, len(d.want)+len(d.reference.uncompared[d.class]))}
	if !d.mask.names {
		condition.Object = slices.Concat(extra, lacking)[0].ref
		condition.Detail += list("; extra: ", extra) + list("; missing: ", lacking)
	}
	return condition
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

// fields compares the values in all the things at once, and gives a condition for each thing that differs in its own way.
func (d *difference) fields() (found []trace.Condition) {
	want, got := pool(d.want), pool(d.got)
	paths := slices.DeleteFunc(differing(want, got), func(path string) bool {
		i := slices.IndexFunc(excuses, func(e excuse) bool { return e.applies(d, field{path, want, got}) })
		if i >= 0 {
			d.excuse(path, excuses[i].reason)
		}
		return i >= 0 || d.ignores(path)
	})
	// A list that grew says more than each field of its new item.
	if i := slices.IndexFunc(paths, func(path string) bool { return strings.HasSuffix(path, sizeMark) }); i >= 0 {
		grown := paths[i]
		paths = slices.DeleteFunc(paths, func(path string) bool { return path != grown && under(path, strings.TrimSuffix(grown, sizeMark)) })
	}
	for len(paths) > 0 && len(found) < shownWays {
		var condition trace.Condition
		condition, paths = d.describe(paths, want, got)
		found = append(found, condition)
	}
	return found
}

// describe shows one thing that differs at the first path, and gives the paths at which it does not.
func (d *difference) describe(paths []string, want, got flat) (condition trace.Condition, others []string) {
	condition.Object = d.class.kind
	if a, b, ok := d.example(paths[0]); ok {
		condition.Object, want, got = b.ref, pool([]thing{a}), pool([]thing{b})
	}
	var details []string
	for _, path := range paths {
		if slices.Equal(want.leaves[path], got.leaves[path]) {
			others = append(others, path)
			continue
		} else if len(condition.Fields) == shownFields {
			continue
		}
		field := trace.Field{Path: strings.TrimSuffix(path, sizeMark), Old: d.show(path, want, `"[another value]"`), New: d.show(path, got, `"[one value]"`)}
		condition.Fields = append(condition.Fields, field)
		if len(details) < 2 {
			details = append(details, fmt.Sprintf("%s = %s, where %s has %s", cmp.Or(field.Path, "its state"), cmp.Or(field.New, "unset"), d.With, cmp.Or(field.Old, "none")))
		}
	}
	condition.Detail = "it ends with " + strings.Join(details, "; and ")
	return condition, others
}

// example finds two things of one name that differ at path.
func (d *difference) example(path string) (want, got thing, found bool) {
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
func (d *difference) show(path string, side flat, secret string) string {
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
