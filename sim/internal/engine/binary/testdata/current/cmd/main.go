// Command cmd is an operator on the newest controller-runtime, with webhooks, probes and a leader.
// The variable FLAW plants a bug in it.
package main

import (
	"context"
	"errors"
	"flag"
	"os"

	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"example.reconsim.dev/current/api"
)

var flaw = os.Getenv("FLAW")

func main() {
	elect := flag.Bool("leader-elect", false, "")
	certificates := flag.String("webhook-cert-path", "", "")
	flag.Parse()
	ctrl.SetLogger(zap.New(zap.UseDevMode(true)))
	scheme := runtime.NewScheme()
	check(errors.Join(clientgoscheme.AddToScheme(scheme), api.AddToScheme(scheme)))
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: scheme, LeaderElection: *elect, LeaderElectionID: "widgets", HealthProbeBindAddress: ":8081",
		WebhookServer: webhook.NewServer(webhook.Options{CertDir: *certificates}),
	})
	check(err)
	check(setUp(mgr))
	check(ctrl.NewWebhookManagedBy(mgr, &api.Widget{}).WithDefaulter(rules{}).WithValidator(rules{}).Complete())
	check(mgr.AddReadyzCheck("webhooks", mgr.GetWebhookServer().StartedChecker()))
	check(mgr.Start(ctrl.SetupSignalHandler()))
}

func check(err error) {
	if err != nil {
		ctrl.Log.Error(err, "cannot go on")
		os.Exit(1)
	}
}

type rules struct{}

func (rules) Default(_ context.Context, w *api.Widget) error {
	if w.Spec.Colour != "" {
		return nil
	}
	colour, err := os.ReadFile("/etc/widgets/colour")
	w.Spec.Colour = string(colour)
	return err
}

func (rules) ValidateCreate(_ context.Context, w *api.Widget) (admission.Warnings, error) {
	if w.Spec.Colour == "plaid" {
		return nil, errors.New("plaid is no colour")
	}
	return nil, nil
}

func (r rules) ValidateUpdate(ctx context.Context, _, w *api.Widget) (admission.Warnings, error) {
	return r.ValidateCreate(ctx, w)
}

func (rules) ValidateDelete(context.Context, *api.Widget) (admission.Warnings, error) {
	return nil, nil
}
