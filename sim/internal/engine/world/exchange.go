package world

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// dialTimeout is how long client-go tries to reach a server that does not answer.
const dialTimeout = 30 * time.Second

// An exchange is one request on its way to an API server and back: three events.
type exchange struct {
	*link
	// user says whom the server takes the request for.
	user    context.Context
	request *http.Request
	body    []byte
	caller  process.Caller
	record  *trace.Request

	reconciling *process.Reconcile
	draw        uint64
	fate        faultdef.Fate
	decoded     map[string]any
	reaction    reaction
	stream      *stream
	abandoned   bool

	to      process.Receiver
	answer  *reply
	err     error
	replied bool
}

func (x *exchange) depart() {
	w, object := x.replica.world, x.record.Object
	x.record.Sent, x.record.Throttled = w.Now(), x.caller.Throttled
	x.reconciling = x.replica.Attribute(x.caller, object)
	if groupKind(object) == leaseKind {
		x.replica.courts(object)
	}
	if object.Chatter() {
		object.Name = "" // Each Event has a new one.
	}
	x.draw = w.kernel.Draw(kernel.Key(x.replica.Source.Process, x.record.Verb, object.Cluster, object.Kind, object.Namespace, object.Name, x.record.Subresource))
	delay := kernel.Jitter(w.latency.Request, w.latency.Jitter, x.draw)
	if len(w.faults) > 0 {
		x.fate, x.record.Fault = w.strikeRequest(x.aim(), x.react)
		delay += x.fate.Delay
	}
	x.replica.troubled = x.replica.troubled || x.record.Fault != 0 || x.replica.partitions > 0
	switch {
	case x.fate.KillBefore:
		x.replica.End(trace.Killed, "before "+x.record.Verb+" "+x.record.Object.String())
		return
	case x.replica.partitions > 0:
		x.err, delay = errTimedOut, dialTimeout
	}
	w.kernel.After(delay, x.draw, x.arrive)
}

func (x *exchange) aim() aim {
	lists := x.record.Verb == "watch" && x.request.URL.Query().Get("sendInitialEvents") == "true"
	return aim{replica: x.replica, lists: lists, verb: x.record.Verb, mutating: x.record.Mutating(), object: x.record.Object, subresource: x.record.Subresource, createdName: x.createdName}
}

func (x *exchange) arrive() {
	w, record := x.replica.world, x.record
	if x.replica.Dead() {
		return
	}
	if x.err == nil && x.cluster.outages > 0 {
		x.err = errRefused
	}
	answer := x.injectedReply()
	reaches := answer == nil && x.err == nil
	if reaches {
		x.compete()
	}
	back := kernel.Jitter(w.latency.Reply, w.latency.Jitter, kernel.Mix(x.draw, 1))
	x.cluster.perform(x.user, x.replica.author(x.reconciling), record, func(ctx context.Context, op *operation) {
		if reaches {
			answer = x.serve(ctx, op, back)
			back += answer.delay
		}
		if x.err == nil && x.fate.LoseReply {
			x.err = errReset
		}
		record.Latency = w.Now() + back - record.Sent
		if x.err != nil {
			record.Message = x.err.Error()
			return
		}
		record.Code = answer.code
	})
	if reaches && x.fate.KillAfter {
		x.replica.End(trace.Killed, "after "+record.Verb+" "+record.Object.String())
		return
	}
	x.answer = answer
	w.kernel.After(back, x.draw, x.reply)
}

func (x *exchange) serve(ctx context.Context, op *operation, back time.Duration) *reply {
	answer, record := newReply(), x.record
	if record.Verb == "watch" {
		x.stream = x.openWatch(ctx, answer, back)
		return answer
	}
	answer.serve(x.cluster.server, x.asServed().WithContext(ctx), x.body)
	x.noteDropped(answer, op.outcome)
	stored := op.outcome.Object
	switch {
	case record.Object.Kind == "Secret" && answer.code >= 400 && len(x.body) > 0:
		x.replica.world.trace.secrets.LearnSecret(x.object())
	case stored == nil || record.Subresource != "" || x.replica.Source.Role != trace.RoleController:
	case record.Verb == "update" && op.outcome.Noop, record.Verb == "create" && x.cluster.deleted[x.cluster.ref(stored)]:
		record.Defaulted = x.replica.world.trace.defaulted(x.object(), stored)
	}
	return answer
}

// injectedReply is the answer that a fault gives in the server's place, or nil.
func (x *exchange) injectedReply() *reply {
	var failure *apierrors.StatusError
	switch f := x.fate; {
	case x.err != nil:
		return nil
	case f.React:
		return x.reacted()
	case f.TimeOut:
		failure = apierrors.NewTimeoutError("request did not complete within the allotted timeout", 0)
	case f.Code == 0:
		return nil
	case f.Code == http.StatusTooManyRequests:
		failure = apierrors.NewTooManyRequests("Too many requests, please try again later.", int(max(f.RetryAfter/time.Second, 1)))
	case f.Code == http.StatusServiceUnavailable:
		failure = apierrors.NewServiceUnavailable("the server is currently unable to handle the request")
	case f.Code == http.StatusInternalServerError:
		failure = apierrors.NewInternalError(errors.New("etcdserver: leader changed"))
	default:
		failure = apierrors.NewGenericServerResponse(f.Code, x.record.Verb, schema.GroupResource{}, "", "", 0, false)
	}
	return x.fail(failure.ErrStatus)
}

func (x *exchange) fail(status metav1.Status) *reply {
	x.record.Reason, x.record.Message = string(status.Reason), status.Message
	return statusReply(status)
}

// compete makes someone else's write land just ahead of this one.
func (x *exchange) compete() {
	w, object := x.replica.world, x.record.Object
	if len(w.faults) == 0 || !x.record.Mutating() || x.record.Verb == "create" || x.cluster.server.Get(groupKind(object), object.Namespace, object.Name) == nil {
		return
	}
	for f := range w.striking(x.aim(), func(d *faultdef.Definition) bool { return d.BeforeWrite != nil }) {
		x.record.Fault = w.strike(f, x.aim())
		f.definition.BeforeWrite(faultWorld{w, f}, w.settings(f), object)
	}
}

func (x *exchange) reply() {
	w, record := x.replica.world, x.record
	if x.stream != nil && (x.abandoned || x.err != nil) {
		x.stream.cut()
	}
	if x.replica.Dead() || x.abandoned {
		return
	}
	troubled := record.Code == 0 || record.Code == http.StatusGone || record.Code >= http.StatusTooManyRequests
	if x.caller.FillsCache() && troubled && x.replica.partitions == 0 && x.cluster.outages == 0 {
		w.rest.await(w.Now() + reflectorBackoff)
	}
	lease := record.Object.Kind == "Lease" && record.Code >= 400 && len(x.replica.leases) > 0
	x.replica.troubled = x.replica.troubled || troubled || lease || record.Fault != 0
	x.replica.Replied(x.caller, x.reconciling, x.failure())
	if x.replied = true; x.err != nil {
		x.to.Fail(x.err)
		return
	}
	if groupKind(record.Object) == leaseKind && record.Mutating() && record.Code < 300 {
		x.replica.renewed()
	}
	x.to.Reply(x.answer.code, x.answer.header, x.answer.body, x.stream != nil)
}

// abandon follows the client's giving up. The request may still arrive.
func (x *exchange) abandon() {
	switch {
	case !x.replied:
		x.abandoned, x.replica.troubled = true, true
		x.replica.Replied(x.caller, x.reconciling, context.DeadlineExceeded.Error())
	case x.stream != nil:
		x.stream.cut()
	}
}

// failure is empty for the answers that a reconcile takes in its stride.
func (x *exchange) failure() string {
	r := x.record
	expected := r.Code == http.StatusNotFound && r.Verb != "create" || r.Reason == string(metav1.StatusReasonAlreadyExists)
	if r.Code != 0 && r.Code < 400 || expected {
		return ""
	}
	return cmp.Or(r.Message, http.StatusText(r.Code))
}
