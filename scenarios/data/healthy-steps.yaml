format: 1
name: healthy-steps
title: A controller takes 500 self-triggered steps
description: >-
  Each status write wakes the reconcile that makes the next. The chain stops by itself, so it is not a
  loop.
goal:
  - name: every Migration is done
    cel: objects("Migration").all(m, m.?status.version.orValue(0) == m.spec.version)
steps:
  - apply: {files: [files/catalogue/migrations.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: healthy-steps}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Migration
          metadata: {namespace: shop, name: orders}
          spec: {version: 500}
  - settle: {}
