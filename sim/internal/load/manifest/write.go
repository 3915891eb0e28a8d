package manifest

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	endStateHeader = "# reconsim end state, format "
	endStateFormat = "1"
)

var endStateLine = regexp.MustCompile("^" + endStateHeader + `(\d+)`)

func checkEndStateFormat(file string, text []byte) error {
	if match := endStateLine.FindSubmatch(text); match != nil && string(match[1]) != endStateFormat {
		return refuse(file, 1, "this end state has format %s, and this version of reconsim reads format %s", match[1], endStateFormat)
	}
	return nil
}

// Write writes objects as a YAML List that Load and kubectl read back. Secret values are redacted.
// The objects must have JSON's shape, as those of an Unstructured do.
func Write(w io.Writer, objects []map[string]any) error {
	out := bufio.NewWriter(w)
	out.WriteString(endStateHeader + endStateFormat + "\napiVersion: v1\nitems:")
	if len(objects) == 0 {
		out.WriteString(" []")
	}
	out.WriteString("\n")
	// One item at a time, since an encoder holds all of a document in memory.
	for _, object := range objects {
		encoder := yaml.NewEncoder(out)
		encoder.SetIndent(2)
		encoder.CompactSeqIndent()
		if err := errors.Join(encoder.Encode([]any{withQuotes(Redact(object))}), encoder.Close()); err != nil {
			return cmp.Or(out.Flush(), err) // the encoder rewords a failure to write
		}
	}
	out.WriteString("kind: List\n")
	return out.Flush()
}

// quoted is text that is written in double quotes. Left to choose a style, the encoder writes
// some text that does not read back, such as the key "<<" and lines that start with a tab.
type quoted string

func (q quoted) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: strings.ToValidUTF8(string(q), "\uFFFD")}, nil
}

var plainText = regexp.MustCompile(`^[A-Za-z/][\w./:@ -]*$`)

// withQuotes copies a value, and marks all but the plainest text in it as quoted.
func withQuotes(value any) any {
	switch value := value.(type) {
	case map[string]any:
		fields := make(map[any]any, len(value))
		for key, field := range value {
			fields[withQuotes(key)] = withQuotes(field)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = withQuotes(item)
		}
		return items
	case string:
		if !plainText.MatchString(value) {
			return quoted(value)
		}
	}
	return value
}
