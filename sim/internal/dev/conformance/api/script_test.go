package api

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// object is an API object, or any other JSON object.
type object = map[string]any

type rule struct {
	title string
	topic string // the name of its file
	steps []step
}

// step is one line of a rule. Its target, body and pattern still hold variables.
type step struct {
	place, text                 string
	await                       bool
	verb, target, body, pattern string
	code                        int
}

// namespace is the same in every run, and differs from every other rule's.
func (r rule) namespace() string { return fmt.Sprintf("r%x", sha256.Sum256([]byte(r.title)))[:9] }

var stepLine = regexp.MustCompile(`^(await )?([a-z]+)(?: (\S+))?(?: (.+))? => (\d{3})(?: (.+))?$`)

func readRules(t *testing.T) []rule {
	t.Helper()
	files, err := filepath.Glob("testdata/rules/*.txt")
	must(t, err)
	var rules []rule
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(t, err)
		lines := strings.Split(string(data), "\n")
		for i := 0; i < len(lines); i++ {
			line, place := lines[i], fmt.Sprintf("%s:%d", file, i+1)
			for ; i+1 < len(lines) && strings.HasPrefix(lines[i+1], " "); i++ {
				line += " " + strings.TrimSpace(lines[i+1])
			}
			title, starts := strings.CutPrefix(line, "== ")
			switch m := stepLine.FindStringSubmatch(line); {
			case line == "" || line[0] == '#':
			case starts && slices.ContainsFunc(rules, func(r rule) bool { return r.title == title }):
				t.Fatalf("%s: another rule has this title", place)
			case starts:
				rules = append(rules, rule{title: title, topic: strings.TrimSuffix(filepath.Base(file), ".txt")})
			case m == nil || len(rules) == 0:
				t.Fatalf("%s: want a title, or a step such as `get pod/a => 200`", place)
			default:
				code, _ := strconv.Atoi(m[5]) // It matched as digits.
				r := &rules[len(rules)-1]
				r.steps = append(r.steps, step{place, line, m[1] != "", m[2], m[3], m[4], m[6], code})
			}
		}
	}
	return rules
}

// sample is a small valid object, with what it takes to address one of its kind.
type sample struct {
	resource      string
	clusterScoped bool
	object        object
}

func (s sample) apiVersion() string { return s.object["apiVersion"].(string) }
func (s sample) kind() string       { return s.object["kind"].(string) }

// request is one call, in a form that both an HTTP server and a Go client can be given.
type request struct {
	verb string
	sample
	path                         string // in place of a sample
	namespace, name, subresource string
	query                        url.Values
	body                         any
}

type answer struct {
	Code     int      `json:"code"`
	Warnings []string `json:"warnings,omitempty"`
	Body     any      `json:"body,omitempty"`
	dryRun   bool
}

func parseYAML(text string) (any, error) {
	data, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		return nil, err
	}
	var value any
	return value, json.Unmarshal(data, &value)
}

// overlay returns a copy of base with the patch merged in. Lists take the patch's length, and merge by position.
func overlay(base, patch any) any {
	switch patch := patch.(type) {
	case object:
		merged, _ := clone(base).(object)
		if merged == nil {
			merged = object{}
		}
		for key, value := range patch {
			if value == nil {
				delete(merged, key)
			} else {
				merged[key] = overlay(merged[key], value)
			}
		}
		return merged
	case []any:
		old, _ := base.([]any)
		merged := make([]any, len(patch))
		copy(merged, old)
		for i := range patch {
			merged[i] = overlay(merged[i], patch[i])
		}
		return merged
	}
	return patch
}

func matches(pattern, value any) bool {
	switch pattern := pattern.(type) {
	case object:
		fields, ok := value.(object)
		for key := range pattern {
			if !matches(pattern[key], fields[key]) {
				return false
			}
		}
		return ok || len(pattern) > 0
	case []any:
		items, _ := value.([]any)
		return slices.EqualFunc(pattern, items, matches)
	case string:
		text, isText := value.(string)
		switch {
		case pattern == "*":
			return value != nil
		case strings.HasPrefix(pattern, "~"):
			return strings.Contains(text, pattern[1:])
		case strings.HasPrefix(pattern, "!"):
			return isText && text != pattern[1:]
		}
	}
	return pattern == value
}

// lookup returns what lies at a dotted path, or nil.
func lookup(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		fields, _ := value.(object)
		value = fields[key]
	}
	return value
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
