# A cluster with a hosted control plane, which is the simulated cluster "workload".
apiVersion: v1
kind: Secret
metadata:
  name: demo-kubeconfig
  labels: {cluster.x-k8s.io/cluster-name: demo}
type: cluster.x-k8s.io/secret
stringData:
  value: |
    apiVersion: v1
    kind: Config
    current-context: demo
    contexts: [{name: demo, context: {cluster: demo}}]
    clusters: [{name: demo, cluster: {server: "https://workload.cluster.invalid"}}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: BoxCluster
metadata: {name: demo}
spec:
  controlPlaneEndpoint: {host: workload.cluster.invalid, port: 443}
status:
  initialization: {provisioned: true}
---
apiVersion: controlplane.cluster.x-k8s.io/v1
kind: HostedControlPlane
metadata: {name: demo}
spec: {}
status:
  externalManagedControlPlane: true
  initialization: {controlPlaneInitialized: true}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1
kind: BoxMachineTemplate
metadata: {name: workers}
spec: {template: {spec: {}}}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1
kind: BootConfigTemplate
metadata: {name: workers}
spec: {template: {spec: {}}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: demo}
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: BoxCluster, name: demo}
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: HostedControlPlane, name: demo}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: workers}
spec:
  clusterName: demo
  replicas: 1
  selector: {matchLabels: {pool: workers}}
  template:
    metadata: {labels: {pool: workers}}
    spec:
      clusterName: demo
      version: v1.34.3
      failureDomain: a
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: BootConfigTemplate, name: workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: BoxMachineTemplate, name: workers}
