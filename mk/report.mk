.PHONY: report-tools kill-proof results

CI_TARGETS += report-tools

report-tools: ## Open the HTML pages in Chromium and Firefox, query the metrics in Prometheus, and try `reconsim test`
	RECONSIM_TOOLS=1 go test -vet=off -count=1 -run '^TestTools' -v ./sim/internal/output/report ./sim/cli

kill-proof: ## Kill each command that writes, 50 times, and look for a result that is lost
	go test -vet=off -count=1 -timeout 30m -run '^TestAKilledCommand' ./sim/cli -kills 50

RESULTS_OUT := reconsim-out/results
REGRESSIONS := ovirt-status-loop kubeletconfig-conflict hive-duplicate-machineset hive-nil-panic cpms-failure-domains gcp-missing-credentials

# In a few seeds, injected conflicts slow the buggy storm so much that it is found as no-convergence, and the sweep exits 1.
results: build ## Remake the plots and tables in results/
	./reconsim run $(REGRESSIONS) --out $(RESULTS_OUT)/runs
	./reconsim sweep kubeletconfig-conflict --variant fixed --conflicts 0,0.1,0.2,0.3,0.4,0.5 --seeds 40 --out $(RESULTS_OUT)/conflicts
	./reconsim sweep ovirt-status-loop --variant fixed --set idle=1m --set newAddress=false --vary machines=3,7,15,30 --out $(RESULTS_OUT)/machines
	./reconsim sweep cpms-failure-domains --variant fixed --latency 2ms,20ms,100ms,500ms --out $(RESULTS_OUT)/latency
	./reconsim sweep kubeletconfig-conflict --conflicts 0.1 --seeds 20 --out $(RESULTS_OUT)/seeds || [ $$? = 1 ]
	cp $(RESULTS_OUT)/seeds/sweep-slide.kubeletconfig-conflict.svg results/sweep-seeds.svg
	for axis in conflicts machines latency; do cp $(RESULTS_OUT)/$$axis/sweep.*.$$axis.svg results/sweep-$$axis.svg || exit 1; done
	go run ./results/tabulate $(RESULTS_OUT)/runs
