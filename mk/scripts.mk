.PHONY: scripts-record
SCRIPTS ?= .

scripts-record: tools ## Record how the real controller manager and scheduler end the scripts that match SCRIPTS
	go test -vet=off -count=1 ./sim/internal/dev/conformance/scripts -run Real -record '$(SCRIPTS)'
