package process

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	apidiscoveryv2 "k8s.io/api/apidiscovery/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

// A sharingMapper answers as controller-runtime's own RESTMapper does: from all that discovery
// showed at its first use. The runs of an OS process share the decoded result, which saves
// 17% of an exploration's CPU time. A group in which it misses goes to controller-runtime's mapper, which reloads.
type sharingMapper struct {
	config *rest.Config
	client *http.Client

	mu          sync.Mutex
	shared, own meta.RESTMapper
	missed      []string
	answered    bool
}

func newSharingMapper(config *rest.Config, client *http.Client) (meta.RESTMapper, error) {
	return &sharingMapper{config: config, client: client}, nil
}

func ask[T any](m *sharingMapper, group string, question func(meta.RESTMapper) (T, error)) (answer T, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.shared == nil {
		if m.shared, err = discover(m.config.Host, m.client); err != nil {
			return answer, err
		}
	}
	if !slices.Contains(m.missed, group) {
		if answer, err = question(m.shared); !meta.IsNoMatchError(err) {
			m.answered = true
			return answer, err
		}
		m.missed = append(m.missed, group)
	}
	if m.own == nil {
		if m.own, err = apiutil.NewDynamicRESTMapper(m.config, m.client); err != nil {
			return answer, err
		}
		if m.answered {
			// It gives another type of error for a miss on its very first question.
			_, _ = m.own.RESTMapping(schema.GroupKind{Kind: "Namespace"})
		}
	}
	return question(m.own)
}

func (m *sharingMapper) KindFor(r schema.GroupVersionResource) (schema.GroupVersionKind, error) {
	return ask(m, r.Group, func(to meta.RESTMapper) (schema.GroupVersionKind, error) { return to.KindFor(r) })
}

func (m *sharingMapper) KindsFor(r schema.GroupVersionResource) ([]schema.GroupVersionKind, error) {
	return ask(m, r.Group, func(to meta.RESTMapper) ([]schema.GroupVersionKind, error) { return to.KindsFor(r) })
}

func (m *sharingMapper) ResourceFor(r schema.GroupVersionResource) (schema.GroupVersionResource, error) {
	return ask(m, r.Group, func(to meta.RESTMapper) (schema.GroupVersionResource, error) { return to.ResourceFor(r) })
}

func (m *sharingMapper) ResourcesFor(r schema.GroupVersionResource) ([]schema.GroupVersionResource, error) {
	return ask(m, r.Group, func(to meta.RESTMapper) ([]schema.GroupVersionResource, error) { return to.ResourcesFor(r) })
}

func (m *sharingMapper) RESTMapping(kind schema.GroupKind, versions ...string) (*meta.RESTMapping, error) {
	return ask(m, kind.Group, func(to meta.RESTMapper) (*meta.RESTMapping, error) { return to.RESTMapping(kind, versions...) })
}

func (m *sharingMapper) RESTMappings(kind schema.GroupKind, versions ...string) ([]*meta.RESTMapping, error) {
	return ask(m, kind.Group, func(to meta.RESTMapper) ([]*meta.RESTMapping, error) { return to.RESTMappings(kind, versions...) })
}

func (m *sharingMapper) ResourceSingularizer(resource string) (string, error) {
	return ask(m, "", func(to meta.RESTMapper) (string, error) { return to.ResourceSingularizer(resource) })
}

// documents are the server's answers for /api and /apis.
type documents [2]string

const maxMappers = 32

var mappers = struct {
	sync.Mutex
	of map[documents]meta.RESTMapper
}{of: map[documents]meta.RESTMapper{}}

// discover makes the same requests whether or not it then has to decode, so a run cannot tell
// which runs came before it.
func discover(host string, client *http.Client) (mapper meta.RESTMapper, err error) {
	var served documents
	for n, path := range []string{"/api", "/apis"} {
		if served[n], err = fetchDocument(client, host+path); err != nil {
			return nil, err
		}
	}
	mappers.Lock()
	defer mappers.Unlock()
	if known := mappers.of[served]; known != nil {
		return known, nil
	}
	if len(mappers.of) == maxMappers {
		clear(mappers.of)
	}
	if mapper, err = served.mapper(); err == nil {
		mappers.of[served] = mapper
	}
	return mapper, err
}

func fetchDocument(client *http.Client, url string) (string, error) {
	request, err := http.NewRequest(http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Accept", discovery.AcceptV2)
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s: %s", url, response.Status)
	}
	var body strings.Builder
	_, err = io.Copy(&body, response.Body)
	return body.String(), err
}

func (d documents) mapper() (meta.RESTMapper, error) {
	var all []*restmapper.APIGroupResources
	for _, document := range d {
		var list apidiscoveryv2.APIGroupDiscoveryList
		if err := json.Unmarshal([]byte(document), &list); err != nil {
			return nil, err
		}
		groups, resources, _ := discovery.SplitGroupsAndResources(list)
		for _, group := range groups.Groups {
			versions := map[string][]metav1.APIResource{}
			for _, v := range group.Versions {
				versions[v.Version] = resources[schema.GroupVersion{Group: group.Name, Version: v.Version}].APIResources
			}
			all = append(all, &restmapper.APIGroupResources{Group: group, VersionedResources: versions})
		}
	}
	return &fixedMapper{RESTMapper: restmapper.NewDiscoveryRESTMapper(all)}, nil
}

// A fixedMapper never changes, and so can remember the mappings that handlers ask for at each event.
type fixedMapper struct {
	meta.RESTMapper
	mappings sync.Map // schema.GroupVersionKind to *meta.RESTMapping
}

func (m *fixedMapper) RESTMapping(kind schema.GroupKind, versions ...string) (*meta.RESTMapping, error) {
	if len(versions) != 1 {
		return m.RESTMapper.RESTMapping(kind, versions...)
	}
	key := kind.WithVersion(versions[0])
	known, ok := m.mappings.Load(key)
	if !ok {
		found, err := m.RESTMapper.RESTMapping(kind, versions...)
		if err != nil {
			return nil, err
		}
		known, _ = m.mappings.LoadOrStore(key, found)
	}
	return new(*known.(*meta.RESTMapping)), nil
}
