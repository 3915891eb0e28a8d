apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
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
            spec:
              type: object
              required: [size]
              properties:
                size: {type: integer, format: int32, minimum: 1, maximum: 9}
                mode: {type: string, enum: [Loose, Strict], default: Loose}
                owner: {type: string}
                weight: {type: integer, format: int32, default: 1}
                limits:
                  type: object
                  required: [burst]
                  properties:
                    burst: {type: integer, format: int32, minimum: 1}
            status:
              type: object
              properties:
                ready: {type: boolean}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: sample, labels: {team: blue}}
spec:
  size: 3
  owner: team/blue
  limits: {burst: 10}
