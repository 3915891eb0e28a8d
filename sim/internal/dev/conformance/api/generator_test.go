package api

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// schemas are the real server's OpenAPI models.
type schemas struct {
	byName object
	// bySample has the model of each sample's kind.
	bySample map[string]object
}

func readSchemas(ctx context.Context, s *session, names []string) (*schemas, error) {
	all, read := &schemas{object{}, map[string]object{}}, map[string]bool{}
	for _, name := range names {
		sample, err := s.sample(name)
		if err != nil {
			return nil, err
		}
		if path := (request{sample: sample, verb: "get"}).root(); !read[path] {
			a, _, err := s.server.do(ctx, request{verb: "get", path: "/openapi/v3" + path})
			if err != nil || a.Code != 200 {
				return nil, fmt.Errorf("the schemas of %s: status %d: %v", path, a.Code, err)
			}
			read[path] = true
			maps.Copy(all.byName, lookup(a.Body, "components.schemas").(object))
		}
		for _, model := range all.byName {
			kinds, _ := model.(object)["x-kubernetes-group-version-kind"].([]any)
			if len(kinds) == 1 && lookup(kinds[0], "kind") == sample.kind() &&
				strings.TrimPrefix(fmt.Sprint(lookup(kinds[0], "group"), "/", lookup(kinds[0], "version")), "/") == sample.apiVersion() {
				all.bySample[name] = model.(object)
			}
		}
	}
	return all, nil
}

// resolve follows a reference, and gives the last word of the model's name.
func (s *schemas) resolve(schema object) (_ object, name string) {
	if parts, _ := schema["allOf"].([]any); len(parts) == 1 {
		schema = parts[0].(object)
	}
	if ref, _ := schema["$ref"].(string); ref != "" {
		return s.byName[strings.TrimPrefix(ref, "#/components/schemas/")].(object), ref[strings.LastIndex(ref, ".")+1:]
	}
	return schema, ""
}

// A generator makes sparse values that fit a schema. Most are valid, and the others nearly so.
type generator struct {
	*rand.Rand
	*schemas
	// tame keeps to values that make an actor do little, and wait for no timer.
	tame bool
}

// value makes one to overlay on base, which may be nil. key is its field's name.
func (g generator) value(schema object, key string, base any) any {
	schema, name := g.resolve(schema)
	switch name {
	case "Quantity":
		return g.either([]any{"1", "100m", "1Gi", "2048Mi"}, "0", "-1", "0.0001")
	case "IntOrString":
		return g.either([]any{int64(1), int64(2), "50%", "http"}, int64(0), int64(-1), "101%", "")
	case "Time":
		return "2001-02-03T04:05:06Z"
	case "MicroTime":
		return "2001-02-03T04:05:06.000000Z"
	case "RawExtension":
		return object{"a": int64(g.IntN(2))}
	case "ObjectMeta":
		return object{pick(g.Rand, "labels", "annotations"): object{g.text("key").(string): g.text("value")}}
	}
	switch choices, _ := schema["enum"].([]any); {
	case len(choices) > 0:
		return g.either(choices, "Other", "")
	case schema["type"] == "boolean":
		return g.IntN(2) == 0
	case schema["type"] == "integer" && g.tame && strings.Contains(key, "Seconds"):
		return int64(3600)
	case schema["type"] == "integer":
		return g.either([]any{int64(0), int64(1), int64(1), int64(2), int64(3)}, int64(-1), int64(101), int64(70000), int64(1<<31-1))
	case schema["format"] == "byte":
		return pick[any](g.Rand, "YQ==", "")
	case schema["type"] == "string":
		return g.text(key)
	case schema["type"] == "array":
		old, _ := base.([]any)
		items := make([]any, pick(g.Rand, 1, 1, 1, 1, 1, 2, 2, 0))
		for i := range items {
			items[i] = g.value(schema["items"].(object), key, append(slices.Clip(old), nil, nil)[i])
		}
		return items
	case schema["additionalProperties"] != nil:
		entry := schema["additionalProperties"].(object)
		if _, name := g.resolve(entry); name == "Quantity" {
			key = g.either([]any{"cpu", "memory", "storage", "pods", "example.com/a"}, "a", "hugepages-2Mi", "requests.cpu").(string)
		} else {
			key = g.text("key").(string)
		}
		return object{key: g.value(entry, "value", nil)}
	}
	return g.fields(schema, base, func(key string) bool { return name != "" || key != "kind" && key != "apiVersion" })
}

// fields sets one or two of the allowed fields, and nearly always the required ones that base lacks.
func (g generator) fields(schema object, base any, allowed func(string) bool) object {
	properties, _ := schema["properties"].(object)
	old, _ := base.(object)
	var choices, chosen []string
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		weight := 1
		if field, _ := g.resolve(properties[key].(object)); key == "spec" || key == "containers" {
			weight = 12
		} else if field["properties"] != nil || field["items"] != nil {
			weight = 2
		}
		if allowed(key) {
			choices = append(choices, slices.Repeat([]string{key}, weight)...)
		}
	}
	for range min(len(choices), pick(g.Rand, 1, 1, 2)) {
		chosen = append(chosen, pick(g.Rand, choices...))
	}
	required, _ := schema["required"].([]any)
	for _, key := range required {
		if old[key.(string)] == nil && allowed(key.(string)) && (g.tame || g.IntN(15) > 0) {
			chosen = append(chosen, key.(string))
		}
	}
	made := object{}
	for _, key := range chosen {
		if made[key] = g.value(properties[key].(object), key, old[key]); old[key] != nil && !g.tame && g.IntN(15) == 0 {
			made[key] = nil
		}
	}
	return made
}

func (g generator) either(valid []any, nearly ...any) any {
	if !g.tame && g.IntN(6) == 0 {
		return pick(g.Rand, nearly...)
	}
	return pick(g.Rand, valid...)
}

func (g generator) text(key string) any {
	valid := []any{"a", "a", "b"}
	switch lower := strings.ToLower(key); {
	case len(alternatives(key)) > 0:
		for _, value := range alternatives(key) {
			valid = append(valid, value)
		}
	case strings.Contains(lower, "cidr"):
		valid = []any{"192.0.2.0/24", "2001:db8::/64"}
	case strings.HasSuffix(key, "IP") || strings.HasSuffix(key, "IPs") || lower == "ip" || lower == "addresses" || lower == "nameservers":
		valid = []any{"192.0.2.1", "192.0.2.2", "2001:db8::1"}
	case strings.HasSuffix(lower, "path"):
		valid = []any{"/a", "a"}
	case lower == "operator":
		valid = []any{"In", "Exists"}
	case lower == "status":
		valid = []any{"True", "False"}
	}
	return g.either(valid, "", "Not Valid!", "example.com/a", "a.b", "../a", "*", strings.Repeat("a", 64))
}

// A trial is steps on one object, in the language of the rules.
type trial struct {
	sample string
	// actors is set if the controller manager runs, and what it makes is compared.
	actors bool
	moves  []move
}

type move struct {
	verb, target string
	body         any
}

func (m move) step() step { return step{verb: m.verb, target: m.target, body: encode(m.body)} }

// dryKinds would act on the other trials of the same server, or make it call out, so they are never stored.
var dryKinds = []string{"validating", "mutating", "policy", "policybinding", "apiservice", "priorityclass", "storageclass", "ingressclass"}

func (g generator) trial(name string, of sample) trial {
	tr, model, target := trial{sample: name, actors: g.tame}, g.bySample[name], name+"/a"
	if name == "apiservice" {
		target = name + "/v1.$ns.example.org"
	} else if of.clusterScoped {
		target = name + "/$ns-a"
	}
	part := func(status bool) any {
		return g.fields(model, of.object, func(key string) bool { return key != "kind" && key != "apiVersion" && status == (key == "status") })
	}
	add := func(verb, suffix string, body any) { tr.moves = append(tr.moves, move{verb, target + suffix, body}) }
	if slices.Contains(dryKinds, name) {
		for range 4 {
			add("create", "?dryRun=All", part(false))
		}
		return tr
	}
	// If the first is refused, the plain sample gives the rest something to change.
	add("create", "", part(false))
	add("create", "", object{})
	if g.tame {
		add("strategic", "", part(false))
		return tr
	}
	for range 6 {
		switch n := g.IntN(10); {
		case n < 3 && lookup(model, "properties.status") != nil:
			add("update", "/status", part(true))
		case n < 7:
			add("update", "", part(false))
		case n < 8:
			add(pick(g.Rand, "merge", "strategic"), "", part(false))
		case n < 9:
			add("apply", "?fieldManager=one&force="+pick(g.Rand, "true", "false"), part(false))
		default:
			add("delete", "", object{})
			add("create", "", part(false))
		}
	}
	return tr
}
