format: 1
name: selector-upgrade
title: A new release changes a Deployment's selector
description: >-
  A fresh install works. After an upgrade the server refuses the change on every reconcile, because the
  field is immutable.
sources:
  - https://github.com/opendatahub-io/opendatahub-operator/issues/746
parameters:
  operator: {default: selector-upgrade-fixed, description: The program under test}
goal:
  - name: every App is ready
    cel: objects("App").all(a, a.?status.readyReplicas.orValue(0) > 0)
steps:
  - apply: {files: [files/catalogue/apps.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: selector-upgrade-v1, version: v1}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: App
          metadata: {namespace: shop, name: web}
          spec: {image: "example.com/web:1"}
  - settle: {}
  - upgrade: {name: operator, program: "${operator}", version: v2}
  - settle: {}
variants:
  buggy:
    set: {operator: selector-upgrade-buggy}
    expect:
      - {check: error-loop, kind: Deployment, field: spec.selector}
  fixed:
    description: The new release replaces the Deployment
