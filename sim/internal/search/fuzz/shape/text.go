package shape

import (
	"encoding/base64"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

var (
	oddTexts = []string{"", "", " ", "-", ".", "/", ":", "*", "a/b", "a/", "/a", "a:b", "a:b:c", "a=b", "a,b", "a.b.c", "a://", "../..",
		"0", "-1", "1.5", "99999999999999999999", "true", "null", "{}", "[]", "{", "(", "%s", "{{.x}}", "\"", "\\", "a\nb", "ü", "日本語",
		"0s", "1h", "10.0.0.1", "::1", "10.0.0.0/8", "https://example.invalid", strings.Repeat("a", 64), strings.Repeat("a", 300)}
	// usualTexts are what phases, conditions and their like hold.
	usualTexts = []string{"a", "example", "True", "False", "Unknown", "Ready", "Available", "Degraded", "Pending", "Provisioning",
		"Provisioned", "Running", "Succeeded", "Failed", "Deleting"}

	// formatTexts start with a plain value.
	formatTexts = map[string][]string{
		"date-time":  {"2025-01-01T00:00:00Z", "1970-01-01T00:00:00Z", "2024-12-31T23:59:59Z", "2025-01-01T00:01:00Z", "9999-12-30T00:00:00Z"},
		"micro-time": {"2025-01-01T00:00:00.000000Z", "1970-01-01T00:00:00.000000Z", "9999-12-30T00:00:00.000000Z"},
		"date":       {"2025-01-01", "1970-01-01", "9999-12-31"},
		"duration":   {"1m", "0s", "1ns", "1s", "24h", "2000000h"},
		"quantity":   {"1", "0", "100m", "1n", "1Gi", "8Ei", "1e3"},
		"uuid":       {"00000000-0000-4000-8000-000000000000", "ffffffff-ffff-4fff-bfff-ffffffffffff"},
		"ipv4":       {"10.0.0.1", "0.0.0.0", "255.255.255.255"},
		"ipv6":       {"fd00::1", "::", "::ffff:a00:1"},
		"cidr":       {"10.0.0.0/8", "0.0.0.0/0", "10.0.0.1/32", "fd00::/64"},
		"mac":        {"02:00:00:00:00:01", "ff:ff:ff:ff:ff:ff"},
		"hostname":   {"example.invalid", "a"},
		"email":      {"a@example.invalid"},
		"uri":        {"https://example.invalid", "/", "a:b", "https://a:1/%20?b#c"},

		"k8s-short-name": {"a", "a-1", "0"},
		"k8s-long-name":  {"a", "a.b-1", "0"},
	}
)

func (s *Shape) allows(text string) bool {
	length := utf8.RuneCountInString(text)
	return length >= s.fewest && length <= s.most && (s.pattern == nil || s.pattern.MatchString(text))
}

func (d *Drawer) plainText(s *Shape) string {
	if texts := formatTexts[s.format]; texts != nil {
		return texts[0]
	}
	if s.format == "byte" {
		return "YQ=="
	}
	for _, text := range []string{"example", "a", "Example", "1"} {
		if s.allows(text) {
			return text
		}
	}
	return d.matchingText(s)
}

func (d *Drawer) text(s *Shape) string {
	if texts := formatTexts[s.format]; texts != nil {
		return Pick(d, texts...)
	}
	if s.format == "byte" {
		return base64.StdEncoding.EncodeToString([]byte(Pick(d, oddTexts...)))
	}
	for range 3 {
		texts := Pick(d, oddTexts, oddTexts, usualTexts, d.words, d.words)
		if len(texts) == 0 {
			continue
		}
		if text := Pick(d, texts...); s.allows(text) {
			return text
		}
	}
	return d.matchingText(s)
}

func (d *Drawer) key(s *Shape) string {
	if s.keyShape != nil {
		return d.text(s.keyShape)
	}
	if len(d.words) > 0 && d.Below(2) == 0 {
		return Pick(d, d.words...)
	}
	return Pick(d, usualTexts...)
}

// nearMiss gives a string that a parser of old may stumble on.
func (d *Drawer) nearMiss(old string) string {
	runes := []rune(old)
	cut := d.Below(len(runes) + 1)
	return Pick(d, string(runes[:cut]), string(runes[cut:]), old+"2", old+Pick(d, "/", ":", "-", ".", " "), strings.ToUpper(old), old+old)
}

func (d *Drawer) matchingText(s *Shape) (text string) {
	if s.pattern == nil {
		return strings.Repeat("a", min(max(s.fewest, 1), s.most))
	}
	for try := range 12 {
		var b strings.Builder
		d.writeMatch(&b, s.pattern.tree, 3+try%2*s.fewest)
		if text = b.String(); s.allows(text) {
			break
		}
	}
	return text
}

type pattern struct {
	*regexp.Regexp
	tree *syntax.Regexp
}

// compile gives nil for a bad pattern, whose CRD the server refuses anyway.
func compile(source string) *pattern {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil
	}
	return &pattern{regexp.MustCompile(source), tree}
}

// writeMatch writes a string that matches re. A repetition adds up to spare rounds to those that it must have.
func (d *Drawer) writeMatch(b *strings.Builder, re *syntax.Regexp, spare int) {
	rounds := 1
	switch re.Op {
	case syntax.OpLiteral:
		b.WriteString(string(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		b.WriteByte(Pick[byte](d, 'a', '0', '-', '/', ' '))
	case syntax.OpCharClass:
		if len(re.Rune) > 0 {
			span := 2 * d.Below(len(re.Rune)/2)
			low, high := re.Rune[span], re.Rune[span+1]
			if low <= '~' && high >= ' ' {
				low, high = max(low, ' '), min(high, '~')
			}
			b.WriteRune(Pick(d, low, high))
		}
	case syntax.OpAlternate:
		d.writeMatch(b, Pick(d, re.Sub...), spare)
		return
	case syntax.OpQuest:
		rounds = d.Below(2)
	case syntax.OpStar:
		rounds = d.Below(spare + 1)
	case syntax.OpPlus:
		rounds += d.Below(spare + 1)
	case syntax.OpRepeat:
		if rounds = re.Min + d.Below(spare+1); re.Max >= 0 {
			rounds = min(rounds, re.Max)
		}
	}
	for range rounds {
		for _, sub := range re.Sub {
			d.writeMatch(b, sub, spare)
		}
	}
}
