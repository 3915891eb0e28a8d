package fuzz

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/input"
)

const shrinkTime = 40 * time.Second

// shrink gives the least plan that it finds for the finding, whose message then says what matters.
// Exploring's shrinker takes out faults and edits, and has a pruner go on with the values.
func (t *Target) shrink(ctx context.Context, r runner.Runner, found explore.Found) (explore.Found, error) {
	var needs string
	var fields []string
	group := t.Code.Group(found.Finding)
	found, err := explore.Tailoring{
		Accepts: func(f check.Finding) bool { return t.Code.Group(f) == group },
		Refine: func(best *explore.Found, try func(func(*plan.Plan)) bool) {
			k := pruner{t.Space, best, try}
			k.simplify()
			needs, fields = describe(best.Plan)
			k.inline()
		},
	}.Shrink(ctx, r, t.Script, runner.Subject{}, found, cmp.Or(t.shrinkTime, shrinkTime))
	if found.Finding.Message += "; " + needs; found.Finding.Check == check.Panic {
		found.Finding.Fields = fields
	}
	return found, err
}

// A pruner takes out of a plan's values and objects what its finding does not need.
type pruner struct {
	space *input.Space
	best  *explore.Found
	try   func(change func(*plan.Plan)) bool
}

func (k pruner) simplify() {
	if k.best.Plan.Seed != k.space.Base.Seed {
		k.try(func(p *plan.Plan) { p.Seed = k.space.Base.Seed })
	}
	for i := len(k.best.Plan.SkipObjects) - 1; i >= 0; i-- {
		k.try(func(p *plan.Plan) { p.SkipObjects = slices.Delete(p.SkipObjects, i, i+1) })
	}
	for i, e := range k.best.Plan.Edits {
		if e.After > 0 {
			k.try(func(p *plan.Plan) { p.Edits[i].After = 0 })
		}
		if e.Action != plan.Set {
			continue
		}
		if !e.Initial {
			k.try(func(p *plan.Plan) { p.Edits[i].Initial, p.Edits[i].After = true, 0 })
		}
		if len(e.Value) > 0 && !k.try(func(p *plan.Plan) { p.Edits[i].Value = nil }) {
			value, _ := content.Parse(e.Value)
			prune(value, true, func(less any) bool { return k.try(func(p *plan.Plan) { p.Edits[i].Value = content.Marshal(less) }) })
		}
	}
	for i := 0; i < len(k.best.Plan.Edits); {
		if !k.split(i) {
			i++
		}
	}
	for i := len(k.best.Plan.Edits) - 1; i >= 0; i-- {
		k.try(func(p *plan.Plan) { p.Edits = slices.Delete(p.Edits, i, i+1) })
	}
}

// split puts edits of single fields in the place of one that sets, empties or drops a whole
// section, so that those which do not matter can go. It reports whether it did.
func (k pruner) split(i int) bool {
	e := k.best.Plan.Edits[i]
	at := slices.IndexFunc(k.space.Subjects, func(s *input.Subject) bool { return s.Is(e) })
	parsed, _ := content.Parse(e.Value)
	section, isSection := parsed.(map[string]any)
	if at < 0 || e.Action != plan.Set || !isSection && len(e.Value) > 0 {
		return false
	}
	old := content.Map(k.space.Subjects[at].Object.Object, e.Path()...)
	keys := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(section))
	slices.Sort(keys)
	var parts []plan.Edit
	for _, key := range slices.Compact(keys) {
		part := e
		if part.Field, part.Value = e.Field+plan.Pointer(key), nil; section[key] != nil {
			part.Value = content.Marshal(section[key])
		}
		if !content.Equal(old[key], section[key]) {
			parts = append(parts, part)
		}
	}
	replace := func(with ...plan.Edit) bool {
		return k.try(func(p *plan.Plan) { p.Edits = slices.Replace(p.Edits, i, i+1, with...) })
	}
	return slices.ContainsFunc(parts, func(part plan.Edit) bool { return replace(part) }) || len(parts) > 1 && e.Initial && replace(parts...)
}

// inline writes each edited object out whole, with its initial edits done, and then prunes it.
func (k pruner) inline() {
	for _, subject := range k.space.Subjects {
		object, _, err := subject.Written(k.best.Plan)
		ref := k.best.Finding.Object
		concerned := slices.ContainsFunc(k.best.Plan.Edits, subject.Is) || ref.Kind == subject.GetKind() && ref.Name == subject.GetName()
		if err != nil || !concerned || subject.Secret || slices.Contains(k.best.Plan.SkipObjects, plan.Title(subject.Object)) {
			continue
		}
		at := len(k.best.Plan.Objects)
		if !k.try(func(p *plan.Plan) {
			p.Objects = append(p.Objects, content.Marshal(object))
			p.Edits = slices.DeleteFunc(p.Edits, func(e plan.Edit) bool { return e.Initial && subject.Is(e) })
		}) {
			continue
		}
		prune(object, false, func(less any) bool {
			candidate := less.(map[string]any)
			for _, identity := range [][]string{{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}} {
				if content.Get(candidate, identity...) != content.Get(object, identity...) {
					return false
				}
			}
			_, err := k.space.Create(subject, candidate)
			return err == nil && k.try(func(p *plan.Plan) { p.Objects[at] = content.Marshal(candidate) })
		})
	}
}

// prune offers keep the value without each of its fields and items, the outermost first,
// and gives the last that it took. If the value was drawn, its strings are also offered as "a". It modifies nothing.
func prune(value any, drawn bool, keep func(any) bool) any {
	switch v := value.(type) {
	case string:
		if drawn && len(v) > 1 && keep("a") {
			return "a"
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if less := content.With(v, nil, key); keep(less) {
				v = less
			} else if v[key] != nil {
				v = content.With(v, prune(v[key], drawn, func(inner any) bool { return keep(content.With(v, inner, key)) }), key)
			}
		}
		return v
	case []any:
		for i := len(v) - 1; i >= 0; i-- {
			with := func(items ...any) []any { return append(append(append([]any{}, v[:i]...), items...), v[i+1:]...) }
			if keep(with()) {
				v = with()
			} else {
				v = with(prune(v[i], drawn, func(inner any) bool { return keep(with(inner)) }))
			}
		}
		return v
	}
	return value
}

// describe says what a shrunk plan takes, and lists the fields that it edits.
func describe(p plan.Plan) (needs string, fields []string) {
	var parts []string
	for _, e := range p.Edits {
		if e.Action != plan.Set {
			parts = append(parts, e.String())
			continue
		}
		field, how := diff.Path(e.Path()), " left out"
		if len(e.Value) > 0 {
			how = " set to " + phrase.Cut(string(e.Value), 80)
		}
		if !e.Initial {
			how += " by an update"
		}
		parts, fields = append(parts, e.Object().Kind+" "+field+how), append(fields, field)
	}
	for _, title := range p.SkipObjects {
		parts = append(parts, "no "+title)
	}
	p.Edits = nil
	if parts = append(parts, p.Describe()...); len(parts) == 0 {
		return "the objects that the target starts from are enough", nil
	}
	return "it takes " + strings.Join(parts, ", and "), fields
}
