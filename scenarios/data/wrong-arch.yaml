format: 1
name: wrong-arch
title: An init container's image has no arm64 build
description: >-
  Nothing keeps the pod off the arm64 node. That is a fault wherever the scheduler puts it this
  time.
sources:
  - https://github.com/pulumi/pulumi-kubernetes-operator/issues/818
parameters:
  operator: {default: wrong-arch-fixed, description: The program under test}
clusters:
  - name: main
    nodes: [{name: amd-1, arch: amd64}, {name: amd-2, arch: amd64}, {name: arm-1, arch: arm64}]
images:
  - {name: "example.com/bootstrap:1", platforms: [amd64]}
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
    set: {operator: wrong-arch-buggy}
    expect:
      - {check: arch-mismatch, kind: Deployment, field: "spec.template.spec.initContainers[name=bootstrap].image"}
  fixed:
    description: A node selector keeps the pod on amd64
