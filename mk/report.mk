.PHONY: report-tools

CI_TARGETS += report-tools

report-tools: ## Open the HTML report in Chromium, and query the metrics in Prometheus
	RECONSIM_TOOLS=1 go test -vet=off -count=1 -run '^TestTools' -v ./sim/report
