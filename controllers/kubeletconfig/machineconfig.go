package kubeletconfig

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// ignition is a boot configuration that writes one file, whose contents go in as base64.
const ignition = `{"ignition":{"version":"2.2.0"},"storage":{"files":[` +
	`{"filesystem":"root","path":"/etc/kubernetes/kubelet.conf","contents":{"source":"data:;base64,%s"}}]}}`

// render returns a MachineConfig for each pool that cfg selects, by name.
func (c *controller) render(cfg *mcfgv1.KubeletConfig) ([]*mcfgv1.MachineConfig, error) {
	selector, err := metav1.LabelSelectorAsSelector(cfg.Spec.MachineConfigPoolSelector)
	if err != nil {
		return nil, err
	}
	pools, err := c.pools.List(selector)
	if err != nil {
		return nil, err
	}
	if len(pools) == 0 {
		return nil, fmt.Errorf("no MachineConfigPool matches %q", selector)
	}
	settings := []byte("{}")
	if cfg.Spec.KubeletConfig != nil {
		settings = cfg.Spec.KubeletConfig.Raw
	}
	var wanted []*mcfgv1.MachineConfig
	for _, pool := range pools {
		wanted = append(wanted, &mcfgv1.MachineConfig{
			ObjectMeta: metav1.ObjectMeta{
				Name:   fmt.Sprintf("99-%s-%s-kubelet", pool.Name, pool.UID),
				Labels: map[string]string{mcfgv1.MachineConfigRoleLabelKey: pool.Name},
			},
			Spec: mcfgv1.MachineConfigSpec{
				Config:     runtime.RawExtension{Raw: fmt.Appendf(nil, ignition, base64.StdEncoding.EncodeToString(settings))},
				Extensions: []string{},
			},
		})
	}
	slices.SortFunc(wanted, func(a, b *mcfgv1.MachineConfig) int { return cmp.Compare(a.Name, b.Name) })
	return wanted, nil
}

// store gets the MachineConfig, then creates or updates it without comparing.
func (c *controller) store(ctx context.Context, wanted *mcfgv1.MachineConfig) error {
	current, err := c.client.MachineConfigs().Get(ctx, wanted.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		_, err = c.client.MachineConfigs().Create(ctx, wanted, metav1.CreateOptions{})
		return err
	}
	if err != nil {
		return err
	}
	current.Spec = wanted.Spec
	_, err = c.client.MachineConfigs().Update(ctx, current, metav1.UpdateOptions{})
	return err
}

// patchFinalizers replaces the list. With a version, it conflicts if that is no longer current.
func (c *controller) patchFinalizers(ctx context.Context, name, version string, finalizers []string) (*mcfgv1.KubeletConfig, error) {
	var patch struct {
		Metadata struct {
			Finalizers      []string `json:"finalizers"`
			ResourceVersion string   `json:"resourceVersion,omitempty"`
		} `json:"metadata"`
	}
	patch.Metadata.Finalizers, patch.Metadata.ResourceVersion = finalizers, version
	data, err := json.Marshal(patch)
	if err != nil {
		return nil, err
	}
	return c.client.KubeletConfigs().Patch(ctx, name, types.MergePatchType, data, metav1.PatchOptions{})
}

// reportSuccess updates cfg's status to say that a generation has been applied.
func (c *controller) reportSuccess(ctx context.Context, cfg *mcfgv1.KubeletConfig, generation int64) error {
	cfg.Status = mcfgv1.KubeletConfigStatus{
		ObservedGeneration: generation,
		Conditions: []mcfgv1.KubeletConfigCondition{
			{Type: mcfgv1.KubeletConfigSuccess, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()},
		},
	}
	_, err := c.client.KubeletConfigs().UpdateStatus(ctx, cfg, metav1.UpdateOptions{})
	return err
}

func (c *controller) finalize(ctx context.Context, cfg *mcfgv1.KubeletConfig) error {
	return c.withLatest(ctx, cfg.Name, func(latest *mcfgv1.KubeletConfig) error {
		_, err := c.withdraw(ctx, latest, slices.DeleteFunc(slices.Clone(latest.Finalizers), namesMachineConfig))
		return err
	})
}

// withdraw deletes the MachineConfigs that cfg's finalizers name, apart from the kept ones, and then those finalizers.
func (c *controller) withdraw(ctx context.Context, cfg *mcfgv1.KubeletConfig, kept []string) (*mcfgv1.KubeletConfig, error) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(cfg.Finalizers))) {
		if slices.Contains(kept, name) {
			continue
		}
		if err := c.client.MachineConfigs().Delete(ctx, name, metav1.DeleteOptions{}); err != nil && !apierrors.IsNotFound(err) {
			return nil, err
		}
	}
	return c.patchFinalizers(ctx, cfg.Name, cfg.ResourceVersion, kept)
}

func namesMachineConfig(finalizer string) bool {
	return strings.HasPrefix(finalizer, "99-") && strings.HasSuffix(finalizer, "-kubelet")
}
