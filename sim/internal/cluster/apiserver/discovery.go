package apiserver

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"

	apidiscoveryv2 "k8s.io/api/apidiscovery/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

const aggregatedType = jsonType + ";g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"

var serverVersion = version.Info{
	Major: "1", Minor: "34", EmulationMajor: "1", EmulationMinor: "34", MinCompatibilityMajor: "1", MinCompatibilityMinor: "33",
	GitVersion: "v1.34.3", GitTreeState: "clean", GoVersion: runtime.Version(), Compiler: runtime.Compiler, Platform: "linux/amd64",
}

// An apiGroup is what discovery says of one group. Each encoding is made once.
type apiGroup struct {
	name     string
	versions []*apiVersion
	// aggregated and plain are the group's items in the two forms of /apis.
	aggregated, plain func() []byte
}

type apiVersion struct {
	schema.GroupVersion
	resources []*resource
	list      func() []byte
	openAPI   func() ([]byte, error)
}

func (c *catalog) apiGroups() []*apiGroup {
	c.describe.Do(func() {
		for _, r := range c.resources {
			i := slices.IndexFunc(c.groups, func(g *apiGroup) bool { return g.name == r.gvk.Group })
			if i < 0 {
				g := &apiGroup{name: r.gvk.Group}
				g.aggregated, g.plain = encodedOnce(g.discovery), encodedOnce(g.summary)
				i, c.groups = len(c.groups), append(c.groups, g)
			}
			g := c.groups[i]
			v := g.version(r.gvk.Version)
			if v == nil {
				v = &apiVersion{GroupVersion: r.gvk.GroupVersion()}
				v.list, v.openAPI = encodedOnce(v.resourceList), sync.OnceValues(v.buildOpenAPI)
				g.versions = append(g.versions, v)
			}
			v.resources = append(v.resources, r)
		}
	})
	return c.groups
}

func encodedOnce[T any](build func() *T) func() []byte {
	return sync.OnceValue(func() []byte { return content.Marshal(content.FromTyped(build(), nil)) })
}

func (g *apiGroup) version(name string) *apiVersion {
	for _, v := range g.versions {
		if v.Version == name {
			return v
		}
	}
	return nil
}

// apiGroups returns all groups, the core one first.
func (s *Server) apiGroups() []*apiGroup {
	groups := slices.Clone(s.builtins().apiGroups())
	for _, g := range s.customCatalog().apiGroups() {
		i := slices.IndexFunc(groups, func(other *apiGroup) bool { return other.name == g.name })
		if i < 0 {
			groups = append(groups, g)
			continue
		}
		// A custom kind in a built-in group: rare enough to be put together anew each time.
		var resources []*resource
		for _, v := range slices.Concat(groups[i].versions, g.versions) {
			resources = append(resources, v.resources...)
		}
		groups[i] = newCatalog(resources).apiGroups()[0]
	}
	return groups
}

func (g *apiGroup) summary() *metav1.APIGroup {
	group := &metav1.APIGroup{Name: g.name}
	for _, v := range g.versions {
		group.Versions = append(group.Versions, metav1.GroupVersionForDiscovery{GroupVersion: v.String(), Version: v.Version})
	}
	group.PreferredVersion = group.Versions[0]
	return group
}

// subresourceKind returns the kind that discovery gives for a subresource.
func (r *resource) subresourceKind(subresource string) schema.GroupVersionKind {
	options := map[string]string{"attach": "Attach", "exec": "Exec", "portforward": "PortForward", "proxy": "Proxy"}
	if name, ok := options[subresource]; ok {
		return r.gvk.GroupVersion().WithKind(r.gvk.Kind + name + "Options")
	}
	return r.formOf(subresource).gvk
}

func (g *apiGroup) discovery() *apidiscoveryv2.APIGroupDiscovery {
	group := &apidiscoveryv2.APIGroupDiscovery{ObjectMeta: metav1.ObjectMeta{Name: g.name}}
	for _, v := range g.versions {
		described := apidiscoveryv2.APIVersionDiscovery{Version: v.Version, Freshness: apidiscoveryv2.DiscoveryFreshnessCurrent}
		for _, r := range v.resources {
			entry := apidiscoveryv2.APIResourceDiscovery{
				Resource: r.plural, SingularResource: r.singular, ResponseKind: new(metav1.GroupVersionKind(r.gvk)),
				Scope: apidiscoveryv2.ScopeCluster, Verbs: r.verbs, ShortNames: r.shortNames, Categories: r.categories,
			}
			if r.namespaced {
				entry.Scope = apidiscoveryv2.ScopeNamespace
			}
			for _, name := range r.subresources {
				entry.Subresources = append(entry.Subresources, apidiscoveryv2.APISubresourceDiscovery{
					Subresource: name, ResponseKind: new(metav1.GroupVersionKind(r.subresourceKind(name))), Verbs: subresourceVerbs(name),
				})
			}
			described.Resources = append(described.Resources, entry)
		}
		group.Versions = append(group.Versions, described)
	}
	return group
}

func (v *apiVersion) resourceList() *metav1.APIResourceList {
	list := &metav1.APIResourceList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIResourceList"}, GroupVersion: v.String()}
	if v.Group == "" {
		list.APIVersion = "" // as the real server leaves it
	}
	for _, r := range v.resources {
		list.APIResources = append(list.APIResources, metav1.APIResource{
			Name: r.plural, SingularName: r.singular, Namespaced: r.namespaced, Kind: r.gvk.Kind,
			Verbs: r.verbs, ShortNames: r.shortNames, Categories: r.categories, StorageVersionHash: r.storageVersionHash(),
		})
		for _, name := range r.subresources {
			gvk := r.subresourceKind(name)
			entry := metav1.APIResource{Name: r.plural + "/" + name, Namespaced: r.namespaced, Kind: gvk.Kind, Verbs: subresourceVerbs(name)}
			if gvk.GroupVersion() != v.GroupVersion {
				entry.Group, entry.Version = gvk.Group, gvk.Version
			}
			list.APIResources = append(list.APIResources, entry)
		}
	}
	return list
}

// storageVersionHash is how a migrator sees that the stored version has changed.
func (r *resource) storageVersionHash() string {
	if !slices.Contains(r.verbs, "watch") {
		return ""
	}
	gvk := r.storage.gvk
	// The real server stores these in a version that it no longer serves.
	switch {
	case r.home == definitionKind, gvk.Kind == "VolumeAttributesClass":
		gvk.Version = "v1beta1"
	case gvk.Group == "resource.k8s.io":
		gvk.Version = "v1beta2"
	}
	sum := sha256.Sum256([]byte(gvk.Group + "/" + gvk.Version + "/" + gvk.Kind))
	return base64.StdEncoding.EncodeToString(sum[:8])
}

func (x *exchange) serveDiscovery() error {
	if x.http.Method != http.MethodGet && x.http.Method != http.MethodHead {
		return noSuchMethod()
	}
	path := strings.Trim(x.http.URL.Path, "/")
	root, rest, _ := strings.Cut(path, "/")
	switch {
	case path == "":
		return x.servePaths()
	case path == "version":
		data, _ := json.Marshal(serverVersion) // only strings
		return x.send(http.StatusOK, data)
	case root == "healthz" || root == "livez" || root == "readyz":
		x.format.mediaType = "text/plain; charset=utf-8"
		return x.send(http.StatusOK, []byte("ok"))
	case path == "api" || path == "apis":
		return x.serveGroups(path == "api")
	case root == "openapi":
		return x.serveOpenAPI(rest)
	case root == "metrics" || root == "logs" || root == "debug" || root == "openid" || root == ".well-known":
		return x.server.unsupported("the path /%s", path)
	}
	switch g, v, named := x.server.findGroup(path); {
	case v != nil:
		return x.send(http.StatusOK, v.list())
	case g != nil && !named:
		return x.send(http.StatusOK, append([]byte(`{"kind":"APIGroup","apiVersion":"v1",`), g.plain()[1:]...))
	case g != nil && builtins().byKind[g.versions[0].resources[0].home] != nil:
		return noSuchPath()
	}
	return errNoPage
}

// servePaths answers for the root, which some clients use as a health probe.
func (x *exchange) servePaths() error {
	paths := []string{"/api", "/api/v1", "/apis", "/healthz", "/livez", "/openapi/v3", "/readyz", "/version"}
	for _, g := range x.server.apiGroups()[1:] {
		paths = append(paths, "/apis/"+g.name)
		for _, v := range g.versions {
			paths = append(paths, "/apis/"+v.String())
		}
	}
	slices.Sort(paths)
	data, _ := json.Marshal(metav1.RootPaths{Paths: paths}) // only strings
	return x.send(http.StatusOK, data)
}

// findGroup resolves api/VERSION, apis/GROUP or apis/GROUP/VERSION.
func (s *Server) findGroup(path string) (g *apiGroup, v *apiVersion, namesVersion bool) {
	var group, version string
	if rest, ok := strings.CutPrefix(path, "apis/"); ok && !strings.HasPrefix(rest, "/") {
		group, version, namesVersion = strings.Cut(rest, "/")
	} else if version, namesVersion = strings.CutPrefix(path, "api/"); !namesVersion {
		return nil, nil, false
	}
	for _, g := range s.apiGroups() {
		if g.name == group {
			return g, g.version(version), namesVersion
		}
	}
	return nil, nil, namesVersion
}

func (x *exchange) serveGroups(core bool) error {
	groups := x.server.apiGroups()
	if core {
		groups = groups[:1]
	} else {
		groups = groups[1:]
	}
	aggregated := slices.ContainsFunc(parseAccept(x.http.Header.Get("Accept")), func(c choice) bool {
		return c.mediaType == jsonType && c.as == "APIGroupDiscoveryList" && c.version == "v2"
	})
	if core && !aggregated {
		address := content.AppendString(nil, cmp.Or(x.http.Host, "localhost"))
		return x.send(http.StatusOK, slices.Concat(
			[]byte(`{"kind":"APIVersions","versions":["v1"],"serverAddressByClientCIDRs":[{"clientCIDR":"0.0.0.0/0","serverAddress":`), address, []byte("}]}")))
	}
	pieces := [][]byte{[]byte(`{"kind":"APIGroupList","apiVersion":"v1","groups":[`)}
	if aggregated {
		x.format.mediaType = aggregatedType
		pieces[0] = []byte(`{"kind":"APIGroupDiscoveryList","apiVersion":"apidiscovery.k8s.io/v2","metadata":{},"items":[`)
	}
	for _, g := range groups {
		item := g.plain
		if aggregated {
			item = g.aggregated
		}
		pieces = append(pieces, item(), []byte(","))
	}
	pieces[len(pieces)-1] = []byte("]}")
	return x.send(http.StatusOK, slices.Concat(pieces...))
}

// unserved answers a request for a resource that does not exist, unless an APIService would have taken it.
func (s *Server) unserved(info Info) error {
	if o := s.Get(apiServiceKind, "", info.Version+"."+info.Group); o != nil && content.Map(o.Content, "spec", "service") != nil {
		service := content.Map(o.Content, "spec", "service")
		// A dump may have left the Service out.
		if restored := !o.Conforms(builtins().byKind[apiServiceKind]); !restored && s.Get(serviceKind, content.String(service, "namespace"), content.String(service, "name")) == nil {
			return apierrors.NewServiceUnavailable("service unavailable")
		}
		return s.unsupported("the aggregated API %s/%s", info.Group, info.Version)
	}
	if slices.ContainsFunc(builtins().apiGroups(), func(g *apiGroup) bool { return g.name == info.Group }) {
		return noSuchPath()
	}
	return errNoPage
}
