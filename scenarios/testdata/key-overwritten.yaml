format: 1
origin:
  scenario: gcp-missing-credentials
  variant: fixed
  set: {wait: 5m}
seed: 1
edits:
  - {action: set, kind: Secret, namespace: openshift-machine-api, name: gcp-cloud-credentials, field: /data/service_account.json, value: d3Jvbmc=}
probes: 2
findings: [{check: error-loop, process: gcp-provider}]
