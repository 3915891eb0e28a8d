package world

import (
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// discover answers or fails at once. RESTMappers hold a mutex across discovery, and so it can take no time, nor wait
// for the kernel. It may run on a goroutine of the process, so it hands what must be recorded to onKernel.
func (l *link) discover(request *http.Request, body []byte, onKernel func(func())) (*reply, error) {
	p := l.replica
	if l.cluster.outages > 0 || p.partitions > 0 {
		onKernel(func() { p.troubled = true })
		return nil, errRefused
	}
	switch fate := l.strikeDiscovery(request.URL.Path, onKernel); {
	case fate.TimeOut:
		return nil, errTimedOut
	case fate.LoseReply:
		return nil, errReset
	case fate.Code != 0:
		return statusReply(apierrors.NewGenericServerResponse(fate.Code, "get", schema.GroupResource{}, "", "", 0, false).ErrStatus), nil
	}
	answer := newReply()
	answer.serve(l.cluster.server, request, body)
	return answer, nil
}

// strikeDiscovery gives the fate that a fault with the verb discovery decides. Its name is matched with the path.
func (l *link) strikeDiscovery(path string, onKernel func(func())) (fate faultdef.Fate) {
	w := l.replica.world
	w.discovering.Lock()
	defer w.discovering.Unlock()
	at := aim{replica: l.replica, verb: fault.Discovery, object: trace.Ref{Cluster: l.cluster.name, Name: path}}
	for f := range w.striking(at, func(d *faultdef.Definition) bool { return d.OnRequest != nil }) {
		if fate.Decides() || f.Times > 0 && f.strikes+f.unrecorded >= f.Times {
			continue
		}
		fate = f.definition.OnRequest(w.settings(f))
		f.unrecorded++
		onKernel(func() {
			f.unrecorded--
			l.replica.troubled = true
			w.strike(f, at)
		})
	}
	return fate
}
