format: 1
name: stale-surplus
title: Pods are counted in a cache that lacks the newest
description: >-
  While the watch keeps up, all is well. When it lags, the controller makes the missing pods a
  second time, and later removes the surplus.
sources:
  - https://github.com/ray-project/kuberay/issues/715
parameters:
  operator: {default: stale-surplus-fixed, description: The program under test}
# A watch that is quicker than a reply, as on an idle cluster.
latency: {request: 2ms, reply: 3ms, watch: 1ms}
goal:
  - name: every Pool is full
    cel: objects("Pool").all(p, p.?status.workers.orValue(0) == p.spec.workers)
steps:
  - apply: {files: [files/catalogue/pools.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: "${operator}"}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Pool
          metadata: {namespace: shop, name: batch}
          spec: {workers: 3}
  - settle: {}
variants:
  buggy:
    set: {operator: stale-surplus-buggy}
    explore:
      - {check: diverged, kind: Pod}
  fixed:
    description: The pods are counted at the API server
