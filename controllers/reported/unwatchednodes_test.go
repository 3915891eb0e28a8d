package reported

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// carlosedp/lbconfig-operator#3: the backends are the nodes with a label, but nodes are not watched.
func init() {
	add(Case{
		Name: "UnwatchedNodes", Set: "B", About: `Node|backends`,
		NoWorkload: true,
		Fields:     `nodeLabel: {type: string}`, Required: `nodeLabel`, Sample: `nodeLabel: kubernetes.io/os`,
		Owns: []client.Object{&corev1.ConfigMap{}},
		Watch: func(r *reconciler, b *builder.Builder) error {
			if r.fixed {
				b.Watches(&corev1.Node{}, r.everyApp())
			}
			return nil
		},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			var nodes corev1.NodeList
			if err := r.List(ctx, &nodes); err != nil {
				return err
			}
			var backends []string
			for _, node := range nodes.Items {
				if _, has := node.Labels[app.Spec.NodeLabel]; has {
					backends = append(backends, node.Name)
				}
			}
			slices.Sort(backends)
			config := &corev1.ConfigMap{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, config, func() { config.Data = map[string]string{"backends": strings.Join(backends, " ")} }); err != nil {
				return err
			}
			return r.setReady(ctx, app, true)
		},
	})
}
