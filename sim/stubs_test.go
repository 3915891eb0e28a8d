package sim_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/scenario"
)

func stubbed(p sim.Process, text string) scenario.Registry {
	return scenario.Registry{Programs: map[string]program.Program{"operator": p.Program},
		Scenarios: fstest.MapFS{"stubbed.yaml": {Data: []byte("format: 1\nname: stubbed\n" + text)}}}
}

func fetch(ctx context.Context, method, url, body string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if response.StatusCode >= 400 {
		err = fmt.Errorf("status %d", response.StatusCode)
	}
	return string(data), err
}

// provisioner makes a VM for each ConfigMap, and notes its ID. One that does not look for it
// first makes a second after a crash. One that replaces it gets another ID than usual.
func provisioner(looksFirst bool) sim.Process {
	const vms = "https://api.cloud.invalid/vms"
	return operator(func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
		if cm.Annotations["vm"] != "" {
			return reconcile.Result{}, nil
		}
		var found []struct{ ID json.RawMessage }
		text, err := "[]", error(nil)
		if looksFirst {
			text, err = fetch(ctx, "GET", vms+"?name="+cm.Name, "")
		}
		if text == "[]" {
			text, err = fetch(ctx, "POST", vms, fmt.Sprintf(`{"name": %q}`, cm.Name))
			text = "[" + text + "]"
		}
		if err == nil {
			err = json.Unmarshal([]byte(text), &found)
		}
		if err != nil {
			return reconcile.Result{}, err
		}
		metav1.SetMetaDataAnnotation(&cm.ObjectMeta, "vm", strings.Trim(string(found[0].ID), `"`))
		return reconcile.Result{}, c.Update(ctx, cm)
	})
}

func TestALeakIntoAStoreIsFoundWithNoGo(t *testing.T) {
	const text = `
services: [{name: cloud, hosts: ["*.cloud.invalid"], latency: 50ms, stubs: [{path: /vms, store: {name: vms, id: "%s"}}]}]
steps:
  - start: {name: operator, program: operator}
  - apply: {objects: [{apiVersion: v1, kind: ConfigMap, metadata: {namespace: work, name: a}}, {apiVersion: v1, kind: ConfigMap, metadata: {namespace: work, name: b}}]}
  - settle: {}
  - expect: {cel: 'service("cloud").vms.exists(vm, vm.name == "a")'}
variants: {only: {explore: [%s]}}`
	t.Run("leaky", func(t *testing.T) {
		result := sim.ExploreScenario(t, stubbed(provisioner(false), fmt.Sprintf(text, "", "{check: diverged}")), "stubbed", sim.ScenarioOptions{Runs: 20})
		wantText(t, fmt.Sprint(result.Findings), `the service "cloud"`, "it ends with vms = ", "POST /vms once, not twice")
	})
	for name, id := range map[string]string{"uuid": "", "text": "vm-${fresh.hex}", "number": "${fresh.number}"} {
		t.Run(name, func(t *testing.T) {
			sim.ExploreScenario(t, stubbed(provisioner(true), fmt.Sprintf(text, id, "")), "stubbed", sim.ScenarioOptions{Runs: 25})
		})
	}
}

const operands = `
steps:
  - apply:
      objects:
        - {apiVersion: v1, kind: Pod, metadata: {namespace: work, name: db-0}, spec: {containers: [{name: db, image: db}]}}
        - {apiVersion: v1, kind: Pod, metadata: {namespace: work, name: unplaced}, spec: {nodeSelector: {a: b}, containers: [{name: db, image: db}]}}
        - {apiVersion: v1, kind: Service, metadata: {namespace: work, name: db}, spec: {ports: [{port: 80}]}}
        - {apiVersion: v1, kind: ServiceAccount, metadata: {namespace: work, name: nobody}}
  - settle: {}
  - start: {name: operator, program: operator, serviceAccount: "%s"}
  - run: 1m
`

// withOperands runs do once beside a pod and a Service, and gives why the run cannot be judged.
func withOperands(t *testing.T, account, stubs string, do func(context.Context, typedcorev1.CoreV1Interface)) string {
	p := probe(func(ctx context.Context, env *sim.Env, _ typedcorev1.ConfigMapInterface) {
		do(ctx, kubernetes.NewForConfigOrDie(env.Config).CoreV1())
	})
	return strings.Join(sim.RunScenario(t, stubbed(p, stubs+fmt.Sprintf(operands, account)), "stubbed", sim.ScenarioOptions{}).Result.CannotJudge, "\n")
}

func execIn(ctx context.Context, core typedcorev1.CoreV1Interface, pod, container string) string {
	result := core.RESTClient().Post().Namespace(work).Resource("pods").Name(pod).SubResource("exec").
		Param("command", "echo").Param("command", "hi").Param("container", container).Body([]byte("typed")).Do(ctx)
	if err := result.Error(); err != nil {
		return err.Error()
	}
	data, _ := result.Raw()
	return string(data)
}

func TestOperandsAreReachedEveryWay(t *testing.T) {
	const stubs = `
services:
  - {name: by-pod, hosts: ["db-*.work.pod"], stubs: [{latency: 3s, reply: {body: pod}}]}
  - {name: by-service, hosts: [db.work.svc], stubs: [{reply: {body: service}}]}
pods:
  - {exec: "echo {word}", latency: 2s, reply: {stdout: "${request.params.word} ${request.text} ${request.container}"}}
  - {path: /health, reply: {body: proxied}}`
	var got []string
	why := withOperands(t, "", stubs, func(ctx context.Context, core typedcorev1.CoreV1Interface) {
		began := time.Now()
		pod, _ := core.Pods(work).Get(ctx, "db-0", metav1.GetOptions{})
		service, _ := core.Services(work).Get(ctx, "db", metav1.GetOptions{})
		for _, host := range []string{pod.Status.PodIP + ":8080", service.Spec.ClusterIP, "db", "db.work", "db.work.svc.cluster.local", "10.128.0.0"} {
			text, err := fetch(ctx, "GET", "http://"+host, "")
			got = append(got, fmt.Sprint(text, err))
		}
		proxied, _ := core.Pods(work).ProxyGet("http", "db-0", "8080", "health", nil).DoRaw(ctx)
		got = append(got, string(proxied), execIn(ctx, core, "db-0", ""), execIn(ctx, core, "db-0", "side"), execIn(ctx, core, "db-1", ""),
			execIn(ctx, core, "unplaced", ""), time.Since(began).Truncate(time.Second).String())
	})
	withOperands(t, "work/nobody", stubs, func(ctx context.Context, core typedcorev1.CoreV1Interface) {
		got = append(got, execIn(ctx, core, "db-0", ""))
	})
	want := []string{"pod<nil>", "service<nil>", "service<nil>", "service<nil>", "service<nil>", "connection refused", "proxied", `{"stdout":"hi typed db","stderr":"","exitCode":0}`,
		"container side is not valid", `"db-1" not found`, "does not have a host assigned", "5s", `cannot create resource "pods/exec"`}
	if len(got) != len(want) || strings.Contains(why, "stub") {
		t.Fatalf("got %q, and %s", got, why)
	}
	for i := range want {
		wantText(t, got[i], want[i])
	}
}

func TestTheStubToPasteIsValid(t *testing.T) {
	for name, call := range map[string]func(context.Context, typedcorev1.CoreV1Interface) bool{
		"the host api.cloud.invalid": func(ctx context.Context, _ typedcorev1.CoreV1Interface) bool {
			_, err := fetch(ctx, "PUT", "https://api.cloud.invalid:8443/v1/a%20b/$%7Bc%7D?d=e", "")
			return err == nil
		},
		"*.work.pod": func(ctx context.Context, core typedcorev1.CoreV1Interface) bool {
			pod, _ := core.Pods(work).Get(ctx, "db-0", metav1.GetOptions{})
			_, err := fetch(ctx, "GET", "http://"+pod.Status.PodIP, "")
			return err == nil
		},
		"`echo hi` in the pod work/db-0": func(ctx context.Context, core typedcorev1.CoreV1Interface) bool {
			return strings.Contains(execIn(ctx, core, "db-0", ""), `"exitCode":0`)
		},
	} {
		answered := false
		do := func(ctx context.Context, core typedcorev1.CoreV1Interface) { answered = call(ctx, core) }
		why := withOperands(t, "", "", do)
		wantText(t, why, name)
		_, pasted, _ := strings.Cut(why, "\n")
		if again := withOperands(t, "", pasted, do); !answered || strings.Contains(again, "stub") {
			t.Errorf("with\n%s\nthe run still says: %s", pasted, again)
		}
	}
}

func TestAStubDecidesWhenAPodIsReady(t *testing.T) {
	const text = `
services:
  - name: members
    hosts: ["*.pod"]
    stubs:
      - {path: /start, store: {name: started, action: put, id: "${request.podUID}", thing: {pod: "${request.pod}", disk: "${request.claimUID}"}}}
      - {probe: true, pod: "db-*", reply: {status: "${stores.started.exists(s, s.id == request.podUID) ? 200 : 503}"}}
steps:
  - apply:
      objects:
        - apiVersion: apps/v1
          kind: StatefulSet
          metadata: {namespace: work, name: db}
          spec:
            selector: {matchLabels: {app: db}}
            template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: db, readinessProbe: {exec: {command: [ping]}}}]}}
            volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  - settle: {}
  - expect: {cel: '!objects("Pod")[0].status.containerStatuses[0].ready'}
  - start: {name: operator, program: operator}
  - settle: {}
  - expect: {cel: 'objects("Pod")[0].status.containerStatuses[0].ready'}
  - expect: {cel: 'service("members").started.map(s, [s.pod, s.disk]) == [["db-0", objects("PersistentVolumeClaim")[0].metadata.uid]]'}
  - delete: {kind: Pod, namespace: work, name: db-0}
  - settle: {}
  - expect: {cel: '!objects("Pod")[0].status.containerStatuses[0].ready'}`
	starter := probe(func(ctx context.Context, env *sim.Env, _ typedcorev1.ConfigMapInterface) {
		if pod, err := kubernetes.NewForConfigOrDie(env.Config).CoreV1().Pods(work).Get(ctx, "db-0", metav1.GetOptions{}); err == nil {
			_, _ = fetch(ctx, "POST", "http://"+pod.Status.PodIP+":8080/start", "")
		}
	})
	if result := sim.RunScenario(t, stubbed(starter, text), "stubbed", sim.ScenarioOptions{}).Result; !result.AsExpected {
		t.Error(result.Findings, result.CannotJudge)
	}
}
