format: 1
name: healthy-cron
title: A controller acts for ever on a timer
description: >-
  It starts a Job each minute and removes the one before. A timer begins each chain of writes, so
  none is a loop.
steps:
  - apply: {files: [files/catalogue/backups.yaml, files/catalogue/namespace.yaml]}
  - start: {name: operator, program: healthy-cron}
  - apply:
      objects:
        - apiVersion: catalogue.reconsim.dev/v1
          kind: Backup
          metadata: {namespace: shop, name: orders}
          spec: {everyMinutes: 1}
  - run: 10m30s
