apiVersion: hive.openshift.io/v1
kind: MachinePool
metadata: {namespace: default, name: spoke-worker}
spec:
  clusterDeploymentRef: {name: spoke}
  name: worker
  replicas: 3
  platform:
    ovirt:
      cpu: {sockets: 1, cores: 4}
      memoryMB: 16384
      osDisk: {sizeGB: 120}
