package kube_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/jsonpath"
	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube/kubetest"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A rig is a cluster under test. What the real control plane can judge is in the
// conformance scripts; these tests are for the rest.
type rig struct {
	*kubetest.Host
	t       testing.TB
	server  *apiserver.Server
	cluster *kube.Cluster
}

func newRig(t testing.TB, o kube.Options) *rig {
	r := &rig{Host: &kubetest.Host{}, t: t, server: apiserver.New(apiserver.Options{Seed: o.Seed})}
	var err error
	r.cluster, err = kube.Start(r.server, r.Host, o)
	r.must(err)
	return r
}

func run(t *testing.T, o kube.Options, script func(*rig)) {
	synctest.Test(t, func(t *testing.T) { script(newRig(t, o)) })
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) kind(name string) apiserver.KindInfo {
	r.t.Helper()
	info, ok := r.server.Resolve(name)
	if !ok {
		r.t.Fatalf("no kind %s", name)
	}
	return info
}

func (r *rig) place(kind string) (schema.GroupKind, string) {
	info := r.kind(kind)
	if info.Namespaced {
		return info.GVK.GroupKind(), "default"
	}
	return info.GVK.GroupKind(), ""
}

// object builds one in the default namespace, from fields in YAML's flow style.
func (r *rig) object(kind, name, fields string) *unstructured.Unstructured {
	r.t.Helper()
	gvk := r.kind(kind).GVK
	data, err := yaml.YAMLToJSONStrict(fmt.Appendf(nil, "{apiVersion: %s, kind: %s, %s}", gvk.GroupVersion(), gvk.Kind, fields))
	r.must(err)
	o := &unstructured.Unstructured{}
	r.must(json.Unmarshal(data, o))
	_, namespace := r.place(kind)
	o.SetName(name)
	o.SetNamespace(namespace)
	return o
}

func (r *rig) create(kind, name, fields string) {
	r.t.Helper()
	_, err := r.server.Create(context.Background(), "test", r.object(kind, name, fields))
	r.must(err)
}

func (r *rig) patch(kind, name, subresource, fields string) {
	r.t.Helper()
	patch, err := yaml.YAMLToJSONStrict([]byte("{" + fields + "}"))
	r.must(err)
	gk, namespace := r.place(kind)
	_, err = r.server.Patch(context.Background(), "test", gk, namespace, name, subresource, types.MergePatchType, patch)
	r.must(err)
}

func (r *rig) delete(kind, name string) {
	r.t.Helper()
	gk, namespace := r.place(kind)
	r.must(r.server.Delete(context.Background(), gk, namespace, name, metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}))
}

func (r *rig) list(kind string) []*store.Object { return r.server.List(r.place(kind)) }

func (r *rig) pod(name string) *corev1.Pod {
	r.t.Helper()
	o := r.server.Get(schema.GroupKind{Kind: "Pod"}, "default", name)
	if o == nil {
		r.t.Fatalf("no pod %s", name)
	}
	return o.Typed().(*corev1.Pod)
}

// settle waits for rest, and returns how long that took.
func (r *rig) settle() time.Duration {
	r.t.Helper()
	start := time.Now()
	if busy := r.Settle(r.cluster); busy != "" {
		r.t.Fatalf("not at rest: %s", busy)
	}
	return time.Since(start)
}

// show evaluates a JSONPath template on each object of a kind, and joins the results with "; ".
func (r *rig) show(kind, template string) string {
	r.t.Helper()
	path := jsonpath.New(kind).AllowMissingKeys(true)
	r.must(path.Parse(template))
	var results []string
	for _, o := range r.list(kind) {
		var b strings.Builder
		r.must(path.Execute(&b, o.Content))
		results = append(results, strings.Join(strings.Fields(b.String()), " "))
	}
	return strings.Join(results, "; ")
}

func (r *rig) expect(kind, template, want string) {
	r.t.Helper()
	if got := r.show(kind, template); got != want {
		r.t.Errorf("%s %s:\n got %q\nwant %q", kind, template, got, want)
	}
}

const (
	names   = "{.metadata.name}"
	app     = "containers: [{name: app, image: app}]"
	podView = `{.status.phase} {.status.conditions[?(@.type=="Ready")].status} {.status.containerStatuses[*].state.waiting.reason}`
)

func workload(label, spec, podSpec string) string {
	return fmt.Sprintf("spec: {selector: {matchLabels: {app: %[1]s}}, template: {metadata: {labels: {app: %[1]s}}, spec: {%[3]s}}, %[2]s}", label, spec, podSpec)
}

func job(spec, podSpec string) string {
	return fmt.Sprintf("spec: {template: {spec: {restartPolicy: Never, %s}}, %s}", podSpec, spec)
}

const claimSpec = "accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}"

// populate gives every actor work, with n of each workload.
func (r *rig) populate(n int) {
	r.t.Helper()
	for i := range n {
		web, db := fmt.Sprint("web-", i), fmt.Sprint("db-", i)
		r.create("Deployment", web, workload(web, "replicas: 3", app))
		r.create("Service", web, "spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false, selector: {app: "+web+"}, ports: [{port: 80}]}")
		r.create("PodDisruptionBudget", web, "spec: {maxUnavailable: 1, selector: {matchLabels: {app: "+web+"}}}")
		r.create("StatefulSet", db, workload(db, "replicas: 2, volumeClaimTemplates: [{metadata: {name: data}, spec: {"+claimSpec+"}}]", app))
		r.create("DaemonSet", fmt.Sprint("agent-", i), workload(fmt.Sprint("agent-", i), "", app))
		r.create("Job", fmt.Sprint("job-", i), job("completions: 2", app))
	}
}

// churn rolls out a new image, and then deletes some of what populate made.
func (r *rig) churn(n int) {
	r.t.Helper()
	for i := range n {
		for _, w := range [][2]string{{"Deployment", "web-"}, {"StatefulSet", "db-"}, {"DaemonSet", "agent-"}} {
			r.patch(w[0], fmt.Sprint(w[1], i), "", "spec: {template: {spec: {containers: [{name: app, image: next}]}}}")
		}
		r.delete("Job", fmt.Sprint("job-", i))
	}
}
