format: 1
origin: {scenario: cpms-failure-domains, variant: fresh-install}
seed: 1
edits:
  - {action: create, kind: Machine, namespace: openshift-machine-api, name: ocp-4r9tz-master-0, after: 5m, beforeStep: 7}
probes: 2
findings: [{check: no-convergence}]
