format: 1
name: optional-nil
title: An optional section is dereferenced
description: >-
  The sample has the section. The schema lets a user leave it out, and then the controller panics.
sources:
  - https://github.com/percona/percona-postgresql-operator/issues/699
parameters:
  operator: {default: optional-nil-fixed, description: The program under test}
steps:
  - apply: {files: [files/catalogue/databases.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: "${operator}"}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Database
          metadata: {namespace: shop, name: orders}
          spec: {version: "17", archive: {bucket: logs}}
  - settle: {}
variants:
  buggy:
    set: {operator: optional-nil-buggy}
    explore:
      - {check: panic, kind: Database, contains: nil pointer}
  fixed:
    description: The section is read only when it is there
