# Operators as their own binaries. See docs/binaries.md.

.PHONY: binaries binaries-proof darwin
CI_TARGETS += binaries
BINARIES_TEST := RECONSIM_TOOLS=1 go test -vet=off -count=1 -timeout 60m ./sim/internal/engine/binary ./sim/internal/engine/guest ./sim/internal/engine/cover

binaries: ## Build three operators of ours as guests, and run, break and check them
	$(BINARIES_TEST)

binaries-proof: ## The same with 100 runs of one seed, and again on Go 1.27, which the go command downloads
	RECONSIM_REPEATS=100 $(BINARIES_TEST)
	GOTOOLCHAIN=go1.27.3 $(BINARIES_TEST)
	GOTOOLCHAIN=go1.27.3 $(MAKE) exact

darwin: ## Compile the command for a Mac, without optimising, which is quicker
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 GOGC=400 go build -gcflags='all=-N -l' -o /dev/null ./cmd/reconsim
