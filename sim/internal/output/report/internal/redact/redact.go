// Package redact takes Secret values out of what was recorded before they were known.
package redact

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// A Scrub removes Secret values from plain text.
type Scrub func(string) string

// Text scrubs text, and the quoted strings within it, where escapes would hide a value.
func (scrub Scrub) Text(text string) string {
	text = scrub(text)
	if !strings.Contains(text, `\`) {
		return text
	}
	return scrub.literals(text)
}

// JSON scrubs the strings of a JSON document, and leaves it valid. It may return its argument.
func (scrub Scrub) JSON(document string) string {
	if !strings.Contains(document, `\`) && scrub(document) == document {
		return document
	}
	return scrub.literals(document)
}

func (scrub Scrub) literals(text string) string {
	var out strings.Builder
	copied := 0
	for at := 0; ; {
		start, end := nextLiteral(text, at)
		if start < 0 {
			break
		}
		at = end
		value, ok := unquote(text[start:end])
		if !ok {
			continue
		}
		if clean := scrub.Text(value); clean != value {
			out.WriteString(text[copied:start])
			out.WriteString(quote(clean))
			copied = end
		}
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func nextLiteral(text string, from int) (start, end int) {
	start = strings.IndexByte(text[from:], '"')
	if start < 0 {
		return -1, -1
	}
	start += from
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return start, i + 1
		}
	}
	return -1, -1
}

func unquote(literal string) (value string, ok bool) {
	if !strings.Contains(literal, `\`) {
		return literal[1 : len(literal)-1], true
	}
	if value, err := strconv.Unquote(literal); err == nil {
		return value, true
	}
	err := json.Unmarshal([]byte(literal), &value)
	return value, err == nil
}

func quote(value string) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a string always encodes
	return strings.TrimSuffix(b.String(), "\n")
}

// Copy returns a deep copy of a value that JSON can hold, with every string scrubbed.
func Copy[T any](scrub Scrub, value T) (clean T, err error) {
	data, err := json.Marshal(value)
	if err != nil {
		return clean, err
	}
	decoder := json.NewDecoder(strings.NewReader(scrub.JSON(string(data))))
	decoder.UseNumber()
	err = decoder.Decode(&clean)
	return clean, err
}

// Object returns a deep copy of an object in JSON shape, with every string scrubbed.
func (scrub Scrub) Object(object map[string]any) map[string]any {
	clean := make(map[string]any, len(object))
	for key, value := range object {
		clean[scrub(key)] = scrub.value(value)
	}
	return clean
}

func (scrub Scrub) value(value any) any {
	switch value := value.(type) {
	case string:
		return scrub.Text(value)
	case map[string]any:
		return scrub.Object(value)
	case []any:
		clean := make([]any, len(value))
		for i, item := range value {
			clean[i] = scrub.value(item)
		}
		return clean
	}
	return value
}
