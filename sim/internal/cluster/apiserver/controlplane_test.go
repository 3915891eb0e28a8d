package apiserver

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// These would disturb the other rules on the real server that they share, or race with its controllers.

func createFromYAML(t *testing.T, s *Server, text string) error {
	t.Helper()
	o := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(text), o); err != nil {
		t.Fatal(err)
	}
	_, err := s.Create(t.Context(), "test", o)
	return err
}

func TestACRDInAProtectedGroupSaysWhetherItIsApproved(t *testing.T) {
	for annotation, want := range map[string]string{"unapproved, a test": "False UnapprovedAnnotation", "https://example.com/pull/1": "True ApprovedAnnotation"} {
		s := New(Options{})
		if err := createFromYAML(t, s, fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  metadata: {name: ws.x.k8s.io, annotations: {api-approved.kubernetes.io: %q}}, spec: {group: x.k8s.io, scope: Cluster, names: {plural: ws, kind: W},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`, annotation)); err != nil {
			t.Fatal(err)
		}
		c := apihelpers.FindCRDCondition(s.Get(definitionKind, "", "ws.x.k8s.io").Typed().(*crd), apiextensionsv1.KubernetesAPIApprovalPolicyConformant)
		if c == nil || string(c.Status)+" "+c.Reason != want {
			t.Errorf("%s: got %v, want %s", annotation, c, want)
		}
	}
}

func TestOnlyOnePriorityClassIsTheDefault(t *testing.T) {
	const class = "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, globalDefault: true}"
	s := New(Options{})
	if first, second := createFromYAML(t, s, fmt.Sprintf(class, "a")), createFromYAML(t, s, fmt.Sprintf(class, "b")); first != nil || !apierrors.IsForbidden(second) {
		t.Errorf("got %v, and then %v", first, second)
	}
}

func TestAnAggregatedAPIWithNoServiceIsUnavailable(t *testing.T) {
	s, reply := New(Options{}), httptest.NewRecorder()
	err := createFromYAML(t, s, `{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.example.com},
  spec: {group: example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {namespace: default, name: absent}}}`)
	if s.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/apis/example.com/v1/widgets", nil)); err != nil || reply.Code != http.StatusServiceUnavailable {
		t.Errorf("got %v and %d", err, reply.Code)
	}
}

func TestATokenIsGoodOnlyUnderItsKey(t *testing.T) {
	var tokens []string
	servers := []*Server{New(Options{TokenKey: "a"}), New(Options{TokenKey: "b"})}
	for _, s := range servers {
		if err := createFromYAML(t, s, "{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: default}}"); err != nil {
			t.Fatal(err)
		}
		tokens = append(tokens, s.TokenOf(s.Get(serviceAccountKind, "default", "a")))
	}
	if !servers[0].Issued(tokens[0]) || servers[0].Issued(tokens[1]) {
		t.Error("a server must take its own tokens, and no others of the same seed")
	}
}
