package manifest

import (
	"bytes"
	"slices"

	"go.yaml.in/yaml/v3"
)

// pieceBytes is how much of a long list is parsed at once. A node tree takes some twenty times
// the memory of its text, so a whole dump cannot be one tree.
const pieceBytes = 64 << 10

// longList is a YAML document cut around and between its top-level items.
type longList struct {
	// frame is the document with "items: []" and blank lines in place of the items.
	frame     span
	itemsLine int
	pieces    []span
}

// cutList cuts by indentation alone. A cut in the wrong place, inside a quoted value or between
// an anchor and its alias, leaves a part that does not parse.
func cutList(s span) (longList, bool) {
	const key = "items:\n"
	at := 0
	if !bytes.HasPrefix(s.text, []byte(key)) {
		if at = bytes.Index(s.text, []byte("\n"+key)) + 1; at == 0 {
			return longList{}, false
		}
	}
	list := longList{itemsLine: s.line - 1 + lineAt(s.text, at)}
	start, first := at+len(key), list.itemsLine+1
	end, number, itemIndent := start, first, -1
	for line := range bytes.Lines(s.text[start:]) {
		content := bytes.TrimLeft(line, " ")
		indent := len(line) - len(content)
		if content[0] != '\n' && content[0] != '#' && (itemIndent < 0 || indent <= itemIndent) {
			if !startsWithMarker(content, "-") || indent < itemIndent {
				break
			}
			if itemIndent = indent; end-start >= pieceBytes {
				list.pieces = append(list.pieces, span{s.text[start:end], first})
				start, first = end, number
			}
		}
		end += len(line)
		number++
	}
	list.pieces = append(list.pieces, span{s.text[start:end], first})
	blanks := bytes.Repeat(newline, number-list.itemsLine)
	list.frame = span{slices.Concat(s.text[:at], []byte("items: []"), blanks, s.text[end:]), s.line}
	// An item could define an anchor again that the frame uses after it.
	return list, itemIndent >= 0 && !bytes.ContainsRune(s.text[end:], '*')
}

// longDocument reads a long YAML list piece by piece. It returns nil if the document has another shape.
func (p *parser) longDocument(s span) (*element, error) {
	list, ok := cutList(s)
	if !ok {
		return nil, nil
	}
	roots, err := p.yamlNodes(list.frame)
	if err != nil || len(roots) != 1 || roots[0].Style != 0 {
		return nil, err
	}
	items := field(roots[0], "items")
	if items == nil || items.Kind != yaml.SequenceNode || items.Line != list.itemsLine {
		return nil, nil
	}
	for _, piece := range list.pieces {
		sequences, err := p.yamlNodes(piece)
		if err != nil {
			return nil, err
		}
		for _, sequence := range sequences {
			for _, item := range sequence.Content {
				if err := p.setAside(items, item); err != nil {
					return nil, err
				}
			}
		}
	}
	document, err := p.element(roots[0])
	return &document, err
}
