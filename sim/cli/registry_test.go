package cli_test

import (
	"context"
	"embed"
	"io/fs"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/scenario"
)

//go:embed testdata/scenarios
var bundled embed.FS

func registry() scenario.Registry {
	scenarios, _ := fs.Sub(bundled, "testdata/scenarios")
	return scenario.Registry{Scenarios: scenarios, Programs: map[string]program.Program{
		"mark-once": onConfigMaps(func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) error {
			if cm.Data["seen"] != "" {
				return nil
			}
			return mark(ctx, c, cm, "yes")
		}),
		"mark-always": onConfigMaps(func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) error {
			return mark(ctx, c, cm, time.Now().Format(time.StampMilli))
		}),
		// It makes a second child if it is interrupted before it has recorded the first.
		"forgetful": onConfigMaps(func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) error {
			if cm.Data["seen"] != "" {
				return nil
			}
			if err := c.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: cm.Namespace, GenerateName: "child-"}}); err != nil {
				return err
			}
			return mark(ctx, c, cm, "yes")
		}),
		"ticker": func(ctx context.Context, _ *program.Env) error {
			for ctx.Err() == nil {
				time.Sleep(time.Millisecond)
			}
			return nil
		},
		"spinner": spin,
	}}
}

func spin(ctx context.Context, _ *program.Env) error {
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
}

func mark(ctx context.Context, c client.Client, cm *corev1.ConfigMap, value string) error {
	cm.Data = map[string]string{"seen": value}
	return c.Update(ctx, cm)
}

// onConfigMaps reconciles the ConfigMaps whose names start with "note".
func onConfigMaps(do func(context.Context, client.Client, *corev1.ConfigMap) error) program.Program {
	return sim.Manager(scheme.Scheme, func(mgr manager.Manager) error {
		return builder.ControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Complete(reconcile.Func(
			func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
				var cm corev1.ConfigMap
				if err := mgr.GetClient().Get(ctx, request.NamespacedName, &cm); err != nil || !strings.HasPrefix(cm.Name, "note") {
					return reconcile.Result{}, client.IgnoreNotFound(err)
				}
				return reconcile.Result{}, do(ctx, mgr.GetClient(), &cm)
			}))
	})
}
