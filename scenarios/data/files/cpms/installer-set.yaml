# What the 4.12 installer supplies, so that the generator never runs.
apiVersion: machine.openshift.io/v1
kind: ControlPlaneMachineSet
metadata:
  namespace: openshift-machine-api
  name: cluster
spec:
  state: Active
  replicas: 3
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: ocp-4r9tz
      machine.openshift.io/cluster-api-machine-role: master
      machine.openshift.io/cluster-api-machine-type: master
  template:
    machineType: machines_v1beta1_machine_openshift_io
    machines_v1beta1_machine_openshift_io:
      failureDomains:
        platform: AWS
        aws:
          - placement: {availabilityZone: us-east-2a}
            subnet: {type: ID, id: subnet-private-us-east-2a}
          - placement: {availabilityZone: us-east-2b}
            subnet: {type: ID, id: subnet-private-us-east-2b}
          - placement: {availabilityZone: us-east-2c}
            subnet: {type: ID, id: subnet-private-us-east-2c}
      metadata:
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
            placement: {region: us-east-2}
