// Probe runs stories that use each source of chance in a Go process, and prints what they saw as
// JSON, one line for each run. It needs only the standard library, so it is quick to build in exact mode.
package main

import (
	"context"
	cryptorand "crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"hash/maphash"
	"iter"
	"log"
	"math"
	oldrand "math/rand"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/exact"
)

type note func(...any)

var stories = map[string]func(note){
	"maps": ranges, "select": selects, "timers": timerTies, "random": draws,
	"mutex": mutexAcrossSleep, "contexts": cancellation, "busy": busyGoroutines, "yield": yields,
	"pointers": pointerKeys,
}

func main() {
	seeds := flag.Int("seeds", 4, "the number of seeds")
	first := flag.Int("first", 0, "the seed of the first run")
	runs := flag.Int("runs", 8, "the number of runs")
	noise := flag.Bool("noise", false, "collect garbage and take a mutex outside the bubble meanwhile")
	flag.Parse()
	if !exact.Enabled() {
		log.Fatal("not built in exact mode")
	}
	if *noise {
		go disturb()
	}
	procs := runtime.GOMAXPROCS(0)
	for run := range *runs {
		seed := uint64((*first + run) % *seeds)
		seen := map[string][]string{}
		for name, story := range stories {
			var notes []string
			synctest.Test(new(testing.T), func(*testing.T) {
				exact.Seed(seed)
				var mu sync.Mutex
				story(func(values ...any) {
					mu.Lock()
					defer mu.Unlock()
					notes = append(notes, fmt.Sprint(values...))
				})
			})
			seen[name] = notes
		}
		if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"seed": seed, "seen": seen}); err != nil {
			log.Fatal(err)
		}
	}
	if runtime.GOMAXPROCS(0) != procs {
		log.Fatal("GOMAXPROCS was not restored")
	}
}

var shared sync.Mutex

func disturb() {
	for {
		runtime.GC()
		shared.Lock()
		runtime.Gosched()
		shared.Unlock()
		time.Sleep(200 * time.Microsecond)
	}
}

func numbered(count int) map[string]int {
	m := map[string]int{}
	for i := range count {
		m[strconv.Itoa(i)] = i
	}
	return m
}

var (
	atStart = numbered(40)
	lazily  = sync.OnceValue(func() map[string]int { return numbered(40) })
)

func ranges(note note) {
	onStack := map[int]int{}
	var concurrent sync.Map
	for i := range 40 {
		onStack[i] = i
		concurrent.Store(strconv.Itoa(i), i)
	}
	for _, m := range []map[string]int{numbered(5), numbered(3000), atStart, lazily()} {
		var order []int
		for _, i := range m {
			order = append(order, i)
		}
		note(len(order), order[:5])
		time.Sleep(time.Second)
	}
	for i := range onStack {
		note(i)
	}
	for key := range concurrent.Range {
		note(key)
	}
}

// pointerKeys also checks the language's rules for a map that changes during a range.
func pointerKeys(note note) {
	pointers, boxed := map[*int]int{}, map[any]int{}
	var keys []*int
	for i := range 100 {
		keys = append(keys, new(i))
		pointers[keys[i]], boxed[keys[i]] = i, i
	}
	visited := 0
	for key, i := range pointers {
		if *key != i {
			log.Fatal("a key has another's value")
		}
		delete(pointers, keys[i^1])
		visited++
		note(i)
	}
	for _, i := range boxed {
		visited++
		note(i)
	}
	boxed[math.NaN()] = 0
	for range boxed {
		visited++
	}
	if visited != 50+100+101 {
		log.Fatal("visited ", visited, " keys")
	}
}

func selects(note note) {
	ready := make(chan int)
	close(ready)
	for range 32 {
		select {
		case <-ready:
			note("a")
		case <-ready:
			note("b")
		}
	}
}

func together(count int, work func(i int)) {
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() { work(i) })
	}
	group.Wait()
}

func timerTies(note note) {
	together(12, func(i int) {
		time.Sleep(time.Second)
		note(i)
	})
}

func draws(note note) {
	for range 3 {
		note(rand.Uint64())
		note(oldrand.Uint64())
		note(cryptorand.Text())
		note(maphash.String(maphash.MakeSeed(), "x"))
	}
}

func mutexAcrossSleep(note note) {
	var mu sync.RWMutex
	start := time.Now()
	together(4, func(i int) {
		for range 5 {
			if rand.N(3) == 0 {
				mu.RLock()
				mu.RUnlock()
			}
			mu.Lock()
			time.Sleep(time.Duration(1+rand.N(3)) * 400 * time.Microsecond)
			note(i, time.Since(start))
			mu.Unlock()
		}
	})
}

func cancellation(note note) {
	parent, cancel := context.WithCancel(context.Background())
	time.AfterFunc(time.Second, cancel)
	together(30, func(i int) {
		child, stop := context.WithCancel(parent)
		defer stop()
		<-child.Done()
		note(i)
	})
}

var garbage []byte

// busyGoroutines computes, allocates and makes system calls, each of which reorders goroutines on stock Go.
func busyGoroutines(note note) {
	start := time.Now()
	together(400, func(i int) {
		for range 20 {
			garbage = make([]byte, 1<<10)
		}
		if i%100 == 0 {
			runtime.GC()
			os.Getwd()
		}
		shared.Lock()
		shared.Unlock()
		note(i, time.Since(start))
		time.Sleep(time.Second)
	})
}

func yields(note note) {
	var turn atomic.Int32
	together(4, func(i int) {
		if i == 2 {
			runtime.LockOSThread()
		}
		next, stop := iter.Pull(func(yield func(int) bool) {
			for yield(i) {
				time.Sleep(time.Second)
			}
		})
		defer stop()
		for turn.Load() != int32(3-i) {
			runtime.Gosched()
		}
		turn.Add(1)
		for range 3 {
			note(next())
		}
	})
}
