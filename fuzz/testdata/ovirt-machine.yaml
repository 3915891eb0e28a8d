apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: ocp-worker-0
  labels:
    machine.openshift.io/cluster-api-cluster: ocp
    machine.openshift.io/cluster-api-machine-role: worker
  annotations: {instance-status: "{}"}
spec:
  providerSpec:
    value:
      template_name: rhcos
      cpu: {sockets: 1, cores: 4}
      memory_mb: 16384
      os_disk: {size_gb: 120}
