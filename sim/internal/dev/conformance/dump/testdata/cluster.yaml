# Objects with values that are easy to misread. The real controllers add their children.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.io}
spec:
  group: example.io
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: text, namespace: shop, labels: {version: "1.10", enabled: "on"}}
data:
  "yes": "no"
  "0644": "0644"
  date: "2024-01-02"
  empty: ""
  "null": "~"
  exponent: "12e03"
  scripts: "שלום 日本語 😀 \u00a0 \t"
  lines: "  indented\r\n---\n- item\nitems:\n\n\n"
  template: "{{ .Values.name }}"
binaryData: {bytes: AP8Q}
---
apiVersion: v1
kind: Secret
metadata: {name: key, namespace: shop}
stringData: {password: hunter2-of-the-shop}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 2
  selector: {matchLabels: &labels {app: web}}
  template:
    metadata: {labels: *labels}
    spec:
      containers:
        - {name: web, image: "web:1", resources: {requests: {cpu: 0.1, memory: 1e6}}}
      volumes:
        - {name: key, secret: {secretName: key, defaultMode: 0400}}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
