apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  version: v1
  names: {kind: Widget, plural: widgets}
  subresources: {status: {}}
  validation:
    openAPIV3Schema:
      properties:
        metadata: {type: object, description: not allowed today}
        spec:
          properties:
            size: {type: integer}
            port: {anyOf: [{type: string}, {type: integer}]}
