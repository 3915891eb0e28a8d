format: 1
name: old
title: An operator on the libraries of 2019
parameters:
  flaw: {default: ""}
  elect: {default: ""}
goal:
  - cel: object("Note", "default/greeting").status.ready
steps:
  - apply: {files: [old/deploy/operator.yaml, old/deploy/crds/note_crd.yaml]}
  - start: {binary: {package: old/cmd/manager, deployment: notes}, env: {FLAW: "${flaw}", ELECT: "${elect}"}}
  - apply: {files: [old/deploy/crds/note_cr.yaml]}
  - settle: {}
  - get: {process: operator, port: 8383, path: /metrics, contains: controller_runtime_reconcile_total}
variants:
  sound: {}
  status-loop:
    set: {flaw: status-loop}
    expect: [{check: hot-loop, field: status.lastSeen}]
