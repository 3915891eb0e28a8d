---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
    exclude.release.openshift.io/internal-openshift-hosted: "true"
    include.release.openshift.io/self-managed-high-availability: "true"
  name: controlplanemachinesets.machine.openshift.io
spec:
  group: machine.openshift.io
  names:
    kind: ControlPlaneMachineSet
    listKind: ControlPlaneMachineSetList
    plural: controlplanemachinesets
    singular: controlplanemachineset
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - description: Desired Replicas
      jsonPath: .spec.replicas
      name: Desired
      type: integer
    - description: Current Replicas
      jsonPath: .status.replicas
      name: Current
      type: integer
    - description: Ready Replicas
      jsonPath: .status.readyReplicas
      name: Ready
      type: integer
    - description: Updated Replicas
      jsonPath: .status.updatedReplicas
      name: Updated
      type: integer
    - description: Observed number of unavailable replicas
      jsonPath: .status.unavailableReplicas
      name: Unavailable
      type: integer
    - description: ControlPlaneMachineSet state
      jsonPath: .spec.state
      name: State
      type: string
    - description: ControlPlaneMachineSet age
      jsonPath: .metadata.creationTimestamp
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
              machineNamePrefix:
                maxLength: 245
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: a lowercase RFC 1123 subdomain must consist of lowercase
                    alphanumeric characters, hyphens ('-'), and periods ('.'). Each
                    block, separated by periods, must start and end with an alphanumeric
                    character. Hyphens are not allowed at the start or end of a block,
                    and consecutive periods are not permitted.
                  rule: '!format.dns1123Subdomain().validate(self).hasValue()'
              replicas:
                default: 3
                enum:
                - 3
                - 5
                format: int32
                type: integer
                x-kubernetes-validations:
                - message: replicas is immutable
                  rule: self == oldSelf
              selector:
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
                x-kubernetes-validations:
                - message: selector is immutable
                  rule: self == oldSelf
              state:
                default: Inactive
                enum:
                - Active
                - Inactive
                type: string
                x-kubernetes-validations:
                - message: state cannot be changed once Active
                  rule: oldSelf != 'Active' || self == oldSelf
              strategy:
                default:
                  type: RollingUpdate
                properties:
                  type:
                    default: RollingUpdate
                    enum:
                    - RollingUpdate
                    - OnDelete
                    type: string
                type: object
              template:
                properties:
                  machineType:
                    enum:
                    - machines_v1beta1_machine_openshift_io
                    type: string
                  machines_v1beta1_machine_openshift_io:
                    properties:
                      failureDomains:
                        properties:
                          aws:
                            items:
                              minProperties: 1
                              properties:
                                placement:
                                  properties:
                                    availabilityZone:
                                      type: string
                                  required:
                                  - availabilityZone
                                  type: object
                                subnet:
                                  properties:
                                    arn:
                                      type: string
                                    filters:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          values:
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - name
                                        type: object
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    id:
                                      type: string
                                    type:
                                      enum:
                                      - ID
                                      - ARN
                                      - Filters
                                      type: string
                                  required:
                                  - type
                                  type: object
                                  x-kubernetes-validations:
                                  - message: id is required when type is ID, and forbidden
                                      otherwise
                                    rule: 'has(self.type) && self.type == ''ID'' ?  has(self.id)
                                      : !has(self.id)'
                                  - message: arn is required when type is ARN, and
                                      forbidden otherwise
                                    rule: 'has(self.type) && self.type == ''ARN''
                                      ?  has(self.arn) : !has(self.arn)'
                                  - message: filters is required when type is Filters,
                                      and forbidden otherwise
                                    rule: 'has(self.type) && self.type == ''Filters''
                                      ?  has(self.filters) : !has(self.filters)'
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          azure:
                            items:
                              properties:
                                subnet:
                                  maxLength: 80
                                  pattern: ^[a-zA-Z0-9](?:[a-zA-Z0-9._-]*[a-zA-Z0-9_])?$
                                  type: string
                                zone:
                                  type: string
                              required:
                              - zone
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          gcp:
                            items:
                              properties:
                                zone:
                                  type: string
                              required:
                              - zone
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          nutanix:
                            items:
                              properties:
                                name:
                                  maxLength: 64
                                  minLength: 1
                                  pattern: '[a-z0-9]([-a-z0-9]*[a-z0-9])?'
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          openstack:
                            items:
                              minProperties: 1
                              properties:
                                availabilityZone:
                                  maxLength: 63
                                  minLength: 1
                                  pattern: '^[^: ]*$'
                                  type: string
                                rootVolume:
                                  properties:
                                    availabilityZone:
                                      maxLength: 63
                                      minLength: 1
                                      pattern: ^[^ ]*$
                                      type: string
                                    volumeType:
                                      maxLength: 255
                                      minLength: 1
                                      type: string
                                  required:
                                  - volumeType
                                  type: object
                              type: object
                              x-kubernetes-validations:
                              - message: rootVolume.availabilityZone is required when
                                  availabilityZone is set
                                rule: '!has(self.availabilityZone) || !has(self.rootVolume)
                                  || has(self.rootVolume.availabilityZone)'
                            type: array
                            x-kubernetes-list-type: atomic
                          platform:
                            enum:
                            - ""
                            - AWS
                            - Azure
                            - BareMetal
                            - GCP
                            - Libvirt
                            - OpenStack
                            - None
                            - VSphere
                            - oVirt
                            - IBMCloud
                            - KubeVirt
                            - EquinixMetal
                            - PowerVS
                            - AlibabaCloud
                            - Nutanix
                            - External
                            type: string
                          vsphere:
                            items:
                              properties:
                                name:
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                        required:
                        - platform
                        type: object
                        x-kubernetes-validations:
                        - message: aws configuration is required when platform is
                            AWS, and forbidden otherwise
                          rule: 'has(self.platform) && self.platform == ''AWS'' ?  has(self.aws)
                            : !has(self.aws)'
                        - message: azure configuration is required when platform is
                            Azure, and forbidden otherwise
                          rule: 'has(self.platform) && self.platform == ''Azure''
                            ?  has(self.azure) : !has(self.azure)'
                        - message: gcp configuration is required when platform is
                            GCP, and forbidden otherwise
                          rule: 'has(self.platform) && self.platform == ''GCP'' ?  has(self.gcp)
                            : !has(self.gcp)'
                        - message: openstack configuration is required when platform
                            is OpenStack, and forbidden otherwise
                          rule: 'has(self.platform) && self.platform == ''OpenStack''
                            ?  has(self.openstack) : !has(self.openstack)'
                        - message: vsphere configuration is required when platform
                            is VSphere, and forbidden otherwise
                          rule: 'has(self.platform) && self.platform == ''VSphere''
                            ?  has(self.vsphere) : !has(self.vsphere)'
                        - message: nutanix configuration is required when platform
                            is Nutanix, and forbidden otherwise
                          rule: 'has(self.platform) && self.platform == ''Nutanix''
                            ?  has(self.nutanix) : !has(self.nutanix)'
                      metadata:
                        properties:
                          annotations:
                            additionalProperties:
                              type: string
                            type: object
                          labels:
                            additionalProperties:
                              type: string
                            type: object
                            x-kubernetes-validations:
                            - message: label 'machine.openshift.io/cluster-api-machine-role'
                                is required, and must have value 'master'
                              rule: '''machine.openshift.io/cluster-api-machine-role''
                                in self && self[''machine.openshift.io/cluster-api-machine-role'']
                                == ''master'''
                            - message: label 'machine.openshift.io/cluster-api-machine-type'
                                is required, and must have value 'master'
                              rule: '''machine.openshift.io/cluster-api-machine-type''
                                in self && self[''machine.openshift.io/cluster-api-machine-type'']
                                == ''master'''
                            - message: label 'machine.openshift.io/cluster-api-cluster'
                                is required
                              rule: '''machine.openshift.io/cluster-api-cluster''
                                in self'
                        required:
                        - labels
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
                    required:
                    - metadata
                    - spec
                    type: object
                required:
                - machineType
                type: object
                x-kubernetes-validations:
                - message: machines_v1beta1_machine_openshift_io configuration is
                    required when machineType is machines_v1beta1_machine_openshift_io,
                    and forbidden otherwise
                  rule: 'has(self.machineType) && self.machineType == ''machines_v1beta1_machine_openshift_io''
                    ?  has(self.machines_v1beta1_machine_openshift_io) : !has(self.machines_v1beta1_machine_openshift_io)'
            required:
            - replicas
            - selector
            - template
            type: object
          status:
            properties:
              conditions:
                items:
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              observedGeneration:
                format: int64
                type: integer
              readyReplicas:
                format: int32
                type: integer
              replicas:
                format: int32
                type: integer
              unavailableReplicas:
                format: int32
                type: integer
              updatedReplicas:
                format: int32
                type: integer
            type: object
        type: object
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}
