package revision

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// A Verdict says whether a commit has what is looked for.
type Verdict string

// The verdicts. Nothing is assumed of a commit that is skipped.
const (
	Good    Verdict = "good"
	Bad     Verdict = "bad"
	Skipped Verdict = "skipped"
)

// MergeBase gives the last commit that a and b share, which is a itself if b descends from it.
func (r *Repository) MergeBase(ctx context.Context, a, b Commit) (Commit, error) {
	hash, err := r.git(ctx, "merge-base", a.Hash, b.Hash)
	if err != nil {
		return Commit{}, cmp.Or(ctx.Err(), fmt.Errorf("%s and %s have no history in common%s", a.Label, b.Label, r.ifShallow(ctx)))
	}
	if hash == a.Hash {
		return a, nil
	}
	return r.Resolve(ctx, hash)
}

// Bisect finds the first bad commit among those that bad has and good lacks, along all lines of a
// merge. doubtful are the skipped commits before it that may be the first instead.
func (r *Repository) Bisect(ctx context.Context, good, bad Commit, judge func(Commit) (Verdict, error)) (first Commit, doubtful []string, err error) {
	goods, skipped := []string{"^" + good.Hash}, map[string]bool{}
	for {
		// This lists the candidates, those first that come nearest to halving them.
		out, err := r.git(ctx, slices.Concat([]string{"rev-list", "--bisect-all", bad.Hash}, goods, []string{"--"})...)
		if err != nil {
			return bad, nil, cmp.Or(ctx.Err(), err)
		}
		var open []string
		for line := range strings.Lines(out) {
			if hash := strings.Fields(line)[0]; hash != bad.Hash {
				open = append(open, hash)
			}
		}
		next := slices.IndexFunc(open, func(hash string) bool { return !skipped[hash] })
		if next < 0 {
			return bad, open, nil
		}
		c, err := r.Resolve(ctx, open[next])
		if err != nil {
			return bad, nil, err
		}
		switch verdict, err := judge(c); {
		case err != nil:
			return bad, nil, err
		case verdict == Bad:
			bad = c
		case verdict == Good:
			goods = append(goods, "^"+c.Hash)
		default:
			skipped[c.Hash] = true
		}
	}
}
