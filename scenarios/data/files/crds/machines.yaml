---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    exclude.release.openshift.io/internal-openshift-hosted: "true"
    include.release.openshift.io/self-managed-high-availability: "true"
  name: machines.machine.openshift.io
spec:
  group: machine.openshift.io
  names:
    kind: Machine
    listKind: MachineList
    plural: machines
    singular: machine
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - description: Phase of machine
      jsonPath: .status.phase
      name: Phase
      type: string
    - description: Type of instance
      jsonPath: .metadata.labels['machine\.openshift\.io/instance-type']
      name: Type
      type: string
    - description: Region associated with machine
      jsonPath: .metadata.labels['machine\.openshift\.io/region']
      name: Region
      type: string
    - description: Zone associated with machine
      jsonPath: .metadata.labels['machine\.openshift\.io/zone']
      name: Zone
      type: string
    - description: Machine age
      jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - description: Node associated with machine
      jsonPath: .status.nodeRef.name
      name: Node
      priority: 1
      type: string
    - description: Provider ID of machine created in cloud provider
      jsonPath: .spec.providerID
      name: ProviderID
      priority: 1
      type: string
    - description: State of instance
      jsonPath: .metadata.annotations['machine\.openshift\.io/instance-state']
      name: State
      priority: 1
      type: string
    name: v1beta1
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
              authoritativeAPI:
                default: MachineAPI
                enum:
                - MachineAPI
                - ClusterAPI
                type: string
              lifecycleHooks:
                properties:
                  preDrain:
                    items:
                      properties:
                        name:
                          maxLength: 256
                          minLength: 3
                          pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                          type: string
                        owner:
                          maxLength: 512
                          minLength: 3
                          type: string
                      required:
                      - name
                      - owner
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  preTerminate:
                    items:
                      properties:
                        name:
                          maxLength: 256
                          minLength: 3
                          pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                          type: string
                        owner:
                          maxLength: 512
                          minLength: 3
                          type: string
                      required:
                      - name
                      - owner
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                type: object
              metadata:
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  generateName:
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  name:
                    type: string
                  namespace:
                    type: string
                  ownerReferences:
                    items:
                      properties:
                        apiVersion:
                          type: string
                        blockOwnerDeletion:
                          type: boolean
                        controller:
                          type: boolean
                        kind:
                          type: string
                        name:
                          type: string
                        uid:
                          type: string
                      required:
                      - apiVersion
                      - kind
                      - name
                      - uid
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                    x-kubernetes-list-map-keys:
                    - uid
                    x-kubernetes-list-type: map
                type: object
              providerID:
                type: string
              providerSpec:
                properties:
                  value:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
              taints:
                items:
                  properties:
                    effect:
                      type: string
                    key:
                      type: string
                    timeAdded:
                      format: date-time
                      type: string
                    value:
                      type: string
                  required:
                  - effect
                  - key
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            type: object
          status:
            properties:
              addresses:
                items:
                  properties:
                    address:
                      type: string
                    type:
                      type: string
                  required:
                  - address
                  - type
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              authoritativeAPI:
                enum:
                - MachineAPI
                - ClusterAPI
                - Migrating
                type: string
                x-kubernetes-validations:
                - message: The authoritativeAPI field must not transition directly
                    from MachineAPI to ClusterAPI or vice versa. It must transition
                    through Migrating.
                  rule: self == 'Migrating' || self == oldSelf || oldSelf == 'Migrating'
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      type: string
                    reason:
                      type: string
                    severity:
                      type: string
                    status:
                      type: string
                    type:
                      type: string
                  required:
                  - lastTransitionTime
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              errorMessage:
                type: string
              errorReason:
                type: string
              lastOperation:
                properties:
                  description:
                    type: string
                  lastUpdated:
                    format: date-time
                    type: string
                  state:
                    type: string
                  type:
                    type: string
                type: object
              lastUpdated:
                format: date-time
                type: string
              nodeRef:
                properties:
                  apiVersion:
                    type: string
                  fieldPath:
                    type: string
                  kind:
                    type: string
                  name:
                    type: string
                  namespace:
                    type: string
                  resourceVersion:
                    type: string
                  uid:
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              phase:
                type: string
              providerStatus:
                type: object
                x-kubernetes-preserve-unknown-fields: true
              synchronizedAPI:
                enum:
                - MachineAPI
                - ClusterAPI
                type: string
              synchronizedGeneration:
                format: int64
                minimum: 0
                type: integer
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
