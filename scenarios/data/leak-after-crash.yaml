format: 1
name: leak-after-crash
title: A cloud disk's ID is saved at the end of the reconcile
description: >-
  If the process dies between making the disk and saving its ID, its successor makes a second one.
sources:
  - https://github.com/aws-controllers-k8s/community/issues/2062
parameters:
  operator: {default: leak-after-crash-fixed, description: The program under test}
services:
  - {name: cloud, model: catalogue-cloud, latency: 50ms}
goal:
  - name: every Disk has an ID
    cel: objects("Disk").all(d, d.?status.id.orValue("") != "")
steps:
  - apply: {files: [files/catalogue/disks.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: "${operator}"}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Disk
          metadata: {namespace: shop, name: data}
  - settle: {}
variants:
  buggy:
    set: {operator: leak-after-crash-buggy}
    explore:
      - {check: diverged, contains: cloud}
  fixed:
    description: It asks the cloud for the disk by a tag first
