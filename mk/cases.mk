# The OpenShift regressions: their generated code, and their longer proofs.

CONTROLLER_GEN ?= go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.23.0
CASE_TYPES := ./controllers/hive/hivev1 ./controllers/cloudcredential/credentialsv1
CASE_UPSTREAM_TYPES := $(addprefix github.com/openshift/api/,config/v1 machine/v1 machine/v1beta1 machineconfiguration/v1)
CASE_CRDS := \
	cloudcredential.openshift.io_credentialsrequests \
	config.openshift.io_clusteroperators \
	hive.openshift.io_clusterdeployments \
	hive.openshift.io_machinepools \
	machine.openshift.io_controlplanemachinesets \
	machine.openshift.io_machines \
	machine.openshift.io_machinesets \
	machineconfiguration.openshift.io_kubeletconfigs \
	machineconfiguration.openshift.io_machineconfigpools \
	machineconfiguration.openshift.io_machineconfigs

.PHONY: generate-cases cases-faults cases-soak
CI_TARGETS += cases-faults

# controller-gen takes upstream's provider specs for kinds, and fails on two of them after writing
# every file. No other complaint is let through.
generate-cases: ## Regenerate the regressions' CRDs and deep-copy methods from their Go types
	$(CONTROLLER_GEN) object $(addprefix paths=,$(CASE_TYPES))
	all=$$(mktemp -d) && trap 'rm -r "$$all"' EXIT && \
	$(CONTROLLER_GEN) crd:maxDescLen=0 $(addprefix paths=,$(CASE_TYPES) $(CASE_UPSTREAM_TYPES)) output:crd:dir="$$all" 2>"$$all/log"; \
	! grep '\.go:[0-9]' "$$all/log" | grep -vE 'types_(alibaba|vsphere)provider' && \
	for crd in $(CASE_CRDS); do cp "$$all/$$crd.yaml" "scenarios/data/files/crds/$${crd#*_}.yaml" || exit; done

cases-faults: ## Run the regressions' fixed variants under faults for one seed, and repeat a seed twice
	go test -vet=off -count=1 ./scenarios -run 'TestFixedSurvive|TestOneSeedOneTrace' -seeds 1 -repeats 2

cases-soak: ## Run the regressions' fixed variants under faults for 50 seeds, and repeat a seed 100 times
	go test -vet=off -count=1 -timeout 60m ./scenarios -run 'TestFixedSurvive|TestOneSeedOneTrace' -seeds 50 -repeats 100
