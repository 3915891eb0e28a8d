package world

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// These methods give a binary what a kubelet and a cluster would. See process.Surroundings.

func (p *replica) Settings() map[string]string { return p.spec.Env }

func (p *replica) Shares() bool { return p.world.share }

func (p *replica) Troubled() bool { return p.troubled || p.led && len(p.leases) == 0 }

func (p *replica) Stored(kind schema.GroupKind, namespace, name string) *store.Object {
	return p.links[0].cluster.server.Get(kind, namespace, name)
}

func (p *replica) WatchedKind(name string) (schema.GroupKind, bool) {
	n := slices.IndexFunc(p.watched, func(kind schema.GroupKind) bool {
		if kind.Kind == name {
			return true
		}
		if name != strings.ToLower(name) {
			return false
		}
		info, _ := p.links[0].cluster.server.Resolve(kind.String())
		return name != "" && info.Resource == name
	})
	if n < 0 {
		return schema.GroupKind{}, false
	}
	return p.watched[n], true
}

func (p *replica) Account() (name, token string) {
	return path.Base(cmp.Or(p.spec.ServiceAccount, "default")), p.token
}

// PlacePod gives a restart the Pod that it had before, and a rollout a new one. The Pod has no
// owner, since the script and not a ReplicaSet decides when the process comes and goes.
func (p *replica) PlacePod(pod *corev1.Pod, create bool) error {
	c := p.links[0].cluster
	pod.APIVersion, pod.Kind = "v1", "Pod"
	pod.Name = fmt.Sprintf("%s-%d-%d", cmp.Or(pod.Name, p.spec.Name), p.rollout, p.index)
	pod.Namespace = cmp.Or(pod.Namespace, p.Env.Namespace)
	pod.Spec.ServiceAccountName, _ = p.Account()
	pod.Status.PodIP = fmt.Sprintf("10.255.%d.%d", (16*slices.Index(p.world.processes, p.supervisor)+p.rollout)%256, p.index%254+1)
	pod.Status.PodIPs, pod.Status.HostIP = []corev1.PodIP{{IP: pod.Status.PodIP}}, "10.0.0.1"
	p.chooseNode(pod)
	if !create {
		return nil
	}
	p.object = trace.Ref{Cluster: c.name, Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name}
	if p.Stored(groupKind(p.object), pod.Namespace, pod.Name) == nil {
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(pod)
		if err == nil {
			err = c.direct(context.Background(), bySetUp, "create", p.object, "", func(ctx context.Context) error {
				_, err := c.server.Restore(ctx, &unstructured.Unstructured{Object: content})
				return err
			})
		}
		if err != nil {
			return err
		}
	}
	pod.UID = types.UID(p.Stored(groupKind(p.object), pod.Namespace, pod.Name).UID)
	return nil
}

// removePod frees what the Pod owns, such as the lock of a leader for life.
func (p *replica) removePod() {
	if p.object.Name == "" {
		return
	}
	c := p.links[0].cluster
	// It may be gone, which the trace shows.
	_ = c.direct(context.Background(), bySetUp, "delete", p.object, "", func(ctx context.Context) error {
		return c.server.Delete(ctx, groupKind(p.object), p.object.Namespace, p.object.Name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0))})
	})
}

// checkQueues refuses to judge a binary that ran undisturbed and never served a work queue.
func (w *World) checkQueues() {
	for _, s := range w.processes {
		explained := func(p *replica) bool {
			return p.supervisor == s && (p.Driver() == nil || p.HasWorkers() || p.Troubled() || p.Dead() && !p.retired)
		}
		if !s.spec.Neighbour && s.starts > 0 && !w.kernel.Halted() && !slices.ContainsFunc(w.replicas, explained) {
			why := process.QueueAdvice
			if len(s.live) > 0 && s.live[0].Driver() != nil && s.live[0].Driver().LastError() != "" {
				why += ". It may instead have failed to start, since it logged: " + s.live[0].Driver().LastError()
			}
			w.Note(s.spec.Name+" never took a key from a work queue. "+why, true)
		}
	}
}
