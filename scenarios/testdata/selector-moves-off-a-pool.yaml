format: 1
origin: {scenario: kubeletconfig-conflict, variant: fixed}
seed: 1
edits:
  - {action: set, kind: KubeletConfig, name: set-max-pods-worker, field: /spec/machineConfigPoolSelector/matchLabels}
  - {action: set, kind: KubeletConfig, name: set-max-pods-worker, field: /spec/machineConfigPoolSelector/matchLabels, value: {custom-kubelet: max-pods-worker}}
probes: 2
likeFresh: true
findings: [{check: diverged, kind: MachineConfig}]
