format: 1
name: cpms-failure-domains
title: After an upgrade, an arm64 MachineSet pushes a master out of its zone
description: >-
  The generated ControlPlaneMachineSet lists one failure domain for each MachineSet. A second set in
  one zone repeats that domain, another falls off the three slots, and its master is replaced.
sources:
  - OpenShift 4.12 tracker, October 2022
  - https://github.com/openshift/cluster-control-plane-machine-set-operator/commit/39cb7f05
parameters:
  armZone: {default: us-east-2a, description: "Zone of the arm64 MachineSet: us-east-2a, 2b or 2c"}
  arm: {default: true, description: Whether there is an arm64 MachineSet}
  upgrade: {default: true, description: Whether the cluster starts as 4.11 and is upgraded}
  operator: {default: cpms-buggy, description: The program under test}
clusters:
  - {name: main, nodes: []}
services:
  - {name: aws, model: aws-ec2, latency: 80ms}
goal:
  - name: each zone has one master
    cel: >-
      ["us-east-2a", "us-east-2b", "us-east-2c"].all(zone, objects("Node").exists_one(n,
        "node-role.kubernetes.io/master" in n.metadata.labels && n.metadata.labels["topology.kubernetes.io/zone"] == zone))
  - name: the ControlPlaneMachineSet is active and up to date
    cel: &rolled >-
      objects("ControlPlaneMachineSet").exists(s, s.spec.state == "Active" &&
        s.status.observedGeneration == s.metadata.generation && s.status.replicas == 3 && s.status.updatedReplicas == 3)
plot:
  - name: masters
    goal: 1
    cel: >-
      objects("Node").filter(n, "node-role.kubernetes.io/master" in n.metadata.labels).map(n, n.metadata.labels["topology.kubernetes.io/zone"])
steps:
  - apply:
      files:
        - files/crds/machines.yaml
        - files/crds/machinesets.yaml
        - files/machine-api-namespace.yaml
        - files/cpms/masters.yaml
        - files/cpms/workers-2a-2c.yaml
  - start: {name: aws-provider, program: aws-provider, neighbour: true}
  - start: {name: machine-api, program: machine-api, version: "${upgrade ? '4.11' : '4.12'}", neighbour: true}
  - start: {name: kubelets, program: machine-kubelets, args: {cloud: aws, boot: 90s}, neighbour: true}
  - when: ${!upgrade}
    apply: {files: [files/crds/controlplanemachinesets.yaml, files/cpms/installer-set.yaml]}
  - when: ${!upgrade}
    start: &operator {name: cpms-operator, program: "${operator}", version: "4.12"}
  # The reported order of the domains fits MachineSets that were made in two batches.
  - run: 5s
  - apply: {files: [files/cpms/workers-2b.yaml]}
  - when: ${arm}
    apply:
      objects:
        - apiVersion: machine.openshift.io/v1beta1
          kind: MachineSet
          metadata:
            namespace: openshift-machine-api
            name: ocp-4r9tz-arm64
          spec:
            replicas: 2
            selector:
              matchLabels:
                machine.openshift.io/cluster-api-machineset: ocp-4r9tz-arm64
            template:
              metadata:
                labels:
                  machine.openshift.io/cluster-api-cluster: ocp-4r9tz
                  machine.openshift.io/cluster-api-machine-role: worker
                  machine.openshift.io/cluster-api-machine-type: worker
                  machine.openshift.io/cluster-api-machineset: ocp-4r9tz-arm64
              spec:
                providerSpec:
                  value:
                    apiVersion: machine.openshift.io/v1beta1
                    kind: AWSMachineProviderConfig
                    ami: {id: ami-rhcos-arm64}
                    instanceType: m6g.large
                    placement: {region: us-east-2, availabilityZone: "${armZone}"}
                    subnet: {id: "subnet-private-${armZone}"}
  - waitFor:
      name: the cluster comes up
      cel: >-
        objects("Machine").filter(m, m.?status.phase.orValue("") == "Running").size() == (arm ? 8 : 6)
      timeout: 10m
  - when: ${upgrade}
    upgrade: {name: machine-api, program: machine-api, version: "4.12", files: [files/crds/controlplanemachinesets.yaml]}
  - when: ${upgrade}
    start: *operator
  - waitFor:
      name: a ControlPlaneMachineSet reports on the masters
      cel: objects("ControlPlaneMachineSet").exists(s, s.status.readyReplicas == 3)
      timeout: 10m
  - run: 1m
  - expect:
      name: no master needs replacing
      cel: object("ControlPlaneMachineSet", "openshift-machine-api/cluster").status.updatedReplicas == 3
  - when: ${upgrade}
    patch: {kind: ControlPlaneMachineSet, namespace: openshift-machine-api, name: cluster, merge: {spec: {state: Active}}}
  - waitFor: {name: the roll ends, cel: *rolled, timeout: 30m}
  - settle: {timeout: 10m}
variants:
  buggy:
    description: The generator and the mapper keep repeated domains
    expect:
      - {check: expect, contains: no master needs replacing}
      - {check: no-convergence, contains: each zone has one master}
  fixed:
    description: Both drop repeats, and the list includes the masters' own domains
    set: {operator: cpms-fixed}
  homogeneous:
    description: The buggy operator, with amd64 workers only
    set: {arm: false}
  fresh-install:
    description: The buggy operator, in a cluster whose installer supplies the ControlPlaneMachineSet
    set: {upgrade: false}
