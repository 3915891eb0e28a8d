package usual

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
	"github.com/reconsim/reconsim/sim/internal/dev/bench/testdata/operator"
)

func FuzzApp(f *testing.F) {
	scheme := operator.Scheme()
	f.Add("example.com/web:1", "MODE", "fast")
	f.Fuzz(func(t *testing.T, image, key, value string) {
		app := &cataloguev1.App{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "web"},
			Spec:       cataloguev1.AppSpec{Image: image, Env: map[string]string{key: value}},
		}
		c := fake.NewClientBuilder().WithScheme(scheme).WithObjects(app).WithStatusSubresource(app).Build()
		// The second reconcile finds it at rest.
		for range 2 {
			if err := c.Get(t.Context(), client.ObjectKeyFromObject(app), app); err != nil {
				t.Fatal(err)
			}
			if err := operator.Reconcile(t.Context(), c, app); err != nil {
				t.Fatal(err)
			}
		}
	})
}
