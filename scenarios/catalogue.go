package scenarios

import "github.com/reconsim/reconsim/sim/scenario"

// addCatalogue names the programs and models of the failure catalogue.
func addCatalogue(scenario.Registry) {}
