package apiserver

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilnet "k8s.io/apimachinery/pkg/util/net"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// serveStream hands a pod's log, exec or proxy to Options.Pods, in the kubelet's place, unless the server or the
// kubelet would answer without reaching a container.
func (x *exchange) serveStream() error {
	if x.Subresource == "proxy" {
		_, x.Name, _, _ = utilnet.SplitSchemeNamePort(x.Name)
	}
	stored, _, err := x.current()
	if err != nil {
		return err
	}
	request := x.http.Clone(x.http.Context())
	pod, isPod := stored.Typed().(*corev1.Pod)
	switch {
	case x.resource.home == serviceKind && !x.server.hasReadyAddress(x.Namespace, x.Name):
		return apierrors.NewServiceUnavailable(fmt.Sprintf("no endpoints available for service %q", x.Name))
	case x.Subresource == "portforward" && pod.Spec.NodeName == "":
		return badRequest("pod %s does not have a host assigned", pod.Name)
	case x.Subresource == "exec" || x.Subresource == "attach" || x.Subresource == "log":
		query := request.URL.Query()
		container, err := chooseContainer(pod, query.Get("container"))
		switch {
		case err != nil:
		case x.Subresource != "log":
			err = checkExec(pod, container, x.Subresource == "exec" && !query.Has("command"))
		case pod.Spec.NodeName == "":
			x.writer.WriteHeader(http.StatusNoContent)
			return nil
		default:
			err = checkLog(pod, container)
		}
		if err != nil {
			return err
		}
		query.Set("container", container)
		request.URL.RawQuery = query.Encode()
	}
	if !isPod || x.server.options.Pods == nil {
		return x.server.unsupported("the subresource %s/%s", x.Resource, x.Subresource)
	}
	x.server.options.Pods.ServeHTTP(x.writer, request)
	return nil
}

func (s *Server) hasReadyAddress(namespace, service string) bool {
	o := s.Get(schema.GroupKind{Kind: "Endpoints"}, namespace, service)
	return o != nil && slices.ContainsFunc(content.List(o.Content, "subsets"), func(subset any) bool { return content.Step(subset, "addresses") != nil })
}

func containerStatuses(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses, pod.Status.EphemeralContainerStatuses)
}

// checkLog refuses the log of a container that has never run.
func checkLog(pod *corev1.Pod, container string) error {
	for _, s := range containerStatuses(pod) {
		if s.Name == container && s.State.Waiting != nil && s.LastTerminationState.Terminated == nil {
			return badRequest("container %q in pod %q is waiting to start: %s", container, pod.Name, s.State.Waiting.Reason)
		}
	}
	return nil
}

// chooseContainer checks the name of a container, which a pod that has only one can do without.
func chooseContainer(pod *corev1.Pod, name string) (string, error) {
	var names []string
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		names = append(names, c.Name)
	}
	for _, c := range pod.Spec.EphemeralContainers {
		names = append(names, c.Name)
	}
	if len(pod.Spec.Containers) == 1 {
		name = cmp.Or(name, pod.Spec.Containers[0].Name)
	}
	switch {
	case name == "":
		return "", badRequest("a container name must be specified for pod %s, choose one of: %s", pod.Name, names)
	case !slices.Contains(names, name):
		return "", badRequest("container %s is not valid for pod %s", name, pod.Name)
	}
	return name, nil
}

func checkExec(pod *corev1.Pod, container string, lacksCommand bool) error {
	running := func(s corev1.ContainerStatus) bool { return s.Name == container && s.State.Running != nil }
	switch {
	case pod.Spec.NodeName == "":
		return badRequest("pod %s does not have a host assigned", pod.Name)
	case lacksCommand:
		return badRequest("you must specify at least one command for the container")
	case !slices.ContainsFunc(containerStatuses(pod), running):
		return apierrors.NewInternalError(fmt.Errorf("unable to upgrade connection: container not found (%q)", container))
	}
	return nil
}
