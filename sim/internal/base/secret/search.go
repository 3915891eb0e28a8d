package secret

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// An index finds forms by their anchors: runs of shortestStart bytes, or for a form that is
// shorter than that, its first shortestValue bytes.
type index struct {
	anchors map[uint64][]anchor
	// filter has a bit for the first shortestValue bytes of each anchor, and spares most look-ups.
	filter *[filterSize / 64]uint64
}

const filterSize = 1 << 18

type anchor struct {
	form   *form
	offset int
}

func key[T string | []byte](text T) (k uint64) {
	for i := range len(text) {
		k = k<<8 | uint64(text[i])
	}
	return k | uint64(len(text))<<56
}

func filterBit[T string | []byte](text T) (word int, bit uint64) {
	hash := (uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24) * 2654435761 >> 14
	return int(hash / 64), 1 << (hash % 64)
}

func (x *index) add(forms []form) {
	// A few anchors of one key will do, since a value that repeats itself matches from any of them.
	const mostAlike = 8
	if x.anchors == nil {
		x.anchors, x.filter = map[uint64][]anchor{}, new([filterSize / 64]uint64)
	}
	for i := range forms {
		f := &forms[i]
		size := shortestStart
		if len(f.skeleton) < size {
			size = shortestValue
		}
		// Each part of f.shortest bytes has an anchor. In a long form, each part of 40 has.
		stride := f.shortest - shortestStart + 1
		if len(f.skeleton) > 512 && f.encoded || len(f.skeleton) > 8<<10 {
			stride = 32
		}
		for offset := 0; offset+size <= len(f.skeleton); offset += stride {
			text := f.skeleton[offset : offset+size]
			if k := key(text); offset == 0 || len(x.anchors[k]) < mostAlike {
				x.anchors[k] = append(x.anchors[k], anchor{f, offset})
			}
			word, bit := filterBit(text)
			x.filter[word] |= bit
		}
	}
}

// A span is a part of a text that is to be hidden.
type span struct{ start, end, number int }

// search gives the spans of text in order, with no overlap.
func (s *Set) search(text string) []span {
	if s.index.anchors == nil {
		return nil
	}
	k := &s.scratch
	k.read(text)
	var spans []span
	for at := 0; at+shortestValue <= len(k.bytes); at++ {
		if word, bit := filterBit(k.bytes[at:]); s.index.filter[word]&bit == 0 {
			continue
		}
		reached := 0
		for _, size := range [...]int{shortestStart, shortestValue} {
			if at+size > len(k.bytes) {
				continue
			}
			for _, a := range s.index.anchors[key(k.bytes[at:at+size])] {
				m := a.extend(k.bytes, at)
				found := span{int(k.places[m.start].start), int(k.places[m.end-1].end), a.form.number}
				if s.tells(m, text, found) {
					spans, reached = append(spans, m.withEnds(text, found)), max(reached, m.end)
				}
			}
		}
		// Skipping most of a long match keeps the search linear.
		at = max(at, reached-64)
	}
	return merge(spans)
}

// A match is what a skeleton has in common with a form, round an anchor.
type match struct {
	*form
	// start and end are in the skeleton of the text, and offset is in that of the form.
	start, end, offset int
}

func (a anchor) extend(text []byte, at int) match {
	m := match{a.form, at, at, a.offset}
	for m.start > 0 && m.offset > 0 && text[m.start-1] == m.skeleton[m.offset-1] {
		m.start, m.offset = m.start-1, m.offset-1
	}
	for next := a.offset; m.end < len(text) && next < len(m.skeleton) && text[m.end] == m.skeleton[next]; next++ {
		m.end++
	}
	return m
}

// withEnds widens a span over the quotes that the value itself starts or ends with.
func (m match) withEnds(text string, s span) span {
	if m.offset == 0 && strings.HasSuffix(text[:s.start], m.lead) {
		s.start -= len(m.lead)
	}
	if m.offset+m.end-m.start == len(m.skeleton) && strings.HasPrefix(text[s.end:], m.trail) {
		s.end += len(m.trail)
	}
	return s
}

// tells reports whether a match gives away something of a value.
func (s *Set) tells(m match, text string, at span) bool {
	length := m.end - m.start
	whole := length == len(m.skeleton)
	if m.encoded {
		return whole || length >= m.shortest
	}
	if !whole && length < shortestPart && (m.offset > 0 || length < shortestStart) {
		return false
	}
	start, end := s.scratch.wordsRound(m)
	alone := start == at.start && end == at.end
	switch {
	case whole && s.public.has(text[at.start:at.end]), !alone && s.public.has(text[start:end]):
		return false
	case whole:
		// A short word or number is also found within others.
		plain := strings.Trim(m.skeleton, letters) == "" || strings.Trim(m.skeleton, digits) == ""
		return alone || length >= shortestPart || !plain
	case s.public.has(m.skeleton):
		// The whole is in plain view.
		return false
	case length < shortestPart:
		return alone && s.public.covers(text[start:end]) == 0
	case m.prose && m.offset > 0 && length < shortestProse && !bytes.ContainsAny(s.scratch.bytes[m.start:m.end], digits):
		return false
	}
	return length-s.public.covers(text[start:end]) >= shortestPart
}

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func inWord(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

// wordsRound widens a match to whole words, and gives their place in the text. A time, an
// address or a fraction is one word.
func (k *skeleton) wordsRound(m match) (start, end int) {
	const longestWord = 64
	b := k.bytes
	inNumber := func(i int) bool {
		return strings.IndexByte(".:-", b[i]) >= 0 && i > 0 && i+1 < len(b) && isDigit(b[i-1]) && isDigit(b[i+1])
	}
	// joined reports whether the bytes before and at i are of one word.
	joined := func(i int) bool {
		return k.places[i-1].end == k.places[i].start && (inWord(b[i-1]) || inNumber(i-1)) && (inWord(b[i]) || inNumber(i))
	}
	for start = m.start; start > max(m.start-longestWord, 0) && joined(start); {
		start--
	}
	for end = m.end; end < min(m.end+longestWord, len(b)) && joined(end); {
		end++
	}
	return int(k.places[start].start), int(k.places[end-1].end)
}

// merge joins spans that overlap. The longest gives its number.
func merge(spans []span) []span {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var merged []span
	longest := 0
	for _, s := range spans {
		if len(merged) == 0 || s.start >= merged[len(merged)-1].end {
			merged, longest = append(merged, s), s.end-s.start
			continue
		}
		last := &merged[len(merged)-1]
		if s.end-s.start > longest {
			last.number, longest = s.number, s.end-s.start
		}
		last.end = max(last.end, s.end)
	}
	return merged
}
