.PHONY: conformance conformance-record
CI_TARGETS += conformance

# The packages mostly wait, so all run at once.
conformance: tools ## Hold the simulator to the real Kubernetes programs, started on loopback
	go test -vet=off -count=1 -p 5 -timeout 30m ./sim/internal/dev/conformance/...

conformance-record: tools ## Record the real server's answers anew
	go test -vet=off -count=1 ./sim/internal/dev/conformance/api -run 'Real' -record

.PHONY: confirm-all conformance-outside conformance-fuzz
conformance-outside: tools ## Run controller-runtime's own envtest suites against serve and against the real server
	mkdir -p .tools/suites
	go test -vet=off -count=1 -timeout 60m -v ./sim/internal/dev/conformance/outside -suites $(CURDIR)/.tools/suites

confirm-all: tools ## Put a loop, a panic, their twins and the findings in the Machine API to `reconsim confirm`
	RECONSIM_CONFIRM_ALL=1 go test -vet=off -count=1 -timeout 60m ./sim/internal/dev/conformance/confirm -run TestAll

FUZZ_FOR ?= 1h
conformance-fuzz: tools ## Fuzz the server and the actors against the real ones for FUZZ_FOR, from the seed FIRST_TRIAL
	go test -vet=off -count=1 -timeout 0 -v ./sim/internal/dev/conformance/api -run 'TestRealActors|TestRealServer/fuzz' \
		-fuzz-time $(FUZZ_FOR) -first-trial $(or $(FIRST_TRIAL),0)
