format: 1
name: healthy-leases
title: A leader renews its Lease
description: >-
  Two replicas elect a leader, which writes its Lease every two seconds. The world is still at rest.
goal:
  - name: every App is ready
    cel: objects("App").all(a, a.?status.readyReplicas.orValue(0) > 0)
steps:
  - apply: {files: [files/catalogue/apps.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: healthy-leases, replicas: 2}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: App
          metadata: {namespace: shop, name: web}
          spec: {image: "example.com/web:1"}
  - run: 2m
