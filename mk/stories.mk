.PHONY: stories-record
STORIES ?= .

stories-record: tools ## Record how the real controller manager and scheduler end the stories that match STORIES
	go test -vet=off -count=1 ./sim/internal/dev/conformance/stories -run Real -record '$(STORIES)'
