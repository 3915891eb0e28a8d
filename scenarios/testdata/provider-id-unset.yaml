format: 1
origin:
  scenario: ovirt-status-loop
  variant: fixed
  set: {idle: 1m, machines: "1", newAddress: "false"}
seed: 1
edits:
  - {action: set, kind: Machine, namespace: openshift-machine-api, name: ocp-master-0, field: /spec/providerID}
probes: 2
likeFresh: true
findings: [{check: diverged, kind: Machine}]
