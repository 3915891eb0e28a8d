format: 1
name: lost-finalizer
title: Two controllers merge-patch one finalizer list
description: >-
  Each adds its finalizer to the list that it read. A merge patch replaces the whole list, so the
  second erases the first, and a deletion at that moment skips a clean-up.
sources:
  - https://github.com/kubermatic/kubermatic/issues/6759
parameters:
  operator: {default: lost-finalizer-fixed, description: The program under test}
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
    set: {operator: lost-finalizer-buggy}
    expect:
      - {check: lost-update, kind: App, field: metadata.finalizers}
  fixed:
    description: Each patch names the version that it was made from
