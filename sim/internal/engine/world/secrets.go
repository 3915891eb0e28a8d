package world

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

const (
	// shortestSecret is the least length that is hunted for in text. Shorter values, such
	// as "true" and "5432", would match all over. Within a Secret they are hidden too.
	shortestSecret = 6
	// longestPrefix is enough to recognise a value in a line that was cut short.
	longestPrefix = 64
)

// secrets knows the Secret values of a run, in the spellings that a log may use.
type secrets struct {
	mu      sync.Mutex // the watchdog's report is scrubbed from outside the run
	numbers map[string]int
	// spellings are indexed by their first bytes, longest first; starts filters on the first two.
	spellings map[string][]disguise
	starts    *[1 << 16]bool
	// public holds names that appear in plain view, as in a Secret's "namespace" entry.
	public map[string]bool
}

type disguise struct{ text, token string }

// token is what stands in for a value, given in base64 as a Secret holds it.
func (s *secrets) token(encoded string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	number, known := s.numbers[encoded]
	if !known {
		if s.numbers == nil {
			s.numbers, s.spellings, s.starts = map[string]int{}, map[string][]disguise{}, new([1 << 16]bool)
		}
		number = len(s.numbers) + 1
		s.numbers[encoded] = number
	}
	token := "[secret " + strconv.Itoa(number) + "]"
	if value, err := base64.StdEncoding.DecodeString(encoded); !known && err == nil && encoded != manifest.Redacted {
		s.hunt(value, encoded, token)
	}
	return token
}

func (s *secrets) hunt(value []byte, encoded, token string) {
	plain := strings.TrimSpace(string(value))
	if len(plain) < shortestSecret || s.public[plain] {
		return
	}
	quoted := strconv.Quote(plain)
	twice := strconv.Quote(quoted[1 : len(quoted)-1])
	escaped, _ := json.Marshal(plain)
	numbers := fmt.Sprint(value)
	_, listed, _ := strings.Cut(fmt.Sprintf("%#v", value), "{")
	texts := []string{plain, encoded, fmt.Sprintf("%x", value), strings.TrimSuffix(listed, "}")}
	for _, wrapped := range []string{quoted, twice, string(escaped), numbers} {
		texts = append(texts, wrapped[1:len(wrapped)-1])
	}
	for _, text := range texts {
		s.add(disguise{text, token})
	}
}

func (s *secrets) add(new disguise) {
	start := new.text[:shortestSecret]
	list := s.spellings[start]
	if slices.ContainsFunc(list, func(old disguise) bool { return old.text == new.text }) {
		return
	}
	list = append(list, new)
	slices.SortStableFunc(list, func(a, b disguise) int { return len(b.text) - len(a.text) })
	s.spellings[start] = list
	s.starts[int(start[0])<<8|int(start[1])] = true
}

// learn takes in the values of a Secret in JSON shape.
func (s *secrets) learn(secret map[string]any) {
	data, _ := secret["data"].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(data)) {
		if encoded, ok := data[key].(string); ok {
			s.token(encoded)
		}
	}
	plain, _ := secret["stringData"].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(plain)) {
		if value, ok := plain[key].(string); ok {
			s.token(base64.StdEncoding.EncodeToString([]byte(value)))
		}
	}
}

// publish marks the name of a namespace, which no one hides.
func (s *secrets) publish(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.public == nil {
		s.public = map[string]bool{}
	}
	s.public[name] = true
}

func (s *secrets) scrub(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.spellings) == 0 {
		return text
	}
	var clean strings.Builder
	copied := 0
	for at := 0; at+shortestSecret <= len(text); at++ {
		if !s.starts[int(text[at])<<8|int(text[at+1])] {
			continue
		}
		if token, length := s.match(text[at:]); length > 0 {
			clean.WriteString(text[copied:at])
			clean.WriteString(token)
			copied = at + length
			at = copied - 1
		}
	}
	if copied == 0 {
		return text
	}
	return clean.String() + text[copied:]
}

// match finds the value that text starts with: the whole of one, or else a long part.
func (s *secrets) match(text string) (token string, length int) {
	for _, candidate := range s.spellings[text[:shortestSecret]] {
		if strings.HasPrefix(text, candidate.text) {
			return candidate.token, len(candidate.text)
		}
		shared := 0
		for shared < len(text) && text[shared] == candidate.text[shared] {
			shared++
		}
		if shared >= longestPrefix && shared > length {
			token, length = candidate.token, shared
		}
	}
	return token, length
}
