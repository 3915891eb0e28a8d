package stub

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/reconsim/reconsim/sim/internal/load/expression"
)

// A matcher is all that a stub asks of a request.
type matcher struct {
	way    way
	method string
	tests  []test
	// fields is what a JSON or form body must contain, or nil.
	fields any
}

// A test holds if one of a request's values for it fits the pattern.
type test struct {
	values  func(*request) []string
	pattern *regexp.Regexp
}

var wildcards = regexp.MustCompile(`\*|\{[A-Za-z_]\w*\}`)

// expressionOf turns a pattern into a regular expression. "*" stands for any text, and
// "{name}" for a parameter, which is what the expression word matches.
func expressionOf(pattern, word string) string {
	var out strings.Builder
	done := 0
	for _, at := range wildcards.FindAllStringIndex(pattern, -1) {
		out.WriteString(regexp.QuoteMeta(pattern[done:at[0]]))
		if name := strings.Trim(pattern[at[0]:at[1]], "{}"); name == "*" {
			out.WriteString(".*?")
		} else {
			fmt.Fprintf(&out, "(?P<%s>%s)", name, word)
		}
		done = at[1]
	}
	return out.String() + regexp.QuoteMeta(pattern[done:])
}

func (m *matcher) add(expression string, values func(*request) []string) {
	m.tests = append(m.tests, test{values, regexp.MustCompile("(?s)^(?:" + strings.ToValidUTF8(expression, ".") + ")$")})
}

// addText adds a test of one value, unless the pattern is empty.
func (m *matcher) addText(pattern string, value func(*request) string) {
	if pattern != "" {
		m.add(expressionOf(pattern, `\S+`), func(q *request) []string { return []string{value(q)} })
	}
}

func newMatcher(s Stub) (matcher, error) {
	m := matcher{method: strings.ToUpper(s.Method)}
	if s.Log {
		m.way = wayLog
	}
	if s.Probe {
		m.way = wayProbe
	}
	if s.Exec != nil {
		line, err := commandLine(s.Exec)
		if err != nil {
			return m, err
		}
		m.way = wayExec
		m.addText(line, func(q *request) string { return strings.Join(q.command, " ") })
	}
	if s.Path != "" {
		if !strings.HasPrefix(s.Path, "/") && !strings.HasPrefix(s.Path, "*") || strings.Contains(s.Path, "?") {
			return m, fmt.Errorf(`a path starts with "/", and leaves what follows a "?" to "query"; %q does not`, s.Path)
		}
		path := expressionOf(strings.TrimSuffix(s.Path, "/"), "[^/]+")
		if s.Store != nil && s.Method == "" && s.Store.Action == "" && !strings.Contains(s.Path, "{id}") {
			path += "(?:/(?P<id>[^/]+))?" // One stub serves a collection and its members.
		}
		m.add(path+"/?", func(q *request) []string { return []string{q.path} })
	}
	m.addText(s.Namespace, func(q *request) string { return q.namespace })
	m.addText(s.Pod, func(q *request) string { return q.pod })
	m.addText(s.Container, func(q *request) string { return q.container })
	for _, name := range sortedKeys(s.Query) {
		m.add(expressionOf(s.Query[name], ".+"), func(q *request) []string { return q.query[name] })
	}
	for _, name := range sortedKeys(s.Header) {
		m.add(expressionOf(s.Header[name], ".+"), func(q *request) []string { return q.header.Values(name) })
	}
	if s.Body == nil {
		return m, nil
	}
	err := utiljson.Unmarshal(s.Body, &m.fields)
	if text, isText := m.fields.(string); isText {
		m.fields = nil
		m.add(expressionOf(text, `\S+`), func(q *request) []string { return []string{q.text} })
	}
	return m, err
}

func commandLine(exec json.RawMessage) (string, error) {
	var value any
	err := utiljson.Unmarshal(exec, &value)
	line, _ := value.(string)
	if list, isList := value.([]any); isList {
		var words []string
		for _, word := range list {
			words = append(words, expression.Text(word))
		}
		line = strings.Join(words, " ")
	}
	if err != nil || line == "" {
		return "", errors.New(`exec is a command line or a list of its words; "*" matches any`)
	}
	return line, nil
}

// match gives the parameters that the patterns took from a request, if it matches.
func (m matcher) match(q *request) (params map[string]string, matches bool) {
	if m.way != q.way || m.method != "" && m.method != q.method || m.fields != nil && !contains(q.body, m.fields) {
		return nil, false
	}
	params = map[string]string{}
	for _, t := range m.tests {
		values := t.values(q)
		i := slices.IndexFunc(values, t.pattern.MatchString)
		if i < 0 {
			return nil, false
		}
		for n, text := range t.pattern.FindStringSubmatch(values[i]) {
			if name := t.pattern.SubexpNames()[n]; name != "" && text != "" {
				params[name] = text
			}
		}
	}
	return params, true
}

// contains reports whether got has each field and each list item of want. Other values are
// compared as text, since a form has no numbers.
func contains(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, isMap := got.(map[string]any)
		for name, value := range want {
			if !contains(fields[name], value) {
				return false
			}
		}
		return isMap
	case []any:
		items, isList := got.([]any)
		for _, value := range want {
			if !slices.ContainsFunc(items, func(item any) bool { return contains(item, value) }) {
				return false
			}
		}
		return isList
	}
	return expression.Text(got) == expression.Text(want)
}
