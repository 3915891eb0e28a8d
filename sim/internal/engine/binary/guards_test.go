package binary_test

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/internal/engine/binary"
	"github.com/reconsim/reconsim/sim/internal/engine/guest"
)

const misbehaving = "testdata/old/cmd/misbehave"

func misbehave(t *testing.T, args ...string) *played {
	t.Helper()
	needsBuilds(t)
	program := sim.Binary(misbehaving, args...)
	return play(t, func(w *sim.World) {
		w.Start(sim.Process{Name: "operator", Program: program, Env: map[string]string{"GIVEN": "yes"}})
		w.Run(5 * time.Second)
	})
}

func usersFile(t *testing.T) (path string, untouched func()) {
	path = filepath.Join(t.TempDir(), "precious")
	if err := os.WriteFile(path, []byte("the user's own"), 0o644); err != nil {
		t.Fatal(err)
	}
	return path, func() {
		t.Helper()
		data, err := os.ReadFile(path)
		if info, _ := os.Stat(path); err != nil || string(data) != "the user's own" || info.Mode() != 0o644 {
			t.Errorf("the file was changed: %q, %v", data, err)
		}
	}
}

func TestSeesNoneOfTheUsersEnvironment(t *testing.T) {
	path, _ := usersFile(t)
	t.Setenv("AWS_SECRET_ACCESS_KEY", "the-users-key")
	t.Setenv("KUBECONFIG", path)
	log := misbehave(t, "environment").log()
	contains(t, log, "GIVEN=yes", "KUBERNETES_SERVICE_HOST=main.cluster.invalid")
	if strings.Contains(log, "the-users-key") || strings.Contains(log, path) || strings.Contains(log, "RECONSIM") {
		t.Errorf("it saw %s", log)
	}
}

func TestReadsAndChangesNoneOfTheUsersFiles(t *testing.T) {
	path, untouched := usersFile(t)
	contains(t, misbehave(t, "read", path).log(), "no such file")
	contains(t, misbehave(t, "change", path).log(), "own file: <nil>")
	untouched()
}

func TestALookAtWhatTheImageLacksStopsTheRun(t *testing.T) {
	needsBuilds(t)
	for path, stops := range map[string]bool{"/plugins/a.so": true, "plugins/a.so": true, "/plugins.yaml": false} {
		executable, err := guest.Locate(".", misbehaving).Build(t.Context(), io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		spec := binary.Spec{Executable: executable, Container: corev1.Container{Command: []string{"/misbehave", "read", path}}, Lacks: []string{"/plugins"}}
		p := play(t, func(w *sim.World) {
			w.Start(sim.Process{Name: "operator", Program: spec.Program()})
			w.Run(5 * time.Second)
		})
		if said := strings.Join(p.CannotJudge, "\n"); strings.Contains(said, "reads /plugins") != stops {
			t.Errorf("%s: %q", path, said)
		}
	}
}

func TestStartsNoProgram(t *testing.T) {
	path, untouched := usersFile(t)
	for _, act := range []string{"command", "fork"} {
		contains(t, strings.Join(misbehave(t, act, path).CannotJudge, "\n"), "misbehave/main.go:", "starts the program /bin/rm")
	}
	untouched()
}

func TestSignalsNoOtherProcess(t *testing.T) {
	contains(t, misbehave(t, "signal", strconv.Itoa(os.Getpid())).log(), "no such process")
}

func TestOpensNoSocket(t *testing.T) {
	needsBuilds(t)
	server, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	address := server.Addr().String()
	for act, want := range map[string][]string{
		"http":        {"127.0.0.1", "services:", "/things"},
		"dial":        {"127.0.0.1", "CONNECT port", "down: true"},
		"udp":         {"dials " + address + " over udp"},
		"datagram":    {"sends to " + address},
		"socket":      {"opens a socket"},
		"unix-socket": {"opens a socket"},
	} {
		p := misbehave(t, act, address)
		contains(t, strings.Join(p.CannotJudge, "\n"), append(want, "misbehave/main.go:")...)
		if len(p.Findings) > 0 {
			t.Errorf("%s: a run that was stopped is blamed for not finishing: %+v", act, p.Findings)
		}
	}
	contains(t, strings.Join(misbehave(t, "lookup", "db.invalid").CannotJudge, "\n"), "LOOKUP db.invalid", "method: LOOKUP", "misbehave/main.go:")
	contains(t, strings.Join(misbehave(t, "lookup-text", "db.invalid").CannotJudge, "\n"), "other than an address, of db.invalid")
	misbehave(t, "own-address", address).clean(t)
	journal := misbehave(t, "journal", "")
	journal.clean(t)
	contains(t, journal.log(), "journal:", "no such file")
	// The port is taken, so only one in memory can be opened.
	contains(t, misbehave(t, "listen", address).log(), "listening: <nil>")

	if err := server.SetDeadline(time.Now().Add(50 * time.Millisecond)); err != nil {
		t.Fatal(err)
	}
	if _, err := server.Accept(); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a connection got out: %v", err)
	}
}

func TestReachesAGoHandler(t *testing.T) {
	needsBuilds(t)
	program := sim.Binary(misbehaving, "http", "cloud.invalid")
	p := play(t, func(w *sim.World) {
		w.Serve(sim.Service{Name: "cloud.invalid", Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.URL.Path) })})
		w.Start(sim.Process{Name: "operator", Program: program})
	})
	p.clean(t)
	contains(t, p.log(), "got /things")
}

func TestAServiceAnswersOverTCP(t *testing.T) {
	needsBuilds(t)
	program := sim.Binary(misbehaving, "ping", "cache.invalid:6379")
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })
	for want, down := range map[string]bool{"got PING": false, "connection refused": true} {
		contains(t, play(t, func(w *sim.World) {
			w.Serve(sim.Service{Name: "cache.invalid", Handler: echo, Down: down})
			w.Start(sim.Process{Name: "operator", Program: program})
		}).log(), want)
	}
}

func TestAServiceAnswersForItsName(t *testing.T) {
	needsBuilds(t)
	program := sim.Binary(misbehaving, "lookup", "db.invalid")
	for code, want := range map[int]string{
		http.StatusOK:                 "[192.0.2.7 2001:db8::7] [192.0.2.7 2001:db8::7] <nil>",
		http.StatusNotFound:           "lookup db.invalid: no such host",
		http.StatusServiceUnavailable: "lookup db.invalid: server misbehaving",
	} {
		contains(t, play(t, func(w *sim.World) {
			w.Serve(sim.Service{Name: "db.invalid", Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(code)
				_, _ = io.WriteString(w, "192.0.2.7\n2001:db8::7\n")
			})})
			w.Start(sim.Process{Name: "operator", Program: program})
		}).log(), want)
	}
	contains(t, misbehave(t, "lookup", "localhost").log(), "[127.0.0.1] [127.0.0.1] <nil>")
}

func TestQueuesThatAreMadeAtOnceKeepTheirNames(t *testing.T) {
	served := map[string]string{}
	for _, r := range misbehave(t, "named-queues").records {
		if r.Pass != nil {
			served[r.Pass.Controller] = r.Pass.Key.Name
		}
	}
	if !maps.Equal(served, map[string]string{"first": "first", "second": "second", "third": "third"}) {
		t.Errorf("the controllers and their keys are %v", served)
	}
}

func TestRSAKeysAreValidAndDiffer(t *testing.T) {
	contains(t, misbehave(t, "keys", "").log(), "4096 bits, <nil>, same: false")
}

// TestNoGuestOutlivesItsHost kills a copy of this test while its guests wait or spin.
func TestNoGuestOutlivesItsHost(t *testing.T) {
	needsBuilds(t)
	const variable = "TEST_HOST_OF"
	program := sim.Binary(misbehaving, os.Getenv(variable))
	if os.Getenv(variable) != "" {
		binary.PauseAt(0, func(pid int) {
			if fmt.Println(pid); os.Getenv(variable) == "nothing" {
				_, _ = os.Stdin.Read(make([]byte, 1))
			}
		})
		play(t, func(w *sim.World) { w.Start(sim.Process{Name: "operator", Program: program}) })
		return
	}
	for _, act := range []string{"nothing", "spin"} {
		scratch, host := t.TempDir(), exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		host.Env = append(os.Environ(), variable+"="+act, "TMPDIR="+scratch)
		_, inErr := host.StdinPipe()
		out, outErr := host.StdoutPipe()
		var guest int
		err := errors.Join(inErr, outErr, host.Start())
		if err == nil {
			_, err = fmt.Fscan(out, &guest)
		}
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(200 * time.Millisecond)
		_, _ = host.Process.Kill(), host.Wait()
		for tries := 0; running(guest); tries++ {
			if time.Sleep(20 * time.Millisecond); tries == 1000 {
				_ = syscall.Kill(guest, syscall.SIGKILL)
				t.Fatalf("%s: the guest lives on", act)
			}
		}
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("%s: it left %v", act, left)
		}
	}
}

// running is false for a zombie too, since not every init reaps orphans.
func running(pid int) bool {
	state, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
	return len(state) > 0 && !strings.Contains(string(state), "Z")
}
