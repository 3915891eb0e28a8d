apiVersion: cloudcredential.openshift.io/v1
kind: CredentialsRequest
metadata: {namespace: openshift-cloud-credential-operator, name: openshift-machine-api-gcp}
spec:
  secretRef: {namespace: openshift-machine-api, name: gcp-cloud-credentials}
  providerSpec:
    predefinedRoles: [roles/compute.instanceAdmin.v1, roles/iam.serviceAccountUser, roles/compute.loadBalancerAdmin]
    skipServiceCheck: true
---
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
