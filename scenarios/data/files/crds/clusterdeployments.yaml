---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: clusterdeployments.hive.openshift.io
spec:
  group: hive.openshift.io
  names:
    kind: ClusterDeployment
    listKind: ClusterDeploymentList
    plural: clusterdeployments
    singular: clusterdeployment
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
              clusterMetadata:
                properties:
                  infraID:
                    type: string
                required:
                - infraID
                type: object
              clusterName:
                type: string
              installed:
                type: boolean
            required:
            - clusterName
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
