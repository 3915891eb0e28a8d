package process

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
)

type handlerTransport struct{ http.Handler }

func (h handlerTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	h.ServeHTTP(answer, r)
	return answer.Result(), nil
}

func definitionOf(kind schema.GroupKind) *apiextensionsv1.CustomResourceDefinition {
	plural := strings.ToLower(kind.Kind) + "s"
	open := &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object"}}
	return &apiextensionsv1.CustomResourceDefinition{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"},
		ObjectMeta: metav1.ObjectMeta{Name: plural + "." + kind.Group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: kind.Group, Scope: apiextensionsv1.NamespaceScoped,
			Names:    apiextensionsv1.CustomResourceDefinitionNames{Kind: kind.Kind, Plural: plural},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{Name: "v1beta1", Served: true, Schema: open}, {Name: "v1", Served: true, Storage: true, Schema: open}},
		},
	}
}

func TestTheSharingMapperAnswersAsControllerRuntimesDoes(t *testing.T) {
	custom := []schema.GroupKind{{Group: "a.example.io", Kind: "Widget"}, {Group: "a.example.io", Kind: "Gadget"}, {Group: "b.example.io", Kind: "Widget"}}
	kinds := append([]schema.GroupKind{{Kind: "Pod"}, {Kind: "Node"}, {Kind: "Nothing"}, {Group: "apps", Kind: "Deployment"},
		{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}}, custom...)
	for seed := range uint64(30) {
		random, server := rand.New(rand.NewPCG(seed, 0)), apiserver.New(apiserver.Options{})
		config, client := &rest.Config{Host: "https://main.cluster.invalid", QPS: -1}, &http.Client{Transport: handlerTransport{server}}
		ours, _ := newSharingMapper(config, client)
		theirs, err := apiutil.NewDynamicRESTMapper(config, client)
		if err != nil {
			t.Fatal(err)
		}
		pending := random.Perm(len(custom))
		for range 20 {
			if len(pending) > 0 && random.IntN(4) == 0 {
				if _, err := server.Create(context.Background(), "test", definitionOf(custom[pending[0]])); err != nil {
					t.Fatal(err)
				}
				pending = pending[1:]
			}
			kind, versions := kinds[random.IntN(len(kinds))], [][]string{nil, {"v1"}, {"v1beta1"}}[random.IntN(3)]
			if got, want := mapping(ours, kind, versions), mapping(theirs, kind, versions); got != want {
				t.Fatalf("seed %d: %v %v: got %v, want %v", seed, kind, versions, got, want)
			}
		}
	}
}

func mapping(m meta.RESTMapper, kind schema.GroupKind, versions []string) string {
	found, err := m.RESTMapping(kind, versions...)
	if err != nil {
		return fmt.Sprintf("%T: %v", err, err)
	}
	back, err := m.KindFor(found.Resource)
	return fmt.Sprint(found.Resource, found.GroupVersionKind, found.Scope.Name(), back, err)
}
