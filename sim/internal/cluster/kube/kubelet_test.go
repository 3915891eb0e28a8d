package kube_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
)

var troubled = kube.Options{
	Nodes: []kube.Node{{Name: "amd"}, {Name: "arm", Arch: "arm64", Zone: "west"}},
	Images: []kube.Image{
		{Name: "absent", Behaviour: kube.PullError},
		{Name: "crash", Behaviour: kube.Crash},
		{Name: "unready", Behaviour: kube.NeverReady},
		{Name: "amd-only", Platforms: []string{"amd64"}},
		{Name: "not-arm", Platforms: []string{"linux/amd64", "linux/s390x"}},
	},
}

func TestHowAPodEndsUp(t *testing.T) {
	const view = podView + " {.status.initContainerStatuses[*].state.waiting.reason} {.status..lastState.terminated.message}"
	image := func(name string) string { return "containers: [{name: app, image: " + name + ", command: [/manager]}]" }
	for _, c := range []struct{ name, spec, want string }{
		{"healthy", app, "Running True"},
		{"pull error", image("absent"), "Pending False ImagePullBackOff"},
		{"crash", image("crash"), "Running False CrashLoopBackOff"},
		{"crash with no restart", "restartPolicy: Never, " + image("crash"), "Failed False"},
		{"never ready", image("unready"), "Running False"},
		{"native image", "nodeName: amd, " + image("amd-only"), "Running True"},
		{"foreign image", "nodeName: arm, " + image("amd-only"), "Running False CrashLoopBackOff exec /manager: exec format error"},
		{"index without the platform", "nodeName: arm, " + image("not-arm"), "Pending False ImagePullBackOff"},
		{"foreign init container", "nodeName: arm, initContainers: [{name: init, image: amd-only}], " + app,
			"Pending False PodInitializing CrashLoopBackOff exec /entrypoint: exec format error"},
		{"failed init container", "restartPolicy: Never, initContainers: [{name: init, image: crash}], " + app, "Failed False PodInitializing"},
		{"init container and sidecar", "initContainers: [{name: init, image: app}, {name: proxy, image: app, restartPolicy: Always}], " + app, "Running True"},
		{"unready sidecar", "initContainers: [{name: proxy, image: unready, restartPolicy: Always}], " + app, "Running False"},
		{"optional secret", "volumes: [{name: v, secret: {secretName: absent, optional: true}}], " + app, "Running True"},
	} {
		t.Run(c.name, func(t *testing.T) {
			run(t, troubled, func(r *rig) {
				r.create("Pod", "a", "spec: {"+c.spec+"}")
				r.settle()
				r.expect("Pod", view, c.want)
			})
		})
	}
}

func TestACrashingContainerBacksOff(t *testing.T) {
	run(t, troubled, func(r *rig) {
		r.create("Pod", "a", "spec: {containers: [{name: app, image: crash}]}")
		r.settle()
		last := time.Now()
		for restarts, wait := range []time.Duration{10, 20, 40, 80, 160, 300, 300} {
			r.Run(time.Until(last.Add((wait - 1) * time.Second)))
			r.expect("Pod", "{.status.containerStatuses[0].restartCount}", fmt.Sprint(restarts))
			last = last.Add(wait * time.Second)
		}
		if w := r.Writes[len(r.Writes)-1]; !w.Timer {
			t.Errorf("a restart should be put down to a timer: %+v", w)
		}
		r.patch("Pod", "a", "", "spec: {containers: [{name: app, image: app, "+mounts(r.pod("a"))+"}]}")
		r.settle()
		r.expect("Pod", podView, "Running True")
	})
}

// mounts repeats the token mount, which a merge patch of the containers would drop.
func mounts(pod *corev1.Pod) string {
	var list []string
	for _, m := range pod.Spec.Containers[0].VolumeMounts {
		list = append(list, fmt.Sprintf("{name: %s, mountPath: %s, readOnly: true}", m.Name, m.MountPath))
	}
	return "volumeMounts: [" + strings.Join(list, ", ") + "]"
}

func TestAPodWaitsForWhatItNeeds(t *testing.T) {
	const view = podView + " {.status.containerStatuses[*].state.waiting.message}"
	for _, c := range []struct{ name, kind, spec, absent, keyless, event string }{
		{"secret volume", "Secret", "volumes: [{name: v, secret: {secretName: x, items: [{key: k, path: k}]}}], " + app,
			"ContainerCreating", "ContainerCreating", `MountVolume.SetUp failed for volume "v" : secret "x" not found`},
		{"projected config map", "ConfigMap", "volumes: [{name: v, projected: {sources: [{configMap: {name: x, items: [{key: k, path: k}]}}]}}], " + app,
			"ContainerCreating", "ContainerCreating", `MountVolume.SetUp failed for volume "v" : configmap "x" not found`},
		{"secret variable", "Secret", "containers: [{name: app, image: app, env: [{name: A, valueFrom: {secretKeyRef: {name: x, key: k}}}]}]",
			`CreateContainerConfigError secret "x" not found`, "CreateContainerConfigError couldn't find key k in Secret default/x", `Error: secret "x" not found`},
		{"config map variable", "ConfigMap", "containers: [{name: app, image: app, envFrom: [{configMapRef: {name: x}}], env: [{name: A, valueFrom: {configMapKeyRef: {name: x, key: k}}}]}]",
			`CreateContainerConfigError configmap "x" not found`, "CreateContainerConfigError couldn't find key k in ConfigMap default/x", `Error: configmap "x" not found`},
	} {
		t.Run(c.name, func(t *testing.T) {
			run(t, kube.Options{}, func(r *rig) {
				r.create("Pod", "a", "spec: {"+c.spec+"}")
				r.settle()
				r.expect("Pod", view, "Pending False "+c.absent)
				r.expect("Event", "{.message}", c.event)
				if r.Pending() != 0 {
					t.Errorf("%d events are scheduled while the pod waits", r.Pending())
				}
				r.create(c.kind, "x", "")
				r.settle()
				r.expect("Pod", view, "Pending False "+c.keyless)
				r.patch(c.kind, "x", "", "data: {k: dmFsdWU=}")
				r.settle()
				r.expect("Pod", view, "Running True")
			})
		})
	}
}

func TestAPodUsesItsGracePeriod(t *testing.T) {
	for spec, want := range map[string]time.Duration{
		app: 30 * time.Second,
		"terminationGracePeriodSeconds: 90, " + app:     90 * time.Second,
		"terminationGracePeriodSeconds: 604800, " + app: 2 * time.Minute,
		"containers: [{name: app, image: absent}]":      0,
	} {
		run(t, troubled, func(r *rig) {
			r.create("Pod", "a", "spec: {"+spec+"}")
			r.settle()
			r.delete("Pod", "a")
			if took := r.settle(); took.Round(time.Second) != want {
				t.Errorf("%s: gone after %v, want %v", spec, took, want)
			}
			r.expect("Pod", names, "")
		})
	}
}

func TestReadinessWaitsForProbesAndGates(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		const reason = `{.status.conditions[?(@.type=="Ready")].reason}`
		r.create("Pod", "a", "spec: {readinessGates: [{conditionType: example.io/routed}], containers: [{name: app, image: app, readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 60}}]}")
		r.Run(time.Minute)
		r.expect("Pod", reason, "ContainersNotReady")
		r.settle()
		r.expect("Pod", reason, "ReadinessGatesNotReady")
		r.patch("Pod", "a", "status", `status: {conditions: [{type: example.io/routed, status: "True"}]}`)
		r.settle()
		r.expect("Pod", podView, "Running True")
	})
}

func TestAContainerThatIsSaidToHaveEndedRestarts(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("Pod", "a", "spec: {"+app+"}")
		r.settle()
		r.patch("Pod", "a", "status", "status: {containerStatuses: [{name: app, image: app, state: {terminated: {exitCode: 137, reason: OOMKilled}}}]}")
		r.settle()
		r.expect("Pod", podView+" {..restartCount} {..lastState.terminated.reason}", "Running True 1 OOMKilled")
	})
}

func TestAPodFailsAtItsDeadline(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("Pod", "a", "spec: {activeDeadlineSeconds: 100, "+app+"}")
		r.Run(99 * time.Second)
		r.expect("Pod", podView, "Running True")
		r.Run(2 * time.Second)
		r.expect("Pod", podView+" {.status.reason}", "Failed False DeadlineExceeded")
	})
}

func TestALaterNodeGetsAKubelet(t *testing.T) {
	run(t, kube.Options{Nodes: []kube.Node{}}, func(r *rig) {
		r.create("Pod", "a", "spec: {"+app+"}")
		r.settle()
		r.expect("Event", "{.reason}: {.message}", "FailedScheduling: no nodes available to schedule pods")
		r.create("Node", "late", "status: {nodeInfo: {architecture: s390x}}")
		r.settle()
		r.expect("Node", `{.metadata.labels.kubernetes\.io/arch} {.spec.taints}`, "s390x")
		r.expect("Pod", podView+" {.status.hostIP}", "Running True "+r.show("Node", "{.status.addresses[0].address}"))
	})
}

func TestPodsLeaveANodeThatIsDown(t *testing.T) {
	run(t, troubled, func(r *rig) {
		r.create("Deployment", "web", workload("web", "replicas: 2", app))
		r.settle()
		r.patch("Node", "arm", "status", `status: {conditions: [{type: Ready, status: Unknown}]}`)
		r.Run(299 * time.Second)
		r.expect("Deployment", "{.status.readyReplicas}", "1")
		r.Run(time.Hour)
		r.expect("Deployment", "{.status.readyReplicas}", "2")
		if n := len(r.list("Pod")); n != 3 {
			t.Errorf("%d pods: want the old one stuck, with no kubelet to end it", n)
		}
		r.delete("Node", "arm")
		r.settle()
		r.expect("Pod", "{.spec.nodeName}", "amd; amd")
	})
}

func TestAPodIsReadyAgainWithItsNode(t *testing.T) {
	run(t, troubled, func(r *rig) {
		r.create("Pod", "a", "spec: {nodeName: arm, "+app+"}")
		r.settle()
		r.patch("Node", "arm", "status", `status: {conditions: [{type: Ready, status: Unknown}]}`)
		r.settle()
		r.expect("Pod", podView, "Running False")
		r.patch("Node", "arm", "status", `status: {conditions: [{type: Ready, status: "True"}]}`)
		r.settle()
		r.expect("Pod", podView, "Running True")
		if r.Pending() != 0 {
			t.Error("the eviction is still scheduled")
		}
	})
}
