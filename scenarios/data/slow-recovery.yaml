format: 1
name: slow-recovery
title: A passing condition is returned as an error
description: >-
  Each error doubles the back-off. After 25 minutes of cloud maintenance the next retry is more than
  13 minutes away.
sources:
  - https://github.com/ytsaurus/ytsaurus-k8s-operator/issues/787
parameters:
  operator: {default: slow-recovery-fixed, description: The program under test}
services:
  - {name: cloud, model: catalogue-cloud, args: {state: maintenance}, latency: 50ms}
budget: {convergeWithin: 5m}
goal:
  - name: every Disk is available
    cel: objects("Disk").all(d, d.?status.cloudState.orValue("") == "available")
steps:
  - apply: {files: [files/catalogue/disks.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: "${operator}"}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Disk
          metadata: {namespace: shop, name: data}
  - run: 25m
  - call: {service: cloud, method: PUT, path: /state/available}
  - settle: {}
variants:
  buggy:
    set: {operator: slow-recovery-buggy}
    expect:
      - {check: budget, kind: Disk, contains: back-off}
  fixed:
    description: It asks again after 30 seconds
