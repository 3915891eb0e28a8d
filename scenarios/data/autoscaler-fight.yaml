format: 1
name: autoscaler-fight
title: A full update undoes each scale-up
description: >-
  The operator leaves replicas empty for the autoscaler to decide, but sends the whole spec, and the
  server reads empty as 1.
sources:
  - https://github.com/apache/superset-kubernetes-operator/issues/151
parameters:
  operator: {default: autoscaler-fight-fixed, description: The program under test}
goal:
  - name: every App is ready
    cel: objects("App").all(a, a.?status.readyReplicas.orValue(0) > 0)
steps:
  - apply: {files: [files/catalogue/apps.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: "${operator}"}
  - start: {name: autoscaler, program: catalogue-autoscaler, neighbour: true}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: App
          metadata: {namespace: shop, name: web}
          spec: {image: "example.com/web:1"}
  - run: 100s
variants:
  buggy:
    set: {operator: autoscaler-fight-buggy}
    expect:
      - {check: fight, kind: Deployment, field: spec.replicas, contains: autoscaler}
  fixed:
    description: The operator leaves replicas as it finds them
