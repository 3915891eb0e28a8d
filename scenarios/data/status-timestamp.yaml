format: 1
name: status-timestamp
title: A condition is stamped with the time of each reconcile
description: >-
  Times are stored to the second, so the write changes nothing until a trip round the work queue
  takes longer than that. With 300 Queues it does, and each write wakes the controller again.
sources:
  - https://github.com/rabbitmq/messaging-topology-operator/pull/251
parameters:
  queues: {default: 300, description: Number of Queues}
  patience: {default: 1h, description: How long to wait for rest}
  operator: {default: status-timestamp-fixed, description: The program under test}
goal:
  - name: every Queue is ready
    cel: objects("Queue").all(q, has(q.status))
steps:
  - apply: {files: [files/catalogue/queues.yaml, files/catalogue/namespace.yaml]}
  - apply:
      repeat: ${queues}
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Queue
          metadata: {namespace: shop, name: "queue-${index}"}
  - start: {name: operator, program: "${operator}"}
  - settle: {timeout: "${patience}"}
variants:
  buggy:
    set: {operator: status-timestamp-buggy, patience: 15s}
    expect:
      - {check: hot-loop, kind: Queue, field: "status.conditions[type=Ready].lastTransitionTime"}
  fixed:
    description: The time changes only when the condition does
