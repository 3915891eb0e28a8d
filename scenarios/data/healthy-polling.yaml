format: 1
name: healthy-polling
title: A controller polls with RequeueAfter
description: >-
  It asks the cloud every 30 seconds, and notes the time in the status. That is neither a loop nor a
  failure of idempotence.
services:
  - {name: cloud, model: catalogue-cloud, latency: 50ms}
goal:
  - name: every Disk shows the state of the cloud
    cel: objects("Disk").all(d, d.?status.cloudState.orValue("") == service("cloud").state)
steps:
  - apply: {files: [files/catalogue/disks.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: healthy-polling}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Disk
          metadata: {namespace: shop, name: data}
  - run: 5m
  - call: {service: cloud, method: PUT, path: /state/maintenance}
  - run: 1m
