package input

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
)

const (
	podSpec  = `"containers":[{"name":"main","image":"example"}]`
	workload = `{"selector":{"matchLabels":{"app":"example"}},"template":{"metadata":{"labels":{"app":"example"}},"spec":{` + podSpec + `}}}`
	jobSpec  = `{"template":{"spec":{"restartPolicy":"Never",` + podSpec + `}}}`
)

// starters are the specs of the built-in kinds whose types do not show all that they need.
var starters = map[string]string{
	"Pod":                       `{` + podSpec + `}`,
	"Service":                   `{"ports":[{"port":80}]}`,
	"PersistentVolumeClaim":     `{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}`,
	"Deployment.apps":           workload,
	"DaemonSet.apps":            workload,
	"ReplicaSet.apps":           workload,
	"StatefulSet.apps":          workload,
	"Job.batch":                 jobSpec,
	"CronJob.batch":             `{"schedule":"0 * * * *","jobTemplate":{"spec":` + jobSpec + `}}`,
	"Ingress.networking.k8s.io": `{"defaultBackend":{"service":{"name":"example","port":{"number":80}}}}`,
}

// invent adds a subject of a kind that has none.
func (s *Space) invent(gvk schema.GroupVersionKind, focus []schema.GroupVersionKind) error {
	if slices.ContainsFunc(s.Subjects, func(subject *Subject) bool { return subject.GroupVersionKind().GroupKind() == gvk.GroupKind() }) {
		return nil
	}
	if !s.Serves(gvk) {
		return fmt.Errorf("%s has no CustomResourceDefinition among the files, so nothing says which objects are valid", gvk.GroupKind())
	}
	whole, err := s.shapeOf(gvk)
	if err != nil {
		return err
	}
	object := maps.Clone(shape.Minimal(whole).(map[string]any))
	spec := whole.Fields["spec"]
	if starter, known := starters[gvk.GroupKind().String()]; known {
		object["spec"], _ = content.ParseMap([]byte(starter))
	} else if spec != nil {
		object["spec"] = shape.Minimal(spec)
	}
	object["apiVersion"], object["kind"] = gvk.ToAPIVersionAndKind()

	// Rules may ask for more than the schema's structure shows, such as one field of several, or a singleton's name.
	const tries = 200
	var first error
	for try := range tries {
		d := shape.NewDrawer(uint64(try), nil)
		candidate := content.With(object, []string{"example", "cluster", "default"}[try%3], "metadata", "name")
		if try >= 3 && spec != nil {
			candidate["spec"] = d.Change(spec, shape.Pick(d, candidate["spec"], nil))
		}
		if err = s.add(manifest.Object{Unstructured: &unstructured.Unstructured{Object: candidate}}, focus); err == nil {
			s.Subjects[len(s.Subjects)-1].Invented = true
			return nil
		} else if first == nil {
			first = err
		}
	}
	return fmt.Errorf("%s needs a sample among the files, since a minimal one is refused: %w", gvk.GroupKind(), first)
}
