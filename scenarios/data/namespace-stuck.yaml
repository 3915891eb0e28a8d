format: 1
name: namespace-stuck
title: A finalizer needs a Job in a namespace that is being deleted
description: >-
  Deleting the App works. Deleting its namespace does not: the namespace refuses the Job, and waits
  for the App.
sources:
  - https://github.com/ray-project/kuberay/issues/3388
parameters:
  operator: {default: namespace-stuck-fixed, description: The program under test}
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
    set: {operator: namespace-stuck-buggy}
    explore:
      - {check: stuck-deletion, kind: App, field: metadata.finalizers}
  fixed:
    description: It does without the Job when the namespace is going too
