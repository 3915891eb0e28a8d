# Fuzzing, and the nightly search. See docs/nightly.md.

.PHONY: nightly nightly-merge fuzz-tools fuzz-proof fuzz-survival workflows
CI_TARGETS += fuzz-tools workflows

PARSERS := ./sim/trace $(addprefix ./sim/internal/,load/manifest script/scenariofile run/repro cluster/apiserver)
SHARD ?= 1/1
FUZZ_TIME ?= 45m
EXPLORE_TIME ?= 30s
NIGHTLY_SEED ?= $(shell date -u +%Y%m%d)
NIGHTLY_OUT ?= reconsim-out/nightly
NIGHTLY_SHARD = shard-$(firstword $(subst /, ,$(SHARD)))

# Each half runs whatever came of the other.
nightly: build ## Fuzz every target and explore every scenario, or one SHARD of that
	status=0; \
	./reconsim fuzz ./fuzz $(PARSERS) --canary FuzzHiveBuggy --keep-going --time $(FUZZ_TIME) $(if $(CORPUS),--corpus '$(CORPUS)') \
		--shard $(SHARD) --out '$(NIGHTLY_OUT)/fuzz/$(NIGHTLY_SHARD)' || status=$$?; \
	./reconsim explore $(SCENARIOS) --seed $(NIGHTLY_SEED) $(if $(EXPLORE_TIME),--time $(EXPLORE_TIME)) \
		--shard $(SHARD) --out '$(NIGHTLY_OUT)/explore/$(NIGHTLY_SHARD)' || status=$$?; \
	exit $$status

nightly-merge: build ## Join the shards of a night into one verdict
	status=0; \
	for half in fuzz explore; do \
		./reconsim merge '$(NIGHTLY_OUT)'/$$half/shard-* --out '$(NIGHTLY_OUT)'/$$half/all || status=$$?; \
	done; \
	exit $$status

fuzz-tools: ## Have reconsim fuzz find planted panics in a module of their own
	RECONSIM_TOOLS=1 go test -vet=off -count=1 -timeout 30m ./sim/cli -run '^TestFuzzScripts$$'

fuzz-proof: build ## Find the canary ten times and a crash that needs exact mode
	RECONSIM_EXACT=1 go test -vet=off -count=1 -timeout 60m ./sim/cli -run '^TestFuzzInExactMode$$'
	for try in 1 2 3 4 5 6 7 8 9 10; do \
		./reconsim fuzz ./fuzz --target FuzzHiveBuggy --canary FuzzHiveBuggy --time 60s --no-corpus --out reconsim-out/canary || exit; \
	done

# Every claim that a controller or a parser does not crash rests on this.
INPUTS ?= 100000
fuzz-survival: build ## Give each fuzz target 100,000 inputs, or those of one SHARD
	./reconsim fuzz ./fuzz $(PARSERS) --canary FuzzHiveBuggy --runs $(INPUTS) --shard $(SHARD) --out reconsim-out/survival/$(NIGHTLY_SHARD)

workflows: tools ## Check the GitHub Actions workflows
	actionlint .github/workflows/*.yml
