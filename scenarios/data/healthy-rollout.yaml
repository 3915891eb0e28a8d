format: 1
name: healthy-rollout
title: A long rollout keeps making progress
description: >-
  Each of 25 pods is made once the one before it runs, with no timer in between. The chain is long,
  but it ends.
goal:
  - name: every Pool is full
    cel: objects("Pool").all(p, p.?status.workers.orValue(0) == p.spec.workers)
steps:
  - apply: {files: [files/catalogue/pools.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: healthy-rollout}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Pool
          metadata: {namespace: shop, name: batch}
          spec: {workers: 25}
  - settle: {}
