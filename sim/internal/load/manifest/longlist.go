package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"
)

// pieceBytes is how much of a long list is parsed at once. A node tree takes some twenty times
// the memory of its text, so a whole dump cannot be one tree.
const pieceBytes = 64 << 10

var itemStart = regexp.MustCompile(`^-\s`)

// longList is a document cut around and between its top-level items.
type longList struct {
	// frame is the document with "items: []" and blank lines in place of the items.
	frame     span
	itemsLine int
	// pieces are each a list of some of the items.
	pieces []span
}

// cutYAML cuts by indentation alone. A cut in the wrong place, inside a quoted value or between
// an anchor and its alias, leaves a part that does not parse.
func cutYAML(s span) (longList, bool) {
	const key = "items:\n"
	at := 0
	if !bytes.HasPrefix(s.text, []byte(key)) {
		if at = bytes.Index(s.text, []byte("\n"+key)) + 1; at == 0 {
			return longList{}, false
		}
	}
	list := longList{itemsLine: s.lineAt(at)}
	start, first := at+len(key), list.itemsLine+1
	end, number, itemIndent := start, first, -1
	for line := range bytes.Lines(s.text[start:]) {
		content := bytes.TrimLeft(line, " ")
		indent := len(line) - len(content)
		if content[0] != '\n' && content[0] != '#' && (itemIndent < 0 || indent <= itemIndent) {
			if !itemStart.Match(content) || indent < itemIndent {
				break
			}
			if itemIndent = indent; end-start >= pieceBytes {
				list.pieces = append(list.pieces, span{text: s.text[start:end], line: first})
				start, first = end, number
			}
		}
		end += len(line)
		number++
	}
	list.pieces = append(list.pieces, span{text: s.text[start:end], line: first})
	blanks := bytes.Repeat(newline, number-list.itemsLine)
	list.frame = span{text: slices.Concat(s.text[:at], []byte("items: []"), blanks, s.text[end:]), line: s.line}
	// An item could define an anchor again that the frame uses after it.
	return list, itemIndent >= 0 && !bytes.ContainsRune(s.text[end:], '*')
}

// cutJSON cuts an array of objects, or an object with one under "items". The text is valid JSON.
func cutJSON(s span) (longList, bool) {
	r := newJSONReader(s)
	token, _ := r.Token()
	for token == json.Delim('{') && r.More() {
		if key, _ := r.Token(); key == "items" {
			token, _ = r.Token()
		} else if _, err := r.next(); err != nil {
			break
		}
	}
	if r.advance(); token != json.Delim('[') {
		return longList{}, false
	}
	list, start, end := longList{itemsLine: r.line}, r.counted, r.counted
	for ; r.More(); end = r.counted {
		item, err := r.next()
		if err != nil || item.text[0] != '{' {
			return list, false
		}
		item.text = slices.Concat([]byte("["), item.text, []byte("]"))
		list.pieces = append(list.pieces, item)
	}
	list.frame = span{slices.Concat(s.text[:start], bytes.Repeat(newline, r.line-list.itemsLine), s.text[end:]), s.line, true}
	return list, true
}

// inPieces reads a long list piece by piece. It gives no value if the document has another shape.
func (p *parser) inPieces(s span) (element, error) {
	cut := cutYAML
	if s.isJSON {
		cut = cutJSON
	}
	list, ok := cut(s)
	if !ok {
		return element{}, nil
	}
	whole, root, err := p.atOnce(list.frame)
	if err != nil || root == nil || root.Style != 0 {
		return element{}, err
	}
	if items := cmp.Or(field(root, "items"), root); items.Kind != yaml.SequenceNode || items.Line != list.itemsLine {
		return element{}, nil
	}
	values := []any{}
	for _, piece := range list.pieces {
		part, _, err := p.atOnce(piece)
		if err != nil {
			return element{}, err
		}
		p.budget.objects-- // the piece is no list of the user's
		for _, item := range part.items {
			whole.items, values = append(whole.items, item), append(values, item.value)
		}
	}
	if fields, ok := whole.value.(map[string]any); ok {
		fields["items"] = values
	} else {
		whole.value = values
	}
	return whole, nil
}
