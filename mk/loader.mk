# The loader's benchmark and fuzzing, and the proofs of exact mode.

.PHONY: bench-load fuzz-loader exact exact-proof
CI_TARGETS += exact
FUZZTIME ?= 60s

bench-load: ## Load 5,000 and 50,000 objects from YAML, JSON and an archive
	go test -vet=off -run '^$$' -bench Load -benchtime 1x ./sim/internal/manifest

# Only the loader is instrumented: with every dependency, fuzzing is a hundred times slower.
fuzz-loader: ## Fuzz the parser and the archive reader for FUZZTIME each
	dir=$$(mktemp -d) && trap 'rm -r "$$dir"' EXIT && cd sim/internal/manifest && \
	go test -vet=off -c -o "$$dir/fuzz" -gcflags=-d=libfuzzer . && \
	for target in FuzzParse FuzzLoad; do \
		"$$dir/fuzz" -test.run '^$$' -test.fuzz $$target -test.fuzztime $(FUZZTIME) -test.fuzzcachedir "$$dir" || exit; \
	done

exact: ## Hold exact mode to its promises, with programs that need only the standard library
	RECONSIM_EXACT=1 go test -vet=off -count=1 ./sim/internal/overlay

exact-proof: ## Run a disorderly controller 1,000 times in exact mode (the first build takes minutes)
	go run ./cmd/reconsim test -vet=off -count=1 -timeout 30m -v ./sim/internal/exact -runs 1000
