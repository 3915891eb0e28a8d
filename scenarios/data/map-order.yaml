format: 1
name: map-order
title: Environment variables come from a Go map
description: >-
  Each reconcile lists them in another order, which is a new pod template, so the Deployment rolls again
  and again.
sources:
  - https://github.com/argoproj-labs/argocd-operator/issues/466
parameters:
  patience: {default: 1h, description: How long to wait for rest}
  operator: {default: map-order-fixed, description: The program under test}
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
          spec:
            image: example.com/web:1
            env:
              CACHE_SIZE: "256"
              CACHE_TTL: "5m"
              DB_HOST: "db"
              DB_NAME: "shop"
              DB_PORT: "5432"
              LOG_FORMAT: "json"
              LOG_LEVEL: "info"
              METRICS_PORT: "9090"
              PORT: "8080"
              REGION: "eu"
              TIMEOUT: "30s"
              WORKERS: "4"
  - settle: {timeout: "${patience}"}
variants:
  buggy:
    set: {operator: map-order-buggy, patience: 500ms}
    expect:
      - {check: hot-loop, kind: Deployment, field: "spec.template.spec.containers[name=server].env", contains: reordered}
  fixed:
    description: The variables are sorted
