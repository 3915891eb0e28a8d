package serve

import (
	"encoding/json"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestWebhooksAreCalledOnLoopbackAlone(t *testing.T) {
	_, client := start(t, Options{})
	// It labels the object, and writes to the cluster meanwhile.
	hook := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, "/", http.StatusTemporaryRedirect)
			return
		}
		var review admissionv1.AdmissionReview
		err := json.NewDecoder(r.Body).Decode(&review)
		if err == nil {
			_, err = client.CoreV1().ConfigMaps("default").Create(r.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{GenerateName: "seen-"}}, metav1.CreateOptions{})
		}
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: err == nil, PatchType: new(admissionv1.PatchTypeJSONPatch),
			Patch: []byte(`[{"op":"add","path":"/metadata/labels","value":{"seen":"yes"}}]`)}
		_ = json.NewEncoder(w).Encode(review)
	}))
	hook.Config.ErrorLog = log.New(io.Discard, "", 0)
	hook.StartTLS()
	defer hook.Close()
	bundle := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: hook.Certificate().Raw})
	_, strangers, err := newCertificate()
	must(t, err)

	configurations := client.AdmissionregistrationV1().MutatingWebhookConfigurations()
	for _, c := range []struct {
		config  registrationv1.WebhookClientConfig
		refusal string
	}{
		{registrationv1.WebhookClientConfig{URL: &hook.URL, CABundle: bundle}, ""},
		{registrationv1.WebhookClientConfig{URL: &hook.URL, CABundle: strangers}, "unknown authority"},
		{registrationv1.WebhookClientConfig{URL: new(hook.URL + "/moved"), CABundle: bundle}, "307"},
		{registrationv1.WebhookClientConfig{URL: new("https://hooks.invalid")}, "only on loopback"},
		{registrationv1.WebhookClientConfig{Service: &registrationv1.ServiceReference{Namespace: "default", Name: "hooks"}}, "only on loopback"},
	} {
		_, err := configurations.Create(t.Context(), &registrationv1.MutatingWebhookConfiguration{
			ObjectMeta: metav1.ObjectMeta{Name: "labels"},
			Webhooks: []registrationv1.MutatingWebhook{{
				Name: "labels.example.com", ClientConfig: c.config, AdmissionReviewVersions: []string{"v1"},
				SideEffects: new(registrationv1.SideEffectClassNone), TimeoutSeconds: new(int32(30)),
				Rules: []registrationv1.RuleWithOperations{{Operations: []registrationv1.OperationType{registrationv1.Create},
					Rule: registrationv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"secrets"}}}},
			}},
		}, metav1.CreateOptions{})
		must(t, err)
		secret, err := client.CoreV1().Secrets("default").Create(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{GenerateName: "a-"}}, metav1.CreateOptions{})
		if c.refusal == "" && (err != nil || secret.Labels["seen"] != "yes") || c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("want the refusal %q, and got %v with the labels %v", c.refusal, err, secret.Labels)
		}
		must(t, configurations.Delete(t.Context(), "labels", metav1.DeleteOptions{}))
	}
}

func TestAsEnvtestAPodNeedsNoAccountAndNothingActs(t *testing.T) {
	_, client := start(t, Options{Envtest: true})
	pod, err := client.CoreV1().Pods("default").Create(t.Context(), &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "a"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "c", Image: "app"}}},
	}, metav1.CreateOptions{})
	must(t, err)
	nodes, err := client.CoreV1().Nodes().List(t.Context(), metav1.ListOptions{})
	must(t, err)
	if pod.Spec.ServiceAccountName != "" || len(pod.Spec.Tolerations) == 0 || len(nodes.Items) > 0 {
		t.Errorf("got %d nodes, and the pod %+v", len(nodes.Items), pod.Spec)
	}
}
