package phrase

import (
	"strings"
	"unicode/utf8"
)

// Table lines up rows of equal length for a terminal: the first column to the left, and
// the others to the right.
func Table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(Line(cell)))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		var line string
		for i, cell := range row {
			cell = Line(cell)
			if pad := strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell)); i == 0 {
				line = cell + pad
			} else {
				line += "  " + pad + cell
			}
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}

// MarkdownTable gives rows as a Markdown table. The first holds the headings.
func MarkdownTable(rows [][]string) string {
	var b strings.Builder
	for i, row := range rows {
		for _, cell := range row {
			b.WriteString("| " + Markdown(cell) + " ")
		}
		b.WriteString("|\n")
		if i == 0 {
			b.WriteString(strings.Repeat("| --- ", len(row)) + "|\n")
		}
	}
	return b.String()
}
