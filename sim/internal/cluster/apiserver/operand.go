package apiserver

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilnet "k8s.io/apimachinery/pkg/util/net"
)

// serveStream hands a pod's log, exec or proxy to Options.Pods, in the kubelet's place.
func (x *exchange) serveStream() error {
	if x.Subresource == "proxy" {
		_, x.Name, _, _ = utilnet.SplitSchemeNamePort(x.Name)
	}
	stored, _, err := x.current()
	if err != nil && x.resource.home == podKind {
		return err
	}
	if x.resource.home != podKind || x.server.options.Pods == nil {
		return x.server.unsupported("the subresource %s/%s", x.Resource, x.Subresource)
	}
	request := x.http.Clone(x.http.Context())
	if pod, ok := stored.Typed().(*corev1.Pod); ok && (x.Subresource == "exec" || x.Subresource == "log") {
		query := request.URL.Query()
		container, err := chooseContainer(pod, query.Get("container"))
		if err == nil && x.Subresource == "exec" {
			err = checkExec(pod, container, query["command"])
		}
		if err != nil {
			return err
		}
		query.Set("container", container)
		request.URL.RawQuery = query.Encode()
	}
	x.server.options.Pods.ServeHTTP(x.writer, request)
	return nil
}

// chooseContainer checks the name of a container, which a pod that has only one can do without.
func chooseContainer(pod *corev1.Pod, name string) (string, error) {
	var names []string
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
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

func checkExec(pod *corev1.Pod, container string, command []string) error {
	running := func(s corev1.ContainerStatus) bool { return s.Name == container && s.State.Running != nil }
	switch {
	case pod.Spec.NodeName == "":
		return badRequest("pod %s does not have a host assigned", pod.Name)
	case len(command) == 0:
		return badRequest("you must specify at least one command for the container")
	case !slices.ContainsFunc(slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses), running):
		return apierrors.NewInternalError(fmt.Errorf("unable to upgrade connection: container not found (%q)", container))
	}
	return nil
}
