package process

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net"
	"net/url"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	"github.com/google/uuid"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/metrics"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/reconsim/reconsim/sim/internal/engine/process/queuemetrics"
)

// install hooks the globals through which programs reach the outside. Each hook leaves
// goroutines that are not simulated as they were, so it can stay for good.
var install = sync.OnceFunc(func() {
	rand.Reader = scopedRandom{real: rand.Reader}
	uuid.SetRand(rand.Reader)
	ctrllog.SetLogger(logr.New(&logSink{}))
	log.SetOutput(scopedWriter{real: log.Writer()})
	metrics.RateLimiterLatency = throttleHook{next: metrics.RateLimiterLatency}
	hookNetwork()

	realExit := klog.OsExit
	klog.OsExit = func(code int) {
		if s := current(); s != nil {
			s.onExit(code)
		}
		realExit(code)
	}
	realPanic := utilruntime.PanicHandlers
	utilruntime.PanicHandlers = []func(context.Context, any){func(ctx context.Context, value any) {
		if s := current(); s != nil {
			s.onPanic(ctx, value)
			return
		}
		for _, handle := range realPanic {
			handle(ctx, value)
		}
	}}
	realError := utilruntime.ErrorHandlers
	utilruntime.ErrorHandlers = []utilruntime.ErrorHandler{func(ctx context.Context, err error, message string, values ...any) {
		if current() != nil {
			// The standard back-off remembers real time, and would sleep for years.
			klog.FromContext(ctx).Error(err, message, values...)
			return
		}
		for _, handle := range realError {
			handle(ctx, err, message, values...)
		}
	}}

	// The first Notify makes channels that must not belong to a bubble.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGALRM)
	signal.Stop(signals)
})

// Globals are the settings of the OS process that a run changes while it lasts.
type Globals struct {
	undo      []func()
	neverStop chan struct{}
}

// Claim readies the OS process for a run. Call it outside the bubble, and Restore after.
func Claim(seed uint64) *Globals {
	install()
	g := new(Globals)
	g.Setenv("GODEBUG", os.Getenv("GODEBUG")+",randseednop=0,cryptocustomrand=1")
	crashes, neverStop := utilruntime.ReallyCrash, wait.NeverStop
	logging := klog.CaptureState()
	g.undo = append(g.undo, unseedGlobals, logging.Restore, func() { utilruntime.ReallyCrash, wait.NeverStop = crashes, neverStop })
	utilruntime.ReallyCrash = false
	resolver := net.DefaultResolver
	net.DefaultResolver = refusingResolver()
	g.undo = append(g.undo, forbidSignalHandlers(), queuemetrics.Suspend(), forgiveMetrics(), func() { net.DefaultResolver = resolver })
	klog.SetLoggerWithOptions(logr.New(&logSink{outside: func(line string) { fmt.Fprintln(os.Stderr, line) }}), klog.ContextualLogger(true))
	seedGlobals(seed)
	// With these, no loader of configs finds a real cluster.
	g.Setenv("KUBECONFIG", decoyKubeconfig())
	g.Setenv("KUBERNETES_SERVICE_HOST", "")
	return g
}

// EnterBubble replaces the channel behind wait.Forever, which would stop the clock.
func (g *Globals) EnterBubble() {
	g.neverStop = make(chan struct{})
	wait.NeverStop = g.neverStop
}

// LeaveBubble ends what runs for ever.
func (g *Globals) LeaveBubble() { close(g.neverStop) }

// Setenv sets an environment variable until Restore.
func (g *Globals) Setenv(name, value string) {
	old, had := os.LookupEnv(name)
	g.undo = append(g.undo, func() { restoreVariable(name, old, had) })
	_ = os.Setenv(name, value)
}

// Restore undoes Claim and Setenv.
func (g *Globals) Restore() {
	latest.Store(nil)
	labelled.Clear()
	for n := len(g.undo) - 1; n >= 0; n-- {
		g.undo[n]()
	}
}

type scopedWriter struct{ real io.Writer }

func (w scopedWriter) Write(line []byte) (int, error) {
	s := current()
	if s == nil {
		return w.real.Write(line)
	}
	s.instance.log(s.reconciling, false, strings.TrimSuffix(string(line), "\n"))
	return len(line), nil
}

type throttleHook struct{ next metrics.LatencyMetric }

func (h throttleHook) Observe(ctx context.Context, verb string, u url.URL, waited time.Duration) {
	if s := current(); s != nil && waited > 0 {
		s.instance.noteThrottle(waited)
	}
	h.next.Observe(ctx, verb, u, waited)
}
