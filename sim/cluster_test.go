package sim_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/features"
	featuretesting "k8s.io/client-go/features/testing"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/fault"
)

// These tests hold a run to what a program meets on a real cluster.

func TestARequestActsAsItsCredentialsSay(t *testing.T) {
	const account = "system:serviceaccount:work:"
	var got []string
	p := probe(func(ctx context.Context, env *sim.Env, _ typedcorev1.ConfigMapInterface) {
		try := func(what string, from *rest.Config, adjust func(*rest.Config)) {
			config := rest.CopyConfig(from)
			adjust(config)
			_, err := kubernetes.NewForConfigOrDie(config).CoreV1().ConfigMaps(work).Get(ctx, "a", metav1.GetOptions{})
			got = append(got, what+"="+string(apierrors.ReasonForError(err)))
		}
		issued, err := kubernetes.NewForConfigOrDie(env.Config).CoreV1().ServiceAccounts(work).CreateToken(ctx, "tenant", &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
		if err != nil {
			t.Error(err)
		}
		bare := rest.AnonymousClientConfig(env.Config)
		try("itself", env.Config, func(*rest.Config) {})
		try("tenant", env.Config, func(c *rest.Config) { c.Impersonate.UserName = account + "tenant" })
		try("nobody", env.Config, func(c *rest.Config) { c.Impersonate.UserName = account + "nobody" })
		try("master", env.Config, func(c *rest.Config) {
			c.Impersonate = rest.ImpersonationConfig{UserName: account + "tenant", Groups: []string{"system:masters"}}
		})
		try("garbage", env.Config, func(c *rest.Config) { c.BearerToken = "garbage" })
		try("anonymous", bare, func(*rest.Config) {})
		try("bare garbage", bare, func(c *rest.Config) { c.BearerToken = "garbage" })
		try("issued", bare, func(c *rest.Config) { c.BearerToken = issued.Status.Token })
		time.Sleep(62 * time.Minute)
		try("expired", bare, func(c *rest.Config) { c.BearerToken = issued.Status.Token })
	})
	p.ServiceAccount = "work/op"
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.ApplyYAML(`
{apiVersion: v1, kind: ServiceAccount, metadata: {name: tenant, namespace: work}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: op, namespace: work}, rules: [{apiGroups: [""], resources: [serviceaccounts, serviceaccounts/token], verbs: [impersonate, create]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: op, namespace: work}, roleRef: {kind: Role, name: op}, subjects: [{kind: ServiceAccount, name: op}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: tenant, namespace: work}, roleRef: {kind: ClusterRole, name: view}, subjects: [{kind: ServiceAccount, name: tenant}]}
`)
		p.Neighbour = true
		w.Start(p)
		w.Run(63 * time.Minute)
	})
	want := "itself=Forbidden, tenant=, nobody=Forbidden, master=Forbidden, garbage=Unauthorized, anonymous=Forbidden, bare garbage=Unauthorized, issued=, expired=Unauthorized"
	if all := strings.Join(got, ", "); all != want {
		t.Errorf("got  %s\nwant %s", all, want)
	}
}

func TestAWebhookCallGoesToTheProcessBehindItsService(t *testing.T) {
	serving := func(name, account string) sim.Process {
		return sim.Process{Name: name, ServiceAccount: account, Program: sim.Manager(scheme.Scheme, func(m manager.Manager) error {
			deny := func(context.Context, admission.Request) admission.Response { return admission.Denied("by " + name) }
			m.GetWebhookServer().Register("/validate", &admission.Webhook{Handler: admission.HandlerFunc(deny)})
			return nil
		})}
	}
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.ApplyYAML(`
{apiVersion: v1, kind: Service, metadata: {name: hook, namespace: shared}, spec: {selector: {app: second}, ports: [{port: 443}]}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: second, namespace: shared}, spec: {replicas: 0, selector: {matchLabels: {app: second}},
  template: {metadata: {labels: {app: second}}, spec: {serviceAccountName: second, containers: [{name: c, image: i}]}}}}`)
		w.Start(serving("first", "own/manager"))
		w.Start(serving("second", "shared/second"))
		w.Start(serving("third", "shared/third"))
		w.Run(time.Second)
		refusalVia := func(namespace string) string {
			w.ApplyYAML(fmt.Sprintf(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: hook},
  webhooks: [{name: hook.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {namespace: %s, name: hook, path: /validate}},
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps]}]}]}`, namespace))
			return fmt.Sprint(w.Client(nil).Create(context.Background(), named("b")))
		}
		wantText(t, refusalVia("own"), "by first")
		wantText(t, refusalVia("shared"), "by second")
		wantText(t, refusalVia("unrendered"), "by third")
		w.Kill("first")
		wantText(t, refusalVia("own"), "no endpoints")
	})
}

func TestDiscoveryCanFail(t *testing.T) {
	for name, f := range map[string]fault.Fault{
		"outage":    {Type: fault.Outage, Until: time.Minute},
		"partition": {Type: fault.Partition, Until: time.Minute},
		"error":     {Type: fault.Error, Verb: fault.Discovery, Name: "/apis/apps*", Times: 1},
	} {
		t.Run(name, func(t *testing.T) {
			var failed []bool
			sim.Run(t, func(w *sim.World) {
				w.Start(probe(func(_ context.Context, env *sim.Env, _ typedcorev1.ConfigMapInterface) {
					for _, wait := range []time.Duration{time.Second, time.Minute} {
						time.Sleep(wait)
						_, err := kubernetes.NewForConfigOrDie(env.Config).Discovery().ServerResourcesForGroupVersion("apps/v1")
						failed = append(failed, err != nil)
					}
				}))
				w.Inject(f)
				w.Run(2 * time.Minute)
			})
			if !slices.Equal(failed, []bool{true, false}) {
				t.Errorf("failed %v, want only the first request to", failed)
			}
		})
	}
}

func TestAWatchEndsWithinAnHour(t *testing.T) {
	var lasted time.Duration
	sim.Run(t, func(w *sim.World) {
		w.Start(probe(func(ctx context.Context, _ *sim.Env, maps typedcorev1.ConfigMapInterface) {
			start := time.Now()
			if watch, err := maps.Watch(ctx, metav1.ListOptions{}); err == nil {
				for range watch.ResultChan() {
				}
				lasted = time.Since(start)
			}
		}))
		w.Run(61 * time.Minute)
	})
	if lasted < 30*time.Minute {
		t.Errorf("it lasted %v", lasted)
	}
}

func TestAFaultOnListsStrikesAWatchList(t *testing.T) {
	featuretesting.SetFeatureDuringTest(t, features.WatchListClient, true)
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Inject(fault.Fault{Type: fault.Error, Verb: "list", Kind: "ConfigMap", Times: 1}) // The run fails unless it fires.
		w.Start(operator(countTo(1)))
		w.Goal("counted", func() bool { return stored(w, "a").Data["count"] == "1" })
		w.Settle()
	})
}

// The priority queue drops a key's timer when an event comes first.
func TestARunWaitsForThePriorityQueuesTimer(t *testing.T) {
	wait := func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
		switch left := time.Until(cm.CreationTimestamp.Add(20 * time.Minute)); {
		case step(cm.DeepCopy(), 1):
			step(cm, 1)
			return reconcile.Result{RequeueAfter: 10 * time.Second}, c.Update(ctx, cm)
		case left > 0:
			return reconcile.Result{RequeueAfter: left}, nil
		}
		return countTo(2)(ctx, c, cm)
	}
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Start(operator(wait, func(o *manager.Options) { o.Controller.UsePriorityQueue = new(true) }))
		w.Goal("the wait is over", func() bool { return stored(w, "a").Data["count"] == "2" })
		w.Settle()
	})
}

func TestStandardObjectsCanBeReadAndLeaveNoTrace(t *testing.T) {
	read := 0
	p := operator(func(ctx context.Context, c client.Client, _ *corev1.ConfigMap) (reconcile.Result, error) {
		for key, o := range map[client.ObjectKey]client.Object{
			{Name: "view"}: &rbacv1.ClusterRole{}, {Name: "system:discovery"}: &rbacv1.ClusterRoleBinding{},
			{Name: "system-node-critical"}: &schedulingv1.PriorityClass{}, {Namespace: work, Name: "kube-root-ca.crt"}: &corev1.ConfigMap{},
			{Namespace: "default", Name: "kubernetes"}: &discoveryv1.EndpointSlice{},
		} {
			if err := c.Get(ctx, key, o); err != nil {
				t.Error(err)
			}
			read++
		}
		return reconcile.Result{}, nil
	})
	var all records
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.Run(time.Second)
		w.Start(p)
		w.Settle()
		addMaps(w, "a")
		w.ApplyYAML("{apiVersion: v1, kind: Namespace, metadata: {name: later}}")
		w.Settle()
	}, sim.Trace(&all))
	if read != 5 {
		t.Errorf("%d reads, want those of one reconcile", read)
	}
	for _, r := range all {
		if r.Change != nil && r.Change.Object.Name == "kube-root-ca.crt" || r.Delivery != nil && r.Delivery.Object.Name == "kube-root-ca.crt" {
			t.Errorf("the record %d is about a standard object", r.ID)
		}
	}
}

func TestKeysFollowTheSeed(t *testing.T) {
	var keys []*ecdsa.PrivateKey
	for range 2 {
		sim.Run(t, func(w *sim.World) {
			w.Start(probe(func(context.Context, *sim.Env, typedcorev1.ConfigMapInterface) {
				var key *ecdsa.PrivateKey
				for range 20 { // Each may skip a byte.
					key, _ = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
				}
				keys = append(keys, key)
			}))
		}, sim.Seed(1))
	}
	if !keys[0].Equal(keys[1]) {
		t.Error("two runs of one seed made different keys")
	}
}
