package secret

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// These are lengths of skeletons. Anything shorter would match all over.
const (
	shortestValue = 4
	// shortestStart is for the start of a value, where a whole word is that start.
	shortestStart = 6
	shortestPart  = 8
	// shortestProse is for a part of a document or a sentence that has no digit in it.
	shortestProse = 20
)

// A form is one way in which a value may be written.
type form struct {
	skeleton string
	number   int
	// shortest is the least that must match, short of the whole.
	shortest int
	// encoded is set if the form cannot be taken for ordinary words. prose is set if it has spaces.
	encoded, prose bool
	// lead and trail are the quotes at the ends of the value, which the skeleton lacks.
	lead, trail string
}

var (
	// Every object has times, so they are left out of what is sought.
	timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?Z?`)
	// credential finds what a program takes out of a URL or a file of settings, and a short line of a key.
	credential = regexp.MustCompile(`(?im)://[^/:@\s]*:([^/@\s]+)@|(?:pass|pwd|secret|token|key)\w*["']?[ \t]*[:=][ \t]*["']?([^\s"',;&]+)|^([\w+/]{6,20}=*)\r?$`)
)

// formsOf gives the forms in which a value is sought.
func formsOf(value string, number int) []form {
	// Of a longer value, such as a release of Helm, only the start is sought in the bulky encodings.
	const longest = 64 << 10
	var forms []form
	add := func(text string, f form) {
		const filler = `"'\+`
		f.skeleton, f.number = skeletonOf(text), number
		f.lead, f.trail = text[:len(text)-len(strings.TrimLeft(text, filler))], text[len(strings.TrimRight(text, filler)):]
		if len(f.skeleton) >= shortestValue && !slices.ContainsFunc(forms, func(g form) bool { return g.skeleton == f.skeleton }) {
			forms = append(forms, f)
		}
	}
	trimmed := strings.TrimSpace(value)
	pieces := timestamp.Split(trimmed, -1)
	for _, piece := range pieces {
		if len(pieces) == 1 || len(piece) >= shortestPart {
			add(piece, form{shortest: shortestPart, prose: strings.ContainsFunc(trimmed, unicode.IsSpace)})
		}
	}
	start := []byte(trimmed[:min(len(trimmed), longest)])
	for _, m := range credential.FindAllStringSubmatch(string(start), -1) {
		add(cmp.Or(m[1:]...), form{shortest: shortestPart})
	}
	if len(trimmed) < shortestValue {
		return forms
	}
	// Each shortest is what shortestPart bytes come to.
	add(base64.StdEncoding.EncodeToString([]byte(value)), form{shortest: 10, encoded: true})
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		for lead := range 3 {
			// The characters at either end depend on what stands round the value.
			text := encoding.EncodeToString(append(make([]byte, lead), start...))
			if text = text[(lead*8+5)/6 : (lead+len(start))*8/6]; len(text) >= shortestStart {
				add(text, form{shortest: 10, encoded: true})
			}
		}
	}
	add(fmt.Sprintf("%x", start), form{shortest: 16, encoded: true})
	add(fmt.Sprintf("%X", start), form{shortest: 16, encoded: true})
	add(strings.Trim(fmt.Sprint(start), "[]"), form{shortest: 20, encoded: true})
	_, listed, _ := strings.Cut(fmt.Sprintf("%#v", start), "{")
	add(strings.TrimSuffix(listed, "}"), form{shortest: 36, encoded: true})
	return forms
}
