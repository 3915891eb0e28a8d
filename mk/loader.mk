# The loader's benchmark, and the proofs of exact mode.

.PHONY: bench-load exact exact-proof
CI_TARGETS += exact

bench-load: ## Load 5,000 and 50,000 objects from YAML, JSON and an archive
	go test -vet=off -run '^$$' -bench Load -benchtime 1x ./sim/internal/load/manifest

exact: ## Hold exact mode to its promises, with programs that need only the standard library
	RECONSIM_EXACT=1 go test -vet=off -count=1 ./sim/internal/engine/overlay

exact-proof: ## Run a disorderly controller 1,000 times in exact mode (the first build takes minutes)
	go run ./cmd/reconsim test -vet=off -count=1 -timeout 30m -v ./sim/internal/engine/exact -runs 1000
