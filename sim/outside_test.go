package sim_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/fault"
)

func TestWhatACallerOfAServiceSees(t *testing.T) {
	for _, c := range []struct {
		fault fault.Fault
		want  string
	}{
		{fault.Fault{Type: fault.Latency, Service: "cloud"}, "1 2s 201"},
		{fault.Fault{Type: fault.Error, Service: "*", Code: 502}, "0 1s 502"},
		{fault.Fault{Type: fault.Timeout, Service: "cloud", Verb: fault.Write}, "0 1m1s i/o timeout"},
		{fault.Fault{Type: fault.LostReply, Service: "cloud", Name: "POST /vms"}, "1 1s connection reset"},
		{fault.Fault{Type: fault.Outage, Service: "cloud"}, "0 1s connection refused"},
	} {
		for _, way := range []string{"default transport", "wrapped fake"} {
			made, got := 0, ""
			sim.Run(t, func(w *sim.World) {
				w.Serve(sim.Service{Name: "cloud", Hosts: []string{"*.cloud.invalid"}, Latency: time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
					made++
					w.WriteHeader(http.StatusCreated)
				})})
				w.Inject(c.fault)
				w.Start(probe(func(ctx context.Context, _ *sim.Env, _ typedcorev1.ConfigMapInterface) {
					began, status := time.Now(), "201"
					var err error
					if way == "wrapped fake" {
						err = sim.Call(ctx, "cloud", "POST /vms", func() error {
							made++
							return nil
						})
					} else if response, failure := http.Post("https://api.cloud.invalid/vms", "", nil); failure == nil {
						status = response.Status
					} else {
						err = failure
					}
					if err != nil {
						status = err.Error()
					}
					got = fmt.Sprint(made, " ", time.Since(began), " ", status)
				}))
			})
			want := strings.SplitN(c.want, " ", 3)
			if !strings.HasPrefix(got, want[0]+" "+want[1]+" ") || !strings.Contains(got, want[2]) {
				t.Errorf("%v by %s: got %q, want %q", c.fault, way, got, c.want)
			}
		}
	}
}

func TestPodLogsComeFromTheHandler(t *testing.T) {
	var got []byte
	sim.Run(t, func(w *sim.World) {
		w.ServePods(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.URL.Path) }))
		w.ApplyYAML("{apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {containers: [{name: db, image: db}]}}")
		w.Settle()
		w.Start(probe(func(ctx context.Context, env *sim.Env, _ typedcorev1.ConfigMapInterface) {
			got, _ = kubernetes.NewForConfigOrDie(env.Config).CoreV1().Pods("default").GetLogs("db", &corev1.PodLogOptions{}).DoRaw(ctx)
		}))
	})
	if string(got) != "/api/v1/namespaces/default/pods/db/log" {
		t.Errorf("got %q", got)
	}
}

const webhookConfiguration = `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: operator}
webhooks:
  - name: maps.example.io
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: system, name: operator, path: /validate}}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
    objectSelector: {matchLabels: {checked: "true"}}
`

func TestWebhooks(t *testing.T) {
	// The handler asks the server something, so it waits in the middle of another request.
	guard := sim.Process{Name: "operator", Program: sim.Manager(scheme.Scheme, func(mgr manager.Manager) error {
		mgr.GetWebhookServer().Register("/validate", &admission.Webhook{Handler: admission.HandlerFunc(func(ctx context.Context, _ admission.Request) admission.Response {
			if mgr.GetAPIReader().Get(ctx, client.ObjectKeyFromObject(named("permit")), named("")) != nil {
				return admission.Denied("there is no permit")
			}
			return admission.Allowed("")
		})})
		return nil
	})}
	var answers []string
	sim.Run(t, func(w *sim.World) {
		create := func(name string) {
			cm := named(name)
			cm.Labels = map[string]string{"checked": "true"}
			answers = append(answers, fmt.Sprint(w.Client(nil).Create(context.Background(), cm)))
		}
		addMaps(w, "other")
		w.Serve(sim.Service{Name: "operands", Hosts: []string{"*.svc"}, Handler: http.NotFoundHandler()})
		w.ApplyYAML(webhookConfiguration)
		create("too-early")
		w.Start(guard)
		create("denied")
		addMaps(w, "permit")
		create("allowed")
	})
	for n, want := range []string{"no endpoints available", "there is no permit", "<nil>"} {
		wantText(t, answers[n], want)
	}
	wantText(t, failureOf(t, func(t testing.TB) { sim.Run(t, func(w *sim.World) { w.Start(guard) }) }), "no webhook configuration")

	broken := sim.Manager(scheme.Scheme, func(manager.Manager) error { return errors.New("no index") })
	wantText(t, failureOf(t, func(t testing.TB) {
		sim.Run(t, func(w *sim.World) {
			w.ApplyYAML(webhookConfiguration)
			w.Start(sim.Process{Name: "operator", Program: broken})
			w.ApplyYAML("{apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {checked: 'true'}}}")
		})
	}), "operator waits to restart", "set-up: no index")
}

func TestSecretValuesStayOutOfTheTrace(t *testing.T) {
	const first, second = "hunter2-\"first\"", "hunter2-second"
	var all records
	sim.Run(t, func(w *sim.World) {
		addMaps(w, "a")
		w.ApplyYAML(fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {password: %q, pin: '123'}}", first))
		w.Start(probe(func(ctx context.Context, env *sim.Env, maps typedcorev1.ConfigMapInterface) {
			secrets := kubernetes.NewForConfigOrDie(env.Config).CoreV1().Secrets("default")
			secret, _ := secrets.Get(ctx, "s", metav1.GetOptions{})
			value := secret.Data["password"]
			klog.Infof("%s %q %v %x", value, value, value, value)
			env.Log.Info("Read", "secret", secret, "data", secret.Data, "text", string(value))
			copied := named("a")
			copied.Data = map[string]string{"url": "db://root:" + string(value) + "@db"}
			_, _ = maps.Update(ctx, copied, metav1.UpdateOptions{})
			secret.Data["password"], secret.Data["pin"] = []byte(second), []byte("456")
			_, _ = secrets.Update(ctx, secret, metav1.UpdateOptions{})
		}))
	}, sim.Trace(&all))
	encoded, err := json.Marshal(all)
	if err != nil {
		t.Fatal(err)
	}
	inBase64 := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for _, leak := range []string{"hunter2", inBase64(first), inBase64(second), `"` + inBase64("456"), "104 117 110 116", "68756e746572"} {
		if at := strings.Index(string(encoded), leak); at >= 0 {
			t.Errorf("the trace holds %q: %s", leak, encoded[max(at-80, 0):at+20])
		}
	}
	wantText(t, string(encoded), `"path":"data.password","old":"\"[secret 1]\"","new":"\"[secret 3]\""`, "db://root:[secret 1]@db")
}
