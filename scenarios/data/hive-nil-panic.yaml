format: 1
name: hive-nil-panic
title: Hive crash-loops on a valid oVirt MachinePool
description: >-
  Hive reads a pool's optional CPU and disk settings with no nil check. The process dies, restarts,
  lists the pool and dies again.
sources:
  - https://issues.redhat.com/browse/HIVE-1789
parameters:
  replicas: {default: 3, description: Workers in the pool and in the installer's MachineSet}
  hive: {default: hive-fixed, description: The program under test}
clusters:
  - {name: hub, nodes: []}
  - {name: spoke, nodes: []}
services:
  - {name: ovirt, model: ovirt-engine, latency: 42ms}
  - {name: dns, model: ovirt-dns, latency: 24ms}
goal:
  - name: the spoke has one MachineSet, and Hive manages it
    cel: >-
      objects("spoke", "MachineSet").map(s, s.metadata.labels[?"hive.openshift.io/machine-pool"].orValue("")) == ["worker"]
  - name: the spoke has as many workers as the pool asks for
    cel: >-
      objects("spoke", "Node").filter(n, "node-role.kubernetes.io/worker" in n.metadata.labels).size() == replicas
  - name: the pool reports that it is ready
    cel: >-
      object("MachinePool", "default/spoke-worker").status.conditions.exists(c, c.type == "Ready" && c.status == "True")
steps:
  - apply:
      cluster: spoke
      files: [files/crds/machines.yaml, files/crds/machinesets.yaml, files/machine-api-namespace.yaml, files/hive/installed.yaml]
  - patch:
      cluster: spoke
      kind: MachineSet
      namespace: openshift-machine-api
      name: spoke-x7k2p-worker
      merge: {spec: {replicas: "${replicas}"}}
  - start: {name: ovirt-provider, program: ovirt-provider-fixed, clusters: [spoke], neighbour: true}
  - start: {name: machine-api, program: machine-api, clusters: [spoke], neighbour: true}
  - start: {name: kubelets, program: machine-kubelets, args: {cloud: ovirt, boot: 1m}, clusters: [spoke], neighbour: true}
  - waitFor:
      name: the installer's machines come up
      cel: objects("spoke", "Machine").filter(m, m.?status.phase.orValue("") == "Running").size() == 3 + replicas
      timeout: 10m
  - apply:
      files: [files/crds/clusterdeployments.yaml, files/crds/machinepools.yaml, files/hive/hub.yaml]
  - start: {name: hive, program: "${hive}", clusters: [hub, spoke]}
  - apply:
      objects:
        - apiVersion: hive.openshift.io/v1
          kind: MachinePool
          metadata: {namespace: default, name: spoke-worker}
          spec:
            clusterDeploymentRef: {name: spoke}
            name: worker
            replicas: ${replicas}
            platform:
              ovirt: {}
  # Hive does not watch the spoke, and looks again after 10 minutes.
  - run: 15m
  - when: ${variant == "upgraded"}
    upgrade: {name: hive, program: hive-fixed}
  - when: ${variant == "upgraded"}
    run: 15m
  - settle: {timeout: 10m}
variants:
  buggy:
    description: Hive takes the optional fields for granted
    set: {hive: hive-buggy}
    expect:
      - {check: panic, contains: nil pointer}
  fixed:
    description: Hive copies them only when they are set
  upgraded:
    description: The fixed Hive takes over from the crash-looping one
    set: {hive: hive-buggy}
    expect:
      - {check: panic, contains: nil pointer}
    likeVariant: fixed
