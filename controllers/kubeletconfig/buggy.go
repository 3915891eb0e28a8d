package kubeletconfig

import (
	"context"

	"github.com/go-logr/logr"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/client-go/rest"
)

// RunBuggy runs the faulty controller until ctx ends.
func RunBuggy(ctx context.Context, config *rest.Config, log logr.Logger) error {
	return run(ctx, config, log, release{
		wakes: func(_, _ *mcfgv1.KubeletConfig) bool { return true },
		apply: (*controller).applyFromCache,
	})
}

// applyFromCache is the fault: it updates the status from a copy that its own patch has just made stale.
func (c *controller) applyFromCache(ctx context.Context, cfg *mcfgv1.KubeletConfig, wanted []*mcfgv1.MachineConfig) error {
	for _, mc := range wanted {
		if err := c.store(ctx, mc); err != nil {
			return err
		}
		if _, err := c.patchFinalizers(ctx, cfg.Name, "", append(cfg.Finalizers, mc.Name)); err != nil {
			return err
		}
		c.log.Info("Applied KubeletConfig", "name", cfg.Name, "machineConfig", mc.Name)
	}
	return c.reportSuccess(ctx, cfg, cfg.Generation)
}
