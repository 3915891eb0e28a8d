format: 1
name: default-noop
title: A pod template is overwritten on each reconcile
description: >-
  The server puts its defaults back, so nothing is stored and no event follows. Every reconcile still
  costs a request.
sources:
  - https://github.com/valkey-io/valkey-operator/issues/315
parameters:
  operator: {default: default-noop-fixed, description: The program under test}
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
  - settle: {}
  - forcePasses: {}
  - settle: {}
  - forcePasses: {}
  - settle: {}
variants:
  buggy:
    set: {operator: default-noop-buggy}
    expect:
      - {check: wasted-writes, kind: Deployment, name: web}
    # The same overwrite wipes what another tool adds to the template.
    explore:
      - {check: fight, kind: Deployment, field: spec.template.metadata.annotations}
  fixed:
    description: Only the fields that the App decides are set
