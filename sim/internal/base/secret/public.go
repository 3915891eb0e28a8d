package secret

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// public is what a run shows in plain view. To hide a value that is among it would garble
// the output, and the gaps would give the value away.
type public struct {
	// words has the published texts in lower case, and each run of words within them.
	words map[string]bool
	// given has the names of the user's objects, made those of all others, and asked the texts at the top of their specs.
	given, made, asked map[string]bool
	// unread are the user's objects that are not among words yet. Most runs never need them.
	unread []map[string]any
}

// words.txt has the words of every run's output, and the usual names of users and programs.
//
//go:embed words.txt
var wordList string

var commonWords = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(strings.ToLower(wordList)) {
		words[word] = true
	}
	return words
})

// Publish marks texts, such as the name of a process or an image, as in plain view.
func (s *Set) Publish(texts ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, text := range texts {
		s.public.add(text)
	}
}

// Given publishes the names, labels and field names of an object that the user gave. The
// object must not change afterwards.
func (s *Set) Given(object map[string]any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.public.unread = append(s.public.unread, object)
}

// Made takes note of an object that a program made. Its name is public if it is built on a
// name that the user gave, to an object or in a spec; any other could itself be a value that leaks.
func (s *Set) Made(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	mark(&s.public.made, name)
}

func mark(set *map[string]bool, text string) {
	if *set == nil {
		*set = map[string]bool{}
	}
	(*set)[text] = true
}

// longestName bounds what can be public.
const longestName = 253

func (p *public) add(text string) {
	if text = strings.ToLower(text); len(text) <= longestName && !p.words[text] {
		mark(&p.words, text)
		for _, run := range runsOfWords(text) {
			mark(&p.words, run)
		}
	}
}

// runsOfWords gives each part of text that starts and ends with a whole word.
func runsOfWords(text string) (runs []string) {
	var starts []int
	for i := range len(text) {
		if inWord(text[i]) && (i == 0 || !inWord(text[i-1])) {
			starts = append(starts, i)
		}
		if inWord(text[i]) && (i+1 == len(text) || !inWord(text[i+1])) {
			for _, start := range starts {
				runs = append(runs, text[start:i+1])
			}
		}
	}
	return runs
}

func (p *public) read() {
	for _, object := range p.unread {
		metadata, _ := object["metadata"].(map[string]any)
		labels, _ := metadata["labels"].(map[string]any)
		texts := []any{object["apiVersion"], object["kind"], metadata["name"], metadata["namespace"], metadata["uid"]}
		for _, value := range labels {
			texts = append(texts, value)
		}
		for _, text := range texts {
			if text, ok := text.(string); ok {
				p.add(text)
			}
		}
		if name, ok := metadata["name"].(string); ok {
			mark(&p.given, name)
		}
		spec, _ := object["spec"].(map[string]any)
		for _, value := range spec {
			if text, ok := value.(string); ok {
				mark(&p.asked, text)
			}
		}
		p.addKeys(object)
	}
	p.unread = nil
}

func (p *public) addKeys(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			p.addKeys(item)
		}
	case map[string]any:
		for key, field := range value {
			if key != "managedFields" {
				p.add(key)
				p.addKeys(field)
			}
		}
	}
}

// has reports whether text is in plain view.
func (p *public) has(text string) bool {
	if len(text) > longestName {
		return false
	}
	p.read()
	if lower := strings.ToLower(text); p.words[lower] || commonWords()[lower] {
		// "PaSsWoRd" is no spelling that a run shows.
		return len(text) < 2 || text == strings.ToUpper(text) || capitals(text[1:])*4 < len(text)
	}
	return p.made[text] && slices.ContainsFunc(runsOfWords(text), func(run string) bool { return p.given[run] || p.asked[run] && run != text })
}

func capitals(text string) (n int) {
	for _, c := range text {
		if 'A' <= c && c <= 'Z' {
			n++
		}
	}
	return n
}

// covers counts the bytes of text that are public words, with a separator for each.
func (p *public) covers(text string) (n int) {
	const shortestWord = 3
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c > 0x7f || !inWord(byte(c)) }) {
		if len(word) >= shortestWord && p.has(word) {
			n += len(word) + 1
		}
	}
	return n
}
