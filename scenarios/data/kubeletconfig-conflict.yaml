format: 1
name: kubeletconfig-conflict
title: A KubeletConfig conflicts with its own controller for ever
description: >-
  A plain client-go controller patches its object's finalizers, then updates the status from the
  copy that the patch has made stale. The patch's event bypasses the back-off.
sources:
  - https://bugzilla.redhat.com/show_bug.cgi?id=1686349
parameters:
  qps: {default: 5.0, description: "The client's requests a second; 5 is client-go's default"}
  idle: {default: 2m, description: How long the cluster is left alone at the end}
  controller: {default: kubeletconfig-fixed, description: The program under test}
goal:
  - name: the KubeletConfig reports success, and has one finalizer
    cel: >-
      objects("KubeletConfig").all(k,
        k.?status.observedGeneration.orValue(0) == k.metadata.generation && k.metadata.finalizers.size() == 1)
steps:
  - apply:
      files: [files/crds/kubeletconfigs.yaml, files/crds/machineconfigs.yaml, files/crds/machineconfigpools.yaml]
  - apply:
      objects:
        - {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: master}, spec: {}}
        - {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker}, spec: {}}
  - start: {name: machine-config, program: "${controller}", qps: "${qps}", burst: 10}
  - run: 1s
  - patch:
      kind: MachineConfigPool
      name: worker
      merge: {metadata: {labels: {custom-kubelet: max-pods-worker}}}
  - run: 1s
  - apply:
      objects:
        - apiVersion: machineconfiguration.openshift.io/v1
          kind: KubeletConfig
          metadata: {name: set-max-pods-worker}
          spec:
            machineConfigPoolSelector: {matchLabels: {custom-kubelet: max-pods-worker}}
            kubeletConfig: {maxPods: 249}
  - waitFor:
      name: the worker pool gets its MachineConfig
      cel: >-
        objects("MachineConfig").map(c, c.metadata.name) ==
          ["99-worker-" + object("MachineConfigPool", "worker").metadata.uid + "-kubelet"]
      timeout: 10m
  - run: ${idle}
variants:
  buggy:
    description: Any change enqueues, and the status is written from the cached copy
    set: {controller: kubeletconfig-buggy}
    expect:
      - {check: conflict-storm, kind: KubeletConfig, contains: metadata.finalizers}
  fixed:
    description: Only a new spec enqueues, writes re-read on a conflict, and the finalizer is added once
