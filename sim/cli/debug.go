package cli

import (
	"bufio"
	"fmt"
	"os"
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/binary"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
)

// debug has the next run wait at a time of its story, until a person has attached a debugger.
func (a *app) debug(at time.Duration) {
	a.debugging = true
	// The name is valid, so this cannot fail.
	_ = os.Setenv(kernel.WatchdogVariable, "off")
	binary.PauseAt(at, func(pid int) {
		fmt.Fprintf(a.stderr, `The operator waits just before the reconcile at %s. In another terminal:

  dlv attach %d
  (dlv) break %s
  (dlv) continue

That stops just before each write of this reconcile. Then press Enter here.
`, at, pid, binary.Breakpoint)
		// The end of the input serves as well.
		_, _ = bufio.NewReader(os.Stdin).ReadString('\n')
	})
}
