apiVersion: v1
kind: ServiceAccount
metadata: {name: notes}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: notes}
rules:
  - {apiGroups: ["", example.reconsim.dev], resources: [configmaps, events, notes, notes/status, notes/finalizers], verbs: ["*"]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: notes}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: notes}
subjects: [{kind: ServiceAccount, name: notes}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: notes}
spec:
  selector: {matchLabels: {name: notes}}
  template:
    metadata: {labels: {name: notes}}
    spec:
      serviceAccountName: notes
      containers:
        - name: notes
          image: REPLACE_IMAGE
          command: [manager]
          env:
            - {name: WATCH_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
