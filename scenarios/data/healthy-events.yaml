format: 1
name: healthy-events
title: A controller emits Events for ever
description: >-
  Each Queue gets an Event every 30 seconds. The world is still at rest.
steps:
  - apply: {files: [files/catalogue/queues.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: healthy-events}
  - apply:
      repeat: 3
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Queue
          metadata: {namespace: shop, name: "queue-${index}"}
  - run: 5m
