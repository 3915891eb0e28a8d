# `make help` lists the targets. Each area keeps its own in mk/.

.DEFAULT_GOAL := build
TOOLS ?= $(or $(KUBEBUILDER_ASSETS),$(CURDIR)/.tools/bin)
CI_TARGETS :=
# Kustomize's support for Go plugins, which is never used, doubles the time that each test takes to link.
export GOFLAGS := $(shell go env GOFLAGS) -tags=kustomize_disable_go_plugin_support

.PHONY: build test vet lint tools ci help

build: ## Build ./reconsim
	go build -o reconsim ./cmd/reconsim

test: ## Run the tests that need only Go
	KUBEBUILDER_ASSETS= go test -vet=off ./...

vet: ## Type-check and vet the module
	go vet ./...

# staticcheck, like vet, would spend minutes on the second module's dependencies.
lint: tools ## Run golangci-lint (needs micromamba)
	golangci-lint run ./...
	cd examples/operators && golangci-lint run --disable staticcheck ./...

export KUBEBUILDER_ASSETS := $(TOOLS)
export PATH := $(TOOLS):$(PATH)

tools: $(TOOLS)/kube-apiserver ## Install Kubernetes 1.34, etcd and the linters under .tools (needs micromamba)

$(TOOLS)/kube-apiserver:
	@command -v micromamba >/dev/null || { echo "This target needs micromamba, or KUBEBUILDER_ASSETS set to a folder that holds kube-apiserver and etcd." >&2; exit 1; }
	micromamba create -y -q -p $(CURDIR)/.tools -c conda-forge --override-channels \
		kubernetes-server=1.34.3 kubernetes-client=1.34 etcd actionlint golangci-lint

include $(wildcard mk/*.mk)

ci: $(CI_TARGETS) ## Run the tests that need other programs (.ci/run installs them)

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | sort | expand -t 20
