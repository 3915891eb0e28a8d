package manifest

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"sort"
	"strconv"
	"strings"
)

var (
	yamlProblem = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)$`)
	// templateAction matches "{{" outside a comment and outside quotes.
	templateAction     = regexp.MustCompile(`(?m)^[^#"'\n]*\{\{`)
	meantJSON          = regexp.MustCompile(`^[\s\[]*\{\s*"`)
	crowdedSeparator   = regexp.MustCompile(`(?m)^---[ \t]*[^\s#]`)
	slashComment       = regexp.MustCompile(`(?m)^/[/*]`)
	unquotedExpression = regexp.MustCompile(`[\s\[,][^\s"']*\$\{`)
	helmAction         = regexp.MustCompile(`\{\{-? *(\.(Values|Release|Chart)\.|include ")`)
)

func templateError(file string, line int) *Error {
	return refuse(file, line, "this is a Helm or Go template, not YAML yet; render it first with `helm template CHART`")
}

func separatorError(file string, text []byte) *Error {
	line := 1
	if at := crowdedSeparator.FindIndex(text); at != nil {
		line = lineAt(text, at[0])
	}
	return refuse(file, line, `only a comment may follow "---", as for kubectl; start the document on the next line`)
}

// jsonError places the mistake in text that is meant as JSON. The library's own message quotes the text.
func jsonError(file string, s span) *Error {
	r := newJSONReader(s)
	var err error
	for err == nil {
		_, err = r.Token()
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return refuse(file, s.lineAt(len(s.text)-1), "the JSON ends early; is the file cut off?")
	}
	return refuse(file, s.lineAt(int(r.InputOffset())), "not valid JSON: a comment, or a comma, colon, quote or bracket that is missing or out of place")
}

// syntaxError turns the YAML library's error into one with the right line and a cause to act on.
func syntaxError(file string, s span, err error) *Error {
	problem, reported := err.Error(), 1
	if match := yamlProblem.FindStringSubmatch(problem); match != nil {
		problem = match[2]
		reported, _ = strconv.Atoi(match[1])
	}
	if meantJSON.Match(s.text) {
		return jsonError(file, s)
	}
	var ends []int // of each line
	end := 0
	for line := range bytes.Lines(s.text) {
		end += len(line)
		ends = append(ends, end)
	}
	index := failingLine(s.text, ends, reported, err)
	line := s.line + index
	lineStart := bytes.LastIndexByte(s.text[:ends[index]-1], '\n') + 1
	text := s.text[lineStart:ends[index]]

	// A template's first action often parses, as a mapping, and breaks the line after it.
	from := bytes.LastIndexByte(s.text[:max(lineStart-1, 0)], '\n') + 1
	if at := templateAction.FindIndex(s.text[from:ends[index]]); at != nil {
		return templateError(file, s.lineAt(from+at[0]))
	}
	indent := text[:len(text)-len(bytes.TrimLeft(text, " \t-"))]
	switch {
	case strings.Contains(problem, "max depth"):
		return tooDeep(file, line)
	case bytes.ContainsRune(indent, '\t'):
		return refuse(file, line, "the line is indented with a tab; YAML allows only spaces")
	case bytes.HasPrefix(text, []byte("<<<<<<<")), bytes.HasPrefix(text, []byte("=======")):
		return refuse(file, line, "a merge conflict marker")
	case bytes.HasPrefix(text, []byte("%YAML")):
		return refuse(file, line, "kubectl reads no %%YAML directive; remove the line")
	case bytes.HasPrefix(text, []byte("```")):
		return refuse(file, line, "a Markdown code fence; remove it")
	case bytes.Contains(s.text[from:ends[index]], []byte(":\u00a0")):
		at := from + bytes.Index(s.text[from:], []byte(":\u00a0"))
		return refuse(file, s.lineAt(at), "a no-break space (U+00A0) follows a colon; use a plain space")
	case slashComment.Match(s.text[:ends[index]]):
		return refuse(file, s.lineAt(slashComment.FindIndex(s.text)[0]), "neither JSON nor YAML has // or /* comments")
	case helmAction.Match(text):
		return templateError(file, line)
	case strings.HasPrefix(problem, "unknown anchor"):
		// The library quotes the name, which may be a password that starts with "*".
		problem = `an alias has no anchor in its document; quote a value that starts with "*"`
	case strings.Contains(problem, "expected ',' or") && unquotedExpression.Match(text):
		problem = `within {…} or […], a value that holds ${…} needs quotes`
	case strings.Contains(problem, "unexpected end of stream"):
		problem = "a quote is not closed; is the file cut off?"
	case strings.Contains(problem, "did not find expected key"), strings.Contains(problem, "expected '-' indicator"):
		problem += "; check the indentation"
	}
	return refuse(file, line, "not valid YAML: %s", problem)
}

// failingLine returns the index of the first line with which the text fails as the whole does.
// The library reports the start of the enclosing block, or no line at all.
func failingLine(text []byte, ends []int, reported int, failure error) int {
	from := min(max(reported-1, 0), len(ends)-1)
	return from + sort.Search(len(ends)-1-from, func(i int) bool {
		_, err := parseYAML(text[:ends[from+i]])
		return err != nil && err.Error() == failure.Error()
	})
}
