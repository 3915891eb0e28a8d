package sim

import (
	"context"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/internal/engine/binary"
	"github.com/reconsim/reconsim/sim/internal/engine/guest"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
)

// Binary makes a Program of an unchanged main package, named by its folder or its import path,
// with args as its arguments. It is built now, with its own go.mod, and each start is a new OS process in virtual
// time. If it does not build, a run that starts it cannot be judged. See docs/binaries.md.
//
// It reaches its cluster by the in-cluster settings or by KUBECONFIG, and the run's services by
// any HTTP client. Its environment holds [Process].Env, and [Process].Args become further flags.
func Binary(main string, args ...string) Program {
	spec := binary.Spec{Container: corev1.Container{Command: []string{"/" + filepath.Base(main)}, Args: args}}
	var err error
	kernel.Unwatched(func() { spec.Executable, err = guest.Locate(".", main).Build(context.Background(), os.Stderr) })
	if err != nil {
		return process.Driven(func(*process.Instance, *Env) (process.Driver, error) { return nil, err })
	}
	return spec.Program()
}

// Get reads a path from a port of a [Binary], as a probe or a scrape does, with the token of its
// own service account. If nothing answers, code is 0 and body says why.
func (w *World) Get(process string, port int, path string) (code int, body string) {
	w.t.Helper()
	code, body, err := w.world.Get(process, port, path)
	w.must(err)
	return code, body
}
