package manifest

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	items := make([]any, len(objects))
	for i, content := range objects {
		items[i] = Redact(content)
	}
	out := emitter{bufio.NewWriter(w)}
	out.WriteString(endStateHeader + endStateFormat + "\n")
	if err := out.mapping(map[string]any{"apiVersion": "v1", "items": items, "kind": "List"}, "", ""); err != nil {
		return err
	}
	return out.Flush()
}

// emitter writes block YAML. The libraries' encoders hold a whole document in memory, and do not
// round-trip every string (a key "<<", text with U+0085).
type emitter struct{ *bufio.Writer }

// mapping starts its first line with lead and the others with indent.
func (e emitter) mapping(fields map[string]any, lead, indent string) error {
	const longestPlainKey = 1000 // YAML's limit for a key on its value's line is 1024
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		name := quote(key)
		if len(name) > longestPlainKey {
			name = "? " + name + "\n" + indent
		}
		e.WriteString(lead + name + ":")
		lead = indent
		var err error
		if inner, ok := fields[key].(map[string]any); ok && len(inner) > 0 {
			e.WriteByte('\n')
			err = e.mapping(inner, indent+"  ", indent+"  ")
		} else if list, ok := fields[key].([]any); ok && len(list) > 0 {
			e.WriteByte('\n')
			err = e.sequence(list, indent, indent)
		} else {
			err = e.scalar(" ", fields[key])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e emitter) sequence(list []any, lead, indent string) error {
	for _, item := range list {
		var err error
		if inner, ok := item.(map[string]any); ok && len(inner) > 0 {
			err = e.mapping(inner, lead+"- ", indent+"  ")
		} else if inner, ok := item.([]any); ok && len(inner) > 0 {
			err = e.sequence(inner, lead+"- ", indent+"  ")
		} else {
			err = e.scalar(lead+"- ", item)
		}
		if err != nil {
			return err
		}
		lead = indent
	}
	return nil
}

func (e emitter) scalar(lead string, value any) error {
	var text string
	switch value := value.(type) {
	case string:
		text = quote(value)
	case nil:
		text = "null"
	case bool, int, int32, int64, float64:
		text = fmt.Sprint(value)
	case map[string]any:
		text = "{}"
	case []any:
		text = "[]"
	default:
		return fmt.Errorf("cannot write a value of type %T", value)
	}
	_, err := e.WriteString(lead + text + "\n")
	return err
}

var plainText = regexp.MustCompile(`^[A-Za-z/]([\w./:@ -]*[\w./@-])?$`)

// quote leaves text bare only where every YAML version reads it as text. Go's escapes are YAML's too.
func quote(s string) string {
	if plainText.MatchString(s) && !strings.Contains(s, ": ") && plainScalar(s) == s {
		return s
	}
	return strconv.Quote(strings.ToValidUTF8(s, "\uFFFD"))
}
