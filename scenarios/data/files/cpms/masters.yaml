apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: ocp-4r9tz-master-0
  labels:
    machine.openshift.io/cluster-api-cluster: ocp-4r9tz
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
spec:
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1beta1
      kind: AWSMachineProviderConfig
      ami: {id: ami-rhcos-amd64}
      instanceType: m6i.xlarge
      placement: {region: us-east-2, availabilityZone: us-east-2a}
      subnet: {id: subnet-private-us-east-2a}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: ocp-4r9tz-master-1
  labels:
    machine.openshift.io/cluster-api-cluster: ocp-4r9tz
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
spec:
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1beta1
      kind: AWSMachineProviderConfig
      ami: {id: ami-rhcos-amd64}
      instanceType: m6i.xlarge
      placement: {region: us-east-2, availabilityZone: us-east-2b}
      subnet: {id: subnet-private-us-east-2b}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  namespace: openshift-machine-api
  name: ocp-4r9tz-master-2
  labels:
    machine.openshift.io/cluster-api-cluster: ocp-4r9tz
    machine.openshift.io/cluster-api-machine-role: master
    machine.openshift.io/cluster-api-machine-type: master
spec:
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1beta1
      kind: AWSMachineProviderConfig
      ami: {id: ami-rhcos-amd64}
      instanceType: m6i.xlarge
      placement: {region: us-east-2, availabilityZone: us-east-2c}
      subnet: {id: subnet-private-us-east-2c}
