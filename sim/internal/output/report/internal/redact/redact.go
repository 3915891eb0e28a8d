// Package redact puts what was recorded before its Secret values were known through the gate of
// package secret, and leaves JSON valid. The gate itself sees through quoting and escapes.
package redact

import (
	"encoding/json"
	"regexp"
	"strings"
)

// A Scrub removes Secret values from text, however they are quoted.
type Scrub func(string) string

var literal = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// JSON scrubs each string of a JSON document by itself, since a match must not take a quote with it.
func (scrub Scrub) JSON(document string) string {
	if scrub(document) == document {
		return document
	}
	return literal.ReplaceAllStringFunc(document, func(quoted string) string {
		var value string
		_ = json.Unmarshal([]byte(quoted), &value) // the document is valid
		clean := scrub(value)
		if clean == value {
			return quoted
		}
		encoded, _ := json.Marshal(clean) // a string always encodes
		return string(encoded)
	})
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
		return scrub(value)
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
