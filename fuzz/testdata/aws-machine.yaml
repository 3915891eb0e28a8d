apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata: {namespace: openshift-machine-api, name: ocp-worker}
spec:
  replicas: 2
  deletePolicy: Oldest
  selector:
    matchLabels: {machine.openshift.io/cluster-api-machineset: ocp-worker}
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: ocp
        machine.openshift.io/cluster-api-machineset: ocp-worker
    spec:
      providerSpec:
        value: {instanceType: m6i.large}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: ocp-worker-0
  labels:
    machine.openshift.io/cluster-api-cluster: ocp
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machineset: ocp-worker
spec:
  metadata:
    labels: {team: blue}
  taints:
    - {key: dedicated, value: blue, effect: NoSchedule}
  providerSpec:
    value:
      ami: {id: ami-rhcos-amd64}
      instanceType: m6i.large
      placement: {region: us-east-2, availabilityZone: us-east-2a}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: ocp-worker-1
  labels:
    machine.openshift.io/cluster-api-cluster: ocp
    machine.openshift.io/cluster-api-machineset: ocp-worker
  # The fuzzer takes these keys as words, and tries them elsewhere.
  annotations:
    machine.openshift.io/delete-machine: "true"
    machine.openshift.io/exclude-node-draining: ""
spec:
  providerID: aws:///us-east-2a/ocp-worker-1
  metadata:
    labels: {team: red}
  taints:
    - {key: dedicated, value: red, effect: NoSchedule}
  providerSpec:
    value: {instanceType: m6i.large}
status:
  phase: Running
  nodeRef: {kind: Node, name: ocp-worker-1}
  addresses:
    - {type: InternalIP, address: 10.0.0.2}
---
apiVersion: v1
kind: Node
metadata:
  name: ocp-worker-1
  labels: {kubernetes.io/hostname: ocp-worker-1}
spec:
  providerID: aws:///us-east-2a/ocp-worker-1
status:
  addresses:
    - {type: InternalIP, address: 10.0.0.2}
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2024-12-31T00:00:00Z"}
