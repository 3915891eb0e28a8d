format: 1
name: tombstone-panic
title: A delete handler asserts the concrete type
description: >-
  When a watch is cut and a relist finds that an object has gone, the informer hands the handler a
  tombstone, and the process dies.
sources:
  - https://github.com/Altinity/clickhouse-operator/issues/2050
parameters:
  operator: {default: tombstone-panic-fixed, description: The program under test}
steps:
  - apply: {files: [files/catalogue/namespace.yaml]}
  - start: {name: operator, program: "${operator}"}
  - apply:
      repeat: 2
      objects:
        - apiVersion: v1
          kind: ConfigMap
          metadata: {namespace: shop, name: "settings-${index}", labels: {catalogue.reconsim.dev/mirror: "true"}}
          data: {level: info}
  - settle: {}
  - delete: {kind: ConfigMap, namespace: shop, name: settings-1}
  - settle: {}
variants:
  buggy:
    set: {operator: tombstone-panic-buggy}
    explore:
      - {check: panic, contains: DeletedFinalStateUnknown}
  fixed:
    description: The handler accepts a tombstone
