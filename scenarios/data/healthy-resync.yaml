format: 1
name: healthy-resync
title: A resync rewrites an unchanged status
description: >-
  Every minute each Queue gets a status update that changes nothing. That is no finding.
goal:
  - name: every Queue is ready
    cel: objects("Queue").all(q, has(q.status))
steps:
  - apply: {files: [files/catalogue/queues.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: healthy-resync}
  - apply:
      repeat: 3
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Queue
          metadata: {namespace: shop, name: "queue-${index}"}
  - run: 10m
