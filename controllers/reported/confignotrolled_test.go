package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// marmos91/dittofs#1319: a change that reaches only the ConfigMap restarts no pod, and the server reads its configuration once.
func init() {
	add(Case{
		Name: "ConfigNotRolled", Set: "A", About: `ConfigMap|logLevel`,
		Fields: `logLevel: {type: string, enum: [info, debug], default: info}`,
		Owns:   owning(&corev1.ConfigMap{}),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			config := &corev1.ConfigMap{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, config, func() { config.Data = map[string]string{"config.yaml": "level: " + app.Spec.LogLevel} }); err != nil {
				return err
			}
			return r.serve(ctx, app, func(d *appsv1.Deployment) {
				pod := &d.Spec.Template
				source := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: config.Name}, DefaultMode: new(int32(0o644))}
				pod.Spec.Volumes = []corev1.Volume{{Name: "config", VolumeSource: corev1.VolumeSource{ConfigMap: source}}}
				pod.Spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "config", MountPath: "/config"}}
				if r.fixed {
					metav1.SetMetaDataAnnotation(&pod.ObjectMeta, madeFrom, config.Data["config.yaml"])
				}
			})
		},
	})
}
