format: 1
name: children
title: A note gets one child
steps:
  - start: {name: operator, program: forgetful}
  - apply: {objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: note}}]}
  - settle: {}
variants:
  buggy:
    explore: [{check: diverged}]
