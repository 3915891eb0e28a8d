# The release's manifests, apart from the machine API's CredentialsRequest.
apiVersion: v1
kind: Namespace
metadata: {name: openshift-cloud-credential-operator}
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-image-registry}
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-ingress}
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-ingress-operator}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: authentication}
spec: {}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: cloud-credential}
spec: {}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: console}
spec: {}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: ingress}
spec: {}
---
apiVersion: cloudcredential.openshift.io/v1
kind: CredentialsRequest
metadata: {namespace: openshift-cloud-credential-operator, name: openshift-image-registry-gcs}
spec:
  secretRef: {namespace: openshift-image-registry, name: installer-cloud-credentials}
  providerSpec:
    predefinedRoles: [roles/storage.admin, roles/iam.serviceAccountUser]
---
apiVersion: cloudcredential.openshift.io/v1
kind: CredentialsRequest
metadata: {namespace: openshift-cloud-credential-operator, name: openshift-ingress-gcp}
spec:
  secretRef: {namespace: openshift-ingress-operator, name: cloud-credentials}
  providerSpec:
    predefinedRoles: [roles/dns.admin]
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-ingress, name: router-default}
spec:
  replicas: 2
  selector:
    matchLabels: {app: router}
  template:
    metadata:
      labels: {app: router}
    spec:
      nodeSelector: {node-role.kubernetes.io/worker: ""}
      containers:
        - {name: router, image: haproxy-router}
