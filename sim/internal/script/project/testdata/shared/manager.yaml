apiVersion: apps/v1
kind: Deployment
metadata: {name: controller-manager, namespace: system}
spec:
  selector: {matchLabels: {app: manager}}
  template:
    metadata: {labels: {app: manager}}
    spec:
      serviceAccountName: manager
      containers:
      - {name: kube-rbac-proxy, image: gcr.io/kubebuilder/kube-rbac-proxy:v0.8.0}
      - {name: manager, image: "controller:latest", command: [/manager], args: [--leader-elect, "--level=${LEVEL:=info}"]}
