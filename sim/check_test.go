package sim_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
)

const lamp = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Lamp, plural: lamps}
  versions:
    - {name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
{apiVersion: example.com/v1, kind: Lamp, metadata: {name: desk}}
`

// lampOperator gives each Lamp a Ready condition, from the variable LIT.
func lampOperator(adjust ...func(*manager.Options)) sim.Program {
	return sim.Manager(scheme.Scheme, func(mgr manager.Manager) error {
		blank := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Lamp"}}
		status := fmt.Appendf(nil, `{"status":{"conditions":[{"type":"Ready","status":%q,"reason":"Switch"}]}}`, os.Getenv("LIT"))
		return builder.ControllerManagedBy(mgr).For(blank).Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			o := blank.DeepCopy()
			o.SetNamespace(request.Namespace)
			o.SetName(request.Name)
			return reconcile.Result{}, client.IgnoreNotFound(mgr.GetClient().Status().Patch(ctx, o, client.RawPatch(types.MergePatchType, status)))
		}))
	}, adjust...)
}

type loggingT struct {
	*testing.T
	log strings.Builder
}

func (l *loggingT) Logf(format string, args ...any) { fmt.Fprintf(&l.log, format, args...) }

func TestCheckSaysHowTheSamplesEnded(t *testing.T) {
	elsewhere := func(o *manager.Options) { o.Cache.DefaultNamespaces = map[string]cache.Config{"other": {}} }
	for name, c := range map[string]struct {
		lit, sample, warning string
		program              sim.Program
	}{
		"ready":     {"True", "Lamp default/desk: Ready=True (Switch)", "", lampOperator()},
		"not ready": {"False", "Lamp default/desk: Ready=False (Switch)", "no sample became ready", lampOperator()},
		"unwatched": {"True", "", "no controller ever wrote", lampOperator(elsewhere)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spy := &loggingT{T: t}
			result := sim.Check(spy, c.program, sim.YAML(lamp), sim.Runs(4), sim.As(sim.Process{Env: map[string]string{"LIT": c.lit}}))
			wantText(t, spy.log.String(), c.sample)
			for _, warning := range []string{"no sample became ready", "no controller ever wrote"} {
				if got := slices.ContainsFunc(result.Notes, func(note string) bool { return strings.HasPrefix(note, warning) }); got != (warning == c.warning) {
					t.Errorf("%q in %q: %v", warning, result.Notes, got)
				}
			}
		})
	}
}
