# Mutation testing of the checks themselves.

.PHONY: mutants
MUTANTS ?= .

mutants: ## Break three sound operators in every mechanical way, and count what the default budget catches
	out=$$(mktemp -d) && trap 'rm -r "$$out"' EXIT && \
	go run ./sim/internal/dev/mutants/mutate controllers/sound "$$out" && cd sim/internal/dev/mutants && \
	go test -vet=off -count=1 -timeout 2h -overlay "$$out/overlay.json" -run '/$(MUTANTS)' -mutants "$$out/mutants.json"
