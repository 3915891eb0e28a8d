# The failure catalogue: its generated code, and its longer proofs.

CONTROLLER_GEN ?= go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.23.0

.PHONY: generate-catalogue

generate-catalogue: ## Regenerate the catalogue's CRDs and deep-copy methods from their Go types
	$(CONTROLLER_GEN) object crd:maxDescLen=0 paths=./controllers/catalogue/cataloguev1 output:crd:dir=scenarios/data/files/catalogue
	cd scenarios/data/files/catalogue && for crd in catalogue.reconsim.dev_*; do mv "$$crd" "$${crd#*_}"; done
