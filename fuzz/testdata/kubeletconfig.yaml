apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata:
  name: worker
  labels: {custom-kubelet: max-pods-worker}
spec: {}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: set-max-pods-worker}
spec:
  machineConfigPoolSelector: {matchLabels: {custom-kubelet: max-pods-worker}}
  kubeletConfig: {maxPods: 249}
