format: 1
name: cpms-from-must-gather
title: The ControlPlaneMachineSet regression, from a must-gather of the cluster before its upgrade
parameters:
  operator: {default: cpms-buggy, description: The program under test}
clusters:
  - {name: main, nodes: []} # The dump has the Nodes.
services:
  - {name: aws, model: aws-ec2, latency: 80ms}
goal:
  - name: each zone has one master
    cel: >-
      ["us-east-2a", "us-east-2b", "us-east-2c"].all(zone, objects("Node").exists_one(n,
        "node-role.kubernetes.io/master" in n.metadata.labels && n.metadata.labels["topology.kubernetes.io/zone"] == zone))
steps:
  - restore: {files: [must-gather.tar.gz]}

  # A dump does not hold the cloud. These are the instances behind its Machines.
  - call: &launch
      service: aws
      method: POST
      path: /console/instances
      body: {name: ocp-4r9tz-master-0, role: master, zone: us-east-2a, type: m6i.xlarge, image: ami-rhcos-amd64}
  - call: {<<: *launch, body: {name: ocp-4r9tz-arm64-bwj4t, role: worker, zone: us-east-2a, type: m6g.large, image: ami-rhcos-arm64}}
  - call: {<<: *launch, body: {name: ocp-4r9tz-arm64-p26z6, role: worker, zone: us-east-2a, type: m6g.large, image: ami-rhcos-arm64}}
  - call: {<<: *launch, body: {name: ocp-4r9tz-master-1, role: master, zone: us-east-2b, type: m6i.xlarge, image: ami-rhcos-amd64}}
  - call: {<<: *launch, body: {name: ocp-4r9tz-master-2, role: master, zone: us-east-2c, type: m6i.xlarge, image: ami-rhcos-amd64}}
  - call: {<<: *launch, body: {name: ocp-4r9tz-worker-us-east-2a-h6hw4, role: worker, zone: us-east-2a, type: m6i.large, image: ami-rhcos-amd64}}
  - call: {<<: *launch, body: {name: ocp-4r9tz-worker-us-east-2b-7bqqc, role: worker, zone: us-east-2b, type: m6i.large, image: ami-rhcos-amd64}}
  - call: {<<: *launch, body: {name: ocp-4r9tz-worker-us-east-2c-td72t, role: worker, zone: us-east-2c, type: m6i.large, image: ami-rhcos-amd64}}
  - start: {name: aws-provider, program: aws-provider, neighbour: true}
  - start: {name: machine-api, program: machine-api, version: "4.11", neighbour: true}
  - start: {name: kubelets, program: machine-kubelets, args: {cloud: aws, boot: 90s}, neighbour: true}
  - settle: {}
  - expect:
      name: the restored cluster is healthy
      cel: objects("Machine").size() == 8 && objects("Machine").all(m, m.status.phase == "Running")

  # The upgrade to 4.12 brings a CRD and an operator.
  - upgrade:
      name: machine-api
      program: machine-api
      version: "4.12"
      files: [../../scenarios/data/files/crds/controlplanemachinesets.yaml]
  - start: {name: cpms-operator, program: "${operator}", version: "4.12"}
  - settle: {}
  - expect:
      name: no master needs replacing
      cel: object("ControlPlaneMachineSet", "openshift-machine-api/cluster").status.updatedReplicas == 3
  - patch: {kind: ControlPlaneMachineSet, namespace: openshift-machine-api, name: cluster, merge: {spec: {state: Active}}}
  - run: 10m
  - settle: {}
variants:
  buggy:
    expect:
      - {check: expect, contains: no master needs replacing}
      - {check: no-convergence, contains: each zone has one master}
  fixed:
    set: {operator: cpms-fixed}
