package kernel

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var date = time.Date(2025, 3, 4, 5, 6, 7, 0, time.UTC)

func TestEventsRunByTimeThenTie(t *testing.T) {
	var got []string
	err := Run(1, date, func(k *Kernel) {
		note := func(name string) func() {
			return func() { got = append(got, name+time.Now().UTC().Format(" 15:04:05")) }
		}
		k.After(2*time.Second, 0, note("late"))
		k.After(time.Second, 2, note("second"))
		k.After(time.Second, 1, note("first"))
		k.Cancel(k.After(0, 0, note("cancelled")))
		k.After(time.Hour, 0, note("past the deadline"))
		k.RunUntil(2*time.Second, nil)
	})
	if want := []string{"first 05:06:08", "second 05:06:08", "late 05:06:09"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestPostingsOfOneInstantAreSorted(t *testing.T) {
	var got []int
	err := Run(1, date, func(k *Kernel) {
		for n := range 50 {
			go func() {
				time.Sleep(time.Second)
				k.Post(Order{Key: uint64(n)}, func() { got = append(got, n) })
			}()
		}
		k.RunUntil(time.Minute, func() bool { return len(got) > 0 })
		if k.Now() != time.Second {
			t.Errorf("woke at %v", k.Now())
		}
	})
	if err != nil || len(got) != 50 || !slices.IsSorted(got) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOneDrawDoesNotShiftAnother(t *testing.T) {
	draws := func(seed uint64, keys ...string) (last uint64) {
		k := newKernel(seed, nil)
		for _, key := range keys {
			last = k.Draw(Key(key))
		}
		return last
	}
	if draws(1, "a", "b", "a") != draws(1, "a", "a") {
		t.Error("a draw for b shifted a's")
	}
	if draws(1, "a") == draws(1, "a", "a") || draws(1, "a") == draws(2, "a") {
		t.Error("draws repeat")
	}
}

func TestLeftoverGoroutinesAreHarmless(t *testing.T) {
	if err := Run(1, date, func(*Kernel) { go func() { select {} }() }); err != nil {
		t.Error(err)
	}
}

func TestWatchdogNamesTheGoroutine(t *testing.T) {
	t.Setenv(WatchdogVariable, "1s")
	var released atomic.Bool
	var mu sync.Mutex
	outside := make(chan struct{})
	mu.Lock()
	t.Cleanup(func() {
		close(outside)
		mu.Unlock()
	})
	for _, c := range []struct {
		want  string
		stall func()
	}{
		{"channel made outside the run", func() { <-outside }},
		{"exact mode", func() {
			mu.Lock()
			defer mu.Unlock()
		}},
		{"computes without ever waiting", func() {
			for !released.Load() {
				_ = fmt.Sprint(date)
			}
		}},
	} {
		err := Run(1, date, func(k *Kernel) {
			go c.stall()
			k.RunUntil(time.Hour, nil)
		})
		var stall *Stall
		if !errors.As(err, &stall) {
			t.Fatalf("%s: got %v", c.want, err)
		}
		if headline, _, _ := strings.Cut(stall.Report, "\n"); !strings.Contains(headline, c.want) || !strings.Contains(headline, "kernel_test.go:") {
			t.Errorf("want %q and the line, got %s", c.want, stall.Report)
		}
	}
	released.Store(true)
}
