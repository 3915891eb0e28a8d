# The benchmark. docs/performance.md gives its method.

.PHONY: bench bench-docs
BENCH_OUT = $(or $(OUT),reconsim-out/bench)

bench: tools ## Measure speed and memory into OUT/bench.json (KEYS=a,b measures only those)
	go run ./sim/internal/dev/bench -out '$(BENCH_OUT)' -only '$(KEYS)' $(if $(OPERATOR),-operator '$(OPERATOR)')

bench-docs: ## Copy the table that a whole `make bench` left in OUT into docs/performance.md
	awk -v table='$(BENCH_OUT)/bench.md' '/^<!-- end of bench.md/ { skip = 0 } !skip { print } \
		/^<!-- bench.md/ { skip = 1; while ((getline line < table) > 0) print line }' docs/performance.md > docs/performance.md.new
	mv docs/performance.md.new docs/performance.md
