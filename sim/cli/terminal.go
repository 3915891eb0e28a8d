package cli

import (
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
)

// terminalWidth gives the columns of w, or 0 if it is not a terminal.
func terminalWidth(w io.Writer) int {
	file, isFile := w.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 10 {
		return width
	}
	return 80
}

// write gives text to standard output. For a terminal it wraps lines and colours verdicts;
// a pipe gets each line whole, for grep.
func (a *app) write(text string) error {
	if width := terminalWidth(a.stdout); width > 0 {
		if text = wrapped(text, width); os.Getenv("NO_COLOR") == "" {
			text = verdictColours.Replace("\n" + text)[1:]
		}
	}
	_, err := io.WriteString(a.stdout, text)
	return err
}

var verdictColours = strings.NewReplacer(
	"\nok   ", "\n\x1b[32mok\x1b[0m   ",
	"\nFAIL ", "\n\x1b[1;31mFAIL\x1b[0m ",
	"\ncannot judge ", "\n\x1b[1;33mcannot judge\x1b[0m ")

// wrapped breaks lines between words, with a hanging indent. It leaves a command whole, to be copied.
func wrapped(text string, width int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		body := strings.TrimLeft(line, " ")
		if strings.HasPrefix(body, "repeat: ") || strings.HasPrefix(body, tryLabel) {
			out.WriteString(line)
			continue
		}
		// What follows a gap near the start is a column: after a verdict, a heading or a time.
		indent := len(line) - len(body) + 2
		if gap := strings.LastIndex(line[:min(len(line), width/2)], "  "); gap+2 > indent {
			indent = utf8.RuneCountInString(line[:gap+2])
		}
		used := 0
		for word := range strings.SplitAfterSeq(line, " ") {
			if length := utf8.RuneCountInString(strings.TrimSpace(word)); used > indent && length > 0 && used+length >= width {
				out.WriteString("\n" + strings.Repeat(" ", indent))
				used = indent
			}
			out.WriteString(word)
			used += utf8.RuneCountInString(word)
		}
	}
	return out.String()
}
