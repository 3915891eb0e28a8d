# What the installer leaves in the spoke. The scenario sets the number of workers.
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: spoke-x7k2p-master-0
  labels:
    machine.openshift.io/cluster-api-cluster: spoke-x7k2p
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
spec:
  providerSpec:
    value: {template_name: rhcos}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: spoke-x7k2p-master-1
  labels:
    machine.openshift.io/cluster-api-cluster: spoke-x7k2p
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
spec:
  providerSpec:
    value: {template_name: rhcos}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: spoke-x7k2p-master-2
  labels:
    machine.openshift.io/cluster-api-cluster: spoke-x7k2p
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
spec:
  providerSpec:
    value: {template_name: rhcos}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  namespace: openshift-machine-api
  name: spoke-x7k2p-worker
  labels:
    machine.openshift.io/cluster-api-cluster: spoke-x7k2p
spec:
  replicas: 0
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: spoke-x7k2p
      machine.openshift.io/cluster-api-machineset: spoke-x7k2p-worker
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: spoke-x7k2p
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: spoke-x7k2p-worker
    spec:
      providerSpec:
        value: {template_name: rhcos}
