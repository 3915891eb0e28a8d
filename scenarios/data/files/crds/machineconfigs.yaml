---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  labels:
    openshift.io/operator-managed: ""
  name: machineconfigs.machineconfiguration.openshift.io
spec:
  group: machineconfiguration.openshift.io
  names:
    kind: MachineConfig
    listKind: MachineConfigList
    plural: machineconfigs
    shortNames:
    - mc
    singular: machineconfig
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - description: Version of the controller that generated the machineconfig. This
        will be empty if the machineconfig is not managed by a controller.
      jsonPath: .metadata.annotations.machineconfiguration\.openshift\.io/generated-by-controller-version
      name: GeneratedByController
      type: string
    - description: Version of the Ignition Config defined in the machineconfig.
      jsonPath: .spec.config.ignition.version
      name: IgnitionVersion
      type: string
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
              baseOSExtensionsContainerImage:
                type: string
              config:
                type: object
                x-kubernetes-preserve-unknown-fields: true
              extensions:
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              fips:
                type: boolean
              kernelArguments:
                items:
                  type: string
                nullable: true
                type: array
                x-kubernetes-list-type: atomic
              kernelType:
                type: string
              osImageURL:
                type: string
            type: object
        type: object
    served: true
    storage: true
    subresources: {}
