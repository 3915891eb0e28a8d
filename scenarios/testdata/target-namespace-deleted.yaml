format: 1
origin:
  scenario: gcp-missing-credentials
  variant: fixed
  set: {wait: 5m}
seed: 1
edits:
  - {action: delete, kind: Namespace, name: openshift-machine-api}
probes: 2
findings: [{check: error-loop, process: cloud-credential}]
