format: 1
name: default-recreate
title: An unset field is compared with the server's default
description: >-
  The controller recreates its StatefulSet when an immutable field differs. It leaves
  podManagementPolicy unset, and the server fills it in.
sources:
  - https://github.com/VictoriaMetrics/operator/pull/1084
parameters:
  patience: {default: 1h, description: How long to wait for rest}
  operator: {default: default-recreate-fixed, description: The program under test}
goal:
  - name: every App is ready
    cel: objects("App").all(a, a.?status.readyReplicas.orValue(0) > 0)
steps:
  - apply: {files: [files/catalogue/apps.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: "${operator}"}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: App
          metadata: {namespace: shop, name: web}
          spec: {image: "example.com/web:1"}
  - settle: {timeout: "${patience}"}
variants:
  buggy:
    set: {operator: default-recreate-buggy, patience: 1s}
    expect:
      - {check: hot-loop, kind: StatefulSet, field: spec.podManagementPolicy}
  fixed:
    description: The field is given its default before the comparison
