package secret

import (
	"bytes"
	"html"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// A skeleton is what quoting, escaping, wrapping and indenting leave the same in a text.
type skeleton struct {
	bytes []byte
	// places gives the part of the text that each byte came from.
	places []place
}

type place struct{ start, end int32 }

func skeletonOf(text string) string {
	var k skeleton
	k.read(text)
	return string(k.bytes)
}

// read makes k the skeleton of text, and reuses its memory.
func (k *skeleton) read(text string) {
	const deepest = 6
	k.bytes, k.places = append(k.bytes[:0], text...), k.places[:0]
	for i := range int32(len(text)) {
		k.places = append(k.places, place{i, i + 1})
	}
	for depth := 0; depth < deepest && k.unescape(); depth++ {
	}
	k.dropFiller()
}

// unescape decodes one layer of escapes, and reports whether there may be another.
func (k *skeleton) unescape() (changed bool) {
	kept := bytes.IndexAny(k.bytes, `\%&`)
	if kept < 0 {
		return false
	}
	for i := kept; i < len(k.bytes); {
		decoded, length := "", 0
		if c := k.bytes[i]; c == '\\' || c == '%' || c == '&' {
			decoded, length = escapeAt(k.bytes[i:])
		}
		if length == 0 {
			k.bytes[kept], k.places[kept] = k.bytes[i], k.places[i]
			kept, i = kept+1, i+1
			continue
		}
		from := place{k.places[i].start, k.places[i+length-1].end}
		for n := range len(decoded) {
			k.bytes[kept], k.places[kept] = decoded[n], from
			kept++
		}
		i, changed = i+length, true
	}
	k.bytes, k.places = k.bytes[:kept], k.places[:kept]
	return changed
}

// escapeAt decodes the escape of a URL, HTML, Go, JSON or YAML that text starts with. The
// length is 0 if there is none, and never less than that of what is decoded.
func escapeAt(text []byte) (decoded string, length int) {
	switch text[0] {
	case '%':
		if b, ok := hexAt(text[1:], 2); ok {
			return string([]byte{byte(b)}), 3
		}
	case '&':
		const longestEntity = 8
		if end := bytes.IndexByte(text[:min(len(text), longestEntity)], ';') + 1; end > 0 {
			if plain := html.UnescapeString(string(text[:end])); len(plain) == 1 {
				return plain, end
			}
		}
	case '\\':
		// Each further quoting doubles the backslashes, so their number means nothing.
		rest := bytes.TrimLeft(text, `\`)
		decoded, length = afterBackslash(rest)
		return decoded, len(text) - len(rest) + length
	}
	return "", 0
}

func afterBackslash(text []byte) (decoded string, length int) {
	if len(text) == 0 {
		return "", 0
	}
	switch text[0] {
	case 'a', 'b', 'f', 'n', 'r', 't', 'v':
		return "", 1
	case 'x':
		if b, ok := hexAt(text[1:], 2); ok {
			return string([]byte{byte(b)}), 3
		}
	case 'U':
		if r, ok := hexAt(text[1:], 8); ok {
			return string(r), 9
		}
	case 'u':
		r, ok := hexAt(text[1:], 4)
		if !ok {
			break
		}
		if rest := bytes.TrimLeft(text[5:], `\`); utf16.IsSurrogate(r) && len(rest) > 0 && rest[0] == 'u' {
			if low, ok := hexAt(rest[1:], 4); ok {
				return string(utf16.DecodeRune(r, low)), len(text) - len(rest) + 5
			}
		}
		return string(r), 5
	}
	return "", 0
}

func hexAt(text []byte, digits int) (rune, bool) {
	if len(text) < digits {
		return 0, false
	}
	n, err := strconv.ParseUint(string(text[:digits]), 16, 31)
	return rune(n), err == nil
}

// dropFiller drops spaces, control characters, quotes, the "+" that a URL has for a space, and
// invalid UTF-8, which JSON replaces. A token shrinks to one byte, so that it is not hidden again.
func (k *skeleton) dropFiller() {
	kept := 0
	for i := 0; i < len(k.bytes); {
		c := k.bytes[i]
		size, keep := 1, c > ' ' && c != '"' && c != '\'' && c != '+' && c != '\\' && c != 0x7f
		if c >= utf8.RuneSelf {
			var r rune
			r, size = utf8.DecodeRune(k.bytes[i:])
			keep = r != utf8.RuneError && !unicode.IsSpace(r)
		} else if length := tokenAt(k.bytes[i:]); length > 0 {
			k.bytes[kept], k.places[kept] = 0, place{k.places[i].start, k.places[i+length-1].end}
			kept, i = kept+1, i+length
			continue
		}
		for n := 0; keep && n < size; n++ {
			k.bytes[kept], k.places[kept] = k.bytes[i+n], k.places[i+n]
			kept++
		}
		i += size
	}
	k.bytes, k.places = k.bytes[:kept], k.places[:kept]
}

// tokenAt gives the length of the token that text starts with, or 0.
func tokenAt(text []byte) int {
	if text[0] != '[' || !bytes.HasPrefix(text, []byte(tokenStart)) {
		return 0
	}
	rest := bytes.TrimLeft(text[len(tokenStart):], "0123456789")
	if len(rest) == 0 || rest[0] != ']' {
		return 0
	}
	return len(text) - len(rest) + 1
}
