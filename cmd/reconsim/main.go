// Reconsim runs real Kubernetes controllers against a simulated cluster, in virtual time.
package main

import (
	"github.com/reconsim/reconsim/sim/cli"
	"github.com/reconsim/reconsim/sim/scenario"
)

func main() { cli.Main(scenario.Registry{}) }
