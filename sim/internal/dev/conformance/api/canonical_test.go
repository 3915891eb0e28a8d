package api

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// canonical rewrites what a server is free to choose, so that two servers' answers can be compared as text.
// A chosen value becomes a placeholder numbered by first appearance: whether it stays or changes is still compared.
type canonical struct {
	fixed   *strings.Replacer
	numbers map[string]map[string]int
	// passing is set for an answer whose object was not stored, and whose chosen values may therefore come again.
	passing bool
	// anyPort is set where so many node ports come and go that the real server may draw one twice.
	anyPort bool
}

func (s *session) canonical() *canonical {
	return &canonical{fixed: strings.NewReplacer(s.namespace, "$ns", s.hook, "$hook", s.ca, "$ca"), numbers: map[string]map[string]int{}}
}

// The rules use only other addresses, ports and years, which are therefore compared as they are.
var chosen = []struct {
	name string
	// hint is in every match, and spares most texts the pattern.
	hint     string
	pattern  *regexp.Regexp
	numbered bool
}{
	{"token", "eyJ", regexp.MustCompile(`^eyJ[\w-]+\.[\w-]+\.[\w-]+$`), true},
	{"uid", "-", regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`), true},
	{"ip", "10.", regexp.MustCompile(`\b10\.(9[6-9]|10\d|11[01])\.\d+\.\d+`), true},
	{"generated", "-", regexp.MustCompile(`\b(gen|kube-api-access)-[a-z0-9]{5}\b`), true},
	{"time", "Z", regexp.MustCompile(`\b(2000|2(0[2-9]|[1-9]\d)\d)-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z`), false},
	{"port", "3", regexp.MustCompile(`\b3[0-2]\d{3}\b`), false},
	{"version", "ersion", regexp.MustCompile(`ResourceVersion in (the precondition|record) \(\d+\)|too old resource version: 1 \(\d+\)`), false},
	{"patched", "Invalid value", regexp.MustCompile(`Invalid value: "\{\\".*\}"`), false}, // The order of its keys is free.
	{"text", "xxx", regexp.MustCompile(`x{1000}x*`), false},
}

var age = regexp.MustCompile(`^\d+s$`)

func (c *canonical) answer(a answer) string {
	c.passing = a.dryRun || a.Code >= 400
	warnings := slices.Clone(a.Warnings)
	slices.Sort(warnings)
	for i := range warnings {
		warnings[i] = c.text(warnings[i])
	}
	return encode(answer{Code: a.Code, Warnings: warnings, Body: c.value("", a.Body)})
}

func (c *canonical) number(name, value string) string {
	if c.passing && name != "rv" || c.anyPort && name == "port" {
		return "$" + name
	}
	if c.numbers[name] == nil {
		c.numbers[name] = map[string]int{}
	}
	numbers := c.numbers[name]
	if numbers[value] == 0 {
		numbers[value] = len(numbers) + 1
	}
	return "$" + name + strconv.Itoa(numbers[value])
}

func (c *canonical) text(s string) string {
	s = c.fixed.Replace(s)
	if len(s) < len("gen-xxxxx") {
		return s
	}
	for _, kind := range chosen {
		if !strings.Contains(s, kind.hint) {
			continue
		}
		s = kind.pattern.ReplaceAllStringFunc(s, func(value string) string {
			if kind.numbered {
				return c.number(kind.name, value)
			}
			return "$" + kind.name
		})
	}
	return s
}

func (c *canonical) value(key string, value any) any {
	switch value := value.(type) {
	case string:
		if key == "resourceVersion" {
			return c.number("rv", value)
		}
		return c.text(value)
	case int64:
		if (key == "nodePort" || key == "healthCheckNodePort") && value >= 30000 && value < 33000 {
			return c.number("port", fmt.Sprint(value))
		}
	case []any:
		items := make([]any, len(value))
		for i := range value {
			items[i] = c.value("", value[i])
		}
		// Managers are listed by the second in which they wrote, and causes in the order of the server's maps.
		if key == "managedFields" || key == "causes" {
			slices.SortFunc(items, func(a, b any) int { return strings.Compare(encode(a), encode(b)) })
			items = slices.CompactFunc(items, func(a, b any) bool { return encode(a) == encode(b) })
		}
		return items
	case object:
		value = withoutVolatile(value)
		fields := make(object, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields[c.text(key)] = c.value(key, value[key])
		}
		return fields
	}
	return value
}

// withoutVolatile masks what depends on other clients of the server, or on the order of its maps.
func withoutVolatile(obj object) object {
	kind, _ := obj["kind"].(string)
	message, _ := obj["message"].(string)
	switch causes, _ := lookup(obj, "details.causes").([]any); {
	case strings.HasSuffix(kind, "List") || kind == "Table":
		for _, key := range []string{"resourceVersion", "continue"} {
			if text, _ := lookup(obj, "metadata."+key).(string); text != "" {
				obj = overlay(obj, object{"metadata": object{key: true}}).(object)
			}
		}
	case obj["priority"] != nil && obj["description"] != nil:
		// The simulator carries none of the API's prose.
		return overlay(obj, object{"description": nil}).(object)
	case obj["cells"] != nil:
		// An age is a time.
		return overlay(obj, object{"cells": mapStrings(obj["cells"], func(cell string) string { return age.ReplaceAllString(cell, "$$age") })}).(object)
	case obj["type"] == "BOOKMARK":
		return overlay(obj, object{"object": object{"metadata": object{"resourceVersion": true}}}).(object)
	case kind == "Status" && strings.HasPrefix(message, "failed to create typed patch object"):
		// The faults come in the order of a map, and an unknown field hides those that would come after it.
		head, rest, _ := strings.Cut(message, "): ")
		faults := strings.Split(strings.TrimPrefix(rest, "errors:\n  "), "\n  ")
		if i := slices.IndexFunc(faults, func(f string) bool { return strings.HasSuffix(f, "not declared in schema") }); i >= 0 {
			faults = faults[i : i+1]
		}
		slices.Sort(faults)
		return overlay(obj, object{"message": head + "): " + strings.Join(faults, "; ")}).(object)
	case kind == "Status" && slices.ContainsFunc(causes, func(c any) bool { return encode(c) != encode(causes[0]) }):
		// The rest of the message repeats the causes.
		head, _, _ := strings.Cut(message, ": ")
		return overlay(obj, object{"message": head + ": $causes"}).(object)
	}
	return obj
}
