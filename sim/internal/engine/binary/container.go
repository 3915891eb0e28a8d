package binary

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/engine/guest"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/program"
)

// A container is what a kubelet makes of a pod's spec: arguments and environment variables.
// Nothing in it comes from the user's own environment.
type container struct {
	corev1.Container
	pod  *corev1.Pod
	host process.Host
	// api is the host name of its cluster's API server.
	api       string
	args      []string
	variables map[string]string
}

func apiHost(config *rest.Config) string { return strings.TrimPrefix(config.Host, "https://") }

func newContainer(s Spec, host process.Host, env *program.Env) (*container, error) {
	c := &container{Container: s.Container, pod: cmp.Or(s.Pod, new(corev1.Pod)).DeepCopy(), host: host, api: apiHost(env.Config)}
	if err := host.PlacePod(c.pod, s.Pod != nil); err != nil {
		return nil, err
	}
	c.variables = map[string]string{
		"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": home, "HOSTNAME": c.pod.Name,
		"KUBERNETES_SERVICE_HOST": c.api, "KUBERNETES_SERVICE_PORT": "443",
		// Runs are short, and make much garbage.
		"GOGC": "400",
	}
	if s.Pod == nil {
		// With no Deployment to tell, it may be a program that is run from outside its cluster.
		c.variables["KUBECONFIG"] = kubeconfigPath
	}
	if err := c.resolveVariables(host.Settings()); err != nil {
		return nil, fmt.Errorf("%w: apply it, or set the variable with env", err)
	}
	c.variables["GOMAXPROCS"], c.variables[guest.ArchVariable] = "1", env.Arch
	for _, arg := range slices.Concat(c.Command, c.Args) {
		c.args = append(c.args, c.expand(arg))
	}
	for _, name := range slices.Sorted(maps.Keys(env.Args)) {
		c.args = append(c.args, "--"+name+"="+env.Args[name])
	}
	return c, nil
}

func (c *container) environ() []string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(c.variables)) {
		all = append(all, name+"="+c.variables[name])
	}
	return all
}

func (c *container) resolveVariables(overrides map[string]string) error {
	for _, from := range c.EnvFrom {
		var o source
		if ref := from.ConfigMapRef; ref != nil {
			o = source{"ConfigMap", ref.Name, ref.Optional}
		} else if ref := from.SecretRef; ref != nil {
			o = source{"Secret", ref.Name, ref.Optional}
		}
		data, err := c.data(o)
		if err != nil {
			return err
		}
		for key, value := range data {
			c.variables[from.Prefix+key] = value
		}
	}
	maps.Copy(c.variables, overrides)
	for _, v := range c.Env {
		if _, overridden := overrides[v.Name]; overridden {
			continue
		}
		value, set, err := c.value(v)
		if err != nil {
			return fmt.Errorf("the variable %s: %w", v.Name, err)
		}
		if set {
			c.variables[v.Name] = value
		}
	}
	return nil
}

func (c *container) value(v corev1.EnvVar) (value string, set bool, err error) {
	switch from := v.ValueFrom; {
	case from == nil:
		return c.expand(v.Value), true, nil
	case from.FieldRef != nil:
		return c.field(from.FieldRef.FieldPath), true, nil
	case from.ResourceFieldRef != nil:
		return c.resource(from.ResourceFieldRef), true, nil
	case from.ConfigMapKeyRef != nil:
		return c.key(source{"ConfigMap", from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional}, from.ConfigMapKeyRef.Key)
	case from.SecretKeyRef != nil:
		return c.key(source{"Secret", from.SecretKeyRef.Name, from.SecretKeyRef.Optional}, from.SecretKeyRef.Key)
	}
	return "", false, nil
}

var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// expand replaces $(NAME) as Kubernetes does.
func (c *container) expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		if value, known := c.variables[match[2:len(match)-1]]; known {
			return value
		}
		return match
	})
}

// field gives a field of the pod, as the downward API does.
func (c *container) field(path string) string {
	p := c.pod
	name, key, one := strings.Cut(strings.TrimSuffix(path, "']"), "['")
	if pairs, isMap := map[string]map[string]string{"metadata.labels": p.Labels, "metadata.annotations": p.Annotations}[name]; isMap {
		if one {
			return pairs[key]
		}
		var lines []string
		for _, key := range slices.Sorted(maps.Keys(pairs)) {
			lines = append(lines, fmt.Sprintf("%s=%q", key, pairs[key]))
		}
		return strings.Join(lines, "\n")
	}
	return map[string]string{
		"metadata.name": p.Name, "metadata.namespace": p.Namespace, "metadata.uid": string(p.UID),
		"spec.nodeName": p.Spec.NodeName, "spec.serviceAccountName": p.Spec.ServiceAccountName,
		"status.podIP": p.Status.PodIP, "status.podIPs": p.Status.PodIP, "status.hostIP": p.Status.HostIP, "status.hostIPs": p.Status.HostIP,
	}[path]
}

// resource gives a limit or a request. A limit that is not set is that of a small node.
func (c *container) resource(ref *corev1.ResourceFieldSelector) string {
	which, name, _ := strings.Cut(ref.Resource, ".")
	amount := c.Resources.Requests[corev1.ResourceName(name)]
	if which == "limits" {
		if amount = c.Resources.Limits[corev1.ResourceName(name)]; amount.IsZero() {
			amount = resource.MustParse(cmp.Or(map[string]string{"cpu": "2"}[name], "8Gi"))
		}
	}
	divisor := cmp.Or(ref.Divisor.MilliValue(), 1000)
	return strconv.FormatInt((amount.MilliValue()+divisor-1)/divisor, 10)
}
