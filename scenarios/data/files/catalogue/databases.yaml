---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: databases.catalogue.reconsim.dev
spec:
  group: catalogue.reconsim.dev
  names:
    kind: Database
    listKind: DatabaseList
    plural: databases
    singular: database
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              archive:
                properties:
                  bucket:
                    type: string
                required:
                - bucket
                type: object
              version:
                type: string
            required:
            - version
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
