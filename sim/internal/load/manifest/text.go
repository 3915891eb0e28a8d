package manifest

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

var (
	newline = []byte("\n")
	utf8BOM = []byte("\uFEFF")
)

// decodeText returns data as UTF-8 with no byte order marks and with each line ended by LF.
// It never modifies data.
func decodeText(file string, data []byte) ([]byte, error) {
	if len(data) > maxFileBytes {
		return nil, tooLarge(file)
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		return nil, refuse(file, 1, "the text is UTF-32; save it as UTF-8")
	}
	if order := utf16Order(data); order != nil {
		var err error
		if data, err = fromUTF16(file, data, order); err != nil {
			return nil, err
		}
	}
	for bytes.HasPrefix(data, utf8BOM) {
		data = data[len(utf8BOM):]
	}
	data = replace(data, "\r\n", "\n")
	data = replace(data, "\r", "\n")
	data = replace(data, "\n\uFEFF", "\n") // files joined with cat
	if !utf8.Valid(data) {
		return nil, refuse(file, lineAt(data, firstInvalidUTF8(data)), "the text is not valid UTF-8 or UTF-16; save it as UTF-8")
	}
	if i := bytes.IndexByte(data, 0); i >= 0 {
		return nil, refuse(file, lineAt(data, i), "a zero byte: the file is not text, or mixes encodings")
	}
	if !bytes.HasSuffix(data, newline) {
		// kubectl does the same, which shows in a block scalar at the end of a file.
		data = append(data[:len(data):len(data)], '\n')
	}
	return data, nil
}

// replace copies data only if it has to.
func replace(data []byte, from, to string) []byte {
	if !bytes.Contains(data, []byte(from)) {
		return data
	}
	return bytes.ReplaceAll(data, []byte(from), []byte(to))
}

// utf16Order knows UTF-16 by its mark, or by the zero half of a first ASCII character.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
		return nil
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		return binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		return binary.BigEndian
	}
	return nil
}

// fromUTF16 refuses damaged text, where the usual decoders would substitute a character.
func fromUTF16(file string, data []byte, order binary.ByteOrder) ([]byte, error) {
	text := make([]byte, 0, len(data)/2+1)
	for len(data) >= 2 {
		r, width := rune(order.Uint16(data)), 2
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			if r, width = utf16.DecodeRune(r, rune(order.Uint16(data[2:]))), 4; r == utf8.RuneError {
				break
			}
		}
		text, data = utf8.AppendRune(text, r), data[width:]
	}
	if len(data) > 0 {
		return nil, refuse(file, lineAt(text, len(text)), "the UTF-16 text is damaged or cut off")
	}
	return text, nil
}

func firstInvalidUTF8(data []byte) int {
	i := 0
	for i < len(data) {
		r, width := utf8.DecodeRune(data[i:])
		if r == utf8.RuneError && width == 1 {
			break
		}
		i += width
	}
	return i
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], newline) }

// span is a run of whole lines in a file.
type span struct {
	text []byte
	line int // of the first
}

// documentSpans cuts text before each "---", so that one document is in memory at a time.
func documentSpans(text []byte) func(yield func(span) bool) {
	return func(yield func(span) bool) {
		start, end, first, number := 0, 0, 1, 1
		for line := range bytes.Lines(text) {
			// The version directive belongs to the next document, and changes nothing for kubectl.
			directive := bytes.HasPrefix(line, []byte("%YAML "))
			if directive || startsWithMarker(line, "---") {
				if end > start && !yield(span{text[start:end], first}) {
					return
				}
				start, first = end, number
				if directive || len(bytes.TrimSpace(line)) == len("---") {
					start, first = end+len(line), number+1
				}
			}
			end += len(line)
			number++
		}
		if end > start {
			yield(span{text[start:end], first})
		}
	}
}

// startsWithMarker reports whether line starts with marker and then white space.
func startsWithMarker(line []byte, marker string) bool {
	rest, ok := bytes.CutPrefix(line, []byte(marker))
	return ok && len(rest) > 0 && (rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\t')
}
