format: 1
name: ovirt-status-loop
title: Idle oVirt Machines are reconciled for ever
description: >-
  The actuator stores a copy of each Machine, resourceVersion included, in an annotation of that
  Machine. Each write wakes the controller, and the next copy differs again.
sources:
  - https://bugzilla.redhat.com/show_bug.cgi?id=1839612
  - https://bugzilla.redhat.com/show_bug.cgi?id=1827670
parameters:
  machines: {default: 7, description: "Number of Machines, of which the first three are masters"}
  engineLatency: {default: 42ms, description: Time of a call to the oVirt engine}
  dnsLatency: {default: 54ms, description: "Mean time of a DNS look-up, slow ones included"}
  newAddress: {default: true, description: Whether a VM gets a new address once the Machines are up}
  idle: {default: 24h, description: How long the cluster is left alone at the end}
  provider: {default: ovirt-provider-fixed, description: The program under test}
clusters:
  - {name: main, nodes: []}
services:
  - {name: ovirt, model: ovirt-engine, latency: "${engineLatency}", jitter: 0.1}
  - {name: dns, model: ovirt-dns, latency: "${dnsLatency}", jitter: 0.5}
goal:
  - name: every Machine is running
    cel: &running >-
      objects("Machine").filter(m, m.?status.phase.orValue("") == "Running").size() == machines
waive:
  - {check: diverged, kind: Machine, field: spec.metadata, reason: &additive "Upstream only adds to a Node; see nodelink-leftovers"}
  - {check: diverged, kind: Machine, field: spec.taints, reason: *additive}
steps:
  - apply:
      files: [files/crds/machines.yaml, files/crds/machinesets.yaml, files/machine-api-namespace.yaml]
  - start: {name: ovirt-provider, program: "${provider}"}
  - start: {name: machine-api, program: machine-api, neighbour: true}
  - start: {name: kubelets, program: machine-kubelets, args: {cloud: ovirt, boot: 2s}, neighbour: true}
  - apply:
      repeat: ${machines}
      objects:
        - apiVersion: machine.openshift.io/v1beta1
          kind: Machine
          metadata:
            namespace: openshift-machine-api
            name: "ocp-${index < 3 ? 'master' : 'worker'}-${index < 3 ? index : index - 3}"
            labels:
              machine.openshift.io/cluster-api-cluster: ocp
              machine.openshift.io/cluster-api-machine-role: "${index < 3 ? 'master' : 'worker'}"
          spec:
            providerSpec:
              value: {template_name: rhcos}
  - waitFor: {name: every Machine comes up, cel: *running, timeout: 10m}
  # This outlasts the 30 s requeue of a Machine that had no Node yet.
  - run: 31s
  - when: ${newAddress}
    call: {service: ovirt, method: PATCH, path: /instances/ocp-master-0, body: {address: 10.1.0.99}}
  # A resync comes every 10 minutes, give or take a tenth. A handler that joins a running informer skips the first.
  - when: ${newAddress}
    waitFor:
      name: a VM's new address reaches its Machine by the next resync
      cel: >-
        object("Machine", "openshift-machine-api/ocp-master-0").status.addresses.exists(a, a.address == "10.1.0.99")
      timeout: 23m
  - run: ${idle}
variants:
  buggy:
    description: The actuator writes the status and the annotation on every reconcile
    set: {provider: ovirt-provider-buggy, idle: 90s}
    expect:
      - {check: hot-loop, kind: Machine, field: "metadata.annotations[instance-status]"}
  fixed:
    description: It writes only when the VM or the spec differs from what is recorded
  upstream-fix:
    description: It returns early when the annotation agrees with the spec, and so never sees the VM change
    set: {provider: ovirt-provider-upstream-fix, idle: 1h}
    expect:
      - {check: expect, contains: new address}
