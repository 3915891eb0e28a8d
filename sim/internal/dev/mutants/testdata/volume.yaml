format: 1
name: volume
title: An operator that keeps a disk in a cloud
parameters:
  mutant: {default: none, description: The mutant to switch on}
services:
  - {name: cloud, model: cloud, latency: 50ms}
steps:
  - apply:
      objects:
        - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: volumes.sound.reconsim.dev}
          spec:
            group: sound.reconsim.dev
            scope: Namespaced
            names: {kind: Volume, plural: volumes}
            versions:
              - name: v1
                served: true
                storage: true
                subresources: {status: {}}
                schema:
                  openAPIV3Schema:
                    type: object
                    required: [spec]
                    properties:
                      status: {type: object, x-kubernetes-preserve-unknown-fields: true}
                      spec:
                        type: object
                        required: [size]
                        properties:
                          size: {type: integer, minimum: 1}
  - start: {name: operator, program: volume, env: {MUTANT: "${mutant}"}}
  - apply:
      objects:
        - apiVersion: sound.reconsim.dev/v1
          kind: Volume
          metadata: {namespace: shop, name: web}
          spec: {size: 10}
  - settle: {}
