package reported

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// codeready-toolchain/host-operator#344: after each update the reconcile ends and waits for its event, which an update that
// changes nothing never sends.
func init() {
	add(Case{
		Name: "AwaitedEcho", Set: "D", About: `wasted-writes Service|lost-wakeup|status\.`,
		Owns: owning(&corev1.Service{}),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			s := &corev1.Service{ObjectMeta: named(app, "")}
			wanted := s.DeepCopy()
			shapeService(wanted, labelsOf(app))
			if err := r.Get(ctx, client.ObjectKeyFromObject(s), s); !r.fixed && err == nil && !equality.Semantic.DeepEqual(s.Spec, wanted.Spec) {
				s.Spec = wanted.Spec
				return r.Update(ctx, s)
			}
			if err := r.own(ctx, app, s, func() { shapeService(s, labelsOf(app)) }); err != nil {
				return err
			}
			return r.serve(ctx, app)
		},
	})
}
