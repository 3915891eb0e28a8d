package manifest

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

func (l *loader) filter() {
	namespaces, kinds := l.options.Namespaces, l.options.Kinds
	seenNamespaces, seenKinds := map[string]bool{}, map[string]bool{}
	chosen := func(kind schema.GroupKind) bool {
		found := len(kinds) == 0
		for _, name := range kinds {
			if strings.EqualFold(name, kind.Kind) || strings.EqualFold(name, kind.Kind+"."+kind.Group) {
				seenKinds[name], found = true, true
			}
		}
		return found
	}
	before := len(l.set.Objects)
	l.set.Objects = slices.DeleteFunc(l.set.Objects, func(o Object) bool {
		kind, namespace := o.groupKind(), o.GetNamespace()
		keep := chosen(kind)
		switch kind {
		case namespaceKind:
			keep, namespace = true, o.GetName()
		case crdKind:
			keep = chosen(o.Defines()) || keep
		}
		seenNamespaces[namespace] = true
		return !keep || len(namespaces) > 0 && namespace != "" && !slices.Contains(namespaces, namespace)
	})
	l.set.Filtered = before - len(l.set.Objects)
	for _, name := range namespaces {
		if !seenNamespaces[name] {
			l.warn(fmt.Sprintf("no object is in the namespace %q", name))
		}
	}
	for _, name := range kinds {
		if !seenKinds[name] {
			l.warn(fmt.Sprintf(`no object is of the kind %q; a kind is spelled like "Deployment" or "Deployment.apps"`, name))
		}
	}
}
