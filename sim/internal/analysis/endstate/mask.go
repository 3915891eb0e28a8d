package endstate

import (
	"slices"
	"strings"
)

// A Reference is what runs that should end alike have in common. The zero value has no runs.
type Reference struct {
	states []*State
	masks  map[class]*mask
	// Usual, if set, has learnt from runs of the same script without its edits. A field that is chance there is so here.
	Usual *Reference
}

// A mask is what has differed within a class between reference runs.
type mask struct {
	count, names bool
	// paths gives, for each field that has differed, the lines of its text that have not.
	paths map[string][]string
	// subtrees are the maps and lists whose keys have differed.
	subtrees map[string]bool
}

// covers reports whether chance can explain the values at path.
func (m *mask) covers(path string, values []string) bool {
	for subtree := range m.subtrees {
		if under(path, subtree) && path != subtree+sizeMark {
			return true
		}
	}
	steady, masked := m.paths[path]
	return masked && len(sharedLines(steady, values)) == len(steady)
}

// lines splits the texts that have several lines, such as a file in a ConfigMap.
func lines(values []string) []string {
	var all []string
	for _, value := range values {
		if strings.Contains(value, `\n`) {
			all = append(all, strings.Split(strings.Trim(value, `"`), `\n`)...)
		}
	}
	return all
}

func sharedLines(wanted, values []string) []string {
	has := map[string]bool{}
	for _, line := range lines(values) {
		has[line] = true
	}
	return slices.DeleteFunc(slices.Clone(wanted), func(line string) bool { return !has[line] })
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
		m.learn(r.states[0].things[c], s.things[c], true)
	}
}

// LearnValues masks the names and values in which a further run differs, but not how many
// things it has or made. It is for a run that may itself have made too many or too few.
func (r *Reference) LearnValues(s *State) {
	for _, c := range classes(r.states[0], s) {
		if first := r.states[0].things[c]; len(first) == len(s.things[c]) {
			r.mask(c).learn(first, s.things[c], false)
		}
	}
}

func (m *mask) learn(a, b []thing, sizes bool) {
	extra, lacking := identities(a, b)
	m.names = m.names || len(extra)+len(lacking) > 0
	x, y := pool(a), pool(b)
	for _, path := range differing(x, y) {
		if !sizes && strings.HasSuffix(path, sizeMark) {
			continue
		}
		steady, masked := m.paths[path]
		if !masked {
			steady = lines(x.leaves[path])
		}
		m.paths[path] = sharedLines(steady, y.leaves[path])
		if len(x.leaves[path]) == 0 {
			m.subtrees[sharedAncestor(path, y, x)] = true
		} else if len(y.leaves[path]) == 0 {
			m.subtrees[sharedAncestor(path, x, y)] = true
		}
	}
}

func (r *Reference) mask(c class) *mask {
	if r.masks == nil {
		r.masks = map[class]*mask{}
	}
	if r.masks[c] == nil {
		r.masks[c] = &mask{paths: map[string][]string{}, subtrees: map[string]bool{}}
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
