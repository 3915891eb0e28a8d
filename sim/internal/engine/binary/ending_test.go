package binary_test

import (
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

func TestEachEndIsANamedFinding(t *testing.T) {
	for act, want := range map[string]string{
		"exit":     "exit with status 3: the disk is full",
		"fatal":    "exit with status 1: no way on",
		"panic":    "in a goroutine",
		"overflow": "stack overflow",
		"spin":     "a spin",
	} {
		t.Run(act, func(t *testing.T) {
			if act == "spin" {
				t.Setenv("RECONSIM_WATCHDOG", "4s")
			}
			p := misbehave(t, act)
			f := p.finding(t, check.Panic)
			contains(t, f.Message, want, "main.go:")
			if len(p.CannotJudge) > 0 || f.Object.Name != "one" {
				t.Errorf("got %q, and the object %v", p.CannotJudge, f.Object)
			}
		})
	}
}

func TestARestartRemembersNothing(t *testing.T) {
	needsBuilds(t)
	program := sim.Binary(misbehaving, "nothing")
	p := play(t, func(w *sim.World) {
		w.Start(sim.Process{Name: "operator", Program: program})
		w.Settle()
		w.ForcePasses()
		w.Settle()
		w.Kill("operator")
	})
	p.clean(t)
	if want := "start 1 at 2025\nstart 2 at 2025\nstart 1 at 2025\n"; p.log() != want {
		t.Errorf("got\n%swant\n%s", p.log(), want)
	}
}

func TestAProgramWithNoQueueIsNotJudged(t *testing.T) {
	contains(t, strings.Join(misbehave(t, "no-queue").CannotJudge, "\n"), "never took a key from a work queue")
}

func TestWhatDoesNotBuildIsNotJudged(t *testing.T) {
	program := sim.Binary(".")
	p := play(t, func(w *sim.World) { w.Start(sim.Process{Name: "operator", Program: program}) })
	contains(t, strings.Join(p.CannotJudge, "\n"), "not a main package")
}

func TestAQueueThatWasShutDownHasNoWork(t *testing.T) {
	needsBuilds(t)
	program := sim.Binary(misbehaving, "shut-down")
	play(t, func(w *sim.World) {
		w.Start(sim.Process{Name: "operator", Program: program})
		w.Settle()
		w.ForcePasses()
	}).clean(t)
}

func TestOneReleaseFollowsAnotherAtOnce(t *testing.T) {
	needsBuilds(t)
	first, second := sim.Binary(misbehaving, "nothing"), sim.Binary(misbehaving, "environment")
	p := play(t, func(w *sim.World) {
		w.Start(sim.Process{Name: "operator", Program: first})
		w.Upgrade(sim.Upgrade{Name: "operator", Program: second, Overlap: 1})
		w.Stop("operator")
	})
	p.clean(t)
	contains(t, p.log(), "start 1")
}
