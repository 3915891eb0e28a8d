package sim_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim"
)

func TestFilesRestoresAPartialDump(t *testing.T) {
	dump := filepath.Join(t.TempDir(), "dump.yaml")
	if err := os.WriteFile(dump, []byte(`
apiVersion: v1
kind: ConfigMap
metadata:
  name: child
  namespace: shop
  uid: child-uid
  creationTimestamp: "2022-10-12T09:00:00Z"
  ownerReferences: [{apiVersion: v1, kind: Secret, name: left-out, uid: owner-uid}]
`), 0o644); err != nil {
		t.Fatal(err)
	}
	sim.Run(t, func(w *sim.World) {
		w.Settle()
		var child corev1.ConfigMap
		err := w.Client(scheme.Scheme).Get(context.Background(), client.ObjectKey{Namespace: "shop", Name: "child"}, &child)
		if age := time.Since(child.CreationTimestamp.Time); err != nil || child.UID != "child-uid" || age < 0 || age > time.Hour {
			t.Errorf("got the UID %q at the age of %v: %v", child.UID, age, err)
		}
	}, sim.Files(dump))
}
