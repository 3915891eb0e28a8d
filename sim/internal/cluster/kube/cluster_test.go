package kube_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube/kubetest"
)

func TestAClusterStartsReadyAndIdle(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.expect("Node", `{.metadata.labels.kubernetes\.io/arch} {.status.conditions[*].status} {.spec.taints}`, strings.Repeat("; amd64 False False False True", 3)[2:])
		r.expect("ServiceAccount", names, "default")
		if r.Pending() != 0 || r.cluster.Busy() != "" {
			t.Errorf("%d events are scheduled, and Busy says %q", r.Pending(), r.cluster.Busy())
		}
	})
}

func TestASettledClusterSchedulesNothing(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.populate(2)
		r.settle()
		r.churn(2)
		r.settle()
		r.expect("Pod", "{.spec.containers[0].image}", strings.Repeat("next; ", 15)+"next")
		if r.Pending() != 0 {
			t.Errorf("%d events are scheduled", r.Pending())
		}
	})
}

func TestEveryWriteLandsAndChangesSomething(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		var last *kubetest.Write
		version := uint64(0)
		check := func(next kubetest.Write) {
			if last != nil && r.server.Version() == version {
				t.Errorf("changed nothing: %+v", *last)
			}
			last, version = &next, r.server.Version()
		}
		r.During = check
		r.populate(1)
		r.settle()
		r.churn(1)
		r.settle()
		check(kubetest.Write{})
		for _, w := range r.Writes {
			if w.Err != nil || len(w.Causes) == 0 || w.Timer {
				t.Errorf("want a write that lands, with a cause and no timer: %+v", w)
			}
		}
	})
}

// An edit that concerns no actor still makes each look at its objects again.
func TestALookAtASettledClusterWritesNothing(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.populate(1)
		r.settle()
		r.Run(time.Hour)
		writes := len(r.Writes)
		for _, kind := range []string{"Pod", "Node", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "Service", "PersistentVolumeClaim", "PodDisruptionBudget"} {
			for _, o := range r.list(kind) {
				r.patch(kind, o.Name, "", "metadata: {annotations: {seen: again}}")
			}
		}
		r.settle()
		if extra := r.Writes[writes:]; len(extra) > 0 {
			t.Errorf("wrote %+v", extra)
		}
	})
}

func TestTheSameSeedGivesTheSameChanges(t *testing.T) {
	history := func(seed uint64) string {
		var b strings.Builder
		run(t, kube.Options{Seed: seed}, func(r *rig) {
			r.server.Observe(func(c apiserver.Change) { fmt.Fprintln(&b, time.Now(), c.Type, string(c.New.JSON())) })
			r.populate(2)
			r.settle()
			r.churn(2)
			r.settle()
		})
		return b.String()
	}
	first := history(1)
	for range 2 {
		if history(1) != first {
			t.Fatal("two runs with one seed differ")
		}
	}
	if history(2) == first {
		t.Error("another seed gave the same run")
	}
}

// A webhook runs the host's event loop in the middle of a write.
func TestActorsRunInsideEachOthersWrites(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		writing, deepest := map[string]bool{}, 0
		r.During = func(w kubetest.Write) {
			if writing[w.Actor] {
				t.Fatalf("%s was entered during its own write", w.Actor)
			}
			writing[w.Actor] = true
			deepest = max(deepest, len(writing))
			r.Run(30 * time.Millisecond)
			delete(writing, w.Actor)
		}
		r.populate(2)
		r.settle()
		r.churn(2)
		r.settle()
		r.expect("Pod", "{.spec.containers[0].image} "+podView, strings.Repeat("next Running True; ", 15)+"next Running True")
		if deepest < 3 {
			t.Errorf("writes nested only %d deep", deepest)
		}
	})
}

// flaky refuses every nth write.
type flaky struct {
	*kubetest.Host
	every, writes int
}

func (f *flaky) Write(ctx context.Context, verb string, key kube.Key, subresource string, do func(context.Context) error) error {
	if f.writes++; f.writes%f.every != 0 {
		return do(ctx)
	}
	return errors.New("the webhook is down")
}

func TestActorsGetThereThroughFailedWrites(t *testing.T) {
	for _, every := range []int{3, 4, 7} {
		synctest.Test(t, func(t *testing.T) {
			r := &rig{Host: &kubetest.Host{}, t: t, server: apiserver.New(apiserver.Options{})}
			var err error
			r.cluster, err = kube.Start(r.server, &flaky{Host: r.Host, every: every}, kube.Options{})
			r.must(err)
			r.populate(1)
			r.settle()
			r.expect("Job", "{.status.succeeded} {.status.failed} {.status.conditions[-1].type}", "2 Complete")
			r.churn(1)
			r.settle()
			r.expect("Pod", "{.spec.containers[0].image} "+podView, strings.Repeat("next Running True; ", 7)+"next Running True")
			r.expect("PersistentVolume", "{.status.phase}", "Bound; Bound")
		})
	}
}

func TestALastingFailureIsRestUntilSomethingChanges(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("Deployment", "web", workload("web", "", "serviceAccountName: late, "+app))
		if took := r.settle(); took > time.Minute {
			t.Errorf("came to rest after %v", took)
		}
		r.expect("Event", "{.reason}", "FailedCreate")
		r.Run(time.Hour)
		r.create("ServiceAccount", "late", "")
		r.settle()
		r.expect("Pod", podView, "Running True")
	})
}

func TestAnActorCanBeOffOrSlow(t *testing.T) {
	run(t, kube.Options{Off: []string{"kubelet"}, Delay: map[string]time.Duration{"scheduler": time.Minute}}, func(r *rig) {
		r.create("Pod", "a", "spec: {"+app+"}")
		r.Run(59 * time.Second)
		if node, busy := r.pod("a").Spec.NodeName, r.cluster.Busy(); node != "" || busy != "scheduler has Pod default/a queued" {
			t.Errorf("on node %q, and Busy says %q", node, busy)
		}
		r.settle()
		r.expect("Pod", `{.status.phase} {.status.conditions[*].type}`, "Pending PodScheduled")
	})
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, o := range map[string]kube.Options{
		`unknown actor "sheduler": the actors are garbage-collector,`: {Off: []string{"sheduler"}},
		`unknown actor "gc"`:                   {Delay: map[string]time.Duration{"gc": 1}},
		`the delay of actor "job" is negative`: {Delay: map[string]time.Duration{"job": -1}},
		"jobDuration is negative":              {JobDuration: -1},
		"a node has no name":                   {Nodes: []kube.Node{{}}},
		`node "a" is declared twice`:           {Nodes: []kube.Node{{Name: "a"}, {Name: "a"}}},
		`node "a": unknown arch "x86"`:         {Nodes: []kube.Node{{Name: "a", Arch: "x86"}}},
		`node "A b": Node "A b" is invalid`:    {Nodes: []kube.Node{{Name: "A b"}}},
		"an image has no name":                 {Images: []kube.Image{{}}},
		`image "a" is declared twice`:          {Images: []kube.Image{{Name: "a"}, {Name: "a"}}},
		`image "a": unknown behaviour "hang"`:  {Images: []kube.Image{{Name: "a", Behaviour: "hang"}}},
		`image "a": unknown platform "arm"`:    {Images: []kube.Image{{Name: "a", Platforms: []string{"linux/arm"}}}},
	} {
		if _, err := kube.Start(apiserver.New(apiserver.Options{}), &kubetest.Host{}, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func (r *rig) restore(objects ...[3]string) {
	r.t.Helper()
	r.cluster.Restored(func() {
		for _, o := range objects {
			_, err := r.server.Restore(context.Background(), r.object(o[0], o[1], o[2]))
			r.must(err)
		}
	})
}

func TestAPartialDumpIsLeftAsItIs(t *testing.T) {
	const owned = "ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: absent, uid: absent, controller: true}]"
	run(t, kube.Options{}, func(r *rig) {
		r.restore(
			[3]string{"Pod", "a", "metadata: {uid: a, " + owned + "}, spec: {nodeName: absent, " + app + "}, status: {phase: Running, podIP: 10.1.1.1}"},
			[3]string{"ConfigMap", "child", "metadata: {uid: c, ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: parent, uid: p}]}"},
			[3]string{"ConfigMap", "parent", "metadata: {uid: p}"},
			[3]string{"PersistentVolumeClaim", "data", "metadata: {uid: v}, spec: {volumeName: absent, " + claimSpec + "}, status: {phase: Bound}"},
			[3]string{"Deployment", "web", "metadata: {uid: d}, " + workload("web", "replicas: 2", app)},
		)
		r.Run(time.Hour)
		if len(r.Writes) > 0 {
			t.Fatalf("wrote %+v", r.Writes)
		}

		r.create("Secret", "new", "metadata: {"+owned+"}")
		r.patch("Pod", "a", "", "metadata: {labels: {touched: now}}")
		r.patch("PersistentVolumeClaim", "data", "", "metadata: {labels: {touched: now}}")
		r.delete("ConfigMap", "parent")
		r.Run(time.Hour)
		r.expect("PersistentVolumeClaim", "{.status.phase}", "Bound")
		r.expect("Pod", names, "a")
		r.expect("Secret", names, "new")
		r.expect("ConfigMap", names, "")

		r.delete("Pod", "a")
		r.patch("Deployment", "web", "", "spec: {replicas: 1}")
		r.settle()
		r.expect("Pod", "{.metadata.labels.app} "+podView, "web Running True")
	})
}

func TestAnOwnerRestoredLaterIsARealOne(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.restore([3]string{"Secret", "child", "metadata: {uid: c, ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: parent, uid: p}]}"})
		r.restore([3]string{"ConfigMap", "parent", "metadata: {uid: p}"})
		r.delete("ConfigMap", "parent")
		r.settle()
		r.expect("Secret", names, "")
	})
}

func TestASavedEndStateCarriesOn(t *testing.T) {
	run(t, kube.Options{}, func(before *rig) {
		before.populate(1)
		before.settle()
		r := newRig(t, kube.Options{Seed: 2})
		r.cluster.Restored(func() {
			for _, kind := range before.server.Kinds() {
				for _, o := range before.server.List(kind.GVK.GroupKind(), "") {
					_, err := r.server.Restore(context.Background(), (&unstructured.Unstructured{Object: o.Content}).DeepCopy())
					r.must(err)
				}
			}
		})
		r.churn(1)
		r.settle()
		r.expect("Pod", "{.spec.containers[0].image} "+podView, strings.Repeat("next Running True; ", 7)+"next Running True")
		r.expect("ControllerRevision", "{.metadata.ownerReferences[0].kind}", "DaemonSet; DaemonSet; StatefulSet; StatefulSet")
	})
}

func TestChildrenGoWithTheirOwnersCRD(t *testing.T) {
	run(t, kube.Options{}, func(r *rig) {
		r.create("CustomResourceDefinition", "widgets.example.io", `spec: {group: example.io, scope: Namespaced, names: {kind: Widget, plural: widgets},
			versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}`)
		r.create("Widget", "w", "")
		r.create("Secret", "child", fmt.Sprintf("metadata: {ownerReferences: [{apiVersion: example.io/v1, kind: Widget, name: w, uid: %q}]}", r.list("Widget")[0].UID))
		r.settle()
		r.expect("Secret", names, "child")
		r.delete("CustomResourceDefinition", "widgets.example.io")
		r.settle()
		r.expect("Secret", names, "")
	})
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		newRig(b, kube.Options{})
	}
}
