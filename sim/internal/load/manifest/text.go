package manifest

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

var newline = []byte("\n")

// decodeText returns data as UTF-8 with no byte order marks and with each line ended by LF.
// As for kubectl, data is UTF-8 unless it starts with the mark of UTF-16. It is never modified.
func decodeText(file string, data []byte) ([]byte, error) {
	if len(data) > maxFileBytes {
		return nil, tooLarge(file)
	}
	text, _, err := transform.Append(unicode.BOMOverride(transform.Nop), make([]byte, 0, len(data)+1), data)
	if err != nil {
		return nil, fileError(file, err)
	}
	// Files that were joined with cat have a mark at the start of a line.
	for _, lineEnd := range []string{"\r\n", "\r", "\n\uFEFF"} {
		if bytes.Contains(text, []byte(lineEnd)) {
			text = bytes.ReplaceAll(text, []byte(lineEnd), newline)
		}
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, refuse(file, number, "the text is not valid UTF-8, nor UTF-16 with a byte order mark; save it as UTF-8")
		}
	}
	if bytes.HasSuffix(text, []byte("\uFFFD")) {
		return nil, refuse(file, number, "the text is cut off within a character")
	}
	if !bytes.HasSuffix(text, newline) {
		// Without it, kubectl's reader loses a last line that just fills its buffer.
		text = append(text, '\n')
	}
	return text, nil
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], newline) }

// span is one YAML document or JSON value, or a part of one.
type span struct {
	text   []byte
	line   int // of the first
	isJSON bool
}

// lineAt gives the line, in the file, of an offset in the span.
func (s span) lineAt(offset int) int { return s.line - 1 + lineAt(s.text, offset) }

// eachDocument cuts text at each "---" as kubectl does, and then between JSON values.
func (p *parser) eachDocument(text []byte, visit func(span) error) error {
	reader := utilyaml.NewYAMLReader(bufio.NewReaderSize(bytes.NewReader(text), min(len(text), 16<<20)))
	for line := 1; ; {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil { // its message quotes the line
			return separatorError(p.file, text)
		}
		s := span{text: document, line: line}
		line += bytes.Count(document, newline) + 1
		if bytes.HasPrefix(document, []byte("---")) { // the reader keeps a separator that ends nothing
			_, s.text, _ = bytes.Cut(document, newline)
			s.line++
		}
		if err := p.eachValue(s, visit); err != nil {
			return err
		}
	}
}
