// Package secret keeps the values of Secrets out of text. All that leaves a process goes
// through [Set.Hide], before it is cut or quoted.
//
// Text and values are both reduced to a skeleton, with escapes decoded and spaces and quotes
// dropped (skeleton.go), so one search finds a value however it was quoted, escaped, wrapped or
// indented. Each value is sought as it is and in its encodings (forms.go), whole or in part
// (search.go). A match is left alone if it tells nothing that the run does not show anyway,
// such as an object's name (public.go).
package secret

import (
	"encoding/base64"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// Redacted stands in for a value within a Secret. It is valid base64, so that the Secret still loads.
const Redacted = "REDACTED"

// A Set knows the Secret values of one run. The zero value is empty, and it is safe for concurrent use.
type Set struct {
	mu sync.Mutex
	// numbers counts the values from 1, in the order in which they were learnt.
	numbers map[string]int
	// pending are the values that are not in the index yet. Many runs never need it.
	pending []string
	index   index
	public  public
	scratch skeleton
}

var listener atomic.Pointer[func(value []byte)]

// Listen has tell called with each value that any Set of this process learns. A process
// that may crash uses it to warn the one that will read its output.
func Listen(tell func(value []byte)) { listener.Store(&tell) }

// Learn takes in a value, and gives the token that stands in for it.
func (s *Set) Learn(value []byte) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	number, known := s.numbers[string(value)]
	if !known {
		if s.numbers == nil {
			s.numbers = map[string]int{}
		}
		text := string(value)
		number = len(s.numbers) + 1
		s.numbers[text], s.pending = number, append(s.pending, text)
		if tell := listener.Load(); tell != nil {
			(*tell)(value)
		}
	}
	return token(number)
}

const tokenStart = "[secret "

func token(number int) string { return tokenStart + strconv.Itoa(number) + "]" }

// LearnEncoded is Learn for a value of a Secret's data. One that is not base64 is taken as it is.
func (s *Set) LearnEncoded(encoded string) string {
	value, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || encoded == Redacted {
		value = []byte(encoded)
	}
	return s.Learn(value)
}

// LearnSecret takes in the values of a Secret in JSON shape.
func (s *Set) LearnSecret(secret map[string]any) {
	for _, field := range []string{"data", "stringData"} {
		values, _ := secret[field].(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if text, ok := values[key].(string); ok && field == "data" {
				s.LearnEncoded(text)
			} else if ok {
				s.Learn([]byte(text))
			}
		}
	}
}

// Hide gives text with a token, such as "[secret 3]", in the place of each value or part of
// one. It does not find a value that was hashed, encrypted or compressed, nor one of
// fewer than four characters.
func (s *Set) Hide(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.numbers) == 0 || len(text) < shortestValue {
		return text
	}
	for _, value := range s.pending {
		if value != Redacted {
			s.index.add(formsOf(value, s.numbers[value]))
		}
	}
	s.pending = nil
	spans := s.search(text)
	if len(spans) == 0 {
		return text
	}
	var clean strings.Builder
	copied := 0
	for _, found := range spans {
		clean.WriteString(text[copied:found.start])
		clean.WriteString(token(found.number))
		copied = found.end
	}
	return clean.String() + text[copied:]
}

// HideIn gives a copy of a value in JSON shape, with Hide applied to each text and key.
func (s *Set) HideIn(value any) any {
	switch value := value.(type) {
	case string:
		return s.Hide(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = s.HideIn(item)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields[s.Hide(key)] = s.HideIn(value[key])
		}
		return fields
	}
	return value
}
