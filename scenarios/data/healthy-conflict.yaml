format: 1
name: healthy-conflict
title: A retry settles a conflict
description: >-
  Two controllers label each Queue at the same moment. The one that loses reads it again, and its
  write lands.
goal:
  - name: every Queue has both labels
    cel: objects("Queue").all(q, has(q.metadata.labels.metered) && has(q.metadata.labels.monitored))
steps:
  - apply: {files: [files/catalogue/queues.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: healthy-conflict}
  - apply:
      repeat: 3
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Queue
          metadata: {namespace: shop, name: "queue-${index}"}
  - settle: {}
