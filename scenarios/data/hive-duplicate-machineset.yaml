format: 1
name: hive-duplicate-machineset
title: Hive doubles an oVirt cluster's workers
description: >-
  Hive names the pool's MachineSet differently from the installer, so it makes a second one with the
  same selector, and each fills its own count.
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
plot:
  - {name: MachineSets in the spoke, goal: 1, cel: 'objects("spoke", "MachineSet").size()'}
  - name: workers in the spoke
    goal: ${replicas}
    cel: objects("spoke", "Node").filter(n, "node-role.kubernetes.io/worker" in n.metadata.labels).size()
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
              ovirt: {cpu: {cores: 4, sockets: 1}, memoryMB: 16384, osDisk: {sizeGB: 120}}
  # Hive does not watch the spoke, and looks again after 10 minutes.
  - run: 15m
  - when: ${variant == "upgraded"}
    expect: {name: the old Hive has made a second MachineSet, cel: 'objects("spoke", "MachineSet").size() == 2'}
  - when: ${variant == "upgraded"}
    upgrade: {name: hive, program: hive-fixed}
  - when: ${variant == "upgraded"}
    run: 15m
  - settle: {timeout: 10m}
variants:
  buggy:
    description: Hive appends -0 to the name
    set: {hive: hive-buggy}
    expect:
      - {check: no-convergence, contains: one MachineSet}
  fixed:
    description: Hive adopts the installer's MachineSet
  upgraded:
    description: The fixed Hive takes over from the buggy one, and removes the second MachineSet
    set: {hive: hive-buggy}
    likeVariant: fixed
    # Until the upgrade, Hive also has the fault of hive-nil-panic.
    explore:
      - {check: panic, contains: nil pointer}
