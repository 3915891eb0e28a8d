package certmanager

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/examples/operators/internal/module"
	"github.com/reconsim/reconsim/sim"
)

const day = 24 * time.Hour

func manifests(t *testing.T) sim.Option {
	return sim.Files(module.File(t, "github.com/cert-manager/cert-manager", "deploy/crds"), "testdata/certificate.yaml")
}

func TestACertificateIsIssuedThenRenewed(t *testing.T) {
	result := sim.Run(t, func(w *sim.World) {
		w.Start(sim.Process{Name: "cert-manager", Program: Program})
		w.Settle()
		first := issued(t, w)
		if life := first.NotAfter.Sub(first.NotBefore); life != 90*day {
			t.Errorf("it lasts %v", life)
		}
		w.Run(59 * day)
		if !issued(t, w).Equal(first) {
			t.Error("it was renewed early")
		}
		w.Run(2 * day)
		if after := issued(t, w).NotBefore.Sub(first.NotBefore); after.Round(time.Minute) != 60*day {
			t.Errorf("it was renewed after %v", after)
		}
	}, manifests(t))
	t.Logf("%.0f virtual days in %.1f s: %+v", result.VirtualSeconds/day.Seconds(), result.WallSeconds, result.Totals)
}

func issued(t *testing.T, w *sim.World) *x509.Certificate {
	t.Helper()
	var secret corev1.Secret
	if err := w.Client(nil).Get(context.Background(), client.ObjectKey{Namespace: "default", Name: "web-tls"}, &secret); err != nil {
		t.Fatal(err)
	}
	pair, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
	if err != nil {
		t.Fatal(err)
	}
	return pair.Leaf
}

// RECONSIM_TIME=10m explores further.
func TestExplore(t *testing.T) {
	sim.Check(t, Program, manifests(t), sim.As(sim.Process{Name: "cert-manager"}), sim.Runs(12))
}
