format: 1
origin: {scenario: kubeletconfig-conflict, variant: fixed}
seed: 1
faults:
  - {type: relist, process: machine-config, verb: MODIFIED, kind: KubeletConfig, nth: 3, delay: 50ms}
edits:
  - {action: set, kind: KubeletConfig, name: set-max-pods-worker, field: /spec/kubeletConfig}
  - {action: set, kind: KubeletConfig, name: set-max-pods-worker, field: /spec/kubeletConfig, after: 10ms, value: {maxPods: 249}}
probes: 2
findings: [{check: lost-wakeup, kind: KubeletConfig}]
