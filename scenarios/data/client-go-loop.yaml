format: 1
name: client-go-loop
title: A plain client-go controller loops on its own annotation
description: >-
  It has informers, three workers and an unnamed queue, so its reconciles can only be inferred. It notes
  the time of each sync on the copies that it watches.
parameters:
  patience: {default: 1h, description: How long to wait for rest}
  operator: {default: client-go-loop-fixed, description: The program under test}
steps:
  - apply: {files: [files/catalogue/namespace.yaml]}
  - start: {name: operator, program: "${operator}"}
  - apply:
      repeat: 5
      objects:
        - apiVersion: v1
          kind: ConfigMap
          metadata: {namespace: shop, name: "settings-${index}", labels: {catalogue.reconsim.dev/mirror: "true"}}
          data: {level: info}
  - settle: {timeout: "${patience}"}
variants:
  buggy:
    set: {operator: client-go-loop-buggy, patience: 1m}
    expect:
      - {check: hot-loop, kind: ConfigMap, field: "metadata.annotations[synced-at]"}
  fixed:
    description: A copy is written only when its data differs
