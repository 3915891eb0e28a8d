package world_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/trace"
)

// writer makes one ConfigMap, and tries each second until it has.
var writer = world.Process{Name: "writer", Program: func(ctx context.Context, env *program.Env) error {
	maps := kubernetes.NewForConfigOrDie(env.Config).CoreV1().ConfigMaps("default")
	for ctx.Err() == nil {
		if _, err := maps.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "made"}}, metav1.CreateOptions{}); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	<-ctx.Done()
	return nil
}}

func made(w *world.World) bool {
	object, _ := w.Object(world.Target{Kind: "ConfigMap", Namespace: "default", Name: "made"})
	return object != nil
}

func play(t *testing.T, config world.Config, script func(*world.World) error) world.Outcome {
	t.Helper()
	outcome, err := world.Run(config, script)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestTheSeedDecidesTheTrace(t *testing.T) {
	hash := func(seed uint64) string {
		return play(t, world.Config{Seed: seed}, func(w *world.World) error { return w.Start(writer) }).TraceHash
	}
	if first, again, other := hash(1), hash(1), hash(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 give %s, %s and %s", first, again, other)
	}
}

func TestAFaultLastsUntilItIsHealed(t *testing.T) {
	var during, after bool
	outcome := play(t, world.Config{}, func(w *world.World) error {
		err := errors.Join(w.Inject(fault.Fault{Type: fault.Error, Verb: "create", Code: 503}), w.Start(writer))
		w.Run(time.Minute)
		during = made(w)
		w.Heal()
		w.Run(time.Minute)
		after = made(w)
		return err
	})
	if during || !after || len(outcome.Struck) == 0 {
		t.Errorf("made during the fault: %v, and after it: %v; it struck %d times", during, after, len(outcome.Struck))
	}
}

func TestAProcessThatFailsIsRestartedWithBackOff(t *testing.T) {
	var starts []time.Duration
	sink := trace.SinkFunc(func(r *trace.Record) {
		if r.Process != nil && r.Process.Event == trace.Started {
			starts = append(starts, r.At.Truncate(time.Second))
		}
	})
	play(t, world.Config{Sink: sink}, func(w *world.World) error {
		err := w.Start(world.Process{Name: "failing", Program: func(context.Context, *program.Env) error { return errors.New("no") }})
		w.Run(time.Minute)
		return err
	})
	if want := []time.Duration{0, time.Second, 11 * time.Second, 31 * time.Second}; !slices.Equal(starts, want) {
		t.Errorf("it started at %v, want %v", starts, want)
	}
}

func TestBadInputIsAnError(t *testing.T) {
	for want, config := range map[string]world.Config{
		"outside the years":        {Date: time.Date(1999, 1, 1, 0, 0, 0, 0, time.UTC)},
		`unknown process "nobody"`: {},
	} {
		if _, err := world.Run(config, func(w *world.World) error { return w.Kill("nobody") }); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
