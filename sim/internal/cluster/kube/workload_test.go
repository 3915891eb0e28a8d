package kube_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
)

const nextImage = "spec: {template: {spec: {containers: [{name: app, image: next}]}}}"

// extremes watches the pods, and gives the most that were wanted at once and the fewest that were ready.
func (r *rig) extremes() (most, fewest *int) {
	most, fewest = new(0), new(1<<30)
	r.server.Observe(func(apiserver.Change) {
		live, ready := 0, 0
		for _, o := range r.list("Pod") {
			if pod := o.Typed().(*corev1.Pod); pod.DeletionTimestamp == nil {
				live++
				if slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady && c.Status == "True" }) {
					ready++
				}
			}
		}
		*most, *fewest = max(*most, live), min(*fewest, ready)
	})
	return most, fewest
}

func TestARolloutKeepsWithinItsMargins(t *testing.T) {
	for _, c := range []struct {
		kind, spec   string
		most, fewest int
	}{
		{"Deployment", "replicas: 10", 13, 8},
		{"Deployment", "replicas: 5, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}", 6, 5},
		{"Deployment", "replicas: 5, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 2}}", 5, 3},
		{"Deployment", "replicas: 3, strategy: {type: Recreate}", 3, 0},
		{"StatefulSet", "replicas: 3", 3, 2},
		{"StatefulSet", "replicas: 3, podManagementPolicy: Parallel", 3, 2},
		{"DaemonSet", "", 3, 2},
		{"DaemonSet", "updateStrategy: {rollingUpdate: {maxUnavailable: 2}}", 3, 1},
		{"DaemonSet", "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}", 4, 3},
	} {
		run(t, kube.Options{}, func(r *rig) {
			r.create(c.kind, "web", workload("web", c.spec, app))
			r.settle()
			most, fewest := r.extremes()
			r.patch(c.kind, "web", "", nextImage)
			r.settle()
			if images := r.show("Pod", "{.spec.containers[0].image}"); *most != c.most || *fewest != c.fewest || strings.Contains(images, "app") {
				t.Errorf("%s %s: up to %d pods and down to %d ready, want %d and %d; ended with %s", c.kind, c.spec, *most, *fewest, c.most, c.fewest, images)
			}
		})
	}
}

// comingsAndGoings notes the creations and removals of pods.
func (r *rig) comingsAndGoings(label func(*corev1.Pod) string) *[]string {
	var seen []string
	r.server.Observe(func(c apiserver.Change) {
		if pod, ok := c.New.Typed().(*corev1.Pod); ok && c.Type != watch.Modified {
			seen = append(seen, map[watch.EventType]string{watch.Added: "+", watch.Deleted: "-"}[c.Type]+label(pod))
		}
	})
	return &seen
}

func TestAStatefulSetKeepsItsOrder(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		seen := r.comingsAndGoings(func(pod *corev1.Pod) string { return strings.TrimPrefix(pod.Name, "db-") })
		r.create("StatefulSet", "db", workload("db", "replicas: 3", app))
		r.settle()
		r.patch("StatefulSet", "db", "", nextImage)
		r.settle()
		r.patch("StatefulSet", "db", "", "spec: {replicas: 0}")
		r.settle()
		if got, want := strings.Join(*seen, " "), "+0 +1 +2 -2 +2 -1 +1 -0 +0 -2 -1 -0"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestRecreateWaitsForTheOldPodsToGo(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		seen := r.comingsAndGoings(func(pod *corev1.Pod) string { return pod.Spec.Containers[0].Image })
		r.create("Deployment", "web", workload("web", "replicas: 2, strategy: {type: Recreate}", app))
		r.settle()
		r.patch("Deployment", "web", "", nextImage)
		r.settle()
		if got, want := strings.Join(*seen, " "), "+app +app -app -app +next +next"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestAnEnormousWorkloadIsRefusedByName(t *testing.T) {
	var refused []string
	run(t, kube.Options{Unsupported: func(what string) { refused = append(refused, what) }}, func(r *rig) {
		for _, kind := range []string{"Deployment", "ReplicaSet", "StatefulSet"} {
			r.create(kind, "huge", workload("huge", "replicas: 2147483647", app))
		}
		r.create("Job", "huge", job("parallelism: 100000", app))
		r.create("Deployment", "surging", workload("surging", "strategy: {rollingUpdate: {maxSurge: 2147483647}}", app))
		r.settle()
		r.expect("Pod", "{.metadata.labels.app}", "surging")
	})
	for _, kind := range []string{"Deployment", "ReplicaSet", "StatefulSet", "Job"} {
		if want := "more than 5000 pods for " + kind + " default/huge"; !slices.Contains(refused, want) {
			t.Errorf("%q is not among %q", want, refused)
		}
	}
}

func TestAJobRunsForTheSetTime(t *testing.T) {
	run(t, kube.Options{JobDuration: 20 * time.Minute}, func(r *rig) {
		r.create("Job", "backup", job("", "initContainers: [{name: proxy, image: app, restartPolicy: Always}], "+app))
		r.Run(19 * time.Minute)
		if busy := r.cluster.Busy(); !strings.HasSuffix(busy, "is running its task") {
			t.Errorf("Busy says %q", busy)
		}
		if took := r.settle(); took.Round(time.Minute) != time.Minute {
			t.Errorf("ended %v later", took)
		}
		r.expect("Job", "{.status.conditions[*].type}", "SuccessCriteriaMet Complete")
	})
}

func TestAFailingJobBacksOffAndGivesUp(t *testing.T) {
	for _, c := range []struct{ policy, failed string }{{"Never", "7"}, {"OnFailure", "1"}} {
		run(t, troubled, func(r *rig) {
			r.create("Job", "doomed", "spec: {template: {spec: {restartPolicy: "+c.policy+", containers: [{name: app, image: crash}]}}}")
			if took := r.settle(); took.Round(time.Minute) < 10*time.Minute || took > 11*time.Minute {
				t.Errorf("%s: gave up after %v, want the sum of six back-offs", c.policy, took)
			}
			r.expect("Job", "{.status.failed} {.status.conditions[-1].reason}", c.failed+" BackoffLimitExceeded")
		})
	}
}

func TestEachIndexHasItsOwnRetries(t *testing.T) {
	run(t, troubled, func(r *rig) {
		r.create("Job", "shards", job("completionMode: Indexed, completions: 3, parallelism: 2, backoffLimitPerIndex: 2", "containers: [{name: app, image: crash}]"))
		r.settle()
		r.expect("Job", "{.status.failed} {.status.failedIndexes} {.status.conditions[-1].reason}", "9 0-2 FailedIndexes")
	})
}

func TestACronJobFollowsItsPolicy(t *testing.T) {
	const started = `{.metadata.annotations.batch\.kubernetes\.io/cronjob-scheduled-timestamp}`
	for _, c := range []struct {
		spec string
		runs time.Duration
		want string
	}{
		{`schedule: "0 * * * *"`, time.Minute, "03:00:00Z; 04:00:00Z; 05:00:00Z"},
		{`schedule: "0 */2 * * *"`, 3 * time.Hour, "02:00:00Z; 04:00:00Z"},
		{`schedule: "0 * * * *", concurrencyPolicy: Forbid`, 150 * time.Minute, "01:00:00Z; 03:00:00Z"},
		{`schedule: "0 * * * *", concurrencyPolicy: Replace`, 150 * time.Minute, "05:00:00Z"},
		{`schedule: "0 12 * * *", timeZone: Asia/Tokyo`, time.Minute, "12:00:00+09:00"},
		{`schedule: "0 0 31 2 *"`, time.Minute, ""},
	} {
		run(t, kube.Options{JobDuration: c.runs}, func(r *rig) {
			r.create("CronJob", "tick", "spec: {"+c.spec+", jobTemplate: {"+job("", app)+"}}")
			if took := r.settle(); took > time.Second {
				t.Errorf("%s: waited %v for a schedule", c.spec, took)
			}
			r.Run(5*time.Hour + 30*time.Minute)
			if got := strings.ReplaceAll(r.show("Job", started), "2000-01-01T", ""); got != c.want {
				t.Errorf("%s: got %s, want %s", c.spec, got, c.want)
			}
			r.delete("CronJob", "tick")
			r.settle()
			if r.Pending() != 0 {
				t.Errorf("%s: %d events outlive the CronJob", c.spec, r.Pending())
			}
		})
	}
}

func TestARestoredCronJobGoesOnFromNow(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.restore([3]string{"CronJob", "tick", `metadata: {uid: t, creationTimestamp: "1980-01-01T00:00:00Z"}, spec: {schedule: "* * * * *", jobTemplate: {` + job("", app) + "}}"})
		r.Run(59 * time.Second)
		r.expect("Job", names, "")
		r.Run(30 * time.Second)
		r.expect("CronJob", "{.status.lastScheduleTime}", "2000-01-01T00:01:00Z")
	})
}

func TestClaimsAreProvisioned(t *testing.T) {
	const class = "provisioner: disk.example.io, allowVolumeExpansion: true, "
	run(t, kube.Options{}, func(r *rig) {
		r.create("PersistentVolumeClaim", "a-classless", "spec: {"+claimSpec+"}")
		r.create("PersistentVolumeClaim", "b-kept", "spec: {storageClassName: kept, "+claimSpec+"}")
		r.create("PersistentVolumeClaim", "c-late", "spec: {storageClassName: late, "+claimSpec+"}")
		r.create("PersistentVolumeClaim", "d-static", `spec: {storageClassName: "", `+claimSpec+"}")
		r.settle()
		r.expect("PersistentVolumeClaim", "{.status.phase}", "Bound; Pending; Pending; Pending")

		r.create("StorageClass", "kept", class+"reclaimPolicy: Retain")
		r.create("StorageClass", "late", class+"volumeBindingMode: WaitForFirstConsumer")
		r.settle()
		r.expect("PersistentVolumeClaim", "{.status.phase}", "Bound; Bound; Pending; Pending")

		r.create("Pod", "user", "spec: {volumes: [{name: v, persistentVolumeClaim: {claimName: c-late}}], "+app+"}")
		r.patch("PersistentVolumeClaim", "b-kept", "", "spec: {resources: {requests: {storage: 5Gi}}}")
		r.settle()
		r.expect("PersistentVolumeClaim", "{.status.capacity.storage}", "1Gi; 5Gi; 1Gi; ")
		r.expect("Pod", podView, "Running True")

		r.delete("Pod", "user")
		for _, claim := range r.list("PersistentVolumeClaim") {
			r.delete("PersistentVolumeClaim", claim.Name)
		}
		r.settle()
		r.expect("PersistentVolume", "{.spec.storageClassName} {.status.phase}", "kept Released")
	})
}

func TestALargeServiceHasSeveralSlicesAndDistinctAddresses(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("ReplicaSet", "web", workload("web", "replicas: 120", app))
		r.create("Service", "web", "spec: {selector: {app: web}, ports: [{port: 80}]}")
		r.settle()
		addresses := strings.Fields(strings.ReplaceAll(r.show("EndpointSlice", "{.endpoints[*].addresses[0]}"), ";", ""))
		slices.Sort(addresses)
		if n, distinct := len(r.list("EndpointSlice")), len(slices.Compact(addresses)); n != 2 || distinct != 120 {
			t.Errorf("%d slices with %d addresses, want 2 with 120", n, distinct)
		}
		r.patch("ReplicaSet", "web", "", "spec: {replicas: 0}")
		r.settle()
		r.expect("EndpointSlice", "{.addressType} {.endpoints[*]}", "IPv4")
	})
}

func TestALoadBalancerGetsAnAddress(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		for i, spec := range []string{"", "loadBalancerIP: 192.0.2.7", "loadBalancerClass: example.io/own"} {
			r.create("Service", fmt.Sprint("lb-", i), "spec: {type: LoadBalancer, ports: [{port: 80}], "+spec+"}")
		}
		r.settle()
		if got := r.show("Service", "{.status.loadBalancer.ingress[*].ip}"); !strings.Contains(got, "198.1") || !strings.HasSuffix(got, "; 192.0.2.7; ") {
			t.Errorf("got %q", got)
		}
	})
}
