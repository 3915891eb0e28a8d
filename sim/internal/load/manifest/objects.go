package manifest

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

var kindName = regexp.MustCompile(`^[A-Za-z]([A-Za-z0-9-]*[A-Za-z0-9])?$`)

// typeMeta is what the items of a typed list, such as a PodList, may leave out.
type typeMeta struct{ apiVersion, kind string }

func (p *parser) addDocument(e element) error {
	if p.amongOthers && !resemblesObject(e) {
		p.skipped = append(p.skipped, Skip{File: p.file, Line: e.line, Reason: "not a Kubernetes object"})
		return nil
	}
	return p.add(e, typeMeta{})
}

// resemblesObject tells other tools' data, which is skipped, from an object with a mistake, which is refused.
func resemblesObject(e element) bool {
	object, _ := e.value.(map[string]any)
	_, hasVersion := object["apiVersion"]
	_, hasKind := object["kind"]
	_, hasMetadata := object["metadata"]
	_, hasSpec := object["spec"]
	_, hasItems := object["items"]
	switch {
	case isKustomization(object), object["kind"] == "APIGroupDiscoveryList": // must-gather saves the latter
		return false
	case hasVersion && hasKind:
		return hasMetadata || hasSpec || hasItems || object["data"] != nil
	case hasVersion || hasKind:
		return hasMetadata || hasItems
	}
	return slices.ContainsFunc(e.items, resemblesObject)
}

func isKustomization(object map[string]any) bool {
	return strings.HasPrefix(content.String(object, "apiVersion"), "kustomize.config.k8s.io/")
}

func (p *parser) add(e element, implied typeMeta) error {
	if _, isArray := e.value.([]any); isArray {
		return p.addItems(e, implied)
	}
	object, ok := e.value.(map[string]any)
	if !ok {
		return refuse(p.file, e.line, "expected a Kubernetes object, found a single value; kubectl prints objects with -o yaml or -o json")
	}
	if e.flaw != nil {
		return e.flaw
	}
	own := typeMeta{content.String(object, "apiVersion"), content.String(object, "kind")}
	named := content.String(object, "metadata", "name") != "" || content.String(object, "metadata", "generateName") != ""
	if _, hasItems := object["items"]; !named && (strings.HasSuffix(own.kind, "List") || own.kind == "" && hasItems) {
		return p.addList(e, own)
	}
	if own.kind == "" && implied.kind != "" {
		own.kind, object["kind"] = implied.kind, implied.kind
	}
	if own.apiVersion == "" && implied.apiVersion != "" && own.kind == implied.kind {
		own.apiVersion, object["apiVersion"] = implied.apiVersion, implied.apiVersion
	}
	version, err := schema.ParseGroupVersion(own.apiVersion)
	switch {
	case own.kind == "" && own.apiVersion == "":
		return refuse(p.file, e.line, "not a Kubernetes object: it has no apiVersion and no kind")
	case own.kind == "":
		return refuse(p.file, e.line, "the object has no kind")
	case !kindName.MatchString(own.kind):
		return refuse(p.file, e.line, "the kind %.80q must be one word of ASCII letters and digits", own.kind)
	case own.apiVersion == "":
		return refuse(p.file, e.line, "the %s has no apiVersion", own.kind)
	case err != nil || version.Version == "":
		return refuse(p.file, e.line, `the apiVersion of the %s must be "group/version" or "v1"`, own.kind)
	case isKustomization(object):
		return refuse(p.file, e.line, "this is a kustomization; name it kustomization.yaml and load its folder")
	case !named:
		return refuse(p.file, e.line, "the %s has no metadata.name", own.kind)
	}
	p.objects = append(p.objects, Object{&unstructured.Unstructured{Object: object}, p.file, e.line})
	return nil
}

func (p *parser) addList(e element, own typeMeta) error {
	items, hasItems := e.value.(map[string]any)["items"]
	if _, isArray := items.([]any); !hasItems || items != nil && !isArray {
		return refuse(p.file, e.line, "the %s has neither a list of items nor a metadata.name", own.kind)
	}
	if own.kind == "" && own.apiVersion != "" {
		// kubectl prints the keys in order, so the kind comes after the items.
		return refuse(p.file, e.line, "the list has no kind; is the file cut off?")
	}
	if own.kind = strings.TrimSuffix(own.kind, "List"); own.kind == "" {
		own = typeMeta{}
	}
	if content.String(e.value.(map[string]any), "metadata", "continue") != "" {
		p.warn(e.line, "the list is one page of a longer one")
	}
	return p.addItems(e, own)
}

func (p *parser) addItems(list element, implied typeMeta) error {
	p.lists++
	for _, item := range list.items {
		if item.value == nil {
			return refuse(p.file, item.line, "an item of the list is empty")
		}
		if err := p.add(item, implied); err != nil {
			return err
		}
	}
	return nil
}

var identityFields = [][]string{
	{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "generateName"},
	{"metadata", "namespace"}, {"metadata", "uid"}, {"metadata", "resourceVersion"},
}

// identityFlaw finds the wrong types that the accessors of Unstructured would silently read as empty.
func (p *parser) identityFlaw(n *yaml.Node, object map[string]any) *Error {
	line := func(path ...string) int {
		if found := field(n, path...); found != nil {
			return found.Line
		}
		return n.Line
	}
	notText := func(path ...string) *Error {
		return refuse(p.file, line(path...), "%s must be text; put the value in quotes", strings.Join(path, "."))
	}
	for _, path := range [][]string{{"metadata"}, {"metadata", "labels"}, {"metadata", "annotations"}} {
		value := content.Get(object, path...)
		entries, ok := value.(map[string]any)
		if !ok && value != nil {
			return refuse(p.file, line(path...), "%s must be a mapping", strings.Join(path, "."))
		}
		if len(path) == 1 {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if entries[key] == nil {
				entries[key] = "" // as the API server reads it
			} else if _, ok := entries[key].(string); !ok {
				return notText(append(path, key)...)
			}
		}
	}
	for _, path := range identityFields {
		value := content.Get(object, path...)
		if text, ok := value.(string); !ok && value != nil {
			return notText(path...)
		} else if strings.Contains(text, "{{") {
			return templateError(p.file, line(path...))
		}
	}
	return nil
}

// mappingsAt returns the mappings in the list at a path.
func mappingsAt(object map[string]any, path ...string) []map[string]any {
	var mappings []map[string]any
	for _, item := range content.List(object, path...) {
		if fields, ok := item.(map[string]any); ok {
			mappings = append(mappings, fields)
		}
	}
	return mappings
}
