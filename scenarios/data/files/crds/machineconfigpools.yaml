---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  labels:
    openshift.io/operator-managed: ""
  name: machineconfigpools.machineconfiguration.openshift.io
spec:
  group: machineconfiguration.openshift.io
  names:
    kind: MachineConfigPool
    listKind: MachineConfigPoolList
    plural: machineconfigpools
    shortNames:
    - mcp
    singular: machineconfigpool
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.configuration.name
      name: Config
      type: string
    - description: When all the machines in the pool are updated to the correct machine
        config.
      jsonPath: .status.conditions[?(@.type=="Updated")].status
      name: Updated
      type: string
    - description: When at least one of machine is not either not updated or is in
        the process of updating to the desired machine config.
      jsonPath: .status.conditions[?(@.type=="Updating")].status
      name: Updating
      type: string
    - description: When progress is blocked on updating one or more nodes or the pool
        configuration is failing.
      jsonPath: .status.conditions[?(@.type=="Degraded")].status
      name: Degraded
      type: string
    - description: Total number of machines in the machine config pool
      jsonPath: .status.machineCount
      name: MachineCount
      type: number
    - description: Total number of ready machines targeted by the pool
      jsonPath: .status.readyMachineCount
      name: ReadyMachineCount
      type: number
    - description: Total number of machines targeted by the pool that have the CurrentMachineConfig
        as their config
      jsonPath: .status.updatedMachineCount
      name: UpdatedMachineCount
      type: number
    - description: Total number of machines marked degraded (or unreconcilable)
      jsonPath: .status.degradedMachineCount
      name: DegradedMachineCount
      type: number
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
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
              configuration:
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
                  source:
                    items:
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
                    type: array
                    x-kubernetes-list-type: atomic
                  uid:
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              machineConfigSelector:
                properties:
                  matchExpressions:
                    items:
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        values:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              maxUnavailable:
                anyOf:
                - type: integer
                - type: string
                x-kubernetes-int-or-string: true
              nodeSelector:
                properties:
                  matchExpressions:
                    items:
                      properties:
                        key:
                          type: string
                        operator:
                          type: string
                        values:
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              osImageStream:
                properties:
                  name:
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: a RFC 1123 subdomain must consist of lower case alphanumeric
                        characters, '-' or '.', and must start and end with an alphanumeric
                        character.
                      rule: '!format.dns1123Subdomain().validate(self).hasValue()'
                required:
                - name
                type: object
              paused:
                type: boolean
              pinnedImageSets:
                items:
                  properties:
                    name:
                      maxLength: 253
                      minLength: 1
                      pattern: ^([a-zA-Z0-9]|[a-zA-Z0-9][a-zA-Z0-9\-]{0,61}[a-zA-Z0-9])(\.([a-zA-Z0-9]|[a-zA-Z0-9][a-zA-Z0-9\-]{0,61}[a-zA-Z0-9]))*$
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 100
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
            type: object
          status:
            properties:
              certExpirys:
                items:
                  properties:
                    bundle:
                      type: string
                    expiry:
                      format: date-time
                      type: string
                    subject:
                      type: string
                  required:
                  - bundle
                  - subject
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      nullable: true
                      type: string
                    message:
                      type: string
                    reason:
                      type: string
                    status:
                      type: string
                    type:
                      type: string
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              configuration:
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
                  source:
                    items:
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
                    type: array
                    x-kubernetes-list-type: atomic
                  uid:
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              degradedMachineCount:
                format: int32
                type: integer
              machineCount:
                format: int32
                type: integer
              observedGeneration:
                format: int64
                type: integer
              osImageStream:
                properties:
                  name:
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: a RFC 1123 subdomain must consist of lower case alphanumeric
                        characters, '-' or '.', and must start and end with an alphanumeric
                        character.
                      rule: '!format.dns1123Subdomain().validate(self).hasValue()'
                required:
                - name
                type: object
              poolSynchronizersStatus:
                items:
                  properties:
                    availableMachineCount:
                      format: int64
                      minimum: 0
                      type: integer
                    machineCount:
                      format: int64
                      minimum: 0
                      type: integer
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                      x-kubernetes-validations:
                      - message: observedGeneration must not move backwards except
                          to zero
                        rule: self >= oldSelf || (self == 0 && oldSelf > 0)
                    poolSynchronizerType:
                      enum:
                      - PinnedImageSets
                      maxLength: 256
                      type: string
                    readyMachineCount:
                      format: int64
                      minimum: 0
                      type: integer
                    unavailableMachineCount:
                      format: int64
                      minimum: 0
                      type: integer
                    updatedMachineCount:
                      format: int64
                      minimum: 0
                      type: integer
                  required:
                  - availableMachineCount
                  - machineCount
                  - poolSynchronizerType
                  - readyMachineCount
                  - unavailableMachineCount
                  - updatedMachineCount
                  type: object
                  x-kubernetes-validations:
                  - message: machineCount must be greater than or equal to updatedMachineCount
                    rule: self.machineCount >= self.updatedMachineCount
                  - message: machineCount must be greater than or equal to availableMachineCount
                    rule: self.machineCount >= self.availableMachineCount
                  - message: machineCount must be greater than or equal to unavailableMachineCount
                    rule: self.machineCount >= self.unavailableMachineCount
                  - message: machineCount must be greater than or equal to readyMachineCount
                    rule: self.machineCount >= self.readyMachineCount
                  - message: availableMachineCount must be greater than or equal to
                      readyMachineCount
                    rule: self.availableMachineCount >= self.readyMachineCount
                type: array
                x-kubernetes-list-map-keys:
                - poolSynchronizerType
                x-kubernetes-list-type: map
              readyMachineCount:
                format: int32
                type: integer
              unavailableMachineCount:
                format: int32
                type: integer
              updatedMachineCount:
                format: int32
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
