package binary

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A source is a ConfigMap or a Secret in the pod's namespace.
type source struct {
	kind, name string
	optional   *bool
}

func (c *container) stored(s source) *store.Object {
	return c.host.Stored(schema.GroupKind{Kind: s.kind}, c.pod.Namespace, s.name)
}

// data gives a source's entries. An optional one that is absent has none.
func (c *container) data(s source) (map[string]string, error) {
	o := c.stored(s)
	if o == nil && !ptr.Deref(s.optional, false) {
		return nil, fmt.Errorf("there is no %s %s/%s", s.kind, c.pod.Namespace, s.name)
	}
	data := map[string]string{}
	if o == nil {
		return data, nil
	}
	var configMap corev1.ConfigMap
	var secret corev1.Secret
	var err error
	if s.kind == "Secret" {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(o.Content, &secret)
	} else {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(o.Content, &configMap)
	}
	for key, value := range configMap.Data {
		data[key] = value
	}
	for _, entries := range []map[string][]byte{configMap.BinaryData, secret.Data} {
		for key, value := range entries {
			data[key] = string(value)
		}
	}
	return data, err
}

func (c *container) key(s source, key string) (value string, set bool, err error) {
	data, err := c.data(s)
	if value, set = data[key]; err == nil && !set && !ptr.Deref(s.optional, false) {
		err = fmt.Errorf("%s %s/%s has no key %s", s.kind, c.pod.Namespace, s.name, key)
	}
	return value, set, err
}
