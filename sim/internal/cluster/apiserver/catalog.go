package apiserver

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
)

// A catalog is an immutable set of served resources, in the order of discovery.
type catalog struct {
	resources []*resource
	byPath    map[schema.GroupVersionResource]*resource
	// byKind holds the version that direct calls use: the stored one if it is served.
	byKind map[schema.GroupKind]*resource

	describe sync.Once
	groups   []*apiGroup
}

func newCatalog(resources []*resource) *catalog {
	c := &catalog{
		resources: resources,
		byPath:    make(map[schema.GroupVersionResource]*resource, len(resources)),
		byKind:    make(map[schema.GroupKind]*resource, len(resources)),
	}
	for _, r := range resources {
		c.byPath[r.gvk.GroupVersion().WithResource(r.plural)] = r
		if kind := r.gvk.GroupKind(); c.byKind[kind] == nil || r == r.storage {
			c.byKind[kind] = r
		}
	}
	return c
}

// with returns a catalog of custom resources in which versions replace whatever served the kind.
func (c *catalog) with(kind schema.GroupKind, versions []*resource) *catalog {
	resources := slices.DeleteFunc(slices.Concat(c.resources), func(r *resource) bool { return r.home == kind })
	for _, r := range versions {
		if r.served {
			resources = append(resources, r)
		}
	}
	slices.SortFunc(resources, func(a, b *resource) int {
		if a.gvk.Group != b.gvk.Group {
			return cmp.Compare(a.gvk.Group, b.gvk.Group)
		}
		return cmp.Or(version.CompareKubeAwareVersionStrings(b.gvk.Version, a.gvk.Version), cmp.Compare(a.plural, b.plural))
	})
	return newCatalog(resources)
}

func (s *Server) customCatalog() *catalog {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.custom
}

func (s *Server) byPath(gvr schema.GroupVersionResource) *resource {
	if r := s.builtins().byPath[gvr]; r != nil {
		return r
	}
	return s.customCatalog().byPath[gvr]
}

func (s *Server) byKind(kind schema.GroupKind) *resource {
	if r := s.builtins().byKind[kind]; r != nil {
		return r
	}
	return s.customCatalog().byKind[kind]
}

// KindInfo describes a kind that the server stores.
type KindInfo struct {
	GVK        schema.GroupVersionKind
	Resource   string
	Namespaced bool
	// Status says that the kind has the status subresource.
	Status bool
}

func (r *resource) info() KindInfo {
	return KindInfo{GVK: r.gvk, Resource: r.plural, Namespaced: r.namespaced, Status: r.has("status")}
}

// Resolve finds a kind by "Kind" or "Kind.group". A bare name is a built-in kind if there is one.
func (s *Server) Resolve(kind string) (KindInfo, bool) {
	name, group, qualified := strings.Cut(kind, ".")
	if r := s.byKind(schema.GroupKind{Group: group, Kind: name}); r != nil {
		return r.info(), true
	}
	for _, c := range []*catalog{builtins(), s.customCatalog()} {
		for _, r := range c.resources {
			if !qualified && r.gvk.Kind == name {
				return c.byKind[r.gvk.GroupKind()].info(), true
			}
		}
	}
	return KindInfo{}, false
}

// Kinds returns one entry for each collection of objects, built-in kinds first.
func (s *Server) Kinds() (kinds []KindInfo) {
	for _, c := range []*catalog{builtins(), s.customCatalog()} {
		for _, r := range c.resources {
			if c.byKind[r.home] == r && slices.Contains(r.verbs, "watch") {
				kinds = append(kinds, r.info())
			}
		}
	}
	return kinds
}

// Serves reports whether a kind is served in a version.
func (s *Server) Serves(gvk schema.GroupVersionKind) bool { return s.inServedVersion(gvk) != nil }
