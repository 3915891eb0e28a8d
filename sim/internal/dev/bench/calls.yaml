format: 1
name: calls
title: Each of many objects has something made for it in a cloud
parameters:
  disks: {default: 10, description: Number of Disks}
services:
  - {name: cloud, model: catalogue-cloud, latency: 50ms}
goal:
  - name: every Disk has an ID
    cel: objects("Disk").all(d, d.?status.id.orValue("") != "")
steps:
  - apply: {files: [disks.yaml, namespace.yaml]}
  - apply:
      repeat: ${disks}
      objects:
        - {apiVersion: catalogue.reconsim.dev/v1, kind: Disk, metadata: {namespace: shop, name: "disk-${index}"}}
  - start: {name: operator, program: leak-after-crash-fixed}
  - settle: {}
