package confirm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reconsim/reconsim/sim/internal/cluster/relay"
)

// How far the run's clock moves between two ticks, in real time and while idle time is skipped.
const (
	realStep = 25 * time.Millisecond
	idleStep = time.Second
)

// probeName is that of a Lease in kube-system, whose changes the run never sees.
const probeName = "reconsim-probe"

// pace is what a session knows of the time. Its lock is held by the tick or the request that is using it.
type pace struct {
	sync.Mutex
	managing atomic.Bool
	// ticked is the end of the last tick. The others are the start of the controller manager and of the last probe.
	ticked, started, probed time.Time
}

// tick lets real time pass. Once the store has been still for long enough, and the controller
// manager has shown that it is not merely behind, it lets the run's clock go ahead.
func (s *session) tick(ctx context.Context) (relay.News, error) {
	news := relay.News{Next: realStep}
	if !s.pace.TryLock() {
		// A webhook is waiting for the clock, within another tick.
		time.Sleep(realStep)
		return news, nil
	}
	defer s.pace.Unlock()
	p := &s.pace
	switch changed, defined := s.store.times(); {
	// The garbage collector would take half a minute to notice a new kind. CRDs come in bursts.
	case s.managed && (p.started.IsZero() || defined.After(p.started) && time.Since(defined) > time.Second):
		return news, s.restart(ctx)
	case time.Since(changed) < s.Idle:
		time.Sleep(time.Until(p.ticked.Add(realStep)))
		p.ticked = time.Now()
	case s.managed && changed.After(p.probed):
		return news, s.probe(ctx)
	default:
		news.Next = idleStep
	}
	return news, nil
}

// manage starts the controller manager ahead of the first tick.
func (s *session) manage(ctx context.Context) error {
	s.pace.Lock()
	defer s.pace.Unlock()
	return s.restart(ctx)
}

func (s *session) restart(ctx context.Context) error {
	s.pace.started = time.Now()
	s.pace.managing.Store(true)
	// The simulated binder provisions volumes too.
	if err := s.plane.StartControllerManager("--controllers=*,-persistentvolume-binder"); err != nil {
		return err
	}
	return s.probe(ctx)
}

// probe leaves an object with no owner, and waits until the garbage collector has removed it.
func (s *session) probe(ctx context.Context) error {
	const leases = "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases"
	s.pace.probed = time.Now()
	reply, err := s.send(ctx, &relay.Request{Method: http.MethodPost, URL: leases, Header: http.Header{"Content-Type": {"application/json"}},
		Body: fmt.Appendf(nil, `{"metadata":{"name":%[1]q,"ownerReferences":[{"apiVersion":"v1","kind":"ConfigMap","name":%[1]q,"uid":"%d"}]}}`, probeName, time.Now().UnixNano())})
	if err != nil {
		return err
	} else if reply.Code != http.StatusCreated {
		return fmt.Errorf("the Lease that shows whether the controller manager keeps up was refused: %s", reply.Message)
	}
	return s.plane.Until(ctx, func(ctx context.Context) error {
		reply, err := s.send(ctx, &relay.Request{Method: http.MethodGet, URL: leases + "/" + probeName})
		if err == nil && reply.Code != http.StatusNotFound {
			err = errors.New("the garbage collector does not answer")
		}
		return err
	})
}
