format: 1
name: machineset-surplus
title: Upstream's MachineSet controller launches extra machines when its cache lags
description: >-
  It counts Machines in its cache, and waits 10 seconds for those that it has just made. After
  that the reconcile fails, and the retry makes them all again. If one creation fails, it does not wait at all.
sources:
  - https://github.com/openshift/machine-api-operator/tree/88465550a74b/pkg/controller/machineset
parameters:
  replicas: {default: 2, description: Machines in the set}
  lag: {default: 15s, description: How long the controller does not hear of its first Machine}
clusters:
  - {name: main, nodes: []}
services:
  - {name: aws, model: aws-ec2, latency: 80ms}
goal:
  - name: the set has its Machines, and all of them run
    cel: objects("Machine").size() == replicas && objects("Machine").all(m, m.?status.phase.orValue("") == "Running")
always:
  - name: the set never has more Machines than it asks for
    cel: >-
      objects("Machine").size() == 0 || objects("MachineSet").all(s,
        objects("Machine").filter(m, !has(m.metadata.deletionTimestamp)).size() <= s.spec.?replicas.orValue(1))
waive:
  - {check: diverged, reason: "The surplus is for the condition above to show, and a new template is meant to reach only new Machines"}
steps:
  - apply:
      files: [files/crds/machines.yaml, files/crds/machinesets.yaml, files/machine-api-namespace.yaml]
  - start: {name: machine-api, program: machine-api}
  - start: {name: aws-provider, program: aws-provider, neighbour: true}
  - start: {name: kubelets, program: machine-kubelets, args: {cloud: aws, boot: 1m}, neighbour: true}
  - inject: {type: watch-lag, process: machine-api, kind: Machine, verb: ADDED, nth: 1, delay: "${lag}"}
  - apply:
      objects:
        - apiVersion: machine.openshift.io/v1beta1
          kind: MachineSet
          metadata: {namespace: openshift-machine-api, name: worker}
          spec:
            replicas: ${replicas}
            selector:
              matchLabels: {machine.openshift.io/cluster-api-machineset: worker}
            template:
              metadata:
                labels:
                  machine.openshift.io/cluster-api-cluster: ocp
                  machine.openshift.io/cluster-api-machine-role: worker
                  machine.openshift.io/cluster-api-machineset: worker
              spec:
                providerSpec:
                  value:
                    ami: {id: ami-rhcos-arm64}
                    instanceType: m6g.large
                    placement: {availabilityZone: us-east-2a}
  - run: 2m
  - settle: {}
variants:
  long-lag:
    description: The cache is 15 seconds behind
    expect:
      - {check: always, contains: never has more Machines}
  short-lag:
    description: It catches up within the controller's wait
    set: {lag: 8s}
    explore:
      - {check: always, contains: never has more Machines}
