# reconsim as its users meet it: from another module, and at the newest versions.

.PHONY: examples tutorial operators cluster-api beside
CI_TARGETS += tutorial operators

tutorial: ## Follow docs/tutorial.md in an empty folder
	RECONSIM_TOOLS=1 go test -vet=off -count=1 -timeout 20m ./examples/tutorial

examples: ## Compile the second module
	go build -C examples/operators ./...

operators: ## Run the tests of sim at the newest versions
	cd examples/operators && go test -vet=off -count=1 github.com/reconsim/reconsim/sim

cluster-api: ## Run Cluster API's own binary (the first build takes minutes)
	cd examples/operators && go test -vet=off -count=1 -timeout 30m ./clusterapi

beside: tools ## Run sim.Check beside a Ginkgo and envtest suite, under the race detector
	cd examples/operators && go test -vet=off -count=1 -race ./beside
