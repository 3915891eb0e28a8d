package world

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// actorHost runs a cluster's own actors on the kernel, and puts them in the trace.
type actorHost struct{ *cluster }

type actorReconcile struct {
	by      author
	failure error
}

type actorReconcileKey struct{}

func (h actorHost) After(d time.Duration, fn func()) func() {
	k := h.world.kernel
	event := k.After(d, 0, fn)
	return func() { k.Cancel(event) }
}

func (h actorHost) keyRef(key kube.Key) trace.Ref {
	return trace.Ref{Cluster: h.name, Group: key.Group, Kind: key.Kind, Namespace: key.Namespace, Name: key.Name}
}

func (h actorHost) Begin(actor string, key kube.Key, causes []uint64, timer bool) (context.Context, func()) {
	by := author{Source: trace.Source{Process: actor, Role: trace.RoleActor}}
	record := &trace.Pass{Source: by.Source, Controller: actor, Key: h.keyRef(key), Trigger: trace.ByEvent}
	by.lineage.Timed = len(causes) > 0
	for _, version := range causes {
		cause := h.origin(version)
		by.lineage = by.lineage.Join(cause.lineage)
		if cause.record != 0 {
			record.Causes = append(record.Causes, cause.record)
		}
	}
	if timer {
		record.Trigger, by.lineage = trace.ByTimer, process.Lineage{Timed: true}
	}
	by.reconciling = h.world.emit(&trace.Record{Pass: record})
	reconciling := &actorReconcile{by: by}
	return context.WithValue(context.Background(), actorReconcileKey{}, reconciling), func() {
		end := &trace.PassEnd{Pass: by.reconciling, Outcome: trace.Success}
		if reconciling.failure != nil {
			end.Outcome, end.Error = trace.Error, reconciling.failure.Error()
		}
		h.world.emit(&trace.Record{PassEnd: end})
	}
}

func (h actorHost) Write(ctx context.Context, verb string, key kube.Key, subresource string, do func(context.Context) error) error {
	reconciling, ok := ctx.Value(actorReconcileKey{}).(*actorReconcile)
	if !ok {
		reconciling = &actorReconcile{by: bySetUp}
	}
	err := h.direct(ctx, reconciling.by, verb, h.keyRef(key), subresource, do)
	if err != nil {
		reconciling.failure = err
	}
	return err
}

// noteMissingActors explains a goal that was not met, where an absent actor may be why.
func (w *World) noteMissingActors() {
	for _, c := range w.clusters {
		for _, o := range c.server.List(schema.GroupKind{Kind: "Pod"}, "") {
			if pod, ok := o.Typed().(*corev1.Pod); ok && pod.Spec.RestartPolicy != corev1.RestartPolicyAlways && pod.Status.Phase == corev1.PodRunning {
				w.Note(fmt.Sprintf("the pod %s/%s is still running: if it should end by itself, give its image the behaviour %q", o.Namespace, o.Name, kube.Completes), false)
				break
			}
		}
	}
	for _, p := range w.replicas {
		for _, kind := range p.watched {
			if actor := kube.NotSimulated(kind); actor != "" && p.Source.Role == trace.RoleController {
				w.Note(fmt.Sprintf("%s watches %s, which on a real cluster is driven by an actor that is not simulated: %s", p.Source.Process, kind.Kind, actor), false)
			}
		}
	}
}
