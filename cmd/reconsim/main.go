// Reconsim runs real Kubernetes controllers against a simulated cluster, in virtual time.
package main

import (
	"github.com/reconsim/reconsim/scenarios"
	"github.com/reconsim/reconsim/sim/cli"
)

func main() { cli.Main(scenarios.Registry()) }
