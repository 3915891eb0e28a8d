format: 1
name: site
title: An operator that keeps children in the cluster
parameters:
  mutant: {default: none, description: The mutant to switch on}
steps:
  - apply:
      objects:
        - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: sites.sound.reconsim.dev}
          spec:
            group: sound.reconsim.dev
            scope: Namespaced
            names: {kind: Site, plural: sites}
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
                        required: [image, replicas, secretName]
                        properties:
                          image: {type: string}
                          replicas: {type: integer, minimum: 0}
                          greeting: {type: string}
                          secretName: {type: string}
                          exposed: {type: boolean}
  - start: {name: operator, program: site, env: {MUTANT: "${mutant}"}}
  - apply:
      objects:
        - {apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: login}, stringData: {password: sesame-open}}
        - apiVersion: sound.reconsim.dev/v1
          kind: Site
          metadata: {namespace: shop, name: web}
          spec: {image: "web:1", replicas: 2, greeting: hello, secretName: login, exposed: true}
  - settle: {}
