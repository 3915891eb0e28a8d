package kubeletconfig

import (
	"context"
	"slices"
	"time"

	"github.com/go-logr/logr"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
)

// conflictRetry has more steps than client-go's default of five, which gives up on one write
// in 400 when three in ten conflict.
var conflictRetry = wait.Backoff{Steps: 20, Duration: 10 * time.Millisecond, Factor: 1.2}

// RunFixed runs the fixed controller until ctx ends.
func RunFixed(ctx context.Context, config *rest.Config, log logr.Logger) error {
	return run(ctx, config, log, release{wakes: intentChanged, apply: (*controller).applyToLatest})
}

func intentChanged(before, after *mcfgv1.KubeletConfig) bool {
	// After a relist, an object that was made again, or changed and changed back, arrives as an update with the same spec.
	return before.UID != after.UID || before.Generation != after.Generation || !before.DeletionTimestamp.Equal(after.DeletionTimestamp)
}

func (c *controller) applyToLatest(ctx context.Context, cfg *mcfgv1.KubeletConfig, wanted []*mcfgv1.MachineConfig) error {
	for _, mc := range wanted {
		if err := retry.RetryOnConflict(conflictRetry, func() error { return c.store(ctx, mc) }); err != nil {
			return err
		}
		if err := c.withLatest(ctx, cfg.Name, func(latest *mcfgv1.KubeletConfig) error {
			if slices.Contains(latest.Finalizers, mc.Name) {
				return nil
			}
			_, err := c.patchFinalizers(ctx, latest.Name, latest.ResourceVersion, append(latest.Finalizers, mc.Name))
			return err
		}); err != nil {
			return err
		}
		c.log.Info("Applied KubeletConfig", "name", cfg.Name, "machineConfig", mc.Name)
	}
	return c.withLatest(ctx, cfg.Name, func(latest *mcfgv1.KubeletConfig) error {
		kept := slices.DeleteFunc(slices.Clone(latest.Finalizers), func(name string) bool {
			return namesMachineConfig(name) && !slices.ContainsFunc(wanted, func(mc *mcfgv1.MachineConfig) bool { return mc.Name == name })
		})
		if len(kept) < len(latest.Finalizers) {
			// The selector has moved off a pool.
			var err error
			if latest, err = c.withdraw(ctx, latest, kept); err != nil {
				return err
			}
		}
		return c.reportSuccess(ctx, latest, cfg.Generation)
	})
}

// withLatest calls write with the live KubeletConfig until there is no conflict, or the object is gone.
func (c *controller) withLatest(ctx context.Context, name string, write func(*mcfgv1.KubeletConfig) error) error {
	return retry.RetryOnConflict(conflictRetry, func() error {
		latest, err := c.client.KubeletConfigs().Get(ctx, name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return nil
		}
		if err != nil {
			return err
		}
		return write(latest)
	})
}
