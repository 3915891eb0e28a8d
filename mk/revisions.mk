# Work across git revisions. See docs/revisions.md.

.PHONY: revisions revisions-proof
CI_TARGETS += revisions
REVISIONS_TEST := RECONSIM_TOOLS=1 go test -vet=off -count=1 -timeout 60m ./sim/cli -run '^TestRevisionScripts$$'

revisions: tools ## Upgrade, compare and bisect an operator over nine commits, and lint the workflows that init writes
	$(REVISIONS_TEST)

revisions-proof: tools ## The same, with 20 seeds of a harmless change and the workflows' commands
	RECONSIM_PROOF=1 $(REVISIONS_TEST)
	RECONSIM_PROOF=1 go test -vet=off -count=1 ./sim/cli -run '^TestScripts$$/^revisions$$'
