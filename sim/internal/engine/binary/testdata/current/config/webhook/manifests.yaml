apiVersion: v1
kind: Service
metadata: {name: webhooks}
spec: {selector: {app: widgets}, ports: [{port: 443, targetPort: 9443}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: widgets}
webhooks:
  - name: widgets.example.reconsim.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: widgets-system, name: webhooks, path: /mutate-example-reconsim-dev-v1-widget}}
    rules: [{apiGroups: [example.reconsim.dev], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: widgets}
webhooks:
  - name: widgets.example.reconsim.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: widgets-system, name: webhooks, path: /validate-example-reconsim-dev-v1-widget}}
    rules: [{apiGroups: [example.reconsim.dev], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets]}]
