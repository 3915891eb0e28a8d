format: 1
name: deaf-predicate
title: A generation filter hides edits to a Secret
description: >-
  The filter is meant for the App, but covers every watch. A Secret has no generation, so an edit to
  it never gets a reconcile.
sources:
  - https://github.com/redhat-developer/service-binding-operator/issues/210
parameters:
  operator: {default: deaf-predicate-fixed, description: The program under test}
steps:
  - apply: {files: [files/catalogue/apps.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: "${operator}"}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: App
          metadata: {namespace: shop, name: web}
          spec: {image: "example.com/web:1"}
  - settle: {}
variants:
  buggy:
    set: {operator: deaf-predicate-buggy}
    explore:
      - {check: lost-wakeup, kind: Secret, name: web}
  fixed:
    description: The filter covers only the App
