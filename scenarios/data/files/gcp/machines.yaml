apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: ocp-m5w8d-master-0
  labels:
    machine.openshift.io/cluster-api-cluster: ocp-m5w8d
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
spec:
  providerSpec:
    value:
      apiVersion: gcpprovider.openshift.io/v1beta1
      kind: GCPMachineProviderSpec
      credentialsSecret: {name: gcp-cloud-credentials}
      disks: [{boot: true, image: rhcos}]
      machineType: n1-standard-4
      zone: us-central1-a
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: ocp-m5w8d-master-1
  labels:
    machine.openshift.io/cluster-api-cluster: ocp-m5w8d
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
spec:
  providerSpec:
    value:
      apiVersion: gcpprovider.openshift.io/v1beta1
      kind: GCPMachineProviderSpec
      credentialsSecret: {name: gcp-cloud-credentials}
      disks: [{boot: true, image: rhcos}]
      machineType: n1-standard-4
      zone: us-central1-b
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: ocp-m5w8d-master-2
  labels:
    machine.openshift.io/cluster-api-cluster: ocp-m5w8d
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
spec:
  providerSpec:
    value:
      apiVersion: gcpprovider.openshift.io/v1beta1
      kind: GCPMachineProviderSpec
      credentialsSecret: {name: gcp-cloud-credentials}
      disks: [{boot: true, image: rhcos}]
      machineType: n1-standard-4
      zone: us-central1-c
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  namespace: openshift-machine-api
  name: ocp-m5w8d-worker-a
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-machineset: ocp-m5w8d-worker-a
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: ocp-m5w8d
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: ocp-m5w8d-worker-a
    spec:
      providerSpec:
        value:
          apiVersion: gcpprovider.openshift.io/v1beta1
          kind: GCPMachineProviderSpec
          credentialsSecret: {name: gcp-cloud-credentials}
          disks: [{boot: true, image: rhcos}]
          machineType: n1-standard-4
          zone: us-central1-a
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  namespace: openshift-machine-api
  name: ocp-m5w8d-worker-b
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-machineset: ocp-m5w8d-worker-b
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: ocp-m5w8d
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: ocp-m5w8d-worker-b
    spec:
      providerSpec:
        value:
          apiVersion: gcpprovider.openshift.io/v1beta1
          kind: GCPMachineProviderSpec
          credentialsSecret: {name: gcp-cloud-credentials}
          disks: [{boot: true, image: rhcos}]
          machineType: n1-standard-4
          zone: us-central1-b
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  namespace: openshift-machine-api
  name: ocp-m5w8d-worker-c
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-machineset: ocp-m5w8d-worker-c
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: ocp-m5w8d
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: ocp-m5w8d-worker-c
    spec:
      providerSpec:
        value:
          apiVersion: gcpprovider.openshift.io/v1beta1
          kind: GCPMachineProviderSpec
          credentialsSecret: {name: gcp-cloud-credentials}
          disks: [{boot: true, image: rhcos}]
          machineType: n1-standard-4
          zone: us-central1-c
