format: 1
name: fleet
title: An operator in plain client-go that keeps pods
parameters:
  mutant: {default: none, description: The mutant to switch on}
steps:
  - apply:
      objects:
        - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: fleets.sound.reconsim.dev}
          spec:
            group: sound.reconsim.dev
            scope: Namespaced
            names: {kind: Fleet, plural: fleets}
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
                        required: [image, members]
                        properties:
                          image: {type: string}
                          members: {type: integer, minimum: 0}
  - start: {name: operator, program: fleet, env: {MUTANT: "${mutant}"}}
  - apply:
      objects:
        - apiVersion: sound.reconsim.dev/v1
          kind: Fleet
          metadata: {namespace: shop, name: web}
          spec: {image: "web:1", members: 2}
  - settle: {}
