package survey

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/trace"
)

// The most objects that a survey lists of one class, and in all.
const (
	objectsOfAClass = 10
	mostObjects     = 500
)

// Survey gives what was learnt, given the run's end state by cluster. scrub removes Secret values.
func (r *Recorder) Survey(objects map[string][]map[string]any, scrub func(string) string) *Survey {
	survey, classes := r.survey, map[string]int{}
	for _, cluster := range slices.Sorted(maps.Keys(objects)) {
		for _, content := range objects[cluster] {
			u := &unstructured.Unstructured{Object: content}
			gvk := u.GroupVersionKind()
			o := Object{Ref: trace.Ref{Cluster: cluster, Group: gvk.Group, Kind: gvk.Kind, Namespace: u.GetNamespace(), Name: u.GetName()}}
			o.Role, o.Shared = r.role(o.Ref)
			if o.Role == "" && gvk.Group == "" && r.origins[o.Ref] == trace.RoleScenario && len(survey.Unread) < mostObjects {
				survey.Unread = append(survey.Unread, o.Ref)
			}
			if o.Role == "" || u.GetDeletionTimestamp() != nil {
				continue
			}
			if prefix := u.GetGenerateName(); prefix != "" {
				o.Ref.Name = prefix + "*"
			}
			// Children of like owners differ by their owners' names.
			name := o.Ref.Name
			for _, owner := range u.GetOwnerReferences() {
				name, o.Owned = strings.Replace(name, owner.Name, "", 1), true
			}
			class := strings.Join([]string{string(o.Role), cluster, KindOf(o.Ref), withoutDigits(name)}, "/")
			o.Rank = classes[class]
			classes[class]++
			switch {
			case slices.ContainsFunc(survey.Objects, func(listed Object) bool { return listed.Ref == o.Ref }):
			case o.Rank >= objectsOfAClass || len(survey.Objects) >= mostObjects:
				survey.Omitted++
			default:
				o.Content = encode(scrubbed(manifest.Redact(withoutManagedFields(content)), scrub))
				if o.Role != Child && o.Rank == 0 {
					o.Schema = encode(specSchema(objects[cluster], u))
				}
				survey.Objects = append(survey.Objects, o)
			}
		}
	}
	return &survey
}

func (r *Recorder) role(ref trace.Ref) (role Role, shared bool) {
	kindless, list, everywhere := ref, ref, ref
	kindless.Group, kindless.Kind = "", ""
	list.Name = ""
	everywhere.Name, everywhere.Namespace = "", ""
	read := r.read[ref] || r.read[list] || r.read[everywhere]
	watcher, watched := r.watchers[everywhere]
	switch origin := r.origins[ref]; {
	case ref.Kind == "Namespace" && (!r.reconciled[ref] || ref.Name == "default") || ref.Kind == "CustomResourceDefinition":
	case origin == trace.RoleController:
		return Child, false
	case origin != trace.RoleScenario:
	case watched && !r.observed[watcher]:
		// A lister shows no reads, so what plain client-go watches is all there is to go by.
		if BuiltIn(ref.Group) && r.watchesCustomKind(watcher) {
			return Dependency, false
		}
		return Root, r.read[ref]
	case r.reconciled[ref] || r.reconciled[kindless]:
		return Root, r.read[ref]
	case read:
		return Dependency, false
	}
	return "", false
}

func (r *Recorder) watchesCustomKind(process string) bool {
	for kind, watcher := range r.watchers {
		if watcher == process && !BuiltIn(kind.Group) {
			return true
		}
	}
	return false
}

var builtInGroup = regexp.MustCompile(`^[a-z]*$|\.k8s\.io$`)

// BuiltIn reports whether an API group is Kubernetes' own, going by its name.
func BuiltIn(group string) bool { return builtInGroup.MatchString(group) }

func withoutManagedFields(content map[string]any) map[string]any {
	content = maps.Clone(content)
	if metadata, ok := content["metadata"].(map[string]any); ok {
		metadata = maps.Clone(metadata)
		delete(metadata, "managedFields")
		content["metadata"] = metadata
	}
	return content
}

func scrubbed(value any, scrub func(string) string) any {
	switch v := value.(type) {
	case string:
		return scrub(v)
	case []any:
		list := make([]any, len(v))
		for i, item := range v {
			list[i] = scrubbed(item, scrub)
		}
		return list
	case map[string]any:
		entries := make(map[string]any, len(v))
		for key, entry := range v {
			entries[key] = scrubbed(entry, scrub)
		}
		return entries
	}
	return value
}

func specSchema(objects []map[string]any, of *unstructured.Unstructured) any {
	gvk := of.GroupVersionKind()
	for _, crd := range objects {
		group, _, _ := unstructured.NestedString(crd, "spec", "group")
		kind, _, _ := unstructured.NestedString(crd, "spec", "names", "kind")
		if crd["kind"] != "CustomResourceDefinition" || group != gvk.Group || kind != gvk.Kind {
			continue
		}
		versions, _, _ := unstructured.NestedFieldNoCopy(crd, "spec", "versions")
		list, _ := versions.([]any)
		for _, item := range list {
			if version, _ := item.(map[string]any); version["name"] == gvk.Version {
				schema, _, _ := unstructured.NestedFieldNoCopy(version, "schema", "openAPIV3Schema", "properties", "spec")
				return schema
			}
		}
	}
	return nil
}

func encode(value any) json.RawMessage {
	if value == nil {
		return nil
	}
	// It is in JSON shape.
	encoded, _ := json.Marshal(value)
	return encoded
}
