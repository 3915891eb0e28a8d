format: 1
name: nodelink-leftovers
title: Upstream's node-link controller leaves a withdrawn label on the Node
description: >-
  It copies a Machine's labels, annotations and taints to the Node, and keeps no record of which it
  copied. So it never removes one, and the Node ends unlike one that never had it.
sources:
  - https://github.com/openshift/machine-api-operator/tree/88465550a74b/pkg/controller/nodelink
parameters:
  withdraw: {default: true, description: "Whether the label is removed from the Machine, or only changed"}
clusters:
  - {name: main, nodes: []}
services:
  - {name: aws, model: aws-ec2, latency: 80ms}
steps:
  - apply:
      files: [files/crds/machines.yaml, files/crds/machinesets.yaml, files/machine-api-namespace.yaml]
  - start: {name: machine-api, program: machine-api}
  - start: {name: aws-provider, program: aws-provider, neighbour: true}
  - start: {name: kubelets, program: machine-kubelets, args: {cloud: aws, boot: 10s}, neighbour: true}
  - apply:
      objects:
        - apiVersion: machine.openshift.io/v1beta1
          kind: Machine
          metadata:
            namespace: openshift-machine-api
            name: worker
            labels: {machine.openshift.io/cluster-api-cluster: ocp, machine.openshift.io/cluster-api-machine-role: worker}
          spec:
            metadata: {labels: {tier: gold}}
            providerSpec:
              value:
                ami: {id: ami-rhcos-amd64}
                instanceType: m6i.large
                placement: {availabilityZone: us-east-2a}
  - waitFor:
      name: the Node gets the label
      cel: objects("Node").exists(n, n.metadata.labels[?"tier"].orValue("") == "gold")
      timeout: 10m
  - patch:
      kind: Machine
      namespace: openshift-machine-api
      name: worker
      merge: {spec: {metadata: {labels: {tier: "${withdraw ? dyn(null) : dyn('silver')}"}}}}
  - settle: {}
  - expect:
      name: the Node has lost the old label
      cel: objects("Node").all(n, n.metadata.labels[?"tier"].orValue("") != "gold")
variants:
  withdrawn:
    description: The label is removed from the Machine
    expect:
      - {check: expect, contains: lost the old label}
  changed:
    description: It is given another value, which does reach the Node
    set: {withdraw: false}
