package content

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"
)

const maxDepth = 1000

// Parse reads one JSON value. It reports false for bad syntax, a duplicate key or
// very deep nesting, and leaves it to a slower decoder to say which.
func Parse(data []byte) (any, bool) {
	p := parser{text: string(data)}
	v := p.value(0)
	p.peek()
	if p.failed || p.at < len(p.text) {
		return nil, false
	}
	return v, true
}

// ParseMap is [Parse] for an object.
func ParseMap(data []byte) (map[string]any, bool) {
	v, _ := Parse(data)
	m, ok := v.(map[string]any)
	return m, ok
}

// A parser cuts its strings out of text, so that most cost no copy.
type parser struct {
	text   string
	at     int
	failed bool
}

// peek skips space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (p *parser) take(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) fail() any {
	p.failed, p.at = true, len(p.text)
	return nil
}

func (p *parser) value(depth int) any {
	if depth > maxDepth {
		return p.fail()
	}
	switch p.peek() {
	case '{':
		return p.object(depth)
	case '[':
		return p.list(depth)
	case '"':
		return p.quoted()
	case 't':
		return p.word("true", true)
	case 'f':
		return p.word("false", false)
	case 'n':
		return p.word("null", nil)
	}
	return p.number()
}

func (p *parser) object(depth int) any {
	p.at++
	if p.take('}') {
		return map[string]any{}
	}
	members := make([]member, 0, 16)
	for more := true; more; more = p.take(',') {
		if p.peek() != '"' {
			return p.fail()
		}
		key := p.quoted()
		if !p.take(':') {
			return p.fail()
		}
		members = append(members, member{key, p.value(depth + 1)})
	}
	out := mapOf(members)
	if !p.take('}') || len(out) != len(members) {
		return p.fail()
	}
	return out
}

func mapOf(members []member) map[string]any {
	out := make(map[string]any, len(members))
	for _, m := range members {
		out[m.key] = m.value
	}
	return out
}

func (p *parser) list(depth int) any {
	p.at++
	out := []any{}
	if p.take(']') {
		return out
	}
	for more := true; more; more = p.take(',') {
		out = append(out, p.value(depth+1))
	}
	if !p.take(']') {
		return p.fail()
	}
	return out
}

func (p *parser) word(text string, v any) any {
	if !strings.HasPrefix(p.text[p.at:], text) {
		return p.fail()
	}
	p.at += len(text)
	return v
}

func (p *parser) quoted() string {
	start := p.at
	escapedQuotes, rare, wide := false, false, false
	for i := start + 1; i < len(p.text); i++ {
		c := p.text[i]
		switch {
		case plain[c]:
		case c == '"':
			p.at = i + 1
			s := p.text[start+1 : i]
			if rare || wide && !utf8.ValidString(s) {
				return p.unquote(p.text[start:p.at])
			}
			if escapedQuotes {
				return strings.ReplaceAll(s, `\"`, `"`)
			}
			return s
		case c == '\\':
			i++
			escapedQuotes = true
			rare = rare || i >= len(p.text) || p.text[i] != '"'
		case c < ' ':
			rare = true
		case c >= utf8.RuneSelf:
			wide = true
		}
	}
	p.fail()
	return ""
}

func (p *parser) unquote(quoted string) (s string) {
	if json.Unmarshal([]byte(quoted), &s) != nil {
		p.fail()
	}
	return s
}

func (p *parser) number() any {
	start := p.at
	for p.at < len(p.text) && strings.IndexByte("0123456789+-.eE", p.text[p.at]) >= 0 {
		p.at++
	}
	text := p.text[start:p.at]
	n, err := strconv.ParseInt(text, 10, 64)
	if err == nil && (len(text) == 1 || text[0] > '0') {
		return n
	}
	if !json.Valid([]byte(text)) {
		return p.fail()
	}
	if err == nil {
		return n
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return p.fail()
	}
	return number(f)
}
