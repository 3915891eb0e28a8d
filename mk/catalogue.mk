# The failure catalogue: its generated code, and its longer proofs.

CONTROLLER_GEN ?= go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.23.0

.PHONY: generate-catalogue

generate-catalogue: ## Regenerate the catalogue's CRDs and deep-copy methods from their Go types
	$(CONTROLLER_GEN) object crd:maxDescLen=0 paths=./controllers/catalogue/cataloguev1 output:crd:dir=scenarios/data/files/catalogue
	cd scenarios/data/files/catalogue && for crd in catalogue.reconsim.dev_*; do mv "$$crd" "$${crd#*_}"; done

.PHONY: catalogue catalogue-clean catalogue-shrink catalogue-skips explore-cases shapes explore-slice
CI_TARGETS += explore-slice
EXPLORE_TEST := go test -vet=off -count=1 -timeout 4h -v ./sim/internal/search/explore/catalogue -all
SHAPES_TEST := go test -vet=off -count=1 -timeout 1h -v ./sim/internal/search/explore -all
CATALOGUE_SEEDS ?= 1 2 3

catalogue: ## Find each flaw of the catalogue with the default budget, on each of CATALOGUE_SEEDS
	for seed in $(CATALOGUE_SEEDS); do $(EXPLORE_TEST) -run 'EachFlaw|GeneralChecks' -runs 0 -seed $$seed || exit; done

catalogue-clean: ## Explore each fixed twin and healthy pattern for 1,000 runs
	$(EXPLORE_TEST) -run TwinsAndPatterns -runs 1000

catalogue-shrink: ## Shrink each flaw from a mix of 30 faults, and replay it 100 times
	$(EXPLORE_TEST) -run MixOfThirty -replays 100

catalogue-skips: ## Run the plans that an exploration drops, and show that none has a finding of its own
	$(EXPLORE_TEST) -run WhatIsSkipped

explore-cases: ## Explore the fixed variant of each regression for 500 runs
	$(EXPLORE_TEST) -run RegressionsFixes -runs 500

shapes: ## Give sim.Check faulty and healthy operators that are written in other ways
	$(SHAPES_TEST) -run 'Operators|Mechanisms' -runs 0

explore-slice: ## Explore some of the flaws, twins, patterns and operators for 40 runs each
	$(EXPLORE_TEST) -run '(EachFlaw|TwinsAndPatterns)/^(deaf|stale|namespace|tombstone|optional|lost|slow|selector|healthy-(resync|events))'
	$(SHAPES_TEST) -run 'Operators/^(stamp|lone|deaf|machine|switched|job|cloud|cluster)'
	$(SHAPES_TEST) -run 'Mechanisms/^(shared|selector|deep|quantity|password|existing|ca-|refusal|budget|old)' -runs 30

.PHONY: reported
reported: ## Count the bugs from operators' trackers that sim.Check finds, and explore their fixed twins
	go test -vet=off -count=1 -timeout 4h -v ./controllers/reported -all -runs $(or $(RUNS),300)
