# reconsim end state, format 1
apiVersion: v1
items:
- apiVersion: v1
  data:
    controller_manager_config.yaml: "apiVersion: config.jobset.x-k8s.io/v1alpha1\nkind: Configuration\nleaderElection:\n  leaderElect: true\ninternalCertManagement:\n  enable: true\n"
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          ".": {}
          f:controller_manager_config.yaml: {}
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-manager-config
    namespace: jobset-system
    resourceVersion: "208"
    uid: d8bd57db-2e49-4c06-90b8-069ae68a1d9b
- apiVersion: v1
  data:
    since: "2026-12-31"
  kind: ConfigMap
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          ".": {}
          f:since: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: kube-apiserver-legacy-service-account-token-tracking
    namespace: kube-system
    resourceVersion: "26"
    uid: "01ded7e9-7af9-4b21-b211-d1f90d3b9f88"
- apiVersion: v1
  kind: Endpoints
  metadata:
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: "2026-12-31T16:18:19Z"
    creationTimestamp: "2026-12-31T16:18:23Z"
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      control-plane: controller-manager
      endpoints.kubernetes.io/managed-by: endpoint-controller
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:endpoints.kubernetes.io/last-change-trigger-time: {}
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:control-plane: {}
            f:endpoints.kubernetes.io/managed-by: {}
        f:subsets: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:28Z"
    name: jobset-controller-manager-metrics-service
    namespace: jobset-system
    resourceVersion: "276"
    uid: "0eaef128-717f-48c6-a07c-1344adb6fcd2"
  subsets:
  - addresses:
    - ip: "10.255.1.1"
      nodeName: node-1
      targetRef:
        kind: Pod
        name: jobset-controller-manager-1-0
        namespace: jobset-system
        uid: "4f15bcee-67e6-4a5b-a8ce-5b45ef95f767"
    ports:
    - name: https
      port: 8443
      protocol: TCP
- apiVersion: v1
  kind: Endpoints
  metadata:
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: "2026-12-31T16:18:19Z"
    creationTimestamp: "2026-12-31T16:18:23Z"
    labels:
      app.kubernetes.io/component: webhook
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
      endpoints.kubernetes.io/managed-by: endpoint-controller
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:endpoints.kubernetes.io/last-change-trigger-time: {}
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
            f:endpoints.kubernetes.io/managed-by: {}
        f:subsets: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:28Z"
    name: jobset-webhook-service
    namespace: jobset-system
    resourceVersion: "277"
    uid: "3a3ecfd8-b6e4-4441-91d0-038d29e3d157"
  subsets:
  - addresses:
    - ip: "10.255.1.1"
      nodeName: node-1
      targetRef:
        kind: Pod
        name: jobset-controller-manager-1-0
        namespace: jobset-system
        uid: "4f15bcee-67e6-4a5b-a8ce-5b45ef95f767"
    ports:
    - port: 9443
      protocol: TCP
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-31T16:18:23Z"
  involvedObject:
    apiVersion: v1
    kind: Node
    name: node-1
    uid: c695e08c-a99d-49bd-a942-f047bb473d53
  kind: Event
  lastTimestamp: "2026-12-31T16:18:23Z"
  message: 'Node node-1 event: Registered Node node-1 in Controller'
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:count: {}
        f:firstTimestamp: {}
        f:involvedObject: {}
        f:lastTimestamp: {}
        f:message: {}
        f:reason: {}
        f:reportingComponent: {}
        f:source:
          f:component: {}
        f:type: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    name: node-1.18f662f47f38fa2d
    namespace: default
    resourceVersion: "239"
    uid: f05bfaa5-9b33-46b6-bf56-08e9366a2dcf
  reason: RegisteredNode
  reportingComponent: node-controller
  reportingInstance: ""
  source:
    component: node-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-31T16:18:23Z"
  involvedObject:
    apiVersion: v1
    kind: Node
    name: node-2
    uid: "53a92c98-8e55-4795-b9a1-b9b15f8d6e6e"
  kind: Event
  lastTimestamp: "2026-12-31T16:18:23Z"
  message: 'Node node-2 event: Registered Node node-2 in Controller'
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:count: {}
        f:firstTimestamp: {}
        f:involvedObject: {}
        f:lastTimestamp: {}
        f:message: {}
        f:reason: {}
        f:reportingComponent: {}
        f:source:
          f:component: {}
        f:type: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    name: node-2.18f662f47f392313
    namespace: default
    resourceVersion: "248"
    uid: dd27c7d0-3fe6-4414-aa4a-9b0289e20437
  reason: RegisteredNode
  reportingComponent: node-controller
  reportingInstance: ""
  source:
    component: node-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-31T16:18:23Z"
  involvedObject:
    apiVersion: v1
    kind: Node
    name: node-3
    uid: b9e84fc2-3565-448e-83c6-67db3d9bb2df
  kind: Event
  lastTimestamp: "2026-12-31T16:18:23Z"
  message: 'Node node-3 event: Registered Node node-3 in Controller'
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:count: {}
        f:firstTimestamp: {}
        f:involvedObject: {}
        f:lastTimestamp: {}
        f:message: {}
        f:reason: {}
        f:reportingComponent: {}
        f:source:
          f:component: {}
        f:type: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    name: node-3.18f662f47f3727b8
    namespace: default
    resourceVersion: "233"
    uid: "7fd3374e-e538-4234-8b44-93310748a48b"
  reason: RegisteredNode
  reportingComponent: node-controller
  reportingInstance: ""
  source:
    component: node-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-31T16:18:19Z"
  involvedObject:
    apiVersion: coordination.k8s.io/v1
    kind: Lease
    name: "6d4f6a47.jobset.x-k8s.io"
    namespace: jobset-system
    resourceVersion: "269"
    uid: "7a45619d-9538-4886-b320-a75ad2b7bdfc"
  kind: Event
  lastTimestamp: "2026-12-31T16:18:19Z"
  message: jobset-controller-manager-1-0_4e422bee-4508-404a-a8dd-217ec167a534 became leader
  metadata:
    creationTimestamp: "2026-12-31T16:18:25Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:count: {}
        f:firstTimestamp: {}
        f:involvedObject: {}
        f:lastTimestamp: {}
        f:message: {}
        f:reason: {}
        f:reportingComponent: {}
        f:source:
          f:component: {}
        f:type: {}
      manager: jobset
      operation: Update
      time: "2026-12-31T16:18:25Z"
    name: "6d4f6a47.jobset.x-k8s.io.18f662f398e06425"
    namespace: jobset-system
    resourceVersion: "271"
    uid: "5186f3c2-a6e8-42d1-8628-32899dc9318e"
  reason: LeaderElection
  reportingComponent: jobset-controller-manager-1-0_4e422bee-4508-404a-a8dd-217ec167a534
  reportingInstance: ""
  source:
    component: jobset-controller-manager-1-0_4e422bee-4508-404a-a8dd-217ec167a534
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-31T16:18:19Z"
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: jobset-controller-manager-6bc695bff6-dr5mk
    namespace: jobset-system
    uid: "9b70b25e-3d79-46f8-8825-f72e2b47ad7c"
  kind: Event
  lastTimestamp: "2026-12-31T16:18:19Z"
  message: "MountVolume.SetUp failed for volume \"cert\" : secret \"jobset-webhook-server-cert\" not found"
  metadata:
    creationTimestamp: "2026-12-31T16:18:24Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:count: {}
        f:firstTimestamp: {}
        f:involvedObject: {}
        f:lastTimestamp: {}
        f:message: {}
        f:reason: {}
        f:reportingComponent: {}
        f:reportingInstance: {}
        f:source:
          f:component: {}
          f:host: {}
        f:type: {}
      manager: kubelet
      operation: Update
      time: "2026-12-31T16:18:24Z"
    name: jobset-controller-manager-6bc695bff6-dr5mk.12e00f18f0f1adb2
    namespace: jobset-system
    resourceVersion: "267"
    uid: "7a795d08-0708-4348-a41f-dc0a81a083f7"
  reason: FailedMount
  reportingComponent: kubelet
  reportingInstance: node-2
  source:
    component: kubelet
    host: node-2
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-31T16:18:23Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: jobset-controller-manager-6bc695bff6
    namespace: jobset-system
    resourceVersion: "219"
    uid: bcb9a36e-d256-4a03-8fad-164c1e236fad
  kind: Event
  lastTimestamp: "2026-12-31T16:18:23Z"
  message: 'Created pod: jobset-controller-manager-6bc695bff6-dr5mk'
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:count: {}
        f:firstTimestamp: {}
        f:involvedObject: {}
        f:lastTimestamp: {}
        f:message: {}
        f:reason: {}
        f:reportingComponent: {}
        f:source:
          f:component: {}
        f:type: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    name: jobset-controller-manager-6bc695bff6.18f662f48176aebd
    namespace: jobset-system
    resourceVersion: "237"
    uid: "61a49bca-3e27-4a38-a2ad-e98e707651f5"
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-31T16:18:23Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: jobset-controller-manager
    namespace: jobset-system
    resourceVersion: "211"
    uid: "6a6b1eb3-610c-4d36-bbaa-9a7bed457738"
  kind: Event
  lastTimestamp: "2026-12-31T16:18:23Z"
  message: Scaled up replica set jobset-controller-manager-6bc695bff6 from 0 to 1
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:count: {}
        f:firstTimestamp: {}
        f:involvedObject: {}
        f:lastTimestamp: {}
        f:message: {}
        f:reason: {}
        f:reportingComponent: {}
        f:source:
          f:component: {}
        f:type: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    name: jobset-controller-manager.18f662f47d6eee37
    namespace: jobset-system
    resourceVersion: "234"
    uid: "07228abb-4f54-4431-94f2-fd971fb436b5"
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kubernetes.io/metadata.name: default
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kubernetes.io/metadata.name: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: default
    resourceVersion: "8"
    uid: "9affd6d3-1f15-4441-a778-1cd67eba2ddb"
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-31T16:18:21Z"
    labels:
      app.kubernetes.io/component: manager
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
      control-plane: controller-manager
      kubernetes.io/metadata.name: jobset-system
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
            f:control-plane: {}
            f:kubernetes.io/metadata.name: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:21Z"
    name: jobset-system
    resourceVersion: "196"
    uid: "806a6aaf-8ea9-4ffd-87c0-113c02b1e5ba"
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kubernetes.io/metadata.name: kube-node-lease
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kubernetes.io/metadata.name: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: kube-node-lease
    resourceVersion: "13"
    uid: c1654e6b-6145-4392-81e6-502ece89a430
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kubernetes.io/metadata.name: kube-public
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kubernetes.io/metadata.name: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: kube-public
    resourceVersion: "5"
    uid: "78fb5fd8-9264-441a-b108-6ae94e403080"
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kubernetes.io/metadata.name: kube-system
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kubernetes.io/metadata.name: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: kube-system
    resourceVersion: "3"
    uid: "825fee09-68bd-4dc2-b905-691a32489f59"
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      kubernetes.io/metadata.name: team-production-europe-west-production-europe-west-production-1
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kubernetes.io/metadata.name: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: team-production-europe-west-production-europe-west-production-1
    resourceVersion: "209"
    uid: "3d1c4b5d-5449-4c99-b7d2-00ccb0e77629"
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: node-1
      kubernetes.io/os: linux
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:beta.kubernetes.io/arch: {}
            f:beta.kubernetes.io/os: {}
            f:kubernetes.io/arch: {}
            f:kubernetes.io/hostname: {}
            f:kubernetes.io/os: {}
      manager: kubelet
      operation: Update
      time: "2026-12-31T16:18:19Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:node.alpha.kubernetes.io/ttl: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    name: node-1
    resourceVersion: "228"
    uid: c695e08c-a99d-49bd-a942-f047bb473d53
  spec: {}
  status:
    addresses:
    - address: "10.0.134.185"
      type: InternalIP
    - address: node-1
      type: Hostname
    conditions:
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet has sufficient memory available
      reason: KubeletHasSufficientMemory
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet has no disk pressure
      reason: KubeletHasNoDiskPressure
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet has sufficient PID available
      reason: KubeletHasSufficientPID
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: amd64
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: v1.34.3
      machineID: ""
      operatingSystem: linux
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: node-2
      kubernetes.io/os: linux
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:beta.kubernetes.io/arch: {}
            f:beta.kubernetes.io/os: {}
            f:kubernetes.io/arch: {}
            f:kubernetes.io/hostname: {}
            f:kubernetes.io/os: {}
      manager: kubelet
      operation: Update
      time: "2026-12-31T16:18:19Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:node.alpha.kubernetes.io/ttl: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    name: node-2
    resourceVersion: "226"
    uid: "53a92c98-8e55-4795-b9a1-b9b15f8d6e6e"
  spec: {}
  status:
    addresses:
    - address: "10.0.123.174"
      type: InternalIP
    - address: node-2
      type: Hostname
    conditions:
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet has sufficient memory available
      reason: KubeletHasSufficientMemory
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet has no disk pressure
      reason: KubeletHasNoDiskPressure
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet has sufficient PID available
      reason: KubeletHasSufficientPID
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: amd64
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: v1.34.3
      machineID: ""
      operatingSystem: linux
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: "0"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: node-3
      kubernetes.io/os: linux
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:beta.kubernetes.io/arch: {}
            f:beta.kubernetes.io/os: {}
            f:kubernetes.io/arch: {}
            f:kubernetes.io/hostname: {}
            f:kubernetes.io/os: {}
      manager: kubelet
      operation: Update
      time: "2026-12-31T16:18:19Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:node.alpha.kubernetes.io/ttl: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    name: node-3
    resourceVersion: "227"
    uid: b9e84fc2-3565-448e-83c6-67db3d9bb2df
  spec: {}
  status:
    addresses:
    - address: "10.0.51.230"
      type: InternalIP
    - address: node-3
      type: Hostname
    conditions:
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet has sufficient memory available
      reason: KubeletHasSufficientMemory
      status: "False"
      type: MemoryPressure
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet has no disk pressure
      reason: KubeletHasNoDiskPressure
      status: "False"
      type: DiskPressure
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet has sufficient PID available
      reason: KubeletHasSufficientPID
      status: "False"
      type: PIDPressure
    - lastHeartbeatTime: "2026-12-31T16:18:19Z"
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: kubelet is posting ready status
      reason: KubeletReady
      status: "True"
      type: Ready
    daemonEndpoints:
      kubeletEndpoint:
        Port: 0
    nodeInfo:
      architecture: amd64
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: v1.34.3
      machineID: ""
      operatingSystem: linux
      osImage: ""
      systemUUID: ""
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: manager
    creationTimestamp: "2026-12-31T16:18:24Z"
    generation: 1
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      control-plane: controller-manager
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:kubectl.kubernetes.io/default-container: {}
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:control-plane: {}
        f:spec:
          f:containers:
            "k:{\"name\":\"manager\"}":
              ".": {}
              f:args: {}
              f:command: {}
              f:image: {}
              f:imagePullPolicy: {}
              f:livenessProbe:
                ".": {}
                f:failureThreshold: {}
                f:httpGet:
                  ".": {}
                  f:path: {}
                  f:port: {}
                  f:scheme: {}
                f:initialDelaySeconds: {}
                f:periodSeconds: {}
                f:successThreshold: {}
                f:timeoutSeconds: {}
              f:name: {}
              f:ports:
                ".": {}
                "k:{\"containerPort\":8443,\"protocol\":\"TCP\"}":
                  ".": {}
                  f:containerPort: {}
                  f:name: {}
                  f:protocol: {}
                "k:{\"containerPort\":9443,\"protocol\":\"TCP\"}":
                  ".": {}
                  f:containerPort: {}
                  f:name: {}
                  f:protocol: {}
              f:readinessProbe:
                ".": {}
                f:failureThreshold: {}
                f:httpGet:
                  ".": {}
                  f:path: {}
                  f:port: {}
                  f:scheme: {}
                f:initialDelaySeconds: {}
                f:periodSeconds: {}
                f:successThreshold: {}
                f:timeoutSeconds: {}
              f:resources:
                ".": {}
                f:limits:
                  ".": {}
                  f:memory: {}
                f:requests:
                  ".": {}
                  f:cpu: {}
                  f:memory: {}
              f:securityContext:
                ".": {}
                f:allowPrivilegeEscalation: {}
                f:capabilities:
                  ".": {}
                  f:drop: {}
                f:readOnlyRootFilesystem: {}
              f:terminationMessagePath: {}
              f:terminationMessagePolicy: {}
              f:volumeMounts:
                ".": {}
                "k:{\"mountPath\":\"/controller_manager_config.yaml\"}":
                  ".": {}
                  f:mountPath: {}
                  f:name: {}
                  f:subPath: {}
                "k:{\"mountPath\":\"/tmp/k8s-webhook-server/serving-certs\"}":
                  ".": {}
                  f:mountPath: {}
                  f:name: {}
                  f:readOnly: {}
          f:dnsPolicy: {}
          f:enableServiceLinks: {}
          f:nodeName: {}
          f:restartPolicy: {}
          f:schedulerName: {}
          f:securityContext:
            ".": {}
            f:runAsNonRoot: {}
            f:seccompProfile:
              ".": {}
              f:type: {}
          f:serviceAccount: {}
          f:serviceAccountName: {}
          f:terminationGracePeriodSeconds: {}
          f:volumes:
            ".": {}
            "k:{\"name\":\"cert\"}":
              ".": {}
              f:name: {}
              f:secret:
                ".": {}
                f:defaultMode: {}
                f:secretName: {}
            "k:{\"name\":\"manager-config\"}":
              ".": {}
              f:configMap:
                ".": {}
                f:defaultMode: {}
                f:name: {}
              f:name: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:24Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:hostIP: {}
          f:podIP: {}
          f:podIPs:
            ".": {}
            "k:{\"ip\":\"10.255.1.1\"}":
              ".": {}
              f:ip: {}
      manager: kube-apiserver
      operation: Update
      subresource: status
      time: "2026-12-31T16:18:24Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:conditions:
            ".": {}
            "k:{\"type\":\"ContainersReady\"}":
              ".": {}
              f:lastProbeTime: {}
              f:lastTransitionTime: {}
              f:observedGeneration: {}
              f:status: {}
              f:type: {}
            "k:{\"type\":\"Initialized\"}":
              ".": {}
              f:lastProbeTime: {}
              f:lastTransitionTime: {}
              f:observedGeneration: {}
              f:status: {}
              f:type: {}
            "k:{\"type\":\"PodReadyToStartContainers\"}":
              ".": {}
              f:lastProbeTime: {}
              f:lastTransitionTime: {}
              f:observedGeneration: {}
              f:status: {}
              f:type: {}
            "k:{\"type\":\"PodScheduled\"}":
              ".": {}
              f:lastProbeTime: {}
              f:lastTransitionTime: {}
              f:observedGeneration: {}
              f:status: {}
              f:type: {}
            "k:{\"type\":\"Ready\"}":
              ".": {}
              f:lastProbeTime: {}
              f:lastTransitionTime: {}
              f:observedGeneration: {}
              f:status: {}
              f:type: {}
          f:containerStatuses: {}
          f:observedGeneration: {}
          f:phase: {}
          f:startTime: {}
      manager: kubelet
      operation: Update
      subresource: status
      time: "2026-12-31T16:18:28Z"
    name: jobset-controller-manager-1-0
    namespace: jobset-system
    resourceVersion: "275"
    uid: "4f15bcee-67e6-4a5b-a8ce-5b45ef95f767"
  spec:
    containers:
    - args:
      - "--config=/controller_manager_config.yaml"
      - "--zap-log-level=2"
      command:
      - /manager
      image: us-central1-docker.pkg.dev/k8s-staging-images/jobset/jobset:v0.12.0
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: 8081
          scheme: HTTP
        initialDelaySeconds: 15
        periodSeconds: 20
        successThreshold: 1
        timeoutSeconds: 1
      name: manager
      ports:
      - containerPort: 8443
        name: metrics
        protocol: TCP
      - containerPort: 9443
        name: webhook-server
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /readyz
          port: 8081
          scheme: HTTP
        initialDelaySeconds: 5
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: "4Gi"
        requests:
          cpu: "500m"
          memory: "128Mi"
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /controller_manager_config.yaml
        name: manager-config
        subPath: controller_manager_config.yaml
      - mountPath: /tmp/k8s-webhook-server/serving-certs
        name: cert
        readOnly: true
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jr75c
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: jobset-controller-manager
    serviceAccountName: jobset-controller-manager
    terminationGracePeriodSeconds: 10
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - configMap:
        defaultMode: 420
        name: jobset-manager-config
      name: manager-config
    - name: cert
      secret:
        defaultMode: 420
        secretName: jobset-webhook-server-cert
    - name: kube-api-access-jr75c
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T16:18:19Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T16:18:19Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T16:18:24Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T16:18:24Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T16:18:19Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: "500m"
        memory: "128Mi"
      containerID: containerd://6657e03b20f53ea400000000
      image: us-central1-docker.pkg.dev/k8s-staging-images/jobset/jobset:v0.12.0
      imageID: sha256:5fe59423d8bae0c57b2348d5ace4676c61cebb8caec57ca0280fe0b3d5afad8c
      lastState: {}
      name: manager
      ready: true
      resources:
        limits:
          memory: "4Gi"
        requests:
          cpu: "500m"
          memory: "128Mi"
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-31T16:18:19Z"
      volumeMounts:
      - mountPath: /controller_manager_config.yaml
        name: manager-config
      - mountPath: /tmp/k8s-webhook-server/serving-certs
        name: cert
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jr75c
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: "10.0.0.1"
    observedGeneration: 1
    phase: Running
    podIP: "10.255.1.1"
    podIPs:
    - ip: "10.255.1.1"
    qosClass: Burstable
    startTime: "2026-12-31T16:18:19Z"
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: manager
    creationTimestamp: "2026-12-31T16:18:23Z"
    generateName: jobset-controller-manager-6bc695bff6-
    generation: 1
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      control-plane: controller-manager
      pod-template-hash: "6bc695bff6"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:kubectl.kubernetes.io/default-container: {}
          f:generateName: {}
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:control-plane: {}
            f:pod-template-hash: {}
          f:ownerReferences:
            ".": {}
            "k:{\"uid\":\"bcb9a36e-d256-4a03-8fad-164c1e236fad\"}": {}
        f:spec:
          f:containers:
            "k:{\"name\":\"manager\"}":
              ".": {}
              f:args: {}
              f:command: {}
              f:image: {}
              f:imagePullPolicy: {}
              f:livenessProbe:
                ".": {}
                f:failureThreshold: {}
                f:httpGet:
                  ".": {}
                  f:path: {}
                  f:port: {}
                  f:scheme: {}
                f:initialDelaySeconds: {}
                f:periodSeconds: {}
                f:successThreshold: {}
                f:timeoutSeconds: {}
              f:name: {}
              f:ports:
                ".": {}
                "k:{\"containerPort\":8443,\"protocol\":\"TCP\"}":
                  ".": {}
                  f:containerPort: {}
                  f:name: {}
                  f:protocol: {}
                "k:{\"containerPort\":9443,\"protocol\":\"TCP\"}":
                  ".": {}
                  f:containerPort: {}
                  f:name: {}
                  f:protocol: {}
              f:readinessProbe:
                ".": {}
                f:failureThreshold: {}
                f:httpGet:
                  ".": {}
                  f:path: {}
                  f:port: {}
                  f:scheme: {}
                f:initialDelaySeconds: {}
                f:periodSeconds: {}
                f:successThreshold: {}
                f:timeoutSeconds: {}
              f:resources:
                ".": {}
                f:limits:
                  ".": {}
                  f:memory: {}
                f:requests:
                  ".": {}
                  f:cpu: {}
                  f:memory: {}
              f:securityContext:
                ".": {}
                f:allowPrivilegeEscalation: {}
                f:capabilities:
                  ".": {}
                  f:drop: {}
                f:readOnlyRootFilesystem: {}
              f:terminationMessagePath: {}
              f:terminationMessagePolicy: {}
              f:volumeMounts:
                ".": {}
                "k:{\"mountPath\":\"/controller_manager_config.yaml\"}":
                  ".": {}
                  f:mountPath: {}
                  f:name: {}
                  f:subPath: {}
                "k:{\"mountPath\":\"/tmp/k8s-webhook-server/serving-certs\"}":
                  ".": {}
                  f:mountPath: {}
                  f:name: {}
                  f:readOnly: {}
          f:dnsPolicy: {}
          f:enableServiceLinks: {}
          f:restartPolicy: {}
          f:schedulerName: {}
          f:securityContext:
            ".": {}
            f:runAsNonRoot: {}
            f:seccompProfile:
              ".": {}
              f:type: {}
          f:serviceAccount: {}
          f:serviceAccountName: {}
          f:terminationGracePeriodSeconds: {}
          f:volumes:
            ".": {}
            "k:{\"name\":\"cert\"}":
              ".": {}
              f:name: {}
              f:secret:
                ".": {}
                f:defaultMode: {}
                f:secretName: {}
            "k:{\"name\":\"manager-config\"}":
              ".": {}
              f:configMap:
                ".": {}
                f:defaultMode: {}
                f:name: {}
              f:name: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:conditions:
            "k:{\"type\":\"ContainersReady\"}":
              ".": {}
              f:lastProbeTime: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:observedGeneration: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            "k:{\"type\":\"Initialized\"}":
              ".": {}
              f:lastProbeTime: {}
              f:lastTransitionTime: {}
              f:observedGeneration: {}
              f:status: {}
              f:type: {}
            "k:{\"type\":\"PodReadyToStartContainers\"}":
              ".": {}
              f:lastProbeTime: {}
              f:lastTransitionTime: {}
              f:observedGeneration: {}
              f:status: {}
              f:type: {}
            "k:{\"type\":\"PodScheduled\"}":
              f:observedGeneration: {}
            "k:{\"type\":\"Ready\"}":
              ".": {}
              f:lastProbeTime: {}
              f:lastTransitionTime: {}
              f:message: {}
              f:observedGeneration: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:containerStatuses: {}
          f:hostIP: {}
          f:hostIPs: {}
          f:observedGeneration: {}
          f:startTime: {}
      manager: kubelet
      operation: Update
      subresource: status
      time: "2026-12-31T16:18:24Z"
    name: jobset-controller-manager-6bc695bff6-dr5mk
    namespace: jobset-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: jobset-controller-manager-6bc695bff6
      uid: bcb9a36e-d256-4a03-8fad-164c1e236fad
    resourceVersion: "268"
    uid: "9b70b25e-3d79-46f8-8825-f72e2b47ad7c"
  spec:
    containers:
    - args:
      - "--config=/controller_manager_config.yaml"
      - "--zap-log-level=2"
      command:
      - /manager
      image: us-central1-docker.pkg.dev/k8s-staging-images/jobset/jobset:v0.12.0
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 3
        httpGet:
          path: /healthz
          port: 8081
          scheme: HTTP
        initialDelaySeconds: 15
        periodSeconds: 20
        successThreshold: 1
        timeoutSeconds: 1
      name: manager
      ports:
      - containerPort: 8443
        name: metrics
        protocol: TCP
      - containerPort: 9443
        name: webhook-server
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /readyz
          port: 8081
          scheme: HTTP
        initialDelaySeconds: 5
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        limits:
          memory: "4Gi"
        requests:
          cpu: "500m"
          memory: "128Mi"
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /controller_manager_config.yaml
        name: manager-config
        subPath: controller_manager_config.yaml
      - mountPath: /tmp/k8s-webhook-server/serving-certs
        name: cert
        readOnly: true
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-wv4fg
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-2
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      runAsNonRoot: true
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: jobset-controller-manager
    serviceAccountName: jobset-controller-manager
    terminationGracePeriodSeconds: 10
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - configMap:
        defaultMode: 420
        name: jobset-manager-config
      name: manager-config
    - name: cert
      secret:
        defaultMode: 420
        secretName: jobset-webhook-server-cert
    - name: kube-api-access-wv4fg
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T16:18:24Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T16:18:19Z"
      observedGeneration: 1
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T16:18:19Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: "containers with unready status: [manager]"
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-31T16:18:19Z"
      message: "containers with unready status: [manager]"
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: ContainersReady
    containerStatuses:
    - image: us-central1-docker.pkg.dev/k8s-staging-images/jobset/jobset:v0.12.0
      imageID: ""
      lastState: {}
      name: manager
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: ContainerCreating
      volumeMounts:
      - mountPath: /controller_manager_config.yaml
        name: manager-config
      - mountPath: /tmp/k8s-webhook-server/serving-certs
        name: cert
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-wv4fg
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: "10.0.123.174"
    hostIPs:
    - ip: "10.0.123.174"
    observedGeneration: 1
    phase: Pending
    qosClass: Burstable
    startTime: "2026-12-31T16:18:19Z"
- apiVersion: v1
  kind: Secret
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
        f:type: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-webhook-server-cert-production-europe-west-p1
    namespace: team-production-europe-west-production-europe-west-production-1
    resourceVersion: "210"
    uid: e704dee4-0d24-41d2-b1d4-9a3067f1cbf4
  type: Opaque
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    name: default
    namespace: default
    resourceVersion: "220"
    uid: ba4c8c31-130b-4c19-bdbb-253b142982c2
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    name: default
    namespace: jobset-system
    resourceVersion: "230"
    uid: "1ecec560-3c49-448e-9855-67fd6f1959c7"
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/component: rbac
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-controller-manager
    namespace: jobset-system
    resourceVersion: "197"
    uid: e8bae532-1211-4f8e-a032-1eb2e4120de1
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    name: default
    namespace: kube-node-lease
    resourceVersion: "236"
    uid: "6e955808-da92-4acd-bb00-53b62b565882"
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    name: default
    namespace: kube-public
    resourceVersion: "242"
    uid: dff24c4d-b3b5-4de5-9401-5d23d966a4ad
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    name: default
    namespace: kube-system
    resourceVersion: "247"
    uid: dad0a303-c261-4ae9-8902-693496fce6df
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-31T16:18:23Z"
    name: default
    namespace: team-production-europe-west-production-europe-west-production-1
    resourceVersion: "253"
    uid: "759be783-5674-45f8-9813-fb61718ad077"
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      component: apiserver
      provider: kubernetes
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:component: {}
            f:provider: {}
        f:spec:
          f:clusterIP: {}
          f:internalTrafficPolicy: {}
          f:ipFamilyPolicy: {}
          f:ports:
            ".": {}
            "k:{\"port\":443,\"protocol\":\"TCP\"}":
              ".": {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: kubernetes
    namespace: default
    resourceVersion: "185"
    uid: a20e255b-7f4b-4753-a326-23ee24189eb5
  spec:
    clusterIP: "10.96.0.1"
    clusterIPs:
    - "10.96.0.1"
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: https
      port: 443
      protocol: TCP
      targetPort: 34003
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      control-plane: controller-manager
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:control-plane: {}
        f:spec:
          f:internalTrafficPolicy: {}
          f:ports:
            ".": {}
            "k:{\"port\":8443,\"protocol\":\"TCP\"}":
              ".": {}
              f:name: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:selector: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-controller-manager-metrics-service
    namespace: jobset-system
    resourceVersion: "215"
    uid: d23fadf7-a097-4080-9cf5-23f799767ec9
  spec:
    clusterIP: "10.108.85.138"
    clusterIPs:
    - "10.108.85.138"
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: https
      port: 8443
      protocol: TCP
      targetPort: 8443
    selector:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      control-plane: controller-manager
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/component: webhook
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
        f:spec:
          f:internalTrafficPolicy: {}
          f:ports:
            ".": {}
            "k:{\"port\":443,\"protocol\":\"TCP\"}":
              ".": {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:selector: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-webhook-service
    namespace: jobset-system
    resourceVersion: "213"
    uid: "55661021-f7a2-496c-8720-470f79aa633e"
  spec:
    clusterIP: "10.111.231.182"
    clusterIPs:
    - "10.111.231.182"
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 443
      protocol: TCP
      targetPort: 9443
    selector:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      control-plane: controller-manager
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-31T16:18:22Z"
    generation: 1
    labels:
      app.kubernetes.io/component: manager
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
      control-plane: controller-manager
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
            f:control-plane: {}
        f:spec:
          f:progressDeadlineSeconds: {}
          f:replicas: {}
          f:revisionHistoryLimit: {}
          f:selector: {}
          f:strategy:
            f:rollingUpdate:
              ".": {}
              f:maxSurge: {}
              f:maxUnavailable: {}
            f:type: {}
          f:template:
            f:metadata:
              f:annotations:
                ".": {}
                f:kubectl.kubernetes.io/default-container: {}
              f:labels:
                ".": {}
                f:app.kubernetes.io/instance: {}
                f:app.kubernetes.io/managed-by: {}
                f:app.kubernetes.io/name: {}
                f:control-plane: {}
            f:spec:
              f:containers:
                "k:{\"name\":\"manager\"}":
                  ".": {}
                  f:args: {}
                  f:command: {}
                  f:image: {}
                  f:imagePullPolicy: {}
                  f:livenessProbe:
                    ".": {}
                    f:failureThreshold: {}
                    f:httpGet:
                      ".": {}
                      f:path: {}
                      f:port: {}
                      f:scheme: {}
                    f:initialDelaySeconds: {}
                    f:periodSeconds: {}
                    f:successThreshold: {}
                    f:timeoutSeconds: {}
                  f:name: {}
                  f:ports:
                    ".": {}
                    "k:{\"containerPort\":8443,\"protocol\":\"TCP\"}":
                      ".": {}
                      f:containerPort: {}
                      f:name: {}
                      f:protocol: {}
                    "k:{\"containerPort\":9443,\"protocol\":\"TCP\"}":
                      ".": {}
                      f:containerPort: {}
                      f:name: {}
                      f:protocol: {}
                  f:readinessProbe:
                    ".": {}
                    f:failureThreshold: {}
                    f:httpGet:
                      ".": {}
                      f:path: {}
                      f:port: {}
                      f:scheme: {}
                    f:initialDelaySeconds: {}
                    f:periodSeconds: {}
                    f:successThreshold: {}
                    f:timeoutSeconds: {}
                  f:resources:
                    ".": {}
                    f:limits:
                      ".": {}
                      f:memory: {}
                    f:requests:
                      ".": {}
                      f:cpu: {}
                      f:memory: {}
                  f:securityContext:
                    ".": {}
                    f:allowPrivilegeEscalation: {}
                    f:capabilities:
                      ".": {}
                      f:drop: {}
                    f:readOnlyRootFilesystem: {}
                  f:terminationMessagePath: {}
                  f:terminationMessagePolicy: {}
                  f:volumeMounts:
                    ".": {}
                    "k:{\"mountPath\":\"/controller_manager_config.yaml\"}":
                      ".": {}
                      f:mountPath: {}
                      f:name: {}
                      f:subPath: {}
                    "k:{\"mountPath\":\"/tmp/k8s-webhook-server/serving-certs\"}":
                      ".": {}
                      f:mountPath: {}
                      f:name: {}
                      f:readOnly: {}
              f:dnsPolicy: {}
              f:restartPolicy: {}
              f:schedulerName: {}
              f:securityContext:
                ".": {}
                f:runAsNonRoot: {}
                f:seccompProfile:
                  ".": {}
                  f:type: {}
              f:serviceAccount: {}
              f:serviceAccountName: {}
              f:terminationGracePeriodSeconds: {}
              f:volumes:
                ".": {}
                "k:{\"name\":\"cert\"}":
                  ".": {}
                  f:name: {}
                  f:secret:
                    ".": {}
                    f:defaultMode: {}
                    f:secretName: {}
                "k:{\"name\":\"manager-config\"}":
                  ".": {}
                  f:configMap:
                    ".": {}
                    f:defaultMode: {}
                    f:name: {}
                  f:name: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:deployment.kubernetes.io/revision: {}
        f:status:
          f:conditions:
            ".": {}
            "k:{\"type\":\"Available\"}":
              ".": {}
              f:lastTransitionTime: {}
              f:lastUpdateTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            "k:{\"type\":\"Progressing\"}":
              ".": {}
              f:lastTransitionTime: {}
              f:lastUpdateTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:observedGeneration: {}
          f:replicas: {}
          f:unavailableReplicas: {}
          f:updatedReplicas: {}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: "2026-12-31T16:18:23Z"
    name: jobset-controller-manager
    namespace: jobset-system
    resourceVersion: "254"
    uid: "6a6b1eb3-610c-4d36-bbaa-9a7bed457738"
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app.kubernetes.io/instance: jobset
        app.kubernetes.io/managed-by: kustomize
        app.kubernetes.io/name: jobset
        control-plane: controller-manager
    strategy:
      rollingUpdate:
        maxSurge: "25%"
        maxUnavailable: "25%"
      type: RollingUpdate
    template:
      metadata:
        annotations:
          kubectl.kubernetes.io/default-container: manager
        labels:
          app.kubernetes.io/instance: jobset
          app.kubernetes.io/managed-by: kustomize
          app.kubernetes.io/name: jobset
          control-plane: controller-manager
      spec:
        containers:
        - args:
          - "--config=/controller_manager_config.yaml"
          - "--zap-log-level=2"
          command:
          - /manager
          image: us-central1-docker.pkg.dev/k8s-staging-images/jobset/jobset:v0.12.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: 8081
              scheme: HTTP
            initialDelaySeconds: 15
            periodSeconds: 20
            successThreshold: 1
            timeoutSeconds: 1
          name: manager
          ports:
          - containerPort: 8443
            name: metrics
            protocol: TCP
          - containerPort: 9443
            name: webhook-server
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /readyz
              port: 8081
              scheme: HTTP
            initialDelaySeconds: 5
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: "4Gi"
            requests:
              cpu: "500m"
              memory: "128Mi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /controller_manager_config.yaml
            name: manager-config
            subPath: controller_manager_config.yaml
          - mountPath: /tmp/k8s-webhook-server/serving-certs
            name: cert
            readOnly: true
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        serviceAccount: jobset-controller-manager
        serviceAccountName: jobset-controller-manager
        terminationGracePeriodSeconds: 10
        volumes:
        - configMap:
            defaultMode: 420
            name: jobset-manager-config
          name: manager-config
        - name: cert
          secret:
            defaultMode: 420
            secretName: jobset-webhook-server-cert
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:23Z"
      lastUpdateTime: "2026-12-31T16:18:23Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-31T16:18:23Z"
      lastUpdateTime: "2026-12-31T16:18:23Z"
      message: "ReplicaSet \"jobset-controller-manager-6bc695bff6\" is progressing."
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-31T16:18:23Z"
    generation: 1
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      control-plane: controller-manager
      pod-template-hash: "6bc695bff6"
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:deployment.kubernetes.io/desired-replicas: {}
            f:deployment.kubernetes.io/max-replicas: {}
            f:deployment.kubernetes.io/revision: {}
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:control-plane: {}
            f:pod-template-hash: {}
          f:ownerReferences:
            ".": {}
            "k:{\"uid\":\"6a6b1eb3-610c-4d36-bbaa-9a7bed457738\"}": {}
        f:spec:
          f:replicas: {}
          f:selector: {}
          f:template:
            f:metadata:
              f:annotations:
                ".": {}
                f:kubectl.kubernetes.io/default-container: {}
              f:labels:
                ".": {}
                f:app.kubernetes.io/instance: {}
                f:app.kubernetes.io/managed-by: {}
                f:app.kubernetes.io/name: {}
                f:control-plane: {}
                f:pod-template-hash: {}
            f:spec:
              f:containers:
                "k:{\"name\":\"manager\"}":
                  ".": {}
                  f:args: {}
                  f:command: {}
                  f:image: {}
                  f:imagePullPolicy: {}
                  f:livenessProbe:
                    ".": {}
                    f:failureThreshold: {}
                    f:httpGet:
                      ".": {}
                      f:path: {}
                      f:port: {}
                      f:scheme: {}
                    f:initialDelaySeconds: {}
                    f:periodSeconds: {}
                    f:successThreshold: {}
                    f:timeoutSeconds: {}
                  f:name: {}
                  f:ports:
                    ".": {}
                    "k:{\"containerPort\":8443,\"protocol\":\"TCP\"}":
                      ".": {}
                      f:containerPort: {}
                      f:name: {}
                      f:protocol: {}
                    "k:{\"containerPort\":9443,\"protocol\":\"TCP\"}":
                      ".": {}
                      f:containerPort: {}
                      f:name: {}
                      f:protocol: {}
                  f:readinessProbe:
                    ".": {}
                    f:failureThreshold: {}
                    f:httpGet:
                      ".": {}
                      f:path: {}
                      f:port: {}
                      f:scheme: {}
                    f:initialDelaySeconds: {}
                    f:periodSeconds: {}
                    f:successThreshold: {}
                    f:timeoutSeconds: {}
                  f:resources:
                    ".": {}
                    f:limits:
                      ".": {}
                      f:memory: {}
                    f:requests:
                      ".": {}
                      f:cpu: {}
                      f:memory: {}
                  f:securityContext:
                    ".": {}
                    f:allowPrivilegeEscalation: {}
                    f:capabilities:
                      ".": {}
                      f:drop: {}
                    f:readOnlyRootFilesystem: {}
                  f:terminationMessagePath: {}
                  f:terminationMessagePolicy: {}
                  f:volumeMounts:
                    ".": {}
                    "k:{\"mountPath\":\"/controller_manager_config.yaml\"}":
                      ".": {}
                      f:mountPath: {}
                      f:name: {}
                      f:subPath: {}
                    "k:{\"mountPath\":\"/tmp/k8s-webhook-server/serving-certs\"}":
                      ".": {}
                      f:mountPath: {}
                      f:name: {}
                      f:readOnly: {}
              f:dnsPolicy: {}
              f:restartPolicy: {}
              f:schedulerName: {}
              f:securityContext:
                ".": {}
                f:runAsNonRoot: {}
                f:seccompProfile:
                  ".": {}
                  f:type: {}
              f:serviceAccount: {}
              f:serviceAccountName: {}
              f:terminationGracePeriodSeconds: {}
              f:volumes:
                ".": {}
                "k:{\"name\":\"cert\"}":
                  ".": {}
                  f:name: {}
                  f:secret:
                    ".": {}
                    f:defaultMode: {}
                    f:secretName: {}
                "k:{\"name\":\"manager-config\"}":
                  ".": {}
                  f:configMap:
                    ".": {}
                    f:defaultMode: {}
                    f:name: {}
                  f:name: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:fullyLabeledReplicas: {}
          f:observedGeneration: {}
          f:replicas: {}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: "2026-12-31T16:18:23Z"
    name: jobset-controller-manager-6bc695bff6
    namespace: jobset-system
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: jobset-controller-manager
      uid: "6a6b1eb3-610c-4d36-bbaa-9a7bed457738"
    resourceVersion: "245"
    uid: bcb9a36e-d256-4a03-8fad-164c1e236fad
  spec:
    replicas: 1
    selector:
      matchLabels:
        app.kubernetes.io/instance: jobset
        app.kubernetes.io/managed-by: kustomize
        app.kubernetes.io/name: jobset
        control-plane: controller-manager
        pod-template-hash: "6bc695bff6"
    template:
      metadata:
        annotations:
          kubectl.kubernetes.io/default-container: manager
        labels:
          app.kubernetes.io/instance: jobset
          app.kubernetes.io/managed-by: kustomize
          app.kubernetes.io/name: jobset
          control-plane: controller-manager
          pod-template-hash: "6bc695bff6"
      spec:
        containers:
        - args:
          - "--config=/controller_manager_config.yaml"
          - "--zap-log-level=2"
          command:
          - /manager
          image: us-central1-docker.pkg.dev/k8s-staging-images/jobset/jobset:v0.12.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 3
            httpGet:
              path: /healthz
              port: 8081
              scheme: HTTP
            initialDelaySeconds: 15
            periodSeconds: 20
            successThreshold: 1
            timeoutSeconds: 1
          name: manager
          ports:
          - containerPort: 8443
            name: metrics
            protocol: TCP
          - containerPort: 9443
            name: webhook-server
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /readyz
              port: 8081
              scheme: HTTP
            initialDelaySeconds: 5
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            limits:
              memory: "4Gi"
            requests:
              cpu: "500m"
              memory: "128Mi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /controller_manager_config.yaml
            name: manager-config
            subPath: controller_manager_config.yaml
          - mountPath: /tmp/k8s-webhook-server/serving-certs
            name: cert
            readOnly: true
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext:
          runAsNonRoot: true
          seccompProfile:
            type: RuntimeDefault
        serviceAccount: jobset-controller-manager
        serviceAccountName: jobset-controller-manager
        terminationGracePeriodSeconds: 10
        volumes:
        - configMap:
            defaultMode: 420
            name: jobset-manager-config
          name: manager-config
        - name: cert
          secret:
            defaultMode: 420
            secretName: jobset-webhook-server-cert
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: networking.k8s.io/v1
  kind: IPAddress
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      ipaddress.kubernetes.io/ip-family: IPv4
      ipaddress.kubernetes.io/managed-by: ipallocator.k8s.io
    managedFields:
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:ipaddress.kubernetes.io/ip-family: {}
            f:ipaddress.kubernetes.io/managed-by: {}
        f:spec:
          f:parentRef:
            ".": {}
            f:name: {}
            f:namespace: {}
            f:resource: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: "10.108.85.138"
    resourceVersion: "214"
    uid: "826af1bd-72d6-4bac-b27e-ba99668df1fb"
  spec:
    parentRef:
      name: jobset-controller-manager-metrics-service
      namespace: jobset-system
      resource: services
- apiVersion: networking.k8s.io/v1
  kind: IPAddress
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      ipaddress.kubernetes.io/ip-family: IPv4
      ipaddress.kubernetes.io/managed-by: ipallocator.k8s.io
    managedFields:
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:ipaddress.kubernetes.io/ip-family: {}
            f:ipaddress.kubernetes.io/managed-by: {}
        f:spec:
          f:parentRef:
            ".": {}
            f:name: {}
            f:namespace: {}
            f:resource: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: "10.111.231.182"
    resourceVersion: "212"
    uid: c4eda7ac-cab2-4b3f-bff5-be1b35df8d37
  spec:
    parentRef:
      name: jobset-webhook-service
      namespace: jobset-system
      resource: services
- apiVersion: networking.k8s.io/v1
  kind: IPAddress
  metadata:
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      ipaddress.kubernetes.io/ip-family: IPv4
      ipaddress.kubernetes.io/managed-by: ipallocator.k8s.io
    managedFields:
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:ipaddress.kubernetes.io/ip-family: {}
            f:ipaddress.kubernetes.io/managed-by: {}
        f:spec:
          f:parentRef:
            ".": {}
            f:name: {}
            f:namespace: {}
            f:resource: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: "10.96.0.1"
    resourceVersion: "184"
    uid: "9a42a8c8-9496-4da4-9da4-a7cf12f6beb2"
  spec:
    parentRef:
      name: kubernetes
      namespace: default
      resource: services
- apiVersion: networking.k8s.io/v1
  kind: ServiceCIDR
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    finalizers:
    - networking.k8s.io/service-cidr-finalizer
    managedFields:
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:conditions:
            "k:{\"type\":\"Ready\"}":
              ".": {}
              f:status: {}
              f:type: {}
      manager: kubernetes-service-cidr-controller
      operation: Apply
      subresource: status
      time: "2026-12-31T16:18:17Z"
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:conditions:
            "k:{\"type\":\"Ready\"}":
              ".": {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
      manager: service-cidr-controller
      operation: Apply
      subresource: status
      time: "2026-12-31T16:18:23Z"
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:cidrs: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:finalizers:
            ".": {}
            "v:\"networking.k8s.io/service-cidr-finalizer\"": {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:23Z"
    name: kubernetes
    resourceVersion: "240"
    uid: "6d06c87a-341d-4cf9-a198-14733ba14066"
  spec:
    cidrs:
    - "10.96.0.0/12"
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:23Z"
      message: Kubernetes Service CIDR is ready
      reason: ""
      status: "True"
      type: Ready
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: cluster-admin
    resourceVersion: "121"
    uid: "1544f72e-e63a-430c-9507-2ebe60c93932"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: cluster-admin
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:masters
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/component: rbac
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
        f:roleRef: {}
        f:subjects: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-manager-rolebinding
    resourceVersion: "199"
    uid: f8a1473a-0b0e-4832-b76e-678da097ae6b
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: jobset-manager-role
  subjects:
  - kind: ServiceAccount
    name: jobset-controller-manager
    namespace: jobset-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
        f:roleRef: {}
        f:subjects: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-metrics-reader-rolebinding
    resourceVersion: "207"
    uid: "2676bda2-09f0-4f74-bb4c-0d81682c0fb0"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: jobset-metrics-reader
  subjects:
  - kind: ServiceAccount
    name: jobset-controller-manager
    namespace: jobset-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
        f:roleRef: {}
        f:subjects: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-proxy-rolebinding
    resourceVersion: "205"
    uid: "24abf1b8-803e-4da4-9813-270575f5bc8e"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: jobset-proxy-role
  subjects:
  - kind: ServiceAccount
    name: jobset-controller-manager
    namespace: jobset-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:basic-user
    resourceVersion: "124"
    uid: "408722f5-96fb-4aab-af47-bf99e965eb73"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:basic-user
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:authenticated
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:attachdetach-controller
    resourceVersion: "133"
    uid: "4e4126be-0923-4a35-887e-23d8c27e91a5"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:attachdetach-controller
  subjects:
  - kind: ServiceAccount
    name: attachdetach-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:certificate-controller
    resourceVersion: "161"
    uid: "7691504a-78c2-4b40-bdfc-7974711ccbb8"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:certificate-controller
  subjects:
  - kind: ServiceAccount
    name: certificate-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:clusterrole-aggregation-controller
    resourceVersion: "134"
    uid: dcf9c50a-a171-4aaf-b9c9-6180df8524b6
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:clusterrole-aggregation-controller
  subjects:
  - kind: ServiceAccount
    name: clusterrole-aggregation-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:cronjob-controller
    resourceVersion: "135"
    uid: "7f9f82e1-e57c-4697-84dc-0dcbc269c3e7"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:cronjob-controller
  subjects:
  - kind: ServiceAccount
    name: cronjob-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:daemon-set-controller
    resourceVersion: "136"
    uid: de33cc70-4323-4a37-8215-28404751296c
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:daemon-set-controller
  subjects:
  - kind: ServiceAccount
    name: daemon-set-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:deployment-controller
    resourceVersion: "137"
    uid: "47af0e18-6440-4e74-87a1-266e0a598173"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:deployment-controller
  subjects:
  - kind: ServiceAccount
    name: deployment-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:disruption-controller
    resourceVersion: "138"
    uid: "5cb16ab1-b1e5-403c-b38b-4eec0850f107"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:disruption-controller
  subjects:
  - kind: ServiceAccount
    name: disruption-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:endpoint-controller
    resourceVersion: "139"
    uid: eee80b8e-28cb-425d-bb49-259a6e3bcd71
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:endpoint-controller
  subjects:
  - kind: ServiceAccount
    name: endpoint-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:endpointslice-controller
    resourceVersion: "140"
    uid: "36e5be66-2a89-4d09-826c-7a8d7d96918c"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:endpointslice-controller
  subjects:
  - kind: ServiceAccount
    name: endpointslice-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:endpointslicemirroring-controller
    resourceVersion: "141"
    uid: "73d608cd-6a18-46ef-8b76-35b1a813ba49"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:endpointslicemirroring-controller
  subjects:
  - kind: ServiceAccount
    name: endpointslicemirroring-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:ephemeral-volume-controller
    resourceVersion: "143"
    uid: e9b59d6b-2e85-4f4f-9a24-b928d9557a45
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:ephemeral-volume-controller
  subjects:
  - kind: ServiceAccount
    name: ephemeral-volume-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:expand-controller
    resourceVersion: "142"
    uid: "7b0e38bf-dd74-444a-ba05-2be7a37422eb"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:expand-controller
  subjects:
  - kind: ServiceAccount
    name: expand-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:generic-garbage-collector
    resourceVersion: "145"
    uid: e5a26728-e5ad-48b8-9624-760ae5eab0a2
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:generic-garbage-collector
  subjects:
  - kind: ServiceAccount
    name: generic-garbage-collector
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:horizontal-pod-autoscaler
    resourceVersion: "146"
    uid: "026fff93-7710-44e0-9069-9dead9ad38e8"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:horizontal-pod-autoscaler
  subjects:
  - kind: ServiceAccount
    name: horizontal-pod-autoscaler
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:job-controller
    resourceVersion: "147"
    uid: "20d8677c-bc8d-4a78-bce7-fc5ea3f9f440"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:job-controller
  subjects:
  - kind: ServiceAccount
    name: job-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:legacy-service-account-token-cleaner
    resourceVersion: "168"
    uid: a46e5d24-f88b-4486-8af0-2a4b61d4569c
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:legacy-service-account-token-cleaner
  subjects:
  - kind: ServiceAccount
    name: legacy-service-account-token-cleaner
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:namespace-controller
    resourceVersion: "148"
    uid: "69b12b10-0a7d-47c9-9116-7e04c6075980"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:namespace-controller
  subjects:
  - kind: ServiceAccount
    name: namespace-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:node-controller
    resourceVersion: "149"
    uid: "38b7cbfd-a77d-4c00-b02c-f313e080f110"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:node-controller
  subjects:
  - kind: ServiceAccount
    name: node-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:persistent-volume-binder
    resourceVersion: "150"
    uid: "58f53386-7506-405f-8e49-8480fed7e779"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:persistent-volume-binder
  subjects:
  - kind: ServiceAccount
    name: persistent-volume-binder
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:pod-garbage-collector
    resourceVersion: "151"
    uid: d6a7def1-72d4-4341-a245-342bcda6f7b7
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:pod-garbage-collector
  subjects:
  - kind: ServiceAccount
    name: pod-garbage-collector
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:pv-protection-controller
    resourceVersion: "163"
    uid: "952c4ada-b5df-4dfa-8745-e3d25d80d05f"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:pv-protection-controller
  subjects:
  - kind: ServiceAccount
    name: pv-protection-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:pvc-protection-controller
    resourceVersion: "162"
    uid: a1acf682-f4c8-44ec-aaea-21dbd96bf604
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:pvc-protection-controller
  subjects:
  - kind: ServiceAccount
    name: pvc-protection-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:replicaset-controller
    resourceVersion: "152"
    uid: "0c335134-9fc0-4cb6-bfdd-1a3bbe0dae7e"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:replicaset-controller
  subjects:
  - kind: ServiceAccount
    name: replicaset-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:replication-controller
    resourceVersion: "153"
    uid: fb2d7359-8f98-4a88-bff0-6eeb5c6bbe08
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:replication-controller
  subjects:
  - kind: ServiceAccount
    name: replication-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:resource-claim-controller
    resourceVersion: "144"
    uid: "1ae7698a-71b8-46a4-9626-000e9a55aef6"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:resource-claim-controller
  subjects:
  - kind: ServiceAccount
    name: resource-claim-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:resourcequota-controller
    resourceVersion: "154"
    uid: "92ef5071-f7c7-4c73-a9bf-841a1e7c6a40"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:resourcequota-controller
  subjects:
  - kind: ServiceAccount
    name: resourcequota-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:root-ca-cert-publisher
    resourceVersion: "166"
    uid: b619c968-e2d8-4a58-b46b-7fb995bef25f
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:root-ca-cert-publisher
  subjects:
  - kind: ServiceAccount
    name: root-ca-cert-publisher
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:route-controller
    resourceVersion: "155"
    uid: "98f93fc9-9bde-48f3-b615-156ad2c3b2f2"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:route-controller
  subjects:
  - kind: ServiceAccount
    name: route-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:selinux-warning-controller
    resourceVersion: "169"
    uid: "123db3ac-9b0e-4ced-8171-94c6aa9d0966"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:selinux-warning-controller
  subjects:
  - kind: ServiceAccount
    name: selinux-warning-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:service-account-controller
    resourceVersion: "156"
    uid: ef96aa89-16e0-4911-9a73-651d8d74a91e
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:service-account-controller
  subjects:
  - kind: ServiceAccount
    name: service-account-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:service-cidrs-controller
    resourceVersion: "158"
    uid: "66234147-44f6-4b84-8042-660f5a0c6af3"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:service-cidrs-controller
  subjects:
  - kind: ServiceAccount
    name: service-cidrs-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:service-controller
    resourceVersion: "157"
    uid: "83a97267-78f6-4962-8253-2d22f7a893c8"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:service-controller
  subjects:
  - kind: ServiceAccount
    name: service-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:statefulset-controller
    resourceVersion: "159"
    uid: eb4a35ee-630c-48ef-9c13-b99aace2e83f
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:statefulset-controller
  subjects:
  - kind: ServiceAccount
    name: statefulset-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:ttl-after-finished-controller
    resourceVersion: "165"
    uid: babdbe1b-ff5d-4878-ad7f-f764292548eb
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:ttl-after-finished-controller
  subjects:
  - kind: ServiceAccount
    name: ttl-after-finished-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:ttl-controller
    resourceVersion: "160"
    uid: af4f3f2c-0b2a-4fe5-a9f0-eaf9d1af66b5
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:ttl-controller
  subjects:
  - kind: ServiceAccount
    name: ttl-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:validatingadmissionpolicy-status-controller
    resourceVersion: "167"
    uid: "8fd399bc-fee1-4f34-8b90-d3c26bb97547"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:validatingadmissionpolicy-status-controller
  subjects:
  - kind: ServiceAccount
    name: validatingadmissionpolicy-status-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:volumeattributesclass-protection-controller
    resourceVersion: "164"
    uid: fe5be1ba-875a-46c1-8eed-712684f798fd
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:controller:volumeattributesclass-protection-controller
  subjects:
  - kind: ServiceAccount
    name: volumeattributesclass-protection-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:discovery
    resourceVersion: "123"
    uid: "0251658f-c117-4357-9a27-b44a152767bf"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:discovery
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:authenticated
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:kube-controller-manager
    resourceVersion: "127"
    uid: "15246bf0-e0a6-4506-a43f-b888c7d4bce2"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:kube-controller-manager
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: User
    name: system:kube-controller-manager
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:kube-dns
    resourceVersion: "128"
    uid: "351c6894-fc57-4f4d-a21f-01854cb508a4"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:kube-dns
  subjects:
  - kind: ServiceAccount
    name: kube-dns
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:kube-scheduler
    resourceVersion: "129"
    uid: "442a1e91-0850-4ec9-8732-a272c68a8e55"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:kube-scheduler
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: User
    name: system:kube-scheduler
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:monitoring
    resourceVersion: "122"
    uid: c10139fc-99ee-4e00-b401-f903fbe96733
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:monitoring
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:monitoring
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:node
    resourceVersion: "131"
    uid: "8c688c91-4a09-491f-8662-0e2af3094cf7"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:node
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:node-proxier
    resourceVersion: "126"
    uid: "3559edb2-29d0-4c02-a811-0c391c614f16"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:node-proxier
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: User
    name: system:kube-proxy
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:public-info-viewer
    resourceVersion: "125"
    uid: "703b29ad-de2b-4bcb-a7fa-846a31124c94"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:public-info-viewer
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:authenticated
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:unauthenticated
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:service-account-issuer-discovery
    resourceVersion: "132"
    uid: d740c59f-6540-41f7-bb9c-1659d378a3af
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:service-account-issuer-discovery
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:serviceaccounts
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:volume-scheduler
    resourceVersion: "130"
    uid: "9be87c9c-cbc4-4e28-a0be-15e8dc9e05ca"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: system:volume-scheduler
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: User
    name: system:kube-scheduler
- aggregationRule:
    clusterRoleSelectors:
    - matchLabels:
        rbac.authorization.k8s.io/aggregate-to-admin: "true"
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:rules: {}
      manager: clusterrole-aggregation-controller
      operation: Apply
      time: "2026-12-31T16:18:23Z"
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:aggregationRule:
          ".": {}
          f:clusterRoleSelectors: {}
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: admin
    resourceVersion: "255"
    uid: "454b99d0-defe-4937-856e-d648a1e9c96a"
  rules:
  - apiGroups:
    - ""
    resources:
    - pods/attach
    - pods/exec
    - pods/portforward
    - pods/proxy
    - secrets
    - services/proxy
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - serviceaccounts
    verbs:
    - impersonate
  - apiGroups:
    - ""
    resources:
    - pods
    - pods/attach
    - pods/exec
    - pods/portforward
    - pods/proxy
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - pods/eviction
    verbs:
    - create
  - apiGroups:
    - ""
    resources:
    - configmaps
    - events
    - persistentvolumeclaims
    - replicationcontrollers
    - replicationcontrollers/scale
    - secrets
    - serviceaccounts
    - services
    - services/proxy
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - serviceaccounts/token
    verbs:
    - create
  - apiGroups:
    - apps
    resources:
    - daemonsets
    - deployments
    - deployments/rollback
    - deployments/scale
    - replicasets
    - replicasets/scale
    - statefulsets
    - statefulsets/scale
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - batch
    resources:
    - cronjobs
    - jobs
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - extensions
    resources:
    - daemonsets
    - deployments
    - deployments/rollback
    - deployments/scale
    - ingresses
    - networkpolicies
    - replicasets
    - replicasets/scale
    - replicationcontrollers/scale
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - networking.k8s.io
    resources:
    - ingresses
    - networkpolicies
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - create
    - delete
    - deletecollection
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    - resourceclaimtemplates
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - configmaps
    - endpoints
    - persistentvolumeclaims
    - persistentvolumeclaims/status
    - pods
    - replicationcontrollers
    - replicationcontrollers/scale
    - serviceaccounts
    - services
    - services/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - bindings
    - events
    - limitranges
    - namespaces/status
    - pods/log
    - pods/status
    - replicationcontrollers/status
    - resourcequotas
    - resourcequotas/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - namespaces
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - discovery.k8s.io
    resources:
    - endpointslices
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - controllerrevisions
    - daemonsets
    - daemonsets/status
    - deployments
    - deployments/scale
    - deployments/status
    - replicasets
    - replicasets/scale
    - replicasets/status
    - statefulsets
    - statefulsets/scale
    - statefulsets/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    - horizontalpodautoscalers/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - batch
    resources:
    - cronjobs
    - cronjobs/status
    - jobs
    - jobs/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - extensions
    resources:
    - daemonsets
    - daemonsets/status
    - deployments
    - deployments/scale
    - deployments/status
    - ingresses
    - ingresses/status
    - networkpolicies
    - replicasets
    - replicasets/scale
    - replicasets/status
    - replicationcontrollers/scale
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    - poddisruptionbudgets/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - networking.k8s.io
    resources:
    - ingresses
    - ingresses/status
    - networkpolicies
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    - resourceclaims/status
    - resourceclaimtemplates
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - authorization.k8s.io
    resources:
    - localsubjectaccessreviews
    verbs:
    - create
  - apiGroups:
    - rbac.authorization.k8s.io
    resources:
    - rolebindings
    - roles
    verbs:
    - create
    - delete
    - deletecollection
    - get
    - list
    - patch
    - update
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: cluster-admin
    resourceVersion: "53"
    uid: "717f10ad-f894-47ba-89f1-4f61917bfa2c"
  rules:
  - apiGroups:
    - "*"
    resources:
    - "*"
    verbs:
    - "*"
  - nonResourceURLs:
    - "*"
    verbs:
    - "*"
- aggregationRule:
    clusterRoleSelectors:
    - matchLabels:
        rbac.authorization.k8s.io/aggregate-to-edit: "true"
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
      rbac.authorization.k8s.io/aggregate-to-admin: "true"
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:rules: {}
      manager: clusterrole-aggregation-controller
      operation: Apply
      time: "2026-12-31T16:18:23Z"
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:aggregationRule:
          ".": {}
          f:clusterRoleSelectors: {}
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
            f:rbac.authorization.k8s.io/aggregate-to-admin: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: edit
    resourceVersion: "249"
    uid: "71109272-fe56-420f-8f4d-519a76b9fe3b"
  rules:
  - apiGroups:
    - ""
    resources:
    - pods/attach
    - pods/exec
    - pods/portforward
    - pods/proxy
    - secrets
    - services/proxy
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - serviceaccounts
    verbs:
    - impersonate
  - apiGroups:
    - ""
    resources:
    - pods
    - pods/attach
    - pods/exec
    - pods/portforward
    - pods/proxy
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - pods/eviction
    verbs:
    - create
  - apiGroups:
    - ""
    resources:
    - configmaps
    - events
    - persistentvolumeclaims
    - replicationcontrollers
    - replicationcontrollers/scale
    - secrets
    - serviceaccounts
    - services
    - services/proxy
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - serviceaccounts/token
    verbs:
    - create
  - apiGroups:
    - apps
    resources:
    - daemonsets
    - deployments
    - deployments/rollback
    - deployments/scale
    - replicasets
    - replicasets/scale
    - statefulsets
    - statefulsets/scale
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - batch
    resources:
    - cronjobs
    - jobs
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - extensions
    resources:
    - daemonsets
    - deployments
    - deployments/rollback
    - deployments/scale
    - ingresses
    - networkpolicies
    - replicasets
    - replicasets/scale
    - replicationcontrollers/scale
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - networking.k8s.io
    resources:
    - ingresses
    - networkpolicies
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - create
    - delete
    - deletecollection
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    - resourceclaimtemplates
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - configmaps
    - endpoints
    - persistentvolumeclaims
    - persistentvolumeclaims/status
    - pods
    - replicationcontrollers
    - replicationcontrollers/scale
    - serviceaccounts
    - services
    - services/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - bindings
    - events
    - limitranges
    - namespaces/status
    - pods/log
    - pods/status
    - replicationcontrollers/status
    - resourcequotas
    - resourcequotas/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - namespaces
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - discovery.k8s.io
    resources:
    - endpointslices
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - controllerrevisions
    - daemonsets
    - daemonsets/status
    - deployments
    - deployments/scale
    - deployments/status
    - replicasets
    - replicasets/scale
    - replicasets/status
    - statefulsets
    - statefulsets/scale
    - statefulsets/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    - horizontalpodautoscalers/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - batch
    resources:
    - cronjobs
    - cronjobs/status
    - jobs
    - jobs/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - extensions
    resources:
    - daemonsets
    - daemonsets/status
    - deployments
    - deployments/scale
    - deployments/status
    - ingresses
    - ingresses/status
    - networkpolicies
    - replicasets
    - replicasets/scale
    - replicasets/status
    - replicationcontrollers/scale
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    - poddisruptionbudgets/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - networking.k8s.io
    resources:
    - ingresses
    - ingresses/status
    - networkpolicies
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    - resourceclaims/status
    - resourceclaimtemplates
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
        f:rules: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-manager-role
    resourceVersion: "198"
    uid: "57cfe4b4-6cf9-43e7-a8b9-2002548cdf66"
  rules:
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - create
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - delete
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - services
    verbs:
    - create
    - delete
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
    - watch
  - apiGroups:
    - admissionregistration.k8s.io
    resources:
    - mutatingwebhookconfigurations
    - validatingwebhookconfigurations
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - batch
    resources:
    - jobs
    verbs:
    - create
    - delete
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - batch
    resources:
    - jobs/status
    verbs:
    - get
    - patch
    - update
  - apiGroups:
    - jobset.x-k8s.io
    resources:
    - jobsets
    verbs:
    - create
    - delete
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - jobset.x-k8s.io
    resources:
    - jobsets/finalizers
    verbs:
    - update
  - apiGroups:
    - jobset.x-k8s.io
    resources:
    - jobsets/status
    verbs:
    - get
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
        f:rules: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-metrics-reader
    resourceVersion: "206"
    uid: ded08e1c-295f-48a6-baa6-29c656d7c781
  rules:
  - nonResourceURLs:
    - /metrics
    verbs:
    - get
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
        f:rules: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-proxy-role
    resourceVersion: "204"
    uid: a3cfff70-ad13-49d7-94e2-8a5c7de45741
  rules:
  - apiGroups:
    - authentication.k8s.io
    resources:
    - tokenreviews
    verbs:
    - create
  - apiGroups:
    - authorization.k8s.io
    resources:
    - subjectaccessreviews
    verbs:
    - create
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
      rbac.authorization.k8s.io/aggregate-to-admin: "true"
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
            f:rbac.authorization.k8s.io/aggregate-to-admin: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:aggregate-to-admin
    resourceVersion: "61"
    uid: "988a6b5a-7ed1-4221-98d0-05cebb6a9e8a"
  rules:
  - apiGroups:
    - authorization.k8s.io
    resources:
    - localsubjectaccessreviews
    verbs:
    - create
  - apiGroups:
    - rbac.authorization.k8s.io
    resources:
    - rolebindings
    - roles
    verbs:
    - create
    - delete
    - deletecollection
    - get
    - list
    - patch
    - update
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
      rbac.authorization.k8s.io/aggregate-to-edit: "true"
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
            f:rbac.authorization.k8s.io/aggregate-to-edit: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:aggregate-to-edit
    resourceVersion: "62"
    uid: "1128ece3-b585-4e5c-af16-1bb8e420327b"
  rules:
  - apiGroups:
    - ""
    resources:
    - pods/attach
    - pods/exec
    - pods/portforward
    - pods/proxy
    - secrets
    - services/proxy
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - serviceaccounts
    verbs:
    - impersonate
  - apiGroups:
    - ""
    resources:
    - pods
    - pods/attach
    - pods/exec
    - pods/portforward
    - pods/proxy
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - pods/eviction
    verbs:
    - create
  - apiGroups:
    - ""
    resources:
    - configmaps
    - events
    - persistentvolumeclaims
    - replicationcontrollers
    - replicationcontrollers/scale
    - secrets
    - serviceaccounts
    - services
    - services/proxy
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - serviceaccounts/token
    verbs:
    - create
  - apiGroups:
    - apps
    resources:
    - daemonsets
    - deployments
    - deployments/rollback
    - deployments/scale
    - replicasets
    - replicasets/scale
    - statefulsets
    - statefulsets/scale
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - batch
    resources:
    - cronjobs
    - jobs
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - extensions
    resources:
    - daemonsets
    - deployments
    - deployments/rollback
    - deployments/scale
    - ingresses
    - networkpolicies
    - replicasets
    - replicasets/scale
    - replicationcontrollers/scale
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - networking.k8s.io
    resources:
    - ingresses
    - networkpolicies
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - create
    - delete
    - deletecollection
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    - resourceclaimtemplates
    verbs:
    - create
    - delete
    - deletecollection
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
      rbac.authorization.k8s.io/aggregate-to-view: "true"
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
            f:rbac.authorization.k8s.io/aggregate-to-view: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:aggregate-to-view
    resourceVersion: "63"
    uid: a2e0a8d3-9456-4a2b-8134-7a52e8db4712
  rules:
  - apiGroups:
    - ""
    resources:
    - configmaps
    - endpoints
    - persistentvolumeclaims
    - persistentvolumeclaims/status
    - pods
    - replicationcontrollers
    - replicationcontrollers/scale
    - serviceaccounts
    - services
    - services/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - bindings
    - events
    - limitranges
    - namespaces/status
    - pods/log
    - pods/status
    - replicationcontrollers/status
    - resourcequotas
    - resourcequotas/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - namespaces
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - discovery.k8s.io
    resources:
    - endpointslices
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - controllerrevisions
    - daemonsets
    - daemonsets/status
    - deployments
    - deployments/scale
    - deployments/status
    - replicasets
    - replicasets/scale
    - replicasets/status
    - statefulsets
    - statefulsets/scale
    - statefulsets/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    - horizontalpodautoscalers/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - batch
    resources:
    - cronjobs
    - cronjobs/status
    - jobs
    - jobs/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - extensions
    resources:
    - daemonsets
    - daemonsets/status
    - deployments
    - deployments/scale
    - deployments/status
    - ingresses
    - ingresses/status
    - networkpolicies
    - replicasets
    - replicasets/scale
    - replicasets/status
    - replicationcontrollers/scale
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    - poddisruptionbudgets/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - networking.k8s.io
    resources:
    - ingresses
    - ingresses/status
    - networkpolicies
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    - resourceclaims/status
    - resourceclaimtemplates
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:auth-delegator
    resourceVersion: "68"
    uid: b6632ff5-73b4-40d7-ac08-1beb90762700
  rules:
  - apiGroups:
    - authentication.k8s.io
    resources:
    - tokenreviews
    verbs:
    - create
  - apiGroups:
    - authorization.k8s.io
    resources:
    - subjectaccessreviews
    verbs:
    - create
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:basic-user
    resourceVersion: "56"
    uid: c7261771-4f55-4454-8b02-575f4ca600e0
  rules:
  - apiGroups:
    - authorization.k8s.io
    resources:
    - selfsubjectaccessreviews
    - selfsubjectrulesreviews
    verbs:
    - create
  - apiGroups:
    - authentication.k8s.io
    resources:
    - selfsubjectreviews
    verbs:
    - create
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:certificates.k8s.io:certificatesigningrequests:nodeclient
    resourceVersion: "73"
    uid: f8f0475a-ed12-421d-85b6-c4fcd4690204
  rules:
  - apiGroups:
    - certificates.k8s.io
    resources:
    - certificatesigningrequests/nodeclient
    verbs:
    - create
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:certificates.k8s.io:certificatesigningrequests:selfnodeclient
    resourceVersion: "74"
    uid: "7de4aa73-f7b1-412d-a525-cf006180ea4b"
  rules:
  - apiGroups:
    - certificates.k8s.io
    resources:
    - certificatesigningrequests/selfnodeclient
    verbs:
    - create
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:certificates.k8s.io:kube-apiserver-client-approver
    resourceVersion: "78"
    uid: "5e8f0290-4212-46c5-840d-cb3cd50d2d90"
  rules:
  - apiGroups:
    - certificates.k8s.io
    resourceNames:
    - kubernetes.io/kube-apiserver-client
    resources:
    - signers
    verbs:
    - approve
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:certificates.k8s.io:kube-apiserver-client-kubelet-approver
    resourceVersion: "79"
    uid: "420cf712-b135-4281-bb55-7e6b4f30b44f"
  rules:
  - apiGroups:
    - certificates.k8s.io
    resourceNames:
    - kubernetes.io/kube-apiserver-client-kubelet
    resources:
    - signers
    verbs:
    - approve
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:certificates.k8s.io:kubelet-serving-approver
    resourceVersion: "77"
    uid: af4bfd1d-0015-42a5-9052-91c033a4c3a1
  rules:
  - apiGroups:
    - certificates.k8s.io
    resourceNames:
    - kubernetes.io/kubelet-serving
    resources:
    - signers
    verbs:
    - approve
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:certificates.k8s.io:legacy-unknown-approver
    resourceVersion: "76"
    uid: "81ca9fd1-e0a9-41b8-8df1-1d1f78907157"
  rules:
  - apiGroups:
    - certificates.k8s.io
    resourceNames:
    - kubernetes.io/legacy-unknown
    resources:
    - signers
    verbs:
    - approve
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:attachdetach-controller
    resourceVersion: "84"
    uid: "83ed536d-b745-4d2f-886e-101b2a2f5347"
  rules:
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    - persistentvolumes
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes/status
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
  - apiGroups:
    - storage.k8s.io
    resources:
    - volumeattachments
    verbs:
    - create
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - csidrivers
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - csinodes
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:certificate-controller
    resourceVersion: "112"
    uid: ca6e77e3-e3cd-4fcc-a06f-0191c61979a1
  rules:
  - apiGroups:
    - certificates.k8s.io
    resources:
    - certificatesigningrequests
    verbs:
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - certificates.k8s.io
    resources:
    - certificatesigningrequests/approval
    - certificatesigningrequests/status
    verbs:
    - update
  - apiGroups:
    - certificates.k8s.io
    resourceNames:
    - kubernetes.io/kube-apiserver-client-kubelet
    resources:
    - signers
    verbs:
    - approve
  - apiGroups:
    - certificates.k8s.io
    resourceNames:
    - kubernetes.io/kube-apiserver-client
    - kubernetes.io/kube-apiserver-client-kubelet
    - kubernetes.io/kubelet-serving
    - kubernetes.io/legacy-unknown
    resources:
    - signers
    verbs:
    - sign
  - apiGroups:
    - authorization.k8s.io
    resources:
    - subjectaccessreviews
    verbs:
    - create
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:clusterrole-aggregation-controller
    resourceVersion: "85"
    uid: a400e0dc-dac7-4b4a-88cf-9b5c51bfebbc
  rules:
  - apiGroups:
    - rbac.authorization.k8s.io
    resources:
    - clusterroles
    verbs:
    - escalate
    - get
    - list
    - patch
    - update
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:cronjob-controller
    resourceVersion: "86"
    uid: "51acfe3e-f575-48e7-af41-e3605852447e"
  rules:
  - apiGroups:
    - batch
    resources:
    - cronjobs
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - batch
    resources:
    - jobs
    verbs:
    - create
    - delete
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - batch
    resources:
    - cronjobs/status
    verbs:
    - update
  - apiGroups:
    - batch
    resources:
    - cronjobs/finalizers
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - delete
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:daemon-set-controller
    resourceVersion: "87"
    uid: "594abbb6-4440-48ca-a75c-c35bbec62a38"
  rules:
  - apiGroups:
    - apps
    - extensions
    resources:
    - daemonsets
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    - extensions
    resources:
    - daemonsets/status
    verbs:
    - update
  - apiGroups:
    - apps
    - extensions
    resources:
    - daemonsets/finalizers
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - create
    - delete
    - list
    - patch
    - watch
  - apiGroups:
    - ""
    resources:
    - pods/binding
    verbs:
    - create
  - apiGroups:
    - apps
    resources:
    - controllerrevisions
    verbs:
    - create
    - delete
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:deployment-controller
    resourceVersion: "88"
    uid: b9ecd7d2-3df1-4ec4-9f9c-8324e3444d61
  rules:
  - apiGroups:
    - apps
    - extensions
    resources:
    - deployments
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - apps
    - extensions
    resources:
    - deployments/status
    verbs:
    - update
  - apiGroups:
    - apps
    - extensions
    resources:
    - deployments/finalizers
    verbs:
    - update
  - apiGroups:
    - apps
    - extensions
    resources:
    - replicasets
    verbs:
    - create
    - delete
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:disruption-controller
    resourceVersion: "89"
    uid: "028ffeea-bbec-436f-8212-924e416db3f6"
  rules:
  - apiGroups:
    - apps
    - extensions
    resources:
    - deployments
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    - extensions
    resources:
    - replicasets
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - replicationcontrollers
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - statefulsets
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets/status
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - pods/status
    verbs:
    - patch
    - update
  - apiGroups:
    - "*"
    resources:
    - "*/scale"
    verbs:
    - get
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:endpoint-controller
    resourceVersion: "90"
    uid: "82457eca-8f0b-4a4f-99b8-5e8b6c50d799"
  rules:
  - apiGroups:
    - ""
    resources:
    - pods
    - services
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - endpoints
    verbs:
    - create
    - delete
    - get
    - list
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - endpoints/restricted
    verbs:
    - create
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:endpointslice-controller
    resourceVersion: "91"
    uid: "9f15d877-1e97-4053-b857-b85c0f9473b8"
  rules:
  - apiGroups:
    - ""
    resources:
    - nodes
    - pods
    - services
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - services/finalizers
    verbs:
    - update
  - apiGroups:
    - discovery.k8s.io
    resources:
    - endpointslices
    verbs:
    - create
    - delete
    - get
    - list
    - update
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:endpointslicemirroring-controller
    resourceVersion: "92"
    uid: "957037cb-d7b4-4551-bda1-35efc59e64e3"
  rules:
  - apiGroups:
    - ""
    resources:
    - endpoints
    - services
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - services/finalizers
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - endpoints/finalizers
    verbs:
    - update
  - apiGroups:
    - discovery.k8s.io
    resources:
    - endpointslices
    verbs:
    - create
    - delete
    - get
    - list
    - update
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:ephemeral-volume-controller
    resourceVersion: "94"
    uid: "7915ccad-cdd4-4cd8-abf1-798516cf8ed2"
  rules:
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - pods/finalizers
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - create
    - get
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:expand-controller
    resourceVersion: "93"
    uid: b5a52a0c-77e5-40ae-83a7-7056ba53b8b4
  rules:
  - apiGroups:
    - ""
    resources:
    - persistentvolumes
    verbs:
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims/status
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - services
    verbs:
    - get
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:generic-garbage-collector
    resourceVersion: "96"
    uid: "66e93f3d-248a-448e-a6e3-947576099ff9"
  rules:
  - apiGroups:
    - "*"
    resources:
    - "*"
    verbs:
    - delete
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:horizontal-pod-autoscaler
    resourceVersion: "97"
    uid: "03689352-81e4-4c82-bd1a-a4f509bdb4ad"
  rules:
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers/status
    verbs:
    - update
  - apiGroups:
    - "*"
    resources:
    - "*/scale"
    verbs:
    - get
    - update
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - list
    - watch
  - apiGroups:
    - metrics.k8s.io
    resources:
    - pods
    verbs:
    - list
    - watch
  - apiGroups:
    - custom.metrics.k8s.io
    resources:
    - "*"
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - external.metrics.k8s.io
    resources:
    - "*"
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:job-controller
    resourceVersion: "98"
    uid: "4f7990a1-022f-49b2-b5d5-4b33b5a5ff79"
  rules:
  - apiGroups:
    - batch
    resources:
    - jobs
    verbs:
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - batch
    resources:
    - jobs/status
    verbs:
    - update
  - apiGroups:
    - batch
    resources:
    - jobs/finalizers
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - create
    - delete
    - list
    - patch
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:legacy-service-account-token-cleaner
    resourceVersion: "119"
    uid: "57894838-246f-4797-a716-e98b5afc0f9e"
  rules:
  - apiGroups:
    - ""
    resourceNames:
    - kube-apiserver-legacy-service-account-token-tracking
    resources:
    - configmaps
    verbs:
    - get
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - delete
    - patch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:namespace-controller
    resourceVersion: "99"
    uid: c138d315-49ba-4d0c-a79c-bc3c4e9d8751
  rules:
  - apiGroups:
    - ""
    resources:
    - namespaces
    verbs:
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - namespaces/finalize
    - namespaces/status
    verbs:
    - update
  - apiGroups:
    - "*"
    resources:
    - "*"
    verbs:
    - delete
    - deletecollection
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:node-controller
    resourceVersion: "100"
    uid: "7083c183-ad40-4fd9-b048-701e13495bbe"
  rules:
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - delete
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes/status
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - pods/status
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:persistent-volume-binder
    resourceVersion: "101"
    uid: "41033cb8-ec88-488d-b27e-a5e50b381726"
  rules:
  - apiGroups:
    - ""
    resources:
    - persistentvolumes
    verbs:
    - create
    - delete
    - get
    - list
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumes/status
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims/status
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - create
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - storageclasses
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - watch
  - apiGroups:
    - ""
    resources:
    - services
    verbs:
    - get
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:pod-garbage-collector
    resourceVersion: "102"
    uid: c96ca17d-1db4-4f69-8a7e-c2aeff40ff55
  rules:
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - delete
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - pods/status
    verbs:
    - patch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:pv-protection-controller
    resourceVersion: "114"
    uid: "801601e9-b602-4af6-bd39-14dcbd51f46d"
  rules:
  - apiGroups:
    - ""
    resources:
    - persistentvolumes
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:pvc-protection-controller
    resourceVersion: "113"
    uid: b6af0ea2-9f94-45da-898c-c965f3cf4819
  rules:
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:replicaset-controller
    resourceVersion: "103"
    uid: f58a4e53-3bdb-4c08-97ca-54fc03c841e1
  rules:
  - apiGroups:
    - apps
    - extensions
    resources:
    - replicasets
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - apps
    - extensions
    resources:
    - replicasets/status
    verbs:
    - update
  - apiGroups:
    - apps
    - extensions
    resources:
    - replicasets/finalizers
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - create
    - delete
    - list
    - patch
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:replication-controller
    resourceVersion: "104"
    uid: "446969a7-e4bd-4df3-b54e-2fac6a7c5274"
  rules:
  - apiGroups:
    - ""
    resources:
    - replicationcontrollers
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - replicationcontrollers/status
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - replicationcontrollers/finalizers
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - create
    - delete
    - list
    - patch
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:resource-claim-controller
    resourceVersion: "95"
    uid: "1e97efad-2085-473e-b13e-f73da3f153da"
  rules:
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - pods/finalizers
    verbs:
    - update
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    verbs:
    - create
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    - resourceclaims/status
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - pods/status
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:resourcequota-controller
    resourceVersion: "105"
    uid: "36d24558-7ee1-4cc6-8888-e14b0e85a1bf"
  rules:
  - apiGroups:
    - "*"
    resources:
    - "*"
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - resourcequotas/status
    verbs:
    - update
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:root-ca-cert-publisher
    resourceVersion: "117"
    uid: "176b00f7-246d-4b93-9904-0c0fc23615b6"
  rules:
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - create
    - update
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:route-controller
    resourceVersion: "106"
    uid: "8d92cca1-8f1f-4b12-8288-dc4263673f2c"
  rules:
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes/status
    verbs:
    - patch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:selinux-warning-controller
    resourceVersion: "120"
    uid: "000ff250-e2f4-42fb-a04e-1fa576c340b9"
  rules:
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - persistentvolumes
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - csidrivers
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:service-account-controller
    resourceVersion: "107"
    uid: a5043ce3-eb50-40d5-af9a-c299fe40208c
  rules:
  - apiGroups:
    - ""
    resources:
    - serviceaccounts
    verbs:
    - create
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:service-cidrs-controller
    resourceVersion: "109"
    uid: "81b7e845-13cd-496a-b551-f67f256c0e47"
  rules:
  - apiGroups:
    - networking.k8s.io
    resources:
    - servicecidrs
    verbs:
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - networking.k8s.io
    resources:
    - servicecidrs/finalizers
    verbs:
    - patch
    - update
  - apiGroups:
    - networking.k8s.io
    resources:
    - servicecidrs/status
    verbs:
    - patch
    - update
  - apiGroups:
    - networking.k8s.io
    resources:
    - ipaddresses
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:service-controller
    resourceVersion: "108"
    uid: e3141641-60a5-4da2-8f92-44c9fc7371b7
  rules:
  - apiGroups:
    - ""
    resources:
    - services
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - services/status
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:statefulset-controller
    resourceVersion: "110"
    uid: eec23c59-8030-4099-aa69-db1f8586a8bf
  rules:
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - statefulsets
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - statefulsets/status
    verbs:
    - update
  - apiGroups:
    - apps
    resources:
    - statefulsets/finalizers
    verbs:
    - update
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - create
    - delete
    - get
    - patch
    - update
  - apiGroups:
    - apps
    resources:
    - controllerrevisions
    verbs:
    - create
    - delete
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - create
    - get
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - delete
    - update
  - apiGroups:
    - ""
    resources:
    - pods/finalizers
    verbs:
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:ttl-after-finished-controller
    resourceVersion: "116"
    uid: "8ae3937e-0f71-4ad5-b36b-aa3f0bbb6ffc"
  rules:
  - apiGroups:
    - batch
    resources:
    - jobs
    verbs:
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:ttl-controller
    resourceVersion: "111"
    uid: e8a51ac4-e843-4a5e-83bd-70bf640b3331
  rules:
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:validatingadmissionpolicy-status-controller
    resourceVersion: "118"
    uid: e5d8ac7a-8223-4352-84f2-5a15ca9374e6
  rules:
  - apiGroups:
    - admissionregistration.k8s.io
    resources:
    - validatingadmissionpolicies
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - admissionregistration.k8s.io
    resources:
    - validatingadmissionpolicies/status
    verbs:
    - get
    - patch
    - update
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:controller:volumeattributesclass-protection-controller
    resourceVersion: "115"
    uid: e48bde91-8aa9-4e59-a409-b989bc2f11bd
  rules:
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumes
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - volumeattributesclasses
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:discovery
    resourceVersion: "54"
    uid: "04408e9b-65a0-4359-a3dd-17877aca6d92"
  rules:
  - nonResourceURLs:
    - /api
    - "/api/*"
    - /apis
    - "/apis/*"
    - /healthz
    - /livez
    - /openapi
    - "/openapi/*"
    - /readyz
    - /version
    - /version/
    verbs:
    - get
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:heapster
    resourceVersion: "64"
    uid: "09d4980a-4ace-4562-995c-2692d7bd3329"
  rules:
  - apiGroups:
    - ""
    resources:
    - events
    - namespaces
    - nodes
    - pods
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - extensions
    resources:
    - deployments
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:kube-aggregator
    resourceVersion: "69"
    uid: "79652761-ae95-4090-9688-75da02e7483e"
  rules:
  - apiGroups:
    - ""
    resources:
    - endpoints
    - services
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:kube-controller-manager
    resourceVersion: "70"
    uid: "2353f35c-dac9-4fb8-a280-9f76d757f4e1"
  rules:
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - create
  - apiGroups:
    - coordination.k8s.io
    resourceNames:
    - kube-controller-manager
    resources:
    - leases
    verbs:
    - get
    - update
  - apiGroups:
    - ""
    resources:
    - secrets
    - serviceaccounts
    verbs:
    - create
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - delete
  - apiGroups:
    - ""
    resources:
    - configmaps
    - namespaces
    - secrets
    - serviceaccounts
    verbs:
    - get
  - apiGroups:
    - ""
    resources:
    - secrets
    - serviceaccounts
    verbs:
    - update
  - apiGroups:
    - authentication.k8s.io
    resources:
    - tokenreviews
    verbs:
    - create
  - apiGroups:
    - authorization.k8s.io
    resources:
    - subjectaccessreviews
    verbs:
    - create
  - apiGroups:
    - "*"
    resources:
    - "*"
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - serviceaccounts/token
    verbs:
    - create
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:kube-dns
    resourceVersion: "71"
    uid: c27c1f4a-ac4a-4600-935e-50c4396f1f31
  rules:
  - apiGroups:
    - ""
    resources:
    - endpoints
    - services
    verbs:
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:kube-scheduler
    resourceVersion: "83"
    uid: "49a50811-b6f1-4ba6-9dde-914002324ee3"
  rules:
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - create
  - apiGroups:
    - coordination.k8s.io
    resourceNames:
    - kube-scheduler
    resources:
    - leases
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leasecandidates
    verbs:
    - create
    - delete
    - deletecollection
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - bindings
    - pods/binding
    verbs:
    - create
  - apiGroups:
    - ""
    resources:
    - pods/status
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - replicationcontrollers
    - services
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    - extensions
    resources:
    - replicasets
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - statefulsets
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    - persistentvolumes
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - authentication.k8s.io
    resources:
    - tokenreviews
    verbs:
    - create
  - apiGroups:
    - authorization.k8s.io
    resources:
    - subjectaccessreviews
    verbs:
    - create
  - apiGroups:
    - storage.k8s.io
    resources:
    - csinodes
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - volumeattachments
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - namespaces
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - csidrivers
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - csistoragecapacities
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - deviceclasses
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    verbs:
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims/status
    verbs:
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - ""
    resources:
    - pods/finalizers
    verbs:
    - update
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceslices
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:kubelet-api-admin
    resourceVersion: "81"
    uid: "348532b5-20b4-46ef-9d8e-c0359be0f171"
  rules:
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - proxy
  - apiGroups:
    - ""
    resources:
    - nodes/log
    - nodes/metrics
    - nodes/proxy
    - nodes/stats
    verbs:
    - "*"
  - apiGroups:
    - ""
    resources:
    - nodes/configz
    - nodes/healthz
    - nodes/pods
    verbs:
    - "*"
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:monitoring
    resourceVersion: "55"
    uid: "523b6d7f-f063-4602-8aea-cdc8e59466c9"
  rules:
  - nonResourceURLs:
    - /healthz
    - "/healthz/*"
    - /livez
    - "/livez/*"
    - /metrics
    - /metrics/slis
    - /readyz
    - "/readyz/*"
    verbs:
    - get
  - apiGroups:
    - ""
    resources:
    - nodes/metrics
    verbs:
    - get
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:node
    resourceVersion: "65"
    uid: "7d5d1f34-764e-4ffa-81a3-45e24f96893c"
  rules:
  - apiGroups:
    - authentication.k8s.io
    resources:
    - tokenreviews
    verbs:
    - create
  - apiGroups:
    - authorization.k8s.io
    resources:
    - localsubjectaccessreviews
    - subjectaccessreviews
    verbs:
    - create
  - apiGroups:
    - ""
    resources:
    - services
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - create
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes/status
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - create
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - create
    - delete
  - apiGroups:
    - ""
    resources:
    - pods/status
    verbs:
    - patch
    - update
  - apiGroups:
    - ""
    resources:
    - pods/eviction
    verbs:
    - create
  - apiGroups:
    - ""
    resources:
    - configmaps
    - secrets
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    - persistentvolumes
    verbs:
    - get
  - apiGroups:
    - ""
    resources:
    - endpoints
    verbs:
    - get
  - apiGroups:
    - certificates.k8s.io
    resources:
    - certificatesigningrequests
    verbs:
    - create
    - get
    - list
    - watch
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - create
    - delete
    - get
    - patch
    - update
  - apiGroups:
    - storage.k8s.io
    resources:
    - volumeattachments
    verbs:
    - get
  - apiGroups:
    - ""
    resources:
    - serviceaccounts/token
    verbs:
    - create
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims/status
    verbs:
    - get
    - patch
    - update
  - apiGroups:
    - storage.k8s.io
    resources:
    - csidrivers
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - csinodes
    verbs:
    - create
    - delete
    - get
    - patch
    - update
  - apiGroups:
    - node.k8s.io
    resources:
    - runtimeclasses
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    verbs:
    - get
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceslices
    verbs:
    - deletecollection
  - apiGroups:
    - ""
    resources:
    - serviceaccounts
    verbs:
    - get
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:node-bootstrapper
    resourceVersion: "67"
    uid: de86f53c-ad43-4d37-945b-ff19c5bdc35b
  rules:
  - apiGroups:
    - certificates.k8s.io
    resources:
    - certificatesigningrequests
    verbs:
    - create
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:node-problem-detector
    resourceVersion: "66"
    uid: "6aec37d6-6eea-42ed-bb92-a9c6fd6e9772"
  rules:
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - get
  - apiGroups:
    - ""
    resources:
    - nodes/status
    verbs:
    - patch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:node-proxier
    resourceVersion: "82"
    uid: fb5585e1-f780-454d-b403-849ecc056312
  rules:
  - apiGroups:
    - ""
    resources:
    - endpoints
    - services
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - nodes
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
  - apiGroups:
    - networking.k8s.io
    resources:
    - servicecidrs
    verbs:
    - list
    - watch
  - apiGroups:
    - discovery.k8s.io
    resources:
    - endpointslices
    verbs:
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:persistent-volume-provisioner
    resourceVersion: "72"
    uid: "839f3832-2cac-42ab-86b7-5b5d678b2ba6"
  rules:
  - apiGroups:
    - ""
    resources:
    - persistentvolumes
    verbs:
    - create
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - get
    - list
    - update
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - storageclasses
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:public-info-viewer
    resourceVersion: "57"
    uid: "8f247c54-e577-493e-a73f-51f81c94278d"
  rules:
  - nonResourceURLs:
    - /healthz
    - /livez
    - /readyz
    - /version
    - /version/
    verbs:
    - get
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:service-account-issuer-discovery
    resourceVersion: "80"
    uid: "1d58cd97-e31b-49ea-a5ab-4c652f19658c"
  rules:
  - nonResourceURLs:
    - /.well-known/openid-configuration
    - /.well-known/openid-configuration/
    - /openid/v1/jwks
    - /openid/v1/jwks/
    verbs:
    - get
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system:volume-scheduler
    resourceVersion: "75"
    uid: "18f404ae-a6ae-49a5-a452-a079a6be6323"
  rules:
  - apiGroups:
    - ""
    resources:
    - persistentvolumes
    verbs:
    - get
    - list
    - patch
    - update
    - watch
  - apiGroups:
    - storage.k8s.io
    resources:
    - storageclasses
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - persistentvolumeclaims
    verbs:
    - get
    - list
    - patch
    - update
    - watch
- aggregationRule:
    clusterRoleSelectors:
    - matchLabels:
        rbac.authorization.k8s.io/aggregate-to-view: "true"
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:18Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
      rbac.authorization.k8s.io/aggregate-to-edit: "true"
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:rules: {}
      manager: clusterrole-aggregation-controller
      operation: Apply
      time: "2026-12-31T16:18:23Z"
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:aggregationRule:
          ".": {}
          f:clusterRoleSelectors: {}
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
            f:rbac.authorization.k8s.io/aggregate-to-edit: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: view
    resourceVersion: "244"
    uid: d1031d43-89ed-4ce5-a372-673e766649bd
  rules:
  - apiGroups:
    - ""
    resources:
    - configmaps
    - endpoints
    - persistentvolumeclaims
    - persistentvolumeclaims/status
    - pods
    - replicationcontrollers
    - replicationcontrollers/scale
    - serviceaccounts
    - services
    - services/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - bindings
    - events
    - limitranges
    - namespaces/status
    - pods/log
    - pods/status
    - replicationcontrollers/status
    - resourcequotas
    - resourcequotas/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - namespaces
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - discovery.k8s.io
    resources:
    - endpointslices
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - controllerrevisions
    - daemonsets
    - daemonsets/status
    - deployments
    - deployments/scale
    - deployments/status
    - replicasets
    - replicasets/scale
    - replicasets/status
    - statefulsets
    - statefulsets/scale
    - statefulsets/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - autoscaling
    resources:
    - horizontalpodautoscalers
    - horizontalpodautoscalers/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - batch
    resources:
    - cronjobs
    - cronjobs/status
    - jobs
    - jobs/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - extensions
    resources:
    - daemonsets
    - daemonsets/status
    - deployments
    - deployments/scale
    - deployments/status
    - ingresses
    - ingresses/status
    - networkpolicies
    - replicasets
    - replicasets/scale
    - replicasets/status
    - replicationcontrollers/scale
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - policy
    resources:
    - poddisruptionbudgets
    - poddisruptionbudgets/status
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - networking.k8s.io
    resources:
    - ingresses
    - ingresses/status
    - networkpolicies
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - resource.k8s.io
    resources:
    - resourceclaims
    - resourceclaims/status
    - resourceclaimtemplates
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/component: rbac
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
        f:roleRef: {}
        f:subjects: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-leader-election-rolebinding
    namespace: jobset-system
    resourceVersion: "201"
    uid: ef922e56-4899-42b2-a371-f17c998d6a59
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: jobset-leader-election-role
  subjects:
  - kind: ServiceAccount
    name: jobset-controller-manager
    namespace: jobset-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/component: rbac
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
        f:roleRef: {}
        f:subjects: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-manager-secrets-rolebinding
    namespace: jobset-system
    resourceVersion: "203"
    uid: "5d9d01ec-3648-4495-ad8f-6fe1b17b3fee"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: jobset-manager-secrets-role
  subjects:
  - kind: ServiceAccount
    name: jobset-controller-manager
    namespace: jobset-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:bootstrap-signer
    namespace: kube-public
    resourceVersion: "177"
    uid: a7b15a89-d501-4a2d-81a7-177f363b382e
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: system:controller:bootstrap-signer
  subjects:
  - kind: ServiceAccount
    name: bootstrap-signer
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system::extension-apiserver-authentication-reader
    namespace: kube-system
    resourceVersion: "178"
    uid: "180bee3a-6142-4b19-9b4b-eff2e5f8c5dd"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: extension-apiserver-authentication-reader
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: User
    name: system:kube-controller-manager
  - apiGroup: rbac.authorization.k8s.io
    kind: User
    name: system:kube-scheduler
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system::leader-locking-kube-controller-manager
    namespace: kube-system
    resourceVersion: "179"
    uid: "03893a0a-82d9-4aab-b0c8-2d45af3e43c9"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: system::leader-locking-kube-controller-manager
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: User
    name: system:kube-controller-manager
  - kind: ServiceAccount
    name: kube-controller-manager
    namespace: kube-system
  - kind: ServiceAccount
    name: leader-election-controller
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system::leader-locking-kube-scheduler
    namespace: kube-system
    resourceVersion: "180"
    uid: "94d47b2a-c3e7-406c-84f1-f6083351c298"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: system::leader-locking-kube-scheduler
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: User
    name: system:kube-scheduler
  - kind: ServiceAccount
    name: kube-scheduler
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:bootstrap-signer
    namespace: kube-system
    resourceVersion: "181"
    uid: d0461edb-570c-406f-9d68-a1ccdd713fe4
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: system:controller:bootstrap-signer
  subjects:
  - kind: ServiceAccount
    name: bootstrap-signer
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:cloud-provider
    namespace: kube-system
    resourceVersion: "182"
    uid: "60b10bd7-83bf-4ddc-9135-764860e8dbe9"
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: system:controller:cloud-provider
  subjects:
  - kind: ServiceAccount
    name: cloud-provider
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:roleRef: {}
        f:subjects: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:token-cleaner
    namespace: kube-system
    resourceVersion: "183"
    uid: a3d849fa-b83a-4a13-9499-39e4e60284de
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: system:controller:token-cleaner
  subjects:
  - kind: ServiceAccount
    name: token-cleaner
    namespace: kube-system
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/component: rbac
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
        f:rules: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-leader-election-role
    namespace: jobset-system
    resourceVersion: "200"
    uid: "656dc53a-67e8-4b80-b3c7-3b0f9f453692"
  rules:
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - get
    - list
    - watch
    - create
    - update
    - patch
    - delete
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - get
    - list
    - watch
    - create
    - update
    - patch
    - delete
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - create
    - patch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    labels:
      app.kubernetes.io/component: rbac
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
        f:rules: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-manager-secrets-role
    namespace: jobset-system
    resourceVersion: "202"
    uid: b626103e-232f-48ce-8509-aca0a423efbe
  rules:
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - get
    - list
    - update
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:bootstrap-signer
    namespace: kube-public
    resourceVersion: "170"
    uid: f58108d1-eb6a-432d-8194-1f6089f0b47c
  rules:
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - ""
    resourceNames:
    - cluster-info
    resources:
    - configmaps
    verbs:
    - update
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: extension-apiserver-authentication-reader
    namespace: kube-system
    resourceVersion: "171"
    uid: f693c9b0-1054-4da2-bc4b-70c03ae75c80
  rules:
  - apiGroups:
    - ""
    resourceNames:
    - extension-apiserver-authentication
    resources:
    - configmaps
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system::leader-locking-kube-controller-manager
    namespace: kube-system
    resourceVersion: "175"
    uid: "8f5fa6f9-fbad-4d29-b32d-2ef9f095855c"
  rules:
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - watch
  - apiGroups:
    - ""
    resourceNames:
    - kube-controller-manager
    resources:
    - configmaps
    verbs:
    - get
    - update
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - create
    - get
    - list
    - update
    - watch
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leasecandidates
    verbs:
    - create
    - get
    - list
    - update
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system::leader-locking-kube-scheduler
    namespace: kube-system
    resourceVersion: "176"
    uid: dff8c725-3b11-497a-bf3f-876c23cdd343
  rules:
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - watch
  - apiGroups:
    - ""
    resourceNames:
    - kube-scheduler
    resources:
    - configmaps
    verbs:
    - get
    - update
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - create
    - get
    - list
    - update
    - watch
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leasecandidates
    verbs:
    - create
    - get
    - list
    - update
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:bootstrap-signer
    namespace: kube-system
    resourceVersion: "172"
    uid: "25ec8613-66eb-4bf3-af37-0e3b6ffc18aa"
  rules:
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:cloud-provider
    namespace: kube-system
    resourceVersion: "173"
    uid: "3f066c2b-3d5e-4d42-afd9-ea93850d4a57"
  rules:
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - create
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      rbac.authorization.kubernetes.io/autoupdate: "true"
    creationTimestamp: "2026-12-31T16:18:19Z"
    labels:
      kubernetes.io/bootstrapping: rbac-defaults
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:rbac.authorization.kubernetes.io/autoupdate: {}
          f:labels:
            ".": {}
            f:kubernetes.io/bootstrapping: {}
        f:rules: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:19Z"
    name: system:controller:token-cleaner
    namespace: kube-system
    resourceVersion: "174"
    uid: "42b389d7-2c42-4ef9-8367-84fce7f3acad"
  rules:
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - ""
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
    - patch
    - update
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    generation: 1
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
    managedFields:
    - apiVersion: admissionregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
        f:webhooks:
          ".": {}
          "k:{\"name\":\"mjobset.kb.io\"}":
            ".": {}
            f:admissionReviewVersions: {}
            f:clientConfig:
              ".": {}
              f:service:
                ".": {}
                f:name: {}
                f:namespace: {}
                f:path: {}
                f:port: {}
            f:failurePolicy: {}
            f:matchPolicy: {}
            f:name: {}
            f:namespaceSelector: {}
            f:objectSelector: {}
            f:reinvocationPolicy: {}
            f:rules: {}
            f:sideEffects: {}
            f:timeoutSeconds: {}
          "k:{\"name\":\"mpod.kb.io\"}":
            ".": {}
            f:admissionReviewVersions: {}
            f:clientConfig:
              ".": {}
              f:service:
                ".": {}
                f:name: {}
                f:namespace: {}
                f:path: {}
                f:port: {}
            f:failurePolicy: {}
            f:matchPolicy: {}
            f:name: {}
            f:namespaceSelector: {}
            f:objectSelector: {}
            f:reinvocationPolicy: {}
            f:rules: {}
            f:sideEffects: {}
            f:timeoutSeconds: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-mutating-webhook-configuration
    resourceVersion: "216"
    uid: "3087a914-c0fe-4159-88cf-fe135e79a426"
  webhooks:
  - admissionReviewVersions:
    - v1
    clientConfig:
      service:
        name: jobset-webhook-service
        namespace: jobset-system
        path: /mutate-jobset-x-k8s-io-v1alpha2-jobset
        port: 443
    failurePolicy: Fail
    matchPolicy: Equivalent
    name: mjobset.kb.io
    namespaceSelector: {}
    objectSelector: {}
    reinvocationPolicy: Never
    rules:
    - apiGroups:
      - jobset.x-k8s.io
      apiVersions:
      - v1alpha2
      operations:
      - CREATE
      resources:
      - jobsets
      scope: "*"
    sideEffects: None
    timeoutSeconds: 10
  - admissionReviewVersions:
    - v1
    clientConfig:
      service:
        name: jobset-webhook-service
        namespace: jobset-system
        path: /mutate--v1-pod
        port: 443
    failurePolicy: Fail
    matchPolicy: Equivalent
    name: mpod.kb.io
    namespaceSelector: {}
    objectSelector:
      matchExpressions:
      - key: jobset.sigs.k8s.io/jobset-name
        operator: Exists
    reinvocationPolicy: Never
    rules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - pods
      scope: "*"
    sideEffects: None
    timeoutSeconds: 10
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    creationTimestamp: "2026-12-31T16:18:22Z"
    generation: 1
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
    managedFields:
    - apiVersion: admissionregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
        f:webhooks:
          ".": {}
          "k:{\"name\":\"vjobset.kb.io\"}":
            ".": {}
            f:admissionReviewVersions: {}
            f:clientConfig:
              ".": {}
              f:service:
                ".": {}
                f:name: {}
                f:namespace: {}
                f:path: {}
                f:port: {}
            f:failurePolicy: {}
            f:matchPolicy: {}
            f:name: {}
            f:namespaceSelector: {}
            f:objectSelector: {}
            f:rules: {}
            f:sideEffects: {}
            f:timeoutSeconds: {}
          "k:{\"name\":\"vpod.kb.io\"}":
            ".": {}
            f:admissionReviewVersions: {}
            f:clientConfig:
              ".": {}
              f:service:
                ".": {}
                f:name: {}
                f:namespace: {}
                f:path: {}
                f:port: {}
            f:failurePolicy: {}
            f:matchPolicy: {}
            f:name: {}
            f:namespaceSelector: {}
            f:objectSelector: {}
            f:rules: {}
            f:sideEffects: {}
            f:timeoutSeconds: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:22Z"
    name: jobset-validating-webhook-configuration
    resourceVersion: "217"
    uid: e913dac2-5f7c-4b14-a386-c5b99dbdbdca
  webhooks:
  - admissionReviewVersions:
    - v1
    clientConfig:
      service:
        name: jobset-webhook-service
        namespace: jobset-system
        path: /validate-jobset-x-k8s-io-v1alpha2-jobset
        port: 443
    failurePolicy: Fail
    matchPolicy: Equivalent
    name: vjobset.kb.io
    namespaceSelector: {}
    objectSelector: {}
    rules:
    - apiGroups:
      - jobset.x-k8s.io
      apiVersions:
      - v1alpha2
      operations:
      - CREATE
      - UPDATE
      resources:
      - jobsets
      scope: "*"
    sideEffects: None
    timeoutSeconds: 10
  - admissionReviewVersions:
    - v1
    clientConfig:
      service:
        name: jobset-webhook-service
        namespace: jobset-system
        path: /validate--v1-pod
        port: 443
    failurePolicy: Fail
    matchPolicy: Equivalent
    name: vpod.kb.io
    namespaceSelector: {}
    objectSelector:
      matchExpressions:
      - key: jobset.sigs.k8s.io/jobset-name
        operator: Exists
    rules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - pods
      scope: "*"
    sideEffects: None
    timeoutSeconds: 10
- apiVersion: scheduling.k8s.io/v1
  description: "Used for system critical pods that must run in the cluster, but can be moved to another node if necessary."
  kind: PriorityClass
  metadata:
    creationTimestamp: "2026-12-31T16:18:18Z"
    generation: 1
    managedFields:
    - apiVersion: scheduling.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:description: {}
        f:preemptionPolicy: {}
        f:value: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system-cluster-critical
    resourceVersion: "52"
    uid: "02d6118b-1ffb-4be8-aba9-9e263ecfc99c"
  preemptionPolicy: PreemptLowerPriority
  value: 2000000000
- apiVersion: scheduling.k8s.io/v1
  description: Used for system critical pods that must not be moved from their current node.
  kind: PriorityClass
  metadata:
    creationTimestamp: "2026-12-31T16:18:18Z"
    generation: 1
    managedFields:
    - apiVersion: scheduling.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:description: {}
        f:preemptionPolicy: {}
        f:value: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:18Z"
    name: system-node-critical
    resourceVersion: "51"
    uid: c9cdf947-e625-4636-b767-5b3291d5d7a0
  preemptionPolicy: PreemptLowerPriority
  value: 2000001000
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-31T16:18:24Z"
    managedFields:
    - apiVersion: coordination.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:acquireTime: {}
          f:holderIdentity: {}
          f:leaseDurationSeconds: {}
          f:leaseTransitions: {}
          f:renewTime: {}
      manager: manager
      operation: Update
      time: "2026-12-31T16:18:24Z"
    name: "6d4f6a47.jobset.x-k8s.io"
    namespace: jobset-system
    resourceVersion: "270"
    uid: "7a45619d-9538-4886-b320-a75ad2b7bdfc"
  spec:
    acquireTime: "2026-12-31T16:18:19.554468Z"
    holderIdentity: jobset-controller-manager-1-0_4e422bee-4508-404a-a8dd-217ec167a534
    leaseDurationSeconds: 15
    leaseTransitions: 0
    renewTime: "2026-12-31T16:18:19.562509Z"
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      apiserver.kubernetes.io/identity: kube-apiserver
      kubernetes.io/hostname: vm
    managedFields:
    - apiVersion: coordination.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:apiserver.kubernetes.io/identity: {}
            f:kubernetes.io/hostname: {}
        f:spec:
          f:holderIdentity: {}
          f:leaseDurationSeconds: {}
          f:renewTime: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:28Z"
    name: apiserver-wlv32tlttr4jl3gtroqexyxapa
    namespace: kube-system
    resourceVersion: "274"
    uid: "04f9408b-62a0-4c44-abcd-65931a9d4801"
  spec:
    holderIdentity: apiserver-wlv32tlttr4jl3gtroqexyxapa_7405707c-dbae-4eb8-819a-da04a88d93fa
    leaseDurationSeconds: 3600
    renewTime: "2026-12-31T16:18:28.011190Z"
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - "10.255.1.1"
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: node-1
    targetRef:
      kind: Pod
      name: jobset-controller-manager-1-0
      namespace: jobset-system
      uid: "4f15bcee-67e6-4a5b-a8ce-5b45ef95f767"
  kind: EndpointSlice
  metadata:
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: "2026-12-31T16:18:19Z"
    creationTimestamp: "2026-12-31T16:18:23Z"
    generateName: jobset-controller-manager-metrics-service-
    generation: 3
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      control-plane: controller-manager
      endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
      kubernetes.io/service-name: jobset-controller-manager-metrics-service
    managedFields:
    - apiVersion: discovery.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:addressType: {}
        f:endpoints: {}
        f:metadata:
          f:annotations:
            ".": {}
            f:endpoints.kubernetes.io/last-change-trigger-time: {}
          f:generateName: {}
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:control-plane: {}
            f:endpointslice.kubernetes.io/managed-by: {}
            f:kubernetes.io/service-name: {}
          f:ownerReferences:
            ".": {}
            "k:{\"uid\":\"d23fadf7-a097-4080-9cf5-23f799767ec9\"}": {}
        f:ports: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:28Z"
    name: jobset-controller-manager-metrics-service-9j9zv
    namespace: jobset-system
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: jobset-controller-manager-metrics-service
      uid: d23fadf7-a097-4080-9cf5-23f799767ec9
    resourceVersion: "279"
    uid: "344b25cd-0dff-449a-87eb-a26a170b5443"
  ports:
  - name: https
    port: 8443
    protocol: TCP
- addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - "10.255.1.1"
    conditions:
      ready: true
      serving: true
      terminating: false
    nodeName: node-1
    targetRef:
      kind: Pod
      name: jobset-controller-manager-1-0
      namespace: jobset-system
      uid: "4f15bcee-67e6-4a5b-a8ce-5b45ef95f767"
  kind: EndpointSlice
  metadata:
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: "2026-12-31T16:18:19Z"
    creationTimestamp: "2026-12-31T16:18:23Z"
    generateName: jobset-webhook-service-
    generation: 3
    labels:
      app.kubernetes.io/component: webhook
      app.kubernetes.io/created-by: jobset
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
      app.kubernetes.io/part-of: jobset
      endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
      kubernetes.io/service-name: jobset-webhook-service
    managedFields:
    - apiVersion: discovery.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:addressType: {}
        f:endpoints: {}
        f:metadata:
          f:annotations:
            ".": {}
            f:endpoints.kubernetes.io/last-change-trigger-time: {}
          f:generateName: {}
          f:labels:
            ".": {}
            f:app.kubernetes.io/component: {}
            f:app.kubernetes.io/created-by: {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
            f:app.kubernetes.io/part-of: {}
            f:endpointslice.kubernetes.io/managed-by: {}
            f:kubernetes.io/service-name: {}
          f:ownerReferences:
            ".": {}
            "k:{\"uid\":\"55661021-f7a2-496c-8720-470f79aa633e\"}": {}
        f:ports: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-31T16:18:28Z"
    name: jobset-webhook-service-7scmw
    namespace: jobset-system
    ownerReferences:
    - apiVersion: v1
      blockOwnerDeletion: true
      controller: true
      kind: Service
      name: jobset-webhook-service
      uid: "55661021-f7a2-496c-8720-470f79aa633e"
    resourceVersion: "278"
    uid: "9e771d85-bdc2-43e9-a071-500e28851ca3"
  ports:
  - name: ""
    port: 9443
    protocol: TCP
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:distinguisherMethod:
            ".": {}
            f:type: {}
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: catch-all
    resourceVersion: "50"
    uid: dc0124ba-1c26-4329-afa9-efe55a3cfa44
  spec:
    distinguisherMethod:
      type: ByUser
    matchingPrecedence: 10000
    priorityLevelConfiguration:
      name: catch-all
    rules:
    - nonResourceRules:
      - nonResourceURLs:
        - "*"
        verbs:
        - "*"
      resourceRules:
      - apiGroups:
        - "*"
        clusterScope: true
        namespaces:
        - "*"
        resources:
        - "*"
        verbs:
        - "*"
      subjects:
      - group:
          name: system:unauthenticated
        kind: Group
      - group:
          name: system:authenticated
        kind: Group
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: exempt
    resourceVersion: "49"
    uid: "03a1edea-c2fa-4ee5-8c8a-536f29098726"
  spec:
    matchingPrecedence: 1
    priorityLevelConfiguration:
      name: exempt
    rules:
    - nonResourceRules:
      - nonResourceURLs:
        - "*"
        verbs:
        - "*"
      resourceRules:
      - apiGroups:
        - "*"
        clusterScope: true
        namespaces:
        - "*"
        resources:
        - "*"
        verbs:
        - "*"
      subjects:
      - group:
          name: system:masters
        kind: Group
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:distinguisherMethod:
            ".": {}
            f:type: {}
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: global-default
    resourceVersion: "46"
    uid: "7939a4d5-0e99-4f63-b213-80d3ebaee4af"
  spec:
    distinguisherMethod:
      type: ByUser
    matchingPrecedence: 9900
    priorityLevelConfiguration:
      name: global-default
    rules:
    - nonResourceRules:
      - nonResourceURLs:
        - "*"
        verbs:
        - "*"
      resourceRules:
      - apiGroups:
        - "*"
        clusterScope: true
        namespaces:
        - "*"
        resources:
        - "*"
        verbs:
        - "*"
      subjects:
      - group:
          name: system:unauthenticated
        kind: Group
      - group:
          name: system:authenticated
        kind: Group
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:distinguisherMethod:
            ".": {}
            f:type: {}
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: kube-controller-manager
    resourceVersion: "42"
    uid: ec074555-e288-4884-b105-675b4134c398
  spec:
    distinguisherMethod:
      type: ByNamespace
    matchingPrecedence: 800
    priorityLevelConfiguration:
      name: workload-high
    rules:
    - nonResourceRules:
      - nonResourceURLs:
        - "*"
        verbs:
        - "*"
      resourceRules:
      - apiGroups:
        - "*"
        clusterScope: true
        namespaces:
        - "*"
        resources:
        - "*"
        verbs:
        - "*"
      subjects:
      - kind: User
        user:
          name: system:kube-controller-manager
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:distinguisherMethod:
            ".": {}
            f:type: {}
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: kube-scheduler
    resourceVersion: "43"
    uid: "6b346873-539d-4261-96bf-5b21a00a7146"
  spec:
    distinguisherMethod:
      type: ByNamespace
    matchingPrecedence: 800
    priorityLevelConfiguration:
      name: workload-high
    rules:
    - nonResourceRules:
      - nonResourceURLs:
        - "*"
        verbs:
        - "*"
      resourceRules:
      - apiGroups:
        - "*"
        clusterScope: true
        namespaces:
        - "*"
        resources:
        - "*"
        verbs:
        - "*"
      subjects:
      - kind: User
        user:
          name: system:kube-scheduler
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:distinguisherMethod:
            ".": {}
            f:type: {}
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: kube-system-service-accounts
    resourceVersion: "44"
    uid: "554197e1-ca42-4d0f-8c69-3c77675d7dce"
  spec:
    distinguisherMethod:
      type: ByNamespace
    matchingPrecedence: 900
    priorityLevelConfiguration:
      name: workload-high
    rules:
    - nonResourceRules:
      - nonResourceURLs:
        - "*"
        verbs:
        - "*"
      resourceRules:
      - apiGroups:
        - "*"
        clusterScope: true
        namespaces:
        - "*"
        resources:
        - "*"
        verbs:
        - "*"
      subjects:
      - kind: ServiceAccount
        serviceAccount:
          name: "*"
          namespace: kube-system
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: probes
    resourceVersion: "40"
    uid: "314314c6-10f9-4304-a6f4-a4602d8911b6"
  spec:
    matchingPrecedence: 2
    priorityLevelConfiguration:
      name: exempt
    rules:
    - nonResourceRules:
      - nonResourceURLs:
        - /healthz
        - /readyz
        - /livez
        verbs:
        - get
      subjects:
      - group:
          name: system:unauthenticated
        kind: Group
      - group:
          name: system:authenticated
        kind: Group
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:distinguisherMethod:
            ".": {}
            f:type: {}
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: service-accounts
    resourceVersion: "45"
    uid: "263d3cf7-41d3-4122-8a7a-358fd2dcbc3f"
  spec:
    distinguisherMethod:
      type: ByUser
    matchingPrecedence: 9000
    priorityLevelConfiguration:
      name: workload-low
    rules:
    - nonResourceRules:
      - nonResourceURLs:
        - "*"
        verbs:
        - "*"
      resourceRules:
      - apiGroups:
        - "*"
        clusterScope: true
        namespaces:
        - "*"
        resources:
        - "*"
        verbs:
        - "*"
      subjects:
      - group:
          name: system:serviceaccounts
        kind: Group
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:distinguisherMethod:
            ".": {}
            f:type: {}
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: system-leader-election
    resourceVersion: "41"
    uid: "6e30e907-5893-4c99-b18a-9ff2e2000b47"
  spec:
    distinguisherMethod:
      type: ByUser
    matchingPrecedence: 100
    priorityLevelConfiguration:
      name: leader-election
    rules:
    - resourceRules:
      - apiGroups:
        - coordination.k8s.io
        namespaces:
        - "*"
        resources:
        - leases
        verbs:
        - get
        - create
        - update
      subjects:
      - kind: User
        user:
          name: system:kube-controller-manager
      - kind: User
        user:
          name: system:kube-scheduler
      - kind: ServiceAccount
        serviceAccount:
          name: "*"
          namespace: kube-system
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:distinguisherMethod:
            ".": {}
            f:type: {}
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: system-node-high
    resourceVersion: "39"
    uid: eaf42338-b740-4dc5-be5f-2320c2dfe033
  spec:
    distinguisherMethod:
      type: ByUser
    matchingPrecedence: 400
    priorityLevelConfiguration:
      name: node-high
    rules:
    - resourceRules:
      - apiGroups:
        - ""
        clusterScope: true
        namespaces:
        - "*"
        resources:
        - nodes
        - nodes/status
        verbs:
        - "*"
      - apiGroups:
        - coordination.k8s.io
        namespaces:
        - "*"
        resources:
        - leases
        verbs:
        - "*"
      subjects:
      - group:
          name: system:nodes
        kind: Group
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:distinguisherMethod:
            ".": {}
            f:type: {}
          f:matchingPrecedence: {}
          f:priorityLevelConfiguration:
            f:name: {}
          f:rules: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: system-nodes
    resourceVersion: "37"
    uid: "4867165b-1ae9-485c-9540-1f7ea85c4ea5"
  spec:
    distinguisherMethod:
      type: ByUser
    matchingPrecedence: 500
    priorityLevelConfiguration:
      name: system
    rules:
    - nonResourceRules:
      - nonResourceURLs:
        - "*"
        verbs:
        - "*"
      resourceRules:
      - apiGroups:
        - "*"
        clusterScope: true
        namespaces:
        - "*"
        resources:
        - "*"
        verbs:
        - "*"
      subjects:
      - group:
          name: system:nodes
        kind: Group
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:limited:
            ".": {}
            f:lendablePercent: {}
            f:limitResponse:
              ".": {}
              f:type: {}
            f:nominalConcurrencyShares: {}
          f:type: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: catch-all
    resourceVersion: "47"
    uid: "875071c5-ff48-4fa7-b896-03b535f7f9da"
  spec:
    limited:
      lendablePercent: 0
      limitResponse:
        type: Reject
      nominalConcurrencyShares: 5
    type: Limited
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:exempt:
            ".": {}
            f:lendablePercent: {}
            f:nominalConcurrencyShares: {}
          f:type: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: exempt
    resourceVersion: "48"
    uid: d82dd155-902d-4b55-bd7e-3cafbf0faa93
  spec:
    exempt:
      lendablePercent: 0
      nominalConcurrencyShares: 0
    type: Exempt
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:limited:
            ".": {}
            f:lendablePercent: {}
            f:limitResponse:
              ".": {}
              f:queuing:
                ".": {}
                f:handSize: {}
                f:queueLengthLimit: {}
                f:queues: {}
              f:type: {}
            f:nominalConcurrencyShares: {}
          f:type: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: global-default
    resourceVersion: "34"
    uid: "7259dcf7-a174-42b0-8569-c6192d6c272d"
  spec:
    limited:
      lendablePercent: 50
      limitResponse:
        queuing:
          handSize: 6
          queueLengthLimit: 50
          queues: 128
        type: Queue
      nominalConcurrencyShares: 20
    type: Limited
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:limited:
            ".": {}
            f:lendablePercent: {}
            f:limitResponse:
              ".": {}
              f:queuing:
                ".": {}
                f:handSize: {}
                f:queueLengthLimit: {}
                f:queues: {}
              f:type: {}
            f:nominalConcurrencyShares: {}
          f:type: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: leader-election
    resourceVersion: "14"
    uid: "82a93f01-60bf-4844-92de-464a6a0f2720"
  spec:
    limited:
      lendablePercent: 0
      limitResponse:
        queuing:
          handSize: 4
          queueLengthLimit: 50
          queues: 16
        type: Queue
      nominalConcurrencyShares: 10
    type: Limited
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:limited:
            ".": {}
            f:lendablePercent: {}
            f:limitResponse:
              ".": {}
              f:queuing:
                ".": {}
                f:handSize: {}
                f:queueLengthLimit: {}
                f:queues: {}
              f:type: {}
            f:nominalConcurrencyShares: {}
          f:type: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: node-high
    resourceVersion: "6"
    uid: d12d3693-0bc0-46f6-807c-0eec45dfeff6
  spec:
    limited:
      lendablePercent: 25
      limitResponse:
        queuing:
          handSize: 6
          queueLengthLimit: 50
          queues: 64
        type: Queue
      nominalConcurrencyShares: 40
    type: Limited
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:limited:
            ".": {}
            f:lendablePercent: {}
            f:limitResponse:
              ".": {}
              f:queuing:
                ".": {}
                f:handSize: {}
                f:queueLengthLimit: {}
                f:queues: {}
              f:type: {}
            f:nominalConcurrencyShares: {}
          f:type: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: system
    resourceVersion: "4"
    uid: "38b2704b-14bb-4a0e-9505-ac9073732e78"
  spec:
    limited:
      lendablePercent: 33
      limitResponse:
        queuing:
          handSize: 6
          queueLengthLimit: 50
          queues: 64
        type: Queue
      nominalConcurrencyShares: 30
    type: Limited
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:limited:
            ".": {}
            f:lendablePercent: {}
            f:limitResponse:
              ".": {}
              f:queuing:
                ".": {}
                f:handSize: {}
                f:queueLengthLimit: {}
                f:queues: {}
              f:type: {}
            f:nominalConcurrencyShares: {}
          f:type: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: workload-high
    resourceVersion: "21"
    uid: "6871c0f8-7359-46df-97d7-d810e2d8eef7"
  spec:
    limited:
      lendablePercent: 50
      limitResponse:
        queuing:
          handSize: 6
          queueLengthLimit: 50
          queues: 128
        type: Queue
      nominalConcurrencyShares: 40
    type: Limited
  status: {}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata:
    annotations:
      apf.kubernetes.io/autoupdate-spec: "true"
    creationTimestamp: "2026-12-31T16:18:17Z"
    generation: 1
    managedFields:
    - apiVersion: flowcontrol.apiserver.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:apf.kubernetes.io/autoupdate-spec: {}
        f:spec:
          f:limited:
            ".": {}
            f:lendablePercent: {}
            f:limitResponse:
              ".": {}
              f:queuing:
                ".": {}
                f:handSize: {}
                f:queueLengthLimit: {}
                f:queues: {}
              f:type: {}
            f:nominalConcurrencyShares: {}
          f:type: {}
      manager: api-priority-and-fairness-config-producer-v1
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: workload-low
    resourceVersion: "28"
    uid: "155fe79d-733c-45a4-b6f0-e292840d74fd"
  spec:
    limited:
      lendablePercent: 90
      limitResponse:
        queuing:
          handSize: 6
          queueLengthLimit: 50
          queues: 128
        type: Queue
      nominalConcurrencyShares: 100
    type: Limited
  status: {}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    annotations:
      cert-manager.io/inject-ca-from: "$(CERTIFICATE_NAMESPACE)/$(CERTIFICATE_NAME)"
      controller-gen.kubebuilder.io/version: v0.17.2
    creationTimestamp: "2026-12-31T16:18:19Z"
    generation: 1
    labels:
      app.kubernetes.io/instance: jobset
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: jobset
    managedFields:
    - apiVersion: apiextensions.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            ".": {}
            f:cert-manager.io/inject-ca-from: {}
            f:controller-gen.kubebuilder.io/version: {}
          f:labels:
            ".": {}
            f:app.kubernetes.io/instance: {}
            f:app.kubernetes.io/managed-by: {}
            f:app.kubernetes.io/name: {}
        f:spec:
          f:conversion:
            ".": {}
            f:strategy: {}
            f:webhook:
              ".": {}
              f:clientConfig:
                ".": {}
                f:service:
                  ".": {}
                  f:name: {}
                  f:namespace: {}
                  f:path: {}
                  f:port: {}
              f:conversionReviewVersions: {}
          f:group: {}
          f:names:
            f:kind: {}
            f:listKind: {}
            f:plural: {}
            f:singular: {}
          f:scope: {}
          f:versions: {}
      manager: scenario
      operation: Update
      time: "2026-12-31T16:18:19Z"
    - apiVersion: apiextensions.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:acceptedNames:
            f:kind: {}
            f:listKind: {}
            f:plural: {}
            f:singular: {}
          f:conditions:
            "k:{\"type\":\"Established\"}":
              ".": {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            "k:{\"type\":\"NamesAccepted\"}":
              ".": {}
              f:lastTransitionTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
      manager: kube-apiserver
      operation: Update
      subresource: status
      time: "2026-12-31T16:18:21Z"
    name: jobsets.jobset.x-k8s.io
    resourceVersion: "195"
    uid: "6538e8bc-7735-46b9-8119-2318242a751d"
  spec:
    conversion:
      strategy: Webhook
      webhook:
        clientConfig:
          service:
            name: jobset-webhook-service
            namespace: jobset-system
            path: /convert
            port: 443
        conversionReviewVersions:
        - v1
    group: jobset.x-k8s.io
    names:
      kind: JobSet
      listKind: JobSetList
      plural: jobsets
      singular: jobset
    scope: Namespaced
    versions:
    - additionalPrinterColumns:
      - description: Final state of JobSet
        jsonPath: ".status.terminalState"
        name: TerminalState
        type: string
      - description: Number of restarts
        jsonPath: ".status.restarts"
        name: Restarts
        type: string
      - jsonPath: ".status.conditions[?(@.type==\"Completed\")].status"
        name: Completed
        type: string
      - description: JobSet suspended
        jsonPath: ".spec.suspend"
        name: Suspended
        type: string
      - description: Time this JobSet was created
        jsonPath: ".metadata.creationTimestamp"
        name: Age
        type: date
      name: v1alpha2
      schema:
        openAPIV3Schema:
          description: JobSet is the Schema for the jobsets API
          properties:
            apiVersion:
              description: "APIVersion defines the versioned schema of this representation of an object.\nServers should convert recognized schemas to the latest internal value, and\nmay reject unrecognized values.\nMore info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources"
              type: string
            kind:
              description: "Kind is a string value representing the REST resource this object represents.\nServers may infer this from the endpoint the client submits requests to.\nCannot be updated.\nIn CamelCase.\nMore info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds"
              type: string
            metadata:
              type: object
            spec:
              description: spec is the specification for jobset
              properties:
                coordinator:
                  description: "coordinator can be used to assign a specific pod as the coordinator for\nthe JobSet. If defined, an annotation will be added to all Jobs and pods with\ncoordinator pod, which contains the stable network endpoint where the\ncoordinator pod can be reached.\njobset.sigs.k8s.io/coordinator=<pod hostname>.<headless service>"
                  properties:
                    jobIndex:
                      description: "jobIndex is the index of Job which contains the coordinator pod\n(i.e., for a ReplicatedJob with N replicas, there are Job indexes 0 to N-1)."
                      type: integer
                    podIndex:
                      description: podIndex is the Job completion index of the coordinator pod.
                      type: integer
                    replicatedJob:
                      description: "replicatedJob is the name of the ReplicatedJob which contains\nthe coordinator pod."
                      type: string
                  required:
                  - replicatedJob
                  type: object
                failurePolicy:
                  description: "failurePolicy configures when to declare the JobSet as\nfailed.\nThe JobSet is always declared failed if any job in the set\nfinished with status failed."
                  properties:
                    maxRestarts:
                      description: "maxRestarts defines the limit on the number of JobSet restarts.\nIf the restart strategy \"InPlaceRestart\" is used, this field\nalso defines the limit on the number of container restarts of\nany child container. This is required to handle the edge case\nin which a container keeps failing too fast to complete a JobSet\nrestart."
                      format: int32
                      type: integer
                    restartStrategy:
                      default: Recreate
                      description: "restartStrategy defines the strategy to use when restarting the JobSet.\nDefaults to Recreate."
                      enum:
                      - Recreate
                      - BlockingRecreate
                      - InPlaceRestart
                      type: string
                    rules:
                      description: "rules is a list of failure policy rules for this JobSet.\nFor a given Job failure, the rules will be evaluated in order,\nand only the first matching rule will be executed.\nIf no matching rule is found, the RestartJobSet action is applied."
                      items:
                        description: "FailurePolicyRule defines a FailurePolicyAction to be executed if a child job\nfails due to a reason listed in OnJobFailureReasons and a message pattern\nlisted in OnJobFailureMessagePatterns. The rule must match both the job\nfailure reason and the job failure message. The rules are evaluated in\norder and the first matching rule is executed."
                        properties:
                          action:
                            description: "action to take if the rule is matched.\nValid values are FailJobSet, RestartJobSet, RestartJobSetAndIgnoreMaxRestarts, RestartJob, RestartJobAndIgnoreMaxRestarts."
                            enum:
                            - FailJobSet
                            - RestartJobSet
                            - RestartJobSetAndIgnoreMaxRestarts
                            - RestartJob
                            - RestartJobAndIgnoreMaxRestarts
                            type: string
                          name:
                            description: "name of the failure policy rule.\nThe name is defaulted to 'failurePolicyRuleN' where N is the index of the failure policy rule.\nThe name must match the regular expression \"^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$\"."
                            type: string
                          onJobFailureMessagePatterns:
                            description: "onJobFailureMessagePatterns is a requirement on the job failure messages.\nThe requirement is satisfied\nif at least one pattern (regex) matches the job failure message. An\nempty list matches any job failure message.\nThe syntax of the regular expressions accepted is the same general\nsyntax used by Perl, Python, and other languages. More precisely, it is\nthe syntax accepted by RE2 and described at https://golang.org/s/re2syntax,\nexcept for \\C. For an overview of the syntax, see\nhttps://pkg.go.dev/regexp/syntax."
                            items:
                              type: string
                            type: array
                          onJobFailureReasons:
                            description: "onJobFailureReasons is a list of job failures reasons.\nThe requirement is satisfied\nif at least one reason matches the list. An empty list matches any job\nfailure reason."
                            items:
                              type: string
                            type: array
                          targetReplicatedJobs:
                            description: "targetReplicatedJobs are the names of the replicated jobs the operator applies to.\nAn empty list will apply to all replicatedJobs."
                            items:
                              type: string
                            type: array
                            x-kubernetes-list-type: atomic
                        required:
                        - action
                        - name
                        type: object
                      type: array
                  type: object
                  x-kubernetes-validations:
                  - message: Value is immutable
                    rule: "self == oldSelf"
                managedBy:
                  description: "managedBy is used to indicate the controller or entity that manages a JobSet.\nThe built-in JobSet controller reconciles JobSets which don't have this\nfield at all or the field value is the reserved string\n`jobset.sigs.k8s.io/jobset-controller`, but skips reconciling JobSets\nwith a custom value for this field.\n\nThe value must be a valid domain-prefixed path (e.g. acme.io/foo) -\nall characters before the first \"/\" must be a valid subdomain as defined\nby RFC 1123. All characters trailing the first \"/\" must be valid HTTP Path\ncharacters as defined by RFC 3986. The value cannot exceed 63 characters.\nThe field is immutable."
                  type: string
                network:
                  description: network defines the networking options for the jobset.
                  properties:
                    enableDNSHostnames:
                      description: "enableDNSHostnames allows pods to be reached via their hostnames.\nPods will be reachable using the fully qualified pod hostname:\n<jobSet.name>-<spec.replicatedJob.name>-<job-index>-<pod-index>.<subdomain>"
                      type: boolean
                    publishNotReadyAddresses:
                      description: "publishNotReadyAddresses indicates if DNS records of pods should be published before the pods are ready.\nDefaults to True."
                      type: boolean
                    subdomain:
                      description: "subdomain is an explicit choice for a network subdomain name\nWhen set, any replicated job in the set is added to this network.\nDefaults to <jobSet.name> if not set."
                      type: string
                  type: object
                  x-kubernetes-validations:
                  - message: Value is immutable
                    rule: "self == oldSelf"
                replicatedJobs:
                  description: replicatedJobs is the group of jobs that will form the set.
                  items:
                    properties:
                      dependsOn:
                        description: "dependsOn is an optional list that specifies the preceding ReplicatedJobs upon which\nthe current ReplicatedJob depends. If specified, the ReplicatedJob will be created\nonly after the referenced ReplicatedJobs reach their desired state.\nThe Order of ReplicatedJobs is defined by their enumeration in the slice.\nNote, that the first ReplicatedJob in the slice cannot use the DependsOn API.\nCurrently, only a single item is supported in the DependsOn list.\nIf JobSet is suspended the all active ReplicatedJobs will be suspended. When JobSet is\nresumed the Job sequence starts again.\nThis API is mutually exclusive with the StartupPolicy API."
                        items:
                          description: DependsOn defines the dependency on the previous ReplicatedJob status.
                          properties:
                            name:
                              description: name of the previous ReplicatedJob.
                              type: string
                            status:
                              description: status defines the condition for the ReplicatedJob. Only Ready or Complete status can be set.
                              enum:
                              - Ready
                              - Complete
                              type: string
                          required:
                          - name
                          - status
                          type: object
                        maxItems: 5
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                        x-kubernetes-validations:
                        - message: Value is immutable
                          rule: "self == oldSelf"
                      groupName:
                        default: default
                        description: "groupName defines the name of the group this ReplicatedJob belongs to. Defaults to \"default\""
                        type: string
                      name:
                        description: "name is the name of the entry and will be used as a suffix\nfor the Job name."
                        type: string
                      replicas:
                        default: 1
                        description: "replicas is the number of jobs that will be created from this ReplicatedJob's template.\nJobs names will be in the format: <jobSet.name>-<spec.replicatedJob.name>-<job-index>"
                        format: int32
                        type: integer
                      template:
                        description: template defines the template of the Job that will be created.
                        properties:
                          metadata:
                            description: "Standard object's metadata of the jobs created from this template.\nMore info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#metadata"
                            properties:
                              annotations:
                                additionalProperties:
                                  type: string
                                type: object
                              finalizers:
                                items:
                                  type: string
                                type: array
                              labels:
                                additionalProperties:
                                  type: string
                                type: object
                              name:
                                type: string
                              namespace:
                                type: string
                            type: object
                          spec:
                            description: "Specification of the desired behavior of the job.\nMore info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#spec-and-status"
                            properties:
                              activeDeadlineSeconds:
                                description: "Specifies the duration in seconds relative to the startTime that the job\nmay be continuously active before the system tries to terminate it; value\nmust be positive integer. If a Job is suspended (at creation or through an\nupdate), this timer will effectively be stopped and reset when the Job is\nresumed again."
                                format: int64
                                type: integer
                              backoffLimit:
                                description: "Specifies the number of retries before marking this job failed.\nDefaults to 6, unless backoffLimitPerIndex (only Indexed Job) is specified.\nWhen backoffLimitPerIndex is specified, backoffLimit defaults to 2147483647."
                                format: int32
                                type: integer
                              backoffLimitPerIndex:
                                description: "Specifies the limit for the number of retries within an\nindex before marking this index as failed. When enabled the number of\nfailures per index is kept in the pod's\nbatch.kubernetes.io/job-index-failure-count annotation. It can only\nbe set when Job's completionMode=Indexed, and the Pod's restart\npolicy is Never. The field is immutable."
                                format: int32
                                type: integer
                              completionMode:
                                description: "completionMode specifies how Pod completions are tracked. It can be\n`NonIndexed` (default) or `Indexed`.\n\n`NonIndexed` means that the Job is considered complete when there have\nbeen .spec.completions successfully completed Pods. Each Pod completion is\nhomologous to each other.\n\n`Indexed` means that the Pods of a\nJob get an associated completion index from 0 to (.spec.completions - 1),\navailable in the annotation batch.kubernetes.io/job-completion-index.\nThe Job is considered complete when there is one successfully completed Pod\nfor each index.\nWhen value is `Indexed`, .spec.completions must be specified and\n`.spec.parallelism` must be less than or equal to 10^5.\nIn addition, The Pod name takes the form\n`$(job-name)-$(index)-$(random-string)`,\nthe Pod hostname takes the form `$(job-name)-$(index)`.\n\nMore completion modes can be added in the future.\nIf the Job controller observes a mode that it doesn't recognize, which\nis possible during upgrades due to version skew, the controller\nskips updates for the Job."
                                type: string
                              completions:
                                description: "Specifies the desired number of successfully finished pods the\njob should be run with.  Setting to null means that the success of any\npod signals the success of all pods, and allows parallelism to have any positive\nvalue.  Setting to 1 means that parallelism is limited to 1 and the success of that\npod signals the success of the job.\nMore info: https://kubernetes.io/docs/concepts/workloads/controllers/jobs-run-to-completion/"
                                format: int32
                                type: integer
                              managedBy:
                                description: "ManagedBy field indicates the controller that manages a Job. The k8s Job\ncontroller reconciles jobs which don't have this field at all or the field\nvalue is the reserved string `kubernetes.io/job-controller`, but skips\nreconciling Jobs with a custom value for this field.\nThe value must be a valid domain-prefixed path (e.g. acme.io/foo) -\nall characters before the first \"/\" must be a valid subdomain as defined\nby RFC 1123. All characters trailing the first \"/\" must be valid HTTP Path\ncharacters as defined by RFC 3986. The value cannot exceed 63 characters.\nThis field is immutable."
                                type: string
                              manualSelector:
                                description: "manualSelector controls generation of pod labels and pod selectors.\nLeave `manualSelector` unset unless you are certain what you are doing.\nWhen false or unset, the system pick labels unique to this job\nand appends those labels to the pod template.  When true,\nthe user is responsible for picking unique labels and specifying\nthe selector.  Failure to pick a unique label may cause this\nand other jobs to not function correctly.  However, You may see\n`manualSelector=true` in jobs that were created with the old `extensions/v1beta1`\nAPI.\nMore info: https://kubernetes.io/docs/concepts/workloads/controllers/jobs-run-to-completion/#specifying-your-own-pod-selector"
                                type: boolean
                              maxFailedIndexes:
                                description: "Specifies the maximal number of failed indexes before marking the Job as\nfailed, when backoffLimitPerIndex is set. Once the number of failed\nindexes exceeds this number the entire Job is marked as Failed and its\nexecution is terminated. When left as null the job continues execution of\nall of its indexes and is marked with the `Complete` Job condition.\nIt can only be specified when backoffLimitPerIndex is set.\nIt can be null or up to completions. It is required and must be\nless than or equal to 10^4 when is completions greater than 10^5."
                                format: int32
                                type: integer
                              parallelism:
                                description: "Specifies the maximum desired number of pods the job should\nrun at any given time. The actual number of pods running in steady state will\nbe less than this number when ((.spec.completions - .status.successful) < .spec.parallelism),\ni.e. when the work left to do is less than max parallelism.\nMore info: https://kubernetes.io/docs/concepts/workloads/controllers/jobs-run-to-completion/"
                                format: int32
                                type: integer
                              podFailurePolicy:
                                description: "Specifies the policy of handling failed pods. In particular, it allows to\nspecify the set of actions and conditions which need to be\nsatisfied to take the associated action.\nIf empty, the default behaviour applies - the counter of failed pods,\nrepresented by the jobs's .status.failed field, is incremented and it is\nchecked against the backoffLimit. This field cannot be used in combination\nwith restartPolicy=OnFailure."
                                properties:
                                  rules:
                                    description: "A list of pod failure policy rules. The rules are evaluated in order.\nOnce a rule matches a Pod failure, the remaining of the rules are ignored.\nWhen no rule matches the Pod failure, the default handling applies - the\ncounter of pod failures is incremented and it is checked against\nthe backoffLimit. At most 20 elements are allowed."
                                    items:
                                      description: "PodFailurePolicyRule describes how a pod failure is handled when the requirements are met.\nOne of onExitCodes and onPodConditions, but not both, can be used in each rule."
                                      properties:
                                        action:
                                          description: "Specifies the action taken on a pod failure when the requirements are satisfied.\nPossible values are:\n\n- FailJob: indicates that the pod's job is marked as Failed and all\n  running pods are terminated.\n- FailIndex: indicates that the pod's index is marked as Failed and will\n  not be restarted.\n- Ignore: indicates that the counter towards the .backoffLimit is not\n  incremented and a replacement pod is created.\n- Count: indicates that the pod is handled in the default way - the\n  counter towards the .backoffLimit is incremented.\nAdditional values are considered to be added in the future. Clients should\nreact to an unknown action by skipping the rule."
                                          type: string
                                        onExitCodes:
                                          description: Represents the requirement on the container exit codes.
                                          properties:
                                            containerName:
                                              description: "Restricts the check for exit codes to the container with the\nspecified name. When null, the rule applies to all containers.\nWhen specified, it should match one the container or initContainer\nnames in the pod template."
                                              type: string
                                            operator:
                                              description: "Represents the relationship between the container exit code(s) and the\nspecified values. Containers completed with success (exit code 0) are\nexcluded from the requirement check. Possible values are:\n\n- In: the requirement is satisfied if at least one container exit code\n  (might be multiple if there are multiple containers not restricted\n  by the 'containerName' field) is in the set of specified values.\n- NotIn: the requirement is satisfied if at least one container exit code\n  (might be multiple if there are multiple containers not restricted\n  by the 'containerName' field) is not in the set of specified values.\nAdditional values are considered to be added in the future. Clients should\nreact to an unknown operator by assuming the requirement is not satisfied."
                                              type: string
                                            values:
                                              description: "Specifies the set of values. Each returned container exit code (might be\nmultiple in case of multiple containers) is checked against this set of\nvalues with respect to the operator. The list of values must be ordered\nand must not contain duplicates. Value '0' cannot be used for the In operator.\nAt least one element is required. At most 255 elements are allowed."
                                              items:
                                                format: int32
                                                type: integer
                                              type: array
                                              x-kubernetes-list-type: set
                                          required:
                                          - operator
                                          - values
                                          type: object
                                        onPodConditions:
                                          description: "Represents the requirement on the pod conditions. The requirement is represented\nas a list of pod condition patterns. The requirement is satisfied if at\nleast one pattern matches an actual pod condition. At most 20 elements are allowed."
                                          items:
                                            description: "PodFailurePolicyOnPodConditionsPattern describes a pattern for matching\nan actual pod condition type."
                                            properties:
                                              status:
                                                description: "Specifies the required Pod condition status. To match a pod condition\nit is required that the specified status equals the pod condition status.\nDefaults to True."
                                                type: string
                                              type:
                                                description: "Specifies the required Pod condition type. To match a pod condition\nit is required that specified type equals the pod condition type."
                                                type: string
                                            required:
                                            - type
                                            type: object
                                          type: array
                                          x-kubernetes-list-type: atomic
                                      required:
                                      - action
                                      type: object
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - rules
                                type: object
                              podReplacementPolicy:
                                description: "podReplacementPolicy specifies when to create replacement Pods.\nPossible values are:\n- TerminatingOrFailed means that we recreate pods\n  when they are terminating (has a metadata.deletionTimestamp) or failed.\n- Failed means to wait until a previously created Pod is fully terminated (has phase\n  Failed or Succeeded) before creating a replacement Pod.\n\nWhen using podFailurePolicy, Failed is the the only allowed value.\nTerminatingOrFailed and Failed are allowed values when podFailurePolicy is not in use."
                                type: string
                              selector:
                                description: "A label query over pods that should match the pod count.\nNormally, the system sets this field for you.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/labels/#label-selectors"
                                properties:
                                  matchExpressions:
                                    description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                    items:
                                      description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                      properties:
                                        key:
                                          description: key is the label key that the selector applies to.
                                          type: string
                                        operator:
                                          description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                          type: string
                                        values:
                                          description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                    description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                    type: object
                                type: object
                                x-kubernetes-map-type: atomic
                              successPolicy:
                                description: "successPolicy specifies the policy when the Job can be declared as succeeded.\nIf empty, the default behavior applies - the Job is declared as succeeded\nonly when the number of succeeded pods equals to the completions.\nWhen the field is specified, it must be immutable and works only for the Indexed Jobs.\nOnce the Job meets the SuccessPolicy, the lingering pods are terminated."
                                properties:
                                  rules:
                                    description: "rules represents the list of alternative rules for the declaring the Jobs\nas successful before `.status.succeeded >= .spec.completions`. Once any of the rules are met,\nthe \"SuccessCriteriaMet\" condition is added, and the lingering pods are removed.\nThe terminal state for such a Job has the \"Complete\" condition.\nAdditionally, these rules are evaluated in order; Once the Job meets one of the rules,\nother rules are ignored. At most 20 elements are allowed."
                                    items:
                                      description: "SuccessPolicyRule describes rule for declaring a Job as succeeded.\nEach rule must have at least one of the \"succeededIndexes\" or \"succeededCount\" specified."
                                      properties:
                                        succeededCount:
                                          description: "succeededCount specifies the minimal required size of the actual set of the succeeded indexes\nfor the Job. When succeededCount is used along with succeededIndexes, the check is\nconstrained only to the set of indexes specified by succeededIndexes.\nFor example, given that succeededIndexes is \"1-4\", succeededCount is \"3\",\nand completed indexes are \"1\", \"3\", and \"5\", the Job isn't declared as succeeded\nbecause only \"1\" and \"3\" indexes are considered in that rules.\nWhen this field is null, this doesn't default to any value and\nis never evaluated at any time.\nWhen specified it needs to be a positive integer."
                                          format: int32
                                          type: integer
                                        succeededIndexes:
                                          description: "succeededIndexes specifies the set of indexes\nwhich need to be contained in the actual set of the succeeded indexes for the Job.\nThe list of indexes must be within 0 to \".spec.completions-1\" and\nmust not contain duplicates. At least one element is required.\nThe indexes are represented as intervals separated by commas.\nThe intervals can be a decimal integer or a pair of decimal integers separated by a hyphen.\nThe number are listed in represented by the first and last element of the series,\nseparated by a hyphen.\nFor example, if the completed indexes are 1, 3, 4, 5 and 7, they are\nrepresented as \"1,3-5,7\".\nWhen this field is null, this field doesn't default to any value\nand is never evaluated at any time."
                                          type: string
                                      type: object
                                    type: array
                                    x-kubernetes-list-type: atomic
                                required:
                                - rules
                                type: object
                              suspend:
                                description: "suspend specifies whether the Job controller should create Pods or not. If\na Job is created with suspend set to true, no Pods are created by the Job\ncontroller. If a Job is suspended after creation (i.e. the flag goes from\nfalse to true), the Job controller will delete all active Pods associated\nwith this Job. Users must design their workload to gracefully handle this.\nSuspending a Job will reset the StartTime field of the Job, effectively\nresetting the ActiveDeadlineSeconds timer too. Defaults to false."
                                type: boolean
                              template:
                                description: "Describes the pod that will be created when executing a job.\nThe only allowed template.spec.restartPolicy values are \"Never\" or \"OnFailure\".\nMore info: https://kubernetes.io/docs/concepts/workloads/controllers/jobs-run-to-completion/"
                                properties:
                                  metadata:
                                    description: "Standard object's metadata.\nMore info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#metadata"
                                    properties:
                                      annotations:
                                        additionalProperties:
                                          type: string
                                        type: object
                                      finalizers:
                                        items:
                                          type: string
                                        type: array
                                      labels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                      name:
                                        type: string
                                      namespace:
                                        type: string
                                    type: object
                                  spec:
                                    description: "Specification of the desired behavior of the pod.\nMore info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#spec-and-status"
                                    properties:
                                      activeDeadlineSeconds:
                                        description: "Optional duration in seconds the pod may be active on the node relative to\nStartTime before the system will actively try to mark it failed and kill associated containers.\nValue must be a positive integer."
                                        format: int64
                                        type: integer
                                      affinity:
                                        description: "If specified, the pod's scheduling constraints"
                                        properties:
                                          nodeAffinity:
                                            description: Describes node affinity scheduling rules for the pod.
                                            properties:
                                              preferredDuringSchedulingIgnoredDuringExecution:
                                                description: "The scheduler will prefer to schedule pods to nodes that satisfy\nthe affinity expressions specified by this field, but it may choose\na node that violates one or more of the expressions. The node that is\nmost preferred is the one with the greatest sum of weights, i.e.\nfor each node that meets all of the scheduling requirements (resource\nrequest, requiredDuringScheduling affinity expressions, etc.),\ncompute a sum by iterating through the elements of this field and adding\n\"weight\" to the sum if the node matches the corresponding matchExpressions; the\nnode(s) with the highest sum are the most preferred."
                                                items:
                                                  description: "An empty preferred scheduling term matches all objects with implicit weight 0\n(i.e. it's a no-op). A null preferred scheduling term matches no objects (i.e. is also a no-op)."
                                                  properties:
                                                    preference:
                                                      description: "A node selector term, associated with the corresponding weight."
                                                      properties:
                                                        matchExpressions:
                                                          description: "A list of node selector requirements by node's labels."
                                                          items:
                                                            description: "A node selector requirement is a selector that contains values, a key, and an operator\nthat relates the key and values."
                                                            properties:
                                                              key:
                                                                description: The label key that the selector applies to.
                                                                type: string
                                                              operator:
                                                                description: "Represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt."
                                                                type: string
                                                              values:
                                                                description: "An array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. If the operator is Gt or Lt, the values\narray must have a single element, which will be interpreted as an integer.\nThis array is replaced during a strategic merge patch."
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
                                                        matchFields:
                                                          description: "A list of node selector requirements by node's fields."
                                                          items:
                                                            description: "A node selector requirement is a selector that contains values, a key, and an operator\nthat relates the key and values."
                                                            properties:
                                                              key:
                                                                description: The label key that the selector applies to.
                                                                type: string
                                                              operator:
                                                                description: "Represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt."
                                                                type: string
                                                              values:
                                                                description: "An array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. If the operator is Gt or Lt, the values\narray must have a single element, which will be interpreted as an integer.\nThis array is replaced during a strategic merge patch."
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
                                                      type: object
                                                      x-kubernetes-map-type: atomic
                                                    weight:
                                                      description: "Weight associated with matching the corresponding nodeSelectorTerm, in the range 1-100."
                                                      format: int32
                                                      type: integer
                                                  required:
                                                  - preference
                                                  - weight
                                                  type: object
                                                type: array
                                                x-kubernetes-list-type: atomic
                                              requiredDuringSchedulingIgnoredDuringExecution:
                                                description: "If the affinity requirements specified by this field are not met at\nscheduling time, the pod will not be scheduled onto the node.\nIf the affinity requirements specified by this field cease to be met\nat some point during pod execution (e.g. due to an update), the system\nmay or may not try to eventually evict the pod from its node."
                                                properties:
                                                  nodeSelectorTerms:
                                                    description: Required. A list of node selector terms. The terms are ORed.
                                                    items:
                                                      description: "A null or empty node selector term matches no objects. The requirements of\nthem are ANDed.\nThe TopologySelectorTerm type implements a subset of the NodeSelectorTerm."
                                                      properties:
                                                        matchExpressions:
                                                          description: "A list of node selector requirements by node's labels."
                                                          items:
                                                            description: "A node selector requirement is a selector that contains values, a key, and an operator\nthat relates the key and values."
                                                            properties:
                                                              key:
                                                                description: The label key that the selector applies to.
                                                                type: string
                                                              operator:
                                                                description: "Represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt."
                                                                type: string
                                                              values:
                                                                description: "An array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. If the operator is Gt or Lt, the values\narray must have a single element, which will be interpreted as an integer.\nThis array is replaced during a strategic merge patch."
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
                                                        matchFields:
                                                          description: "A list of node selector requirements by node's fields."
                                                          items:
                                                            description: "A node selector requirement is a selector that contains values, a key, and an operator\nthat relates the key and values."
                                                            properties:
                                                              key:
                                                                description: The label key that the selector applies to.
                                                                type: string
                                                              operator:
                                                                description: "Represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt."
                                                                type: string
                                                              values:
                                                                description: "An array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. If the operator is Gt or Lt, the values\narray must have a single element, which will be interpreted as an integer.\nThis array is replaced during a strategic merge patch."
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
                                                      type: object
                                                      x-kubernetes-map-type: atomic
                                                    type: array
                                                    x-kubernetes-list-type: atomic
                                                required:
                                                - nodeSelectorTerms
                                                type: object
                                                x-kubernetes-map-type: atomic
                                            type: object
                                          podAffinity:
                                            description: "Describes pod affinity scheduling rules (e.g. co-locate this pod in the same node, zone, etc. as some other pod(s))."
                                            properties:
                                              preferredDuringSchedulingIgnoredDuringExecution:
                                                description: "The scheduler will prefer to schedule pods to nodes that satisfy\nthe affinity expressions specified by this field, but it may choose\na node that violates one or more of the expressions. The node that is\nmost preferred is the one with the greatest sum of weights, i.e.\nfor each node that meets all of the scheduling requirements (resource\nrequest, requiredDuringScheduling affinity expressions, etc.),\ncompute a sum by iterating through the elements of this field and adding\n\"weight\" to the sum if the node has pods which matches the corresponding podAffinityTerm; the\nnode(s) with the highest sum are the most preferred."
                                                items:
                                                  description: "The weights of all of the matched WeightedPodAffinityTerm fields are added per-node to find the most preferred node(s)"
                                                  properties:
                                                    podAffinityTerm:
                                                      description: "Required. A pod affinity term, associated with the corresponding weight."
                                                      properties:
                                                        labelSelector:
                                                          description: "A label query over a set of resources, in this case pods.\nIf it's null, this PodAffinityTerm matches with no Pods."
                                                          properties:
                                                            matchExpressions:
                                                              description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                              items:
                                                                description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                                properties:
                                                                  key:
                                                                    description: key is the label key that the selector applies to.
                                                                    type: string
                                                                  operator:
                                                                    description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                                    type: string
                                                                  values:
                                                                    description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                              description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                              type: object
                                                          type: object
                                                          x-kubernetes-map-type: atomic
                                                        matchLabelKeys:
                                                          description: "MatchLabelKeys is a set of pod label keys to select which pods will\nbe taken into consideration. The keys are used to lookup values from the\nincoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`\nto select the group of existing pods which pods will be taken into consideration\nfor the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming\npod labels will be ignored. The default value is empty.\nThe same key is forbidden to exist in both matchLabelKeys and labelSelector.\nAlso, matchLabelKeys cannot be set when labelSelector isn't set."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        mismatchLabelKeys:
                                                          description: "MismatchLabelKeys is a set of pod label keys to select which pods will\nbe taken into consideration. The keys are used to lookup values from the\nincoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`\nto select the group of existing pods which pods will be taken into consideration\nfor the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming\npod labels will be ignored. The default value is empty.\nThe same key is forbidden to exist in both mismatchLabelKeys and labelSelector.\nAlso, mismatchLabelKeys cannot be set when labelSelector isn't set."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        namespaceSelector:
                                                          description: "A label query over the set of namespaces that the term applies to.\nThe term is applied to the union of the namespaces selected by this field\nand the ones listed in the namespaces field.\nnull selector and null or empty namespaces list means \"this pod's namespace\".\nAn empty selector ({}) matches all namespaces."
                                                          properties:
                                                            matchExpressions:
                                                              description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                              items:
                                                                description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                                properties:
                                                                  key:
                                                                    description: key is the label key that the selector applies to.
                                                                    type: string
                                                                  operator:
                                                                    description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                                    type: string
                                                                  values:
                                                                    description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                              description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                              type: object
                                                          type: object
                                                          x-kubernetes-map-type: atomic
                                                        namespaces:
                                                          description: "namespaces specifies a static list of namespace names that the term applies to.\nThe term is applied to the union of the namespaces listed in this field\nand the ones selected by namespaceSelector.\nnull or empty namespaces list and null namespaceSelector means \"this pod's namespace\"."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        topologyKey:
                                                          description: "This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching\nthe labelSelector in the specified namespaces, where co-located is defined as running on a node\nwhose value of the label with key topologyKey matches that of any node on which any of the\nselected pods is running.\nEmpty topologyKey is not allowed."
                                                          type: string
                                                      required:
                                                      - topologyKey
                                                      type: object
                                                    weight:
                                                      description: "weight associated with matching the corresponding podAffinityTerm,\nin the range 1-100."
                                                      format: int32
                                                      type: integer
                                                  required:
                                                  - podAffinityTerm
                                                  - weight
                                                  type: object
                                                type: array
                                                x-kubernetes-list-type: atomic
                                              requiredDuringSchedulingIgnoredDuringExecution:
                                                description: "If the affinity requirements specified by this field are not met at\nscheduling time, the pod will not be scheduled onto the node.\nIf the affinity requirements specified by this field cease to be met\nat some point during pod execution (e.g. due to a pod label update), the\nsystem may or may not try to eventually evict the pod from its node.\nWhen there are multiple elements, the lists of nodes corresponding to each\npodAffinityTerm are intersected, i.e. all terms must be satisfied."
                                                items:
                                                  description: "Defines a set of pods (namely those matching the labelSelector\nrelative to the given namespace(s)) that this pod should be\nco-located (affinity) or not co-located (anti-affinity) with,\nwhere co-located is defined as running on a node whose value of\nthe label with key <topologyKey> matches that of any node on which\na pod of the set of pods is running"
                                                  properties:
                                                    labelSelector:
                                                      description: "A label query over a set of resources, in this case pods.\nIf it's null, this PodAffinityTerm matches with no Pods."
                                                      properties:
                                                        matchExpressions:
                                                          description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                          items:
                                                            description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                            properties:
                                                              key:
                                                                description: key is the label key that the selector applies to.
                                                                type: string
                                                              operator:
                                                                description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                                type: string
                                                              values:
                                                                description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                          description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                          type: object
                                                      type: object
                                                      x-kubernetes-map-type: atomic
                                                    matchLabelKeys:
                                                      description: "MatchLabelKeys is a set of pod label keys to select which pods will\nbe taken into consideration. The keys are used to lookup values from the\nincoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`\nto select the group of existing pods which pods will be taken into consideration\nfor the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming\npod labels will be ignored. The default value is empty.\nThe same key is forbidden to exist in both matchLabelKeys and labelSelector.\nAlso, matchLabelKeys cannot be set when labelSelector isn't set."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    mismatchLabelKeys:
                                                      description: "MismatchLabelKeys is a set of pod label keys to select which pods will\nbe taken into consideration. The keys are used to lookup values from the\nincoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`\nto select the group of existing pods which pods will be taken into consideration\nfor the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming\npod labels will be ignored. The default value is empty.\nThe same key is forbidden to exist in both mismatchLabelKeys and labelSelector.\nAlso, mismatchLabelKeys cannot be set when labelSelector isn't set."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    namespaceSelector:
                                                      description: "A label query over the set of namespaces that the term applies to.\nThe term is applied to the union of the namespaces selected by this field\nand the ones listed in the namespaces field.\nnull selector and null or empty namespaces list means \"this pod's namespace\".\nAn empty selector ({}) matches all namespaces."
                                                      properties:
                                                        matchExpressions:
                                                          description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                          items:
                                                            description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                            properties:
                                                              key:
                                                                description: key is the label key that the selector applies to.
                                                                type: string
                                                              operator:
                                                                description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                                type: string
                                                              values:
                                                                description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                          description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                          type: object
                                                      type: object
                                                      x-kubernetes-map-type: atomic
                                                    namespaces:
                                                      description: "namespaces specifies a static list of namespace names that the term applies to.\nThe term is applied to the union of the namespaces listed in this field\nand the ones selected by namespaceSelector.\nnull or empty namespaces list and null namespaceSelector means \"this pod's namespace\"."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    topologyKey:
                                                      description: "This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching\nthe labelSelector in the specified namespaces, where co-located is defined as running on a node\nwhose value of the label with key topologyKey matches that of any node on which any of the\nselected pods is running.\nEmpty topologyKey is not allowed."
                                                      type: string
                                                  required:
                                                  - topologyKey
                                                  type: object
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            type: object
                                          podAntiAffinity:
                                            description: "Describes pod anti-affinity scheduling rules (e.g. avoid putting this pod in the same node, zone, etc. as some other pod(s))."
                                            properties:
                                              preferredDuringSchedulingIgnoredDuringExecution:
                                                description: "The scheduler will prefer to schedule pods to nodes that satisfy\nthe anti-affinity expressions specified by this field, but it may choose\na node that violates one or more of the expressions. The node that is\nmost preferred is the one with the greatest sum of weights, i.e.\nfor each node that meets all of the scheduling requirements (resource\nrequest, requiredDuringScheduling anti-affinity expressions, etc.),\ncompute a sum by iterating through the elements of this field and subtracting\n\"weight\" from the sum if the node has pods which matches the corresponding podAffinityTerm; the\nnode(s) with the highest sum are the most preferred."
                                                items:
                                                  description: "The weights of all of the matched WeightedPodAffinityTerm fields are added per-node to find the most preferred node(s)"
                                                  properties:
                                                    podAffinityTerm:
                                                      description: "Required. A pod affinity term, associated with the corresponding weight."
                                                      properties:
                                                        labelSelector:
                                                          description: "A label query over a set of resources, in this case pods.\nIf it's null, this PodAffinityTerm matches with no Pods."
                                                          properties:
                                                            matchExpressions:
                                                              description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                              items:
                                                                description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                                properties:
                                                                  key:
                                                                    description: key is the label key that the selector applies to.
                                                                    type: string
                                                                  operator:
                                                                    description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                                    type: string
                                                                  values:
                                                                    description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                              description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                              type: object
                                                          type: object
                                                          x-kubernetes-map-type: atomic
                                                        matchLabelKeys:
                                                          description: "MatchLabelKeys is a set of pod label keys to select which pods will\nbe taken into consideration. The keys are used to lookup values from the\nincoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`\nto select the group of existing pods which pods will be taken into consideration\nfor the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming\npod labels will be ignored. The default value is empty.\nThe same key is forbidden to exist in both matchLabelKeys and labelSelector.\nAlso, matchLabelKeys cannot be set when labelSelector isn't set."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        mismatchLabelKeys:
                                                          description: "MismatchLabelKeys is a set of pod label keys to select which pods will\nbe taken into consideration. The keys are used to lookup values from the\nincoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`\nto select the group of existing pods which pods will be taken into consideration\nfor the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming\npod labels will be ignored. The default value is empty.\nThe same key is forbidden to exist in both mismatchLabelKeys and labelSelector.\nAlso, mismatchLabelKeys cannot be set when labelSelector isn't set."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        namespaceSelector:
                                                          description: "A label query over the set of namespaces that the term applies to.\nThe term is applied to the union of the namespaces selected by this field\nand the ones listed in the namespaces field.\nnull selector and null or empty namespaces list means \"this pod's namespace\".\nAn empty selector ({}) matches all namespaces."
                                                          properties:
                                                            matchExpressions:
                                                              description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                              items:
                                                                description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                                properties:
                                                                  key:
                                                                    description: key is the label key that the selector applies to.
                                                                    type: string
                                                                  operator:
                                                                    description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                                    type: string
                                                                  values:
                                                                    description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                              description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                              type: object
                                                          type: object
                                                          x-kubernetes-map-type: atomic
                                                        namespaces:
                                                          description: "namespaces specifies a static list of namespace names that the term applies to.\nThe term is applied to the union of the namespaces listed in this field\nand the ones selected by namespaceSelector.\nnull or empty namespaces list and null namespaceSelector means \"this pod's namespace\"."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        topologyKey:
                                                          description: "This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching\nthe labelSelector in the specified namespaces, where co-located is defined as running on a node\nwhose value of the label with key topologyKey matches that of any node on which any of the\nselected pods is running.\nEmpty topologyKey is not allowed."
                                                          type: string
                                                      required:
                                                      - topologyKey
                                                      type: object
                                                    weight:
                                                      description: "weight associated with matching the corresponding podAffinityTerm,\nin the range 1-100."
                                                      format: int32
                                                      type: integer
                                                  required:
                                                  - podAffinityTerm
                                                  - weight
                                                  type: object
                                                type: array
                                                x-kubernetes-list-type: atomic
                                              requiredDuringSchedulingIgnoredDuringExecution:
                                                description: "If the anti-affinity requirements specified by this field are not met at\nscheduling time, the pod will not be scheduled onto the node.\nIf the anti-affinity requirements specified by this field cease to be met\nat some point during pod execution (e.g. due to a pod label update), the\nsystem may or may not try to eventually evict the pod from its node.\nWhen there are multiple elements, the lists of nodes corresponding to each\npodAffinityTerm are intersected, i.e. all terms must be satisfied."
                                                items:
                                                  description: "Defines a set of pods (namely those matching the labelSelector\nrelative to the given namespace(s)) that this pod should be\nco-located (affinity) or not co-located (anti-affinity) with,\nwhere co-located is defined as running on a node whose value of\nthe label with key <topologyKey> matches that of any node on which\na pod of the set of pods is running"
                                                  properties:
                                                    labelSelector:
                                                      description: "A label query over a set of resources, in this case pods.\nIf it's null, this PodAffinityTerm matches with no Pods."
                                                      properties:
                                                        matchExpressions:
                                                          description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                          items:
                                                            description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                            properties:
                                                              key:
                                                                description: key is the label key that the selector applies to.
                                                                type: string
                                                              operator:
                                                                description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                                type: string
                                                              values:
                                                                description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                          description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                          type: object
                                                      type: object
                                                      x-kubernetes-map-type: atomic
                                                    matchLabelKeys:
                                                      description: "MatchLabelKeys is a set of pod label keys to select which pods will\nbe taken into consideration. The keys are used to lookup values from the\nincoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`\nto select the group of existing pods which pods will be taken into consideration\nfor the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming\npod labels will be ignored. The default value is empty.\nThe same key is forbidden to exist in both matchLabelKeys and labelSelector.\nAlso, matchLabelKeys cannot be set when labelSelector isn't set."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    mismatchLabelKeys:
                                                      description: "MismatchLabelKeys is a set of pod label keys to select which pods will\nbe taken into consideration. The keys are used to lookup values from the\nincoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`\nto select the group of existing pods which pods will be taken into consideration\nfor the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming\npod labels will be ignored. The default value is empty.\nThe same key is forbidden to exist in both mismatchLabelKeys and labelSelector.\nAlso, mismatchLabelKeys cannot be set when labelSelector isn't set."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    namespaceSelector:
                                                      description: "A label query over the set of namespaces that the term applies to.\nThe term is applied to the union of the namespaces selected by this field\nand the ones listed in the namespaces field.\nnull selector and null or empty namespaces list means \"this pod's namespace\".\nAn empty selector ({}) matches all namespaces."
                                                      properties:
                                                        matchExpressions:
                                                          description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                          items:
                                                            description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                            properties:
                                                              key:
                                                                description: key is the label key that the selector applies to.
                                                                type: string
                                                              operator:
                                                                description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                                type: string
                                                              values:
                                                                description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                          description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                          type: object
                                                      type: object
                                                      x-kubernetes-map-type: atomic
                                                    namespaces:
                                                      description: "namespaces specifies a static list of namespace names that the term applies to.\nThe term is applied to the union of the namespaces listed in this field\nand the ones selected by namespaceSelector.\nnull or empty namespaces list and null namespaceSelector means \"this pod's namespace\"."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    topologyKey:
                                                      description: "This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching\nthe labelSelector in the specified namespaces, where co-located is defined as running on a node\nwhose value of the label with key topologyKey matches that of any node on which any of the\nselected pods is running.\nEmpty topologyKey is not allowed."
                                                      type: string
                                                  required:
                                                  - topologyKey
                                                  type: object
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            type: object
                                        type: object
                                      automountServiceAccountToken:
                                        description: AutomountServiceAccountToken indicates whether a service account token should be automatically mounted.
                                        type: boolean
                                      containers:
                                        description: "List of containers belonging to the pod.\nContainers cannot currently be added or removed.\nThere must be at least one container in a Pod.\nCannot be updated."
                                        items:
                                          description: A single application container that you want to run within a pod.
                                          properties:
                                            args:
                                              description: "Arguments to the entrypoint.\nThe container image's CMD is used if this is not provided.\nVariable references $(VAR_NAME) are expanded using the container's environment. If a variable\ncannot be resolved, the reference in the input string will be unchanged. Double $$ are reduced\nto a single $, which allows for escaping the $(VAR_NAME) syntax: i.e. \"$$(VAR_NAME)\" will\nproduce the string literal \"$(VAR_NAME)\". Escaped references will never be expanded, regardless\nof whether the variable exists or not. Cannot be updated.\nMore info: https://kubernetes.io/docs/tasks/inject-data-application/define-command-argument-container/#running-a-command-in-a-shell"
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            command:
                                              description: "Entrypoint array. Not executed within a shell.\nThe container image's ENTRYPOINT is used if this is not provided.\nVariable references $(VAR_NAME) are expanded using the container's environment. If a variable\ncannot be resolved, the reference in the input string will be unchanged. Double $$ are reduced\nto a single $, which allows for escaping the $(VAR_NAME) syntax: i.e. \"$$(VAR_NAME)\" will\nproduce the string literal \"$(VAR_NAME)\". Escaped references will never be expanded, regardless\nof whether the variable exists or not. Cannot be updated.\nMore info: https://kubernetes.io/docs/tasks/inject-data-application/define-command-argument-container/#running-a-command-in-a-shell"
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            env:
                                              description: "List of environment variables to set in the container.\nCannot be updated."
                                              items:
                                                description: EnvVar represents an environment variable present in a Container.
                                                properties:
                                                  name:
                                                    description: "Name of the environment variable.\nMay consist of any printable ASCII characters except '='."
                                                    type: string
                                                  value:
                                                    description: "Variable references $(VAR_NAME) are expanded\nusing the previously defined environment variables in the container and\nany service environment variables. If a variable cannot be resolved,\nthe reference in the input string will be unchanged. Double $$ are reduced\nto a single $, which allows for escaping the $(VAR_NAME) syntax: i.e.\n\"$$(VAR_NAME)\" will produce the string literal \"$(VAR_NAME)\".\nEscaped references will never be expanded, regardless of whether the variable\nexists or not.\nDefaults to \"\"."
                                                    type: string
                                                  valueFrom:
                                                    description: "Source for the environment variable's value. Cannot be used if value is not empty."
                                                    properties:
                                                      configMapKeyRef:
                                                        description: Selects a key of a ConfigMap.
                                                        properties:
                                                          key:
                                                            description: The key to select.
                                                            type: string
                                                          name:
                                                            default: ""
                                                            description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                            type: string
                                                          optional:
                                                            description: Specify whether the ConfigMap or its key must be defined
                                                            type: boolean
                                                        required:
                                                        - key
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      fieldRef:
                                                        description: "Selects a field of the pod: supports metadata.name, metadata.namespace, `metadata.labels['<KEY>']`, `metadata.annotations['<KEY>']`,\nspec.nodeName, spec.serviceAccountName, status.hostIP, status.podIP, status.podIPs."
                                                        properties:
                                                          apiVersion:
                                                            description: "Version of the schema the FieldPath is written in terms of, defaults to \"v1\"."
                                                            type: string
                                                          fieldPath:
                                                            description: Path of the field to select in the specified API version.
                                                            type: string
                                                        required:
                                                        - fieldPath
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      fileKeyRef:
                                                        description: "FileKeyRef selects a key of the env file.\nRequires the EnvFiles feature gate to be enabled."
                                                        properties:
                                                          key:
                                                            description: "The key within the env file. An invalid key will prevent the pod from starting.\nThe keys defined within a source may consist of any printable ASCII characters except '='.\nDuring Alpha stage of the EnvFiles feature gate, the key size is limited to 128 characters."
                                                            type: string
                                                          optional:
                                                            default: false
                                                            description: "Specify whether the file or its key must be defined. If the file or key\ndoes not exist, then the env var is not published.\nIf optional is set to true and the specified key does not exist,\nthe environment variable will not be set in the Pod's containers.\n\nIf optional is set to false and the specified key does not exist,\nan error will be returned during Pod creation."
                                                            type: boolean
                                                          path:
                                                            description: "The path within the volume from which to select the file.\nMust be relative and may not contain the '..' path or start with '..'."
                                                            type: string
                                                          volumeName:
                                                            description: The name of the volume mount containing the env file.
                                                            type: string
                                                        required:
                                                        - key
                                                        - path
                                                        - volumeName
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      resourceFieldRef:
                                                        description: "Selects a resource of the container: only resources limits and requests\n(limits.cpu, limits.memory, limits.ephemeral-storage, requests.cpu, requests.memory and requests.ephemeral-storage) are currently supported."
                                                        properties:
                                                          containerName:
                                                            description: "Container name: required for volumes, optional for env vars"
                                                            type: string
                                                          divisor:
                                                            anyOf:
                                                            - type: integer
                                                            - type: string
                                                            description: "Specifies the output format of the exposed resources, defaults to \"1\""
                                                            pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                            x-kubernetes-int-or-string: true
                                                          resource:
                                                            description: 'Required: resource to select'
                                                            type: string
                                                        required:
                                                        - resource
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      secretKeyRef:
                                                        description: "Selects a key of a secret in the pod's namespace"
                                                        properties:
                                                          key:
                                                            description: The key of the secret to select from.  Must be a valid secret key.
                                                            type: string
                                                          name:
                                                            default: ""
                                                            description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                            type: string
                                                          optional:
                                                            description: Specify whether the Secret or its key must be defined
                                                            type: boolean
                                                        required:
                                                        - key
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                    type: object
                                                required:
                                                - name
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - name
                                              x-kubernetes-list-type: map
                                            envFrom:
                                              description: "List of sources to populate environment variables in the container.\nThe keys defined within a source may consist of any printable ASCII characters except '='.\nWhen a key exists in multiple\nsources, the value associated with the last source will take precedence.\nValues defined by an Env with a duplicate key will take precedence.\nCannot be updated."
                                              items:
                                                description: EnvFromSource represents the source of a set of ConfigMaps or Secrets
                                                properties:
                                                  configMapRef:
                                                    description: The ConfigMap to select from
                                                    properties:
                                                      name:
                                                        default: ""
                                                        description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                        type: string
                                                      optional:
                                                        description: Specify whether the ConfigMap must be defined
                                                        type: boolean
                                                    type: object
                                                    x-kubernetes-map-type: atomic
                                                  prefix:
                                                    description: "Optional text to prepend to the name of each environment variable.\nMay consist of any printable ASCII characters except '='."
                                                    type: string
                                                  secretRef:
                                                    description: The Secret to select from
                                                    properties:
                                                      name:
                                                        default: ""
                                                        description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                        type: string
                                                      optional:
                                                        description: Specify whether the Secret must be defined
                                                        type: boolean
                                                    type: object
                                                    x-kubernetes-map-type: atomic
                                                type: object
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            image:
                                              description: "Container image name.\nMore info: https://kubernetes.io/docs/concepts/containers/images\nThis field is optional to allow higher level config management to default or override\ncontainer images in workload controllers like Deployments and StatefulSets."
                                              type: string
                                            imagePullPolicy:
                                              description: "Image pull policy.\nOne of Always, Never, IfNotPresent.\nDefaults to Always if :latest tag is specified, or IfNotPresent otherwise.\nCannot be updated.\nMore info: https://kubernetes.io/docs/concepts/containers/images#updating-images"
                                              type: string
                                            lifecycle:
                                              description: "Actions that the management system should take in response to container lifecycle events.\nCannot be updated."
                                              properties:
                                                postStart:
                                                  description: "PostStart is called immediately after a container is created. If the handler fails,\nthe container is terminated and restarted according to its restart policy.\nOther management of the container blocks until the hook completes.\nMore info: https://kubernetes.io/docs/concepts/containers/container-lifecycle-hooks/#container-hooks"
                                                  properties:
                                                    exec:
                                                      description: Exec specifies a command to execute in the container.
                                                      properties:
                                                        command:
                                                          description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                      type: object
                                                    httpGet:
                                                      description: HTTPGet specifies an HTTP GET request to perform.
                                                      properties:
                                                        host:
                                                          description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                          type: string
                                                        httpHeaders:
                                                          description: Custom headers to set in the request. HTTP allows repeated headers.
                                                          items:
                                                            description: HTTPHeader describes a custom header to be used in HTTP probes
                                                            properties:
                                                              name:
                                                                description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                                type: string
                                                              value:
                                                                description: The header field value
                                                                type: string
                                                            required:
                                                            - name
                                                            - value
                                                            type: object
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        path:
                                                          description: Path to access on the HTTP server.
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                        scheme:
                                                          description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                          type: string
                                                      required:
                                                      - port
                                                      type: object
                                                    sleep:
                                                      description: Sleep represents a duration that the container should sleep.
                                                      properties:
                                                        seconds:
                                                          description: Seconds is the number of seconds to sleep.
                                                          format: int64
                                                          type: integer
                                                      required:
                                                      - seconds
                                                      type: object
                                                    tcpSocket:
                                                      description: "Deprecated. TCPSocket is NOT supported as a LifecycleHandler and kept\nfor backward compatibility. There is no validation of this field and\nlifecycle hooks will fail at runtime when it is specified."
                                                      properties:
                                                        host:
                                                          description: "Optional: Host name to connect to, defaults to the pod IP."
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                      required:
                                                      - port
                                                      type: object
                                                  type: object
                                                preStop:
                                                  description: "PreStop is called immediately before a container is terminated due to an\nAPI request or management event such as liveness/startup probe failure,\npreemption, resource contention, etc. The handler is not called if the\ncontainer crashes or exits. The Pod's termination grace period countdown begins before the\nPreStop hook is executed. Regardless of the outcome of the handler, the\ncontainer will eventually terminate within the Pod's termination grace\nperiod (unless delayed by finalizers). Other management of the container blocks until the hook completes\nor until the termination grace period is reached.\nMore info: https://kubernetes.io/docs/concepts/containers/container-lifecycle-hooks/#container-hooks"
                                                  properties:
                                                    exec:
                                                      description: Exec specifies a command to execute in the container.
                                                      properties:
                                                        command:
                                                          description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                      type: object
                                                    httpGet:
                                                      description: HTTPGet specifies an HTTP GET request to perform.
                                                      properties:
                                                        host:
                                                          description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                          type: string
                                                        httpHeaders:
                                                          description: Custom headers to set in the request. HTTP allows repeated headers.
                                                          items:
                                                            description: HTTPHeader describes a custom header to be used in HTTP probes
                                                            properties:
                                                              name:
                                                                description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                                type: string
                                                              value:
                                                                description: The header field value
                                                                type: string
                                                            required:
                                                            - name
                                                            - value
                                                            type: object
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        path:
                                                          description: Path to access on the HTTP server.
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                        scheme:
                                                          description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                          type: string
                                                      required:
                                                      - port
                                                      type: object
                                                    sleep:
                                                      description: Sleep represents a duration that the container should sleep.
                                                      properties:
                                                        seconds:
                                                          description: Seconds is the number of seconds to sleep.
                                                          format: int64
                                                          type: integer
                                                      required:
                                                      - seconds
                                                      type: object
                                                    tcpSocket:
                                                      description: "Deprecated. TCPSocket is NOT supported as a LifecycleHandler and kept\nfor backward compatibility. There is no validation of this field and\nlifecycle hooks will fail at runtime when it is specified."
                                                      properties:
                                                        host:
                                                          description: "Optional: Host name to connect to, defaults to the pod IP."
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                      required:
                                                      - port
                                                      type: object
                                                  type: object
                                                stopSignal:
                                                  description: "StopSignal defines which signal will be sent to a container when it is being stopped.\nIf not specified, the default is defined by the container runtime in use.\nStopSignal can only be set for Pods with a non-empty .spec.os.name"
                                                  type: string
                                              type: object
                                            livenessProbe:
                                              description: "Periodic probe of container liveness.\nContainer will be restarted if the probe fails.\nCannot be updated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                              properties:
                                                exec:
                                                  description: Exec specifies a command to execute in the container.
                                                  properties:
                                                    command:
                                                      description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                failureThreshold:
                                                  description: "Minimum consecutive failures for the probe to be considered failed after having succeeded.\nDefaults to 3. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                grpc:
                                                  description: GRPC specifies a GRPC HealthCheckRequest.
                                                  properties:
                                                    port:
                                                      description: Port number of the gRPC service. Number must be in the range 1 to 65535.
                                                      format: int32
                                                      type: integer
                                                    service:
                                                      default: ""
                                                      description: "Service is the name of the service to place in the gRPC HealthCheckRequest\n(see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).\n\nIf this is not specified, the default behavior is defined by gRPC."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                httpGet:
                                                  description: HTTPGet specifies an HTTP GET request to perform.
                                                  properties:
                                                    host:
                                                      description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                      type: string
                                                    httpHeaders:
                                                      description: Custom headers to set in the request. HTTP allows repeated headers.
                                                      items:
                                                        description: HTTPHeader describes a custom header to be used in HTTP probes
                                                        properties:
                                                          name:
                                                            description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                            type: string
                                                          value:
                                                            description: The header field value
                                                            type: string
                                                        required:
                                                        - name
                                                        - value
                                                        type: object
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    path:
                                                      description: Path to access on the HTTP server.
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                    scheme:
                                                      description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                initialDelaySeconds:
                                                  description: "Number of seconds after the container has started before liveness probes are initiated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                                periodSeconds:
                                                  description: "How often (in seconds) to perform the probe.\nDefault to 10 seconds. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                successThreshold:
                                                  description: "Minimum consecutive successes for the probe to be considered successful after having failed.\nDefaults to 1. Must be 1 for liveness and startup. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                tcpSocket:
                                                  description: TCPSocket specifies a connection to a TCP port.
                                                  properties:
                                                    host:
                                                      description: "Optional: Host name to connect to, defaults to the pod IP."
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                  required:
                                                  - port
                                                  type: object
                                                terminationGracePeriodSeconds:
                                                  description: "Optional duration in seconds the pod needs to terminate gracefully upon probe failure.\nThe grace period is the duration in seconds after the processes running in the pod are sent\na termination signal and the time when the processes are forcibly halted with a kill signal.\nSet this value longer than the expected cleanup time for your process.\nIf this value is nil, the pod's terminationGracePeriodSeconds will be used. Otherwise, this\nvalue overrides the value provided by the pod spec.\nValue must be non-negative integer. The value zero indicates stop immediately via\nthe kill signal (no opportunity to shut down).\nThis is a beta field and requires enabling ProbeTerminationGracePeriod feature gate.\nMinimum value is 1. spec.terminationGracePeriodSeconds is used if unset."
                                                  format: int64
                                                  type: integer
                                                timeoutSeconds:
                                                  description: "Number of seconds after which the probe times out.\nDefaults to 1 second. Minimum value is 1.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                              type: object
                                            name:
                                              description: "Name of the container specified as a DNS_LABEL.\nEach container in a pod must have a unique name (DNS_LABEL).\nCannot be updated."
                                              type: string
                                            ports:
                                              description: "List of ports to expose from the container. Not specifying a port here\nDOES NOT prevent that port from being exposed. Any port which is\nlistening on the default \"0.0.0.0\" address inside a container will be\naccessible from the network.\nModifying this array with strategic merge patch may corrupt the data.\nFor more information See https://github.com/kubernetes/kubernetes/issues/108255.\nCannot be updated."
                                              items:
                                                description: ContainerPort represents a network port in a single container.
                                                properties:
                                                  containerPort:
                                                    description: "Number of port to expose on the pod's IP address.\nThis must be a valid port number, 0 < x < 65536."
                                                    format: int32
                                                    type: integer
                                                  hostIP:
                                                    description: What host IP to bind the external port to.
                                                    type: string
                                                  hostPort:
                                                    description: "Number of port to expose on the host.\nIf specified, this must be a valid port number, 0 < x < 65536.\nIf HostNetwork is specified, this must match ContainerPort.\nMost containers do not need this."
                                                    format: int32
                                                    type: integer
                                                  name:
                                                    description: "If specified, this must be an IANA_SVC_NAME and unique within the pod. Each\nnamed port in a pod must have a unique name. Name for the port that can be\nreferred to by services."
                                                    type: string
                                                  protocol:
                                                    default: TCP
                                                    description: "Protocol for port. Must be UDP, TCP, or SCTP.\nDefaults to \"TCP\"."
                                                    type: string
                                                required:
                                                - containerPort
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - containerPort
                                              - protocol
                                              x-kubernetes-list-type: map
                                            readinessProbe:
                                              description: "Periodic probe of container service readiness.\nContainer will be removed from service endpoints if the probe fails.\nCannot be updated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                              properties:
                                                exec:
                                                  description: Exec specifies a command to execute in the container.
                                                  properties:
                                                    command:
                                                      description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                failureThreshold:
                                                  description: "Minimum consecutive failures for the probe to be considered failed after having succeeded.\nDefaults to 3. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                grpc:
                                                  description: GRPC specifies a GRPC HealthCheckRequest.
                                                  properties:
                                                    port:
                                                      description: Port number of the gRPC service. Number must be in the range 1 to 65535.
                                                      format: int32
                                                      type: integer
                                                    service:
                                                      default: ""
                                                      description: "Service is the name of the service to place in the gRPC HealthCheckRequest\n(see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).\n\nIf this is not specified, the default behavior is defined by gRPC."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                httpGet:
                                                  description: HTTPGet specifies an HTTP GET request to perform.
                                                  properties:
                                                    host:
                                                      description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                      type: string
                                                    httpHeaders:
                                                      description: Custom headers to set in the request. HTTP allows repeated headers.
                                                      items:
                                                        description: HTTPHeader describes a custom header to be used in HTTP probes
                                                        properties:
                                                          name:
                                                            description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                            type: string
                                                          value:
                                                            description: The header field value
                                                            type: string
                                                        required:
                                                        - name
                                                        - value
                                                        type: object
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    path:
                                                      description: Path to access on the HTTP server.
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                    scheme:
                                                      description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                initialDelaySeconds:
                                                  description: "Number of seconds after the container has started before liveness probes are initiated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                                periodSeconds:
                                                  description: "How often (in seconds) to perform the probe.\nDefault to 10 seconds. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                successThreshold:
                                                  description: "Minimum consecutive successes for the probe to be considered successful after having failed.\nDefaults to 1. Must be 1 for liveness and startup. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                tcpSocket:
                                                  description: TCPSocket specifies a connection to a TCP port.
                                                  properties:
                                                    host:
                                                      description: "Optional: Host name to connect to, defaults to the pod IP."
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                  required:
                                                  - port
                                                  type: object
                                                terminationGracePeriodSeconds:
                                                  description: "Optional duration in seconds the pod needs to terminate gracefully upon probe failure.\nThe grace period is the duration in seconds after the processes running in the pod are sent\na termination signal and the time when the processes are forcibly halted with a kill signal.\nSet this value longer than the expected cleanup time for your process.\nIf this value is nil, the pod's terminationGracePeriodSeconds will be used. Otherwise, this\nvalue overrides the value provided by the pod spec.\nValue must be non-negative integer. The value zero indicates stop immediately via\nthe kill signal (no opportunity to shut down).\nThis is a beta field and requires enabling ProbeTerminationGracePeriod feature gate.\nMinimum value is 1. spec.terminationGracePeriodSeconds is used if unset."
                                                  format: int64
                                                  type: integer
                                                timeoutSeconds:
                                                  description: "Number of seconds after which the probe times out.\nDefaults to 1 second. Minimum value is 1.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                              type: object
                                            resizePolicy:
                                              description: "Resources resize policy for the container.\nThis field cannot be set on ephemeral containers."
                                              items:
                                                description: ContainerResizePolicy represents resource resize policy for the container.
                                                properties:
                                                  resourceName:
                                                    description: "Name of the resource to which this resource resize policy applies.\nSupported values: cpu, memory."
                                                    type: string
                                                  restartPolicy:
                                                    description: "Restart policy to apply when specified resource is resized.\nIf not specified, it defaults to NotRequired."
                                                    type: string
                                                required:
                                                - resourceName
                                                - restartPolicy
                                                type: object
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            resources:
                                              description: "Compute Resources required by this container.\nCannot be updated.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                              properties:
                                                claims:
                                                  description: "Claims lists the names of resources, defined in spec.resourceClaims,\nthat are used by this container.\n\nThis field depends on the\nDynamicResourceAllocation feature gate.\n\nThis field is immutable. It can only be set for containers."
                                                  items:
                                                    description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                                                    properties:
                                                      name:
                                                        description: "Name must match the name of one entry in pod.spec.resourceClaims of\nthe Pod where this field is used. It makes that resource available\ninside a container."
                                                        type: string
                                                      request:
                                                        description: "Request is the name chosen for a request in the referenced claim.\nIf empty, everything from the claim is made available, otherwise\nonly the result of this request."
                                                        type: string
                                                    required:
                                                    - name
                                                    type: object
                                                  type: array
                                                  x-kubernetes-list-map-keys:
                                                  - name
                                                  x-kubernetes-list-type: map
                                                limits:
                                                  additionalProperties:
                                                    anyOf:
                                                    - type: integer
                                                    - type: string
                                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                    x-kubernetes-int-or-string: true
                                                  description: "Limits describes the maximum amount of compute resources allowed.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                                  type: object
                                                requests:
                                                  additionalProperties:
                                                    anyOf:
                                                    - type: integer
                                                    - type: string
                                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                    x-kubernetes-int-or-string: true
                                                  description: "Requests describes the minimum amount of compute resources required.\nIf Requests is omitted for a container, it defaults to Limits if that is explicitly specified,\notherwise to an implementation-defined value. Requests cannot exceed Limits.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                                  type: object
                                              type: object
                                            restartPolicy:
                                              description: "RestartPolicy defines the restart behavior of individual containers in a pod.\nThis overrides the pod-level restart policy. When this field is not specified,\nthe restart behavior is defined by the Pod's restart policy and the container type.\nAdditionally, setting the RestartPolicy as \"Always\" for the init container will\nhave the following effect:\nthis init container will be continually restarted on\nexit until all regular containers have terminated. Once all regular\ncontainers have completed, all init containers with restartPolicy \"Always\"\nwill be shut down. This lifecycle differs from normal init containers and\nis often referred to as a \"sidecar\" container. Although this init\ncontainer still starts in the init container sequence, it does not wait\nfor the container to complete before proceeding to the next init\ncontainer. Instead, the next init container starts immediately after this\ninit container is started, or after any startupProbe has successfully\ncompleted."
                                              type: string
                                            restartPolicyRules:
                                              description: "Represents a list of rules to be checked to determine if the\ncontainer should be restarted on exit. The rules are evaluated in\norder. Once a rule matches a container exit condition, the remaining\nrules are ignored. If no rule matches the container exit condition,\nthe Container-level restart policy determines the whether the container\nis restarted or not. Constraints on the rules:\n- At most 20 rules are allowed.\n- Rules can have the same action.\n- Identical rules are not forbidden in validations.\nWhen rules are specified, container MUST set RestartPolicy explicitly\neven it if matches the Pod's RestartPolicy."
                                              items:
                                                description: ContainerRestartRule describes how a container exit is handled.
                                                properties:
                                                  action:
                                                    description: "Specifies the action taken on a container exit if the requirements\nare satisfied. The only possible value is \"Restart\" to restart the\ncontainer."
                                                    type: string
                                                  exitCodes:
                                                    description: Represents the exit codes to check on container exits.
                                                    properties:
                                                      operator:
                                                        description: "Represents the relationship between the container exit code(s) and the\nspecified values. Possible values are:\n- In: the requirement is satisfied if the container exit code is in the\n  set of specified values.\n- NotIn: the requirement is satisfied if the container exit code is\n  not in the set of specified values."
                                                        type: string
                                                      values:
                                                        description: "Specifies the set of values to check for container exit codes.\nAt most 255 elements are allowed."
                                                        items:
                                                          format: int32
                                                          type: integer
                                                        type: array
                                                        x-kubernetes-list-type: set
                                                    required:
                                                    - operator
                                                    type: object
                                                required:
                                                - action
                                                type: object
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            securityContext:
                                              description: "SecurityContext defines the security options the container should be run with.\nIf set, the fields of SecurityContext override the equivalent fields of PodSecurityContext.\nMore info: https://kubernetes.io/docs/tasks/configure-pod-container/security-context/"
                                              properties:
                                                allowPrivilegeEscalation:
                                                  description: "AllowPrivilegeEscalation controls whether a process can gain more\nprivileges than its parent process. This bool directly controls if\nthe no_new_privs flag will be set on the container process.\nAllowPrivilegeEscalation is true always when the container is:\n1) run as Privileged\n2) has CAP_SYS_ADMIN\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: boolean
                                                appArmorProfile:
                                                  description: "appArmorProfile is the AppArmor options to use by this container. If set, this profile\noverrides the pod's appArmorProfile.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    localhostProfile:
                                                      description: "localhostProfile indicates a profile loaded on the node that should be used.\nThe profile must be preconfigured on the node to work.\nMust match the loaded name of the profile.\nMust be set if and only if type is \"Localhost\"."
                                                      type: string
                                                    type:
                                                      description: "type indicates which kind of AppArmor profile will be applied.\nValid options are:\n  Localhost - a profile pre-loaded on the node.\n  RuntimeDefault - the container runtime's default profile.\n  Unconfined - no AppArmor enforcement."
                                                      type: string
                                                  required:
                                                  - type
                                                  type: object
                                                capabilities:
                                                  description: "The capabilities to add/drop when running containers.\nDefaults to the default set of capabilities granted by the container runtime.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    add:
                                                      description: Added capabilities
                                                      items:
                                                        description: Capability represent POSIX capabilities type
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    drop:
                                                      description: Removed capabilities
                                                      items:
                                                        description: Capability represent POSIX capabilities type
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                privileged:
                                                  description: "Run container in privileged mode.\nProcesses in privileged containers are essentially equivalent to root on the host.\nDefaults to false.\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: boolean
                                                procMount:
                                                  description: "procMount denotes the type of proc mount to use for the containers.\nThe default value is Default which uses the container runtime defaults for\nreadonly paths and masked paths.\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: string
                                                readOnlyRootFilesystem:
                                                  description: "Whether this container has a read-only root filesystem.\nDefault is false.\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: boolean
                                                runAsGroup:
                                                  description: "The GID to run the entrypoint of the container process.\nUses runtime default if unset.\nMay also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is windows."
                                                  format: int64
                                                  type: integer
                                                runAsNonRoot:
                                                  description: "Indicates that the container must run as a non-root user.\nIf true, the Kubelet will validate the image at runtime to ensure that it\ndoes not run as UID 0 (root) and fail to start the container if it does.\nIf unset or false, no such validation will be performed.\nMay also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence."
                                                  type: boolean
                                                runAsUser:
                                                  description: "The UID to run the entrypoint of the container process.\nDefaults to user specified in image metadata if unspecified.\nMay also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is windows."
                                                  format: int64
                                                  type: integer
                                                seLinuxOptions:
                                                  description: "The SELinux context to be applied to the container.\nIf unspecified, the container runtime will allocate a random SELinux context for each\ncontainer.  May also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    level:
                                                      description: Level is SELinux level label that applies to the container.
                                                      type: string
                                                    role:
                                                      description: Role is a SELinux role label that applies to the container.
                                                      type: string
                                                    type:
                                                      description: Type is a SELinux type label that applies to the container.
                                                      type: string
                                                    user:
                                                      description: User is a SELinux user label that applies to the container.
                                                      type: string
                                                  type: object
                                                seccompProfile:
                                                  description: "The seccomp options to use by this container. If seccomp options are\nprovided at both the pod & container level, the container options\noverride the pod options.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    localhostProfile:
                                                      description: "localhostProfile indicates a profile defined in a file on the node should be used.\nThe profile must be preconfigured on the node to work.\nMust be a descending path, relative to the kubelet's configured seccomp profile location.\nMust be set if type is \"Localhost\". Must NOT be set for any other type."
                                                      type: string
                                                    type:
                                                      description: "type indicates which kind of seccomp profile will be applied.\nValid options are:\n\nLocalhost - a profile defined in a file on the node should be used.\nRuntimeDefault - the container runtime default profile should be used.\nUnconfined - no profile should be applied."
                                                      type: string
                                                  required:
                                                  - type
                                                  type: object
                                                windowsOptions:
                                                  description: "The Windows specific settings applied to all containers.\nIf unspecified, the options from the PodSecurityContext will be used.\nIf set in both SecurityContext and PodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is linux."
                                                  properties:
                                                    gmsaCredentialSpec:
                                                      description: "GMSACredentialSpec is where the GMSA admission webhook\n(https://github.com/kubernetes-sigs/windows-gmsa) inlines the contents of the\nGMSA credential spec named by the GMSACredentialSpecName field."
                                                      type: string
                                                    gmsaCredentialSpecName:
                                                      description: GMSACredentialSpecName is the name of the GMSA credential spec to use.
                                                      type: string
                                                    hostProcess:
                                                      description: "HostProcess determines if a container should be run as a 'Host Process' container.\nAll of a Pod's containers must have the same effective HostProcess value\n(it is not allowed to have a mix of HostProcess containers and non-HostProcess containers).\nIn addition, if HostProcess is true then HostNetwork must also be set to true."
                                                      type: boolean
                                                    runAsUserName:
                                                      description: "The UserName in Windows to run the entrypoint of the container process.\nDefaults to the user specified in image metadata if unspecified.\nMay also be set in PodSecurityContext. If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence."
                                                      type: string
                                                  type: object
                                              type: object
                                            startupProbe:
                                              description: "StartupProbe indicates that the Pod has successfully initialized.\nIf specified, no other probes are executed until this completes successfully.\nIf this probe fails, the Pod will be restarted, just as if the livenessProbe failed.\nThis can be used to provide different probe parameters at the beginning of a Pod's lifecycle,\nwhen it might take a long time to load data or warm a cache, than during steady-state operation.\nThis cannot be updated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                              properties:
                                                exec:
                                                  description: Exec specifies a command to execute in the container.
                                                  properties:
                                                    command:
                                                      description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                failureThreshold:
                                                  description: "Minimum consecutive failures for the probe to be considered failed after having succeeded.\nDefaults to 3. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                grpc:
                                                  description: GRPC specifies a GRPC HealthCheckRequest.
                                                  properties:
                                                    port:
                                                      description: Port number of the gRPC service. Number must be in the range 1 to 65535.
                                                      format: int32
                                                      type: integer
                                                    service:
                                                      default: ""
                                                      description: "Service is the name of the service to place in the gRPC HealthCheckRequest\n(see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).\n\nIf this is not specified, the default behavior is defined by gRPC."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                httpGet:
                                                  description: HTTPGet specifies an HTTP GET request to perform.
                                                  properties:
                                                    host:
                                                      description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                      type: string
                                                    httpHeaders:
                                                      description: Custom headers to set in the request. HTTP allows repeated headers.
                                                      items:
                                                        description: HTTPHeader describes a custom header to be used in HTTP probes
                                                        properties:
                                                          name:
                                                            description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                            type: string
                                                          value:
                                                            description: The header field value
                                                            type: string
                                                        required:
                                                        - name
                                                        - value
                                                        type: object
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    path:
                                                      description: Path to access on the HTTP server.
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                    scheme:
                                                      description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                initialDelaySeconds:
                                                  description: "Number of seconds after the container has started before liveness probes are initiated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                                periodSeconds:
                                                  description: "How often (in seconds) to perform the probe.\nDefault to 10 seconds. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                successThreshold:
                                                  description: "Minimum consecutive successes for the probe to be considered successful after having failed.\nDefaults to 1. Must be 1 for liveness and startup. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                tcpSocket:
                                                  description: TCPSocket specifies a connection to a TCP port.
                                                  properties:
                                                    host:
                                                      description: "Optional: Host name to connect to, defaults to the pod IP."
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                  required:
                                                  - port
                                                  type: object
                                                terminationGracePeriodSeconds:
                                                  description: "Optional duration in seconds the pod needs to terminate gracefully upon probe failure.\nThe grace period is the duration in seconds after the processes running in the pod are sent\na termination signal and the time when the processes are forcibly halted with a kill signal.\nSet this value longer than the expected cleanup time for your process.\nIf this value is nil, the pod's terminationGracePeriodSeconds will be used. Otherwise, this\nvalue overrides the value provided by the pod spec.\nValue must be non-negative integer. The value zero indicates stop immediately via\nthe kill signal (no opportunity to shut down).\nThis is a beta field and requires enabling ProbeTerminationGracePeriod feature gate.\nMinimum value is 1. spec.terminationGracePeriodSeconds is used if unset."
                                                  format: int64
                                                  type: integer
                                                timeoutSeconds:
                                                  description: "Number of seconds after which the probe times out.\nDefaults to 1 second. Minimum value is 1.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                              type: object
                                            stdin:
                                              description: "Whether this container should allocate a buffer for stdin in the container runtime. If this\nis not set, reads from stdin in the container will always result in EOF.\nDefault is false."
                                              type: boolean
                                            stdinOnce:
                                              description: "Whether the container runtime should close the stdin channel after it has been opened by\na single attach. When stdin is true the stdin stream will remain open across multiple attach\nsessions. If stdinOnce is set to true, stdin is opened on container start, is empty until the\nfirst client attaches to stdin, and then remains open and accepts data until the client disconnects,\nat which time stdin is closed and remains closed until the container is restarted. If this\nflag is false, a container processes that reads from stdin will never receive an EOF.\nDefault is false"
                                              type: boolean
                                            terminationMessagePath:
                                              description: "Optional: Path at which the file to which the container's termination message\nwill be written is mounted into the container's filesystem.\nMessage written is intended to be brief final status, such as an assertion failure message.\nWill be truncated by the node if greater than 4096 bytes. The total message length across\nall containers will be limited to 12kb.\nDefaults to /dev/termination-log.\nCannot be updated."
                                              type: string
                                            terminationMessagePolicy:
                                              description: "Indicate how the termination message should be populated. File will use the contents of\nterminationMessagePath to populate the container status message on both success and failure.\nFallbackToLogsOnError will use the last chunk of container log output if the termination\nmessage file is empty and the container exited with an error.\nThe log output is limited to 2048 bytes or 80 lines, whichever is smaller.\nDefaults to File.\nCannot be updated."
                                              type: string
                                            tty:
                                              description: "Whether this container should allocate a TTY for itself, also requires 'stdin' to be true.\nDefault is false."
                                              type: boolean
                                            volumeDevices:
                                              description: volumeDevices is the list of block devices to be used by the container.
                                              items:
                                                description: volumeDevice describes a mapping of a raw block device within a container.
                                                properties:
                                                  devicePath:
                                                    description: devicePath is the path inside of the container that the device will be mapped to.
                                                    type: string
                                                  name:
                                                    description: name must match the name of a persistentVolumeClaim in the pod
                                                    type: string
                                                required:
                                                - devicePath
                                                - name
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - devicePath
                                              x-kubernetes-list-type: map
                                            volumeMounts:
                                              description: "Pod volumes to mount into the container's filesystem.\nCannot be updated."
                                              items:
                                                description: VolumeMount describes a mounting of a Volume within a container.
                                                properties:
                                                  mountPath:
                                                    description: "Path within the container at which the volume should be mounted.  Must\nnot contain ':'."
                                                    type: string
                                                  mountPropagation:
                                                    description: "mountPropagation determines how mounts are propagated from the host\nto container and the other way around.\nWhen not set, MountPropagationNone is used.\nThis field is beta in 1.10.\nWhen RecursiveReadOnly is set to IfPossible or to Enabled, MountPropagation must be None or unspecified\n(which defaults to None)."
                                                    type: string
                                                  name:
                                                    description: This must match the Name of a Volume.
                                                    type: string
                                                  readOnly:
                                                    description: "Mounted read-only if true, read-write otherwise (false or unspecified).\nDefaults to false."
                                                    type: boolean
                                                  recursiveReadOnly:
                                                    description: "RecursiveReadOnly specifies whether read-only mounts should be handled\nrecursively.\n\nIf ReadOnly is false, this field has no meaning and must be unspecified.\n\nIf ReadOnly is true, and this field is set to Disabled, the mount is not made\nrecursively read-only.  If this field is set to IfPossible, the mount is made\nrecursively read-only, if it is supported by the container runtime.  If this\nfield is set to Enabled, the mount is made recursively read-only if it is\nsupported by the container runtime, otherwise the pod will not be started and\nan error will be generated to indicate the reason.\n\nIf this field is set to IfPossible or Enabled, MountPropagation must be set to\nNone (or be unspecified, which defaults to None).\n\nIf this field is not specified, it is treated as an equivalent of Disabled."
                                                    type: string
                                                  subPath:
                                                    description: "Path within the volume from which the container's volume should be mounted.\nDefaults to \"\" (volume's root)."
                                                    type: string
                                                  subPathExpr:
                                                    description: "Expanded path within the volume from which the container's volume should be mounted.\nBehaves similarly to SubPath but environment variable references $(VAR_NAME) are expanded using the container's environment.\nDefaults to \"\" (volume's root).\nSubPathExpr and SubPath are mutually exclusive."
                                                    type: string
                                                required:
                                                - mountPath
                                                - name
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - mountPath
                                              x-kubernetes-list-type: map
                                            workingDir:
                                              description: "Container's working directory.\nIf not specified, the container runtime's default will be used, which\nmight be configured in the container image.\nCannot be updated."
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        type: array
                                        x-kubernetes-list-map-keys:
                                        - name
                                        x-kubernetes-list-type: map
                                      dnsConfig:
                                        description: "Specifies the DNS parameters of a pod.\nParameters specified here will be merged to the generated DNS\nconfiguration based on DNSPolicy."
                                        properties:
                                          nameservers:
                                            description: "A list of DNS name server IP addresses.\nThis will be appended to the base nameservers generated from DNSPolicy.\nDuplicated nameservers will be removed."
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                          options:
                                            description: "A list of DNS resolver options.\nThis will be merged with the base options generated from DNSPolicy.\nDuplicated entries will be removed. Resolution options given in Options\nwill override those that appear in the base DNSPolicy."
                                            items:
                                              description: PodDNSConfigOption defines DNS resolver options of a pod.
                                              properties:
                                                name:
                                                  description: "Name is this DNS resolver option's name.\nRequired."
                                                  type: string
                                                value:
                                                  description: "Value is this DNS resolver option's value."
                                                  type: string
                                              type: object
                                            type: array
                                            x-kubernetes-list-type: atomic
                                          searches:
                                            description: "A list of DNS search domains for host-name lookup.\nThis will be appended to the base search paths generated from DNSPolicy.\nDuplicated search paths will be removed."
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        type: object
                                      dnsPolicy:
                                        description: "Set DNS policy for the pod.\nDefaults to \"ClusterFirst\".\nValid values are 'ClusterFirstWithHostNet', 'ClusterFirst', 'Default' or 'None'.\nDNS parameters given in DNSConfig will be merged with the policy selected with DNSPolicy.\nTo have DNS options set along with hostNetwork, you have to specify DNS policy\nexplicitly to 'ClusterFirstWithHostNet'."
                                        type: string
                                      enableServiceLinks:
                                        description: "EnableServiceLinks indicates whether information about services should be injected into pod's\nenvironment variables, matching the syntax of Docker links.\nOptional: Defaults to true."
                                        type: boolean
                                      ephemeralContainers:
                                        description: "List of ephemeral containers run in this pod. Ephemeral containers may be run in an existing\npod to perform user-initiated actions such as debugging. This list cannot be specified when\ncreating a pod, and it cannot be modified by updating the pod spec. In order to add an\nephemeral container to an existing pod, use the pod's ephemeralcontainers subresource."
                                        items:
                                          description: "An EphemeralContainer is a temporary container that you may add to an existing Pod for\nuser-initiated activities such as debugging. Ephemeral containers have no resource or\nscheduling guarantees, and they will not be restarted when they exit or when a Pod is\nremoved or restarted. The kubelet may evict a Pod if an ephemeral container causes the\nPod to exceed its resource allocation.\n\nTo add an ephemeral container, use the ephemeralcontainers subresource of an existing\nPod. Ephemeral containers may not be removed or restarted."
                                          properties:
                                            args:
                                              description: "Arguments to the entrypoint.\nThe image's CMD is used if this is not provided.\nVariable references $(VAR_NAME) are expanded using the container's environment. If a variable\ncannot be resolved, the reference in the input string will be unchanged. Double $$ are reduced\nto a single $, which allows for escaping the $(VAR_NAME) syntax: i.e. \"$$(VAR_NAME)\" will\nproduce the string literal \"$(VAR_NAME)\". Escaped references will never be expanded, regardless\nof whether the variable exists or not. Cannot be updated.\nMore info: https://kubernetes.io/docs/tasks/inject-data-application/define-command-argument-container/#running-a-command-in-a-shell"
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            command:
                                              description: "Entrypoint array. Not executed within a shell.\nThe image's ENTRYPOINT is used if this is not provided.\nVariable references $(VAR_NAME) are expanded using the container's environment. If a variable\ncannot be resolved, the reference in the input string will be unchanged. Double $$ are reduced\nto a single $, which allows for escaping the $(VAR_NAME) syntax: i.e. \"$$(VAR_NAME)\" will\nproduce the string literal \"$(VAR_NAME)\". Escaped references will never be expanded, regardless\nof whether the variable exists or not. Cannot be updated.\nMore info: https://kubernetes.io/docs/tasks/inject-data-application/define-command-argument-container/#running-a-command-in-a-shell"
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            env:
                                              description: "List of environment variables to set in the container.\nCannot be updated."
                                              items:
                                                description: EnvVar represents an environment variable present in a Container.
                                                properties:
                                                  name:
                                                    description: "Name of the environment variable.\nMay consist of any printable ASCII characters except '='."
                                                    type: string
                                                  value:
                                                    description: "Variable references $(VAR_NAME) are expanded\nusing the previously defined environment variables in the container and\nany service environment variables. If a variable cannot be resolved,\nthe reference in the input string will be unchanged. Double $$ are reduced\nto a single $, which allows for escaping the $(VAR_NAME) syntax: i.e.\n\"$$(VAR_NAME)\" will produce the string literal \"$(VAR_NAME)\".\nEscaped references will never be expanded, regardless of whether the variable\nexists or not.\nDefaults to \"\"."
                                                    type: string
                                                  valueFrom:
                                                    description: "Source for the environment variable's value. Cannot be used if value is not empty."
                                                    properties:
                                                      configMapKeyRef:
                                                        description: Selects a key of a ConfigMap.
                                                        properties:
                                                          key:
                                                            description: The key to select.
                                                            type: string
                                                          name:
                                                            default: ""
                                                            description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                            type: string
                                                          optional:
                                                            description: Specify whether the ConfigMap or its key must be defined
                                                            type: boolean
                                                        required:
                                                        - key
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      fieldRef:
                                                        description: "Selects a field of the pod: supports metadata.name, metadata.namespace, `metadata.labels['<KEY>']`, `metadata.annotations['<KEY>']`,\nspec.nodeName, spec.serviceAccountName, status.hostIP, status.podIP, status.podIPs."
                                                        properties:
                                                          apiVersion:
                                                            description: "Version of the schema the FieldPath is written in terms of, defaults to \"v1\"."
                                                            type: string
                                                          fieldPath:
                                                            description: Path of the field to select in the specified API version.
                                                            type: string
                                                        required:
                                                        - fieldPath
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      fileKeyRef:
                                                        description: "FileKeyRef selects a key of the env file.\nRequires the EnvFiles feature gate to be enabled."
                                                        properties:
                                                          key:
                                                            description: "The key within the env file. An invalid key will prevent the pod from starting.\nThe keys defined within a source may consist of any printable ASCII characters except '='.\nDuring Alpha stage of the EnvFiles feature gate, the key size is limited to 128 characters."
                                                            type: string
                                                          optional:
                                                            default: false
                                                            description: "Specify whether the file or its key must be defined. If the file or key\ndoes not exist, then the env var is not published.\nIf optional is set to true and the specified key does not exist,\nthe environment variable will not be set in the Pod's containers.\n\nIf optional is set to false and the specified key does not exist,\nan error will be returned during Pod creation."
                                                            type: boolean
                                                          path:
                                                            description: "The path within the volume from which to select the file.\nMust be relative and may not contain the '..' path or start with '..'."
                                                            type: string
                                                          volumeName:
                                                            description: The name of the volume mount containing the env file.
                                                            type: string
                                                        required:
                                                        - key
                                                        - path
                                                        - volumeName
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      resourceFieldRef:
                                                        description: "Selects a resource of the container: only resources limits and requests\n(limits.cpu, limits.memory, limits.ephemeral-storage, requests.cpu, requests.memory and requests.ephemeral-storage) are currently supported."
                                                        properties:
                                                          containerName:
                                                            description: "Container name: required for volumes, optional for env vars"
                                                            type: string
                                                          divisor:
                                                            anyOf:
                                                            - type: integer
                                                            - type: string
                                                            description: "Specifies the output format of the exposed resources, defaults to \"1\""
                                                            pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                            x-kubernetes-int-or-string: true
                                                          resource:
                                                            description: 'Required: resource to select'
                                                            type: string
                                                        required:
                                                        - resource
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      secretKeyRef:
                                                        description: "Selects a key of a secret in the pod's namespace"
                                                        properties:
                                                          key:
                                                            description: The key of the secret to select from.  Must be a valid secret key.
                                                            type: string
                                                          name:
                                                            default: ""
                                                            description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                            type: string
                                                          optional:
                                                            description: Specify whether the Secret or its key must be defined
                                                            type: boolean
                                                        required:
                                                        - key
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                    type: object
                                                required:
                                                - name
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - name
                                              x-kubernetes-list-type: map
                                            envFrom:
                                              description: "List of sources to populate environment variables in the container.\nThe keys defined within a source may consist of any printable ASCII characters except '='.\nWhen a key exists in multiple\nsources, the value associated with the last source will take precedence.\nValues defined by an Env with a duplicate key will take precedence.\nCannot be updated."
                                              items:
                                                description: EnvFromSource represents the source of a set of ConfigMaps or Secrets
                                                properties:
                                                  configMapRef:
                                                    description: The ConfigMap to select from
                                                    properties:
                                                      name:
                                                        default: ""
                                                        description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                        type: string
                                                      optional:
                                                        description: Specify whether the ConfigMap must be defined
                                                        type: boolean
                                                    type: object
                                                    x-kubernetes-map-type: atomic
                                                  prefix:
                                                    description: "Optional text to prepend to the name of each environment variable.\nMay consist of any printable ASCII characters except '='."
                                                    type: string
                                                  secretRef:
                                                    description: The Secret to select from
                                                    properties:
                                                      name:
                                                        default: ""
                                                        description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                        type: string
                                                      optional:
                                                        description: Specify whether the Secret must be defined
                                                        type: boolean
                                                    type: object
                                                    x-kubernetes-map-type: atomic
                                                type: object
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            image:
                                              description: "Container image name.\nMore info: https://kubernetes.io/docs/concepts/containers/images"
                                              type: string
                                            imagePullPolicy:
                                              description: "Image pull policy.\nOne of Always, Never, IfNotPresent.\nDefaults to Always if :latest tag is specified, or IfNotPresent otherwise.\nCannot be updated.\nMore info: https://kubernetes.io/docs/concepts/containers/images#updating-images"
                                              type: string
                                            lifecycle:
                                              description: Lifecycle is not allowed for ephemeral containers.
                                              properties:
                                                postStart:
                                                  description: "PostStart is called immediately after a container is created. If the handler fails,\nthe container is terminated and restarted according to its restart policy.\nOther management of the container blocks until the hook completes.\nMore info: https://kubernetes.io/docs/concepts/containers/container-lifecycle-hooks/#container-hooks"
                                                  properties:
                                                    exec:
                                                      description: Exec specifies a command to execute in the container.
                                                      properties:
                                                        command:
                                                          description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                      type: object
                                                    httpGet:
                                                      description: HTTPGet specifies an HTTP GET request to perform.
                                                      properties:
                                                        host:
                                                          description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                          type: string
                                                        httpHeaders:
                                                          description: Custom headers to set in the request. HTTP allows repeated headers.
                                                          items:
                                                            description: HTTPHeader describes a custom header to be used in HTTP probes
                                                            properties:
                                                              name:
                                                                description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                                type: string
                                                              value:
                                                                description: The header field value
                                                                type: string
                                                            required:
                                                            - name
                                                            - value
                                                            type: object
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        path:
                                                          description: Path to access on the HTTP server.
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                        scheme:
                                                          description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                          type: string
                                                      required:
                                                      - port
                                                      type: object
                                                    sleep:
                                                      description: Sleep represents a duration that the container should sleep.
                                                      properties:
                                                        seconds:
                                                          description: Seconds is the number of seconds to sleep.
                                                          format: int64
                                                          type: integer
                                                      required:
                                                      - seconds
                                                      type: object
                                                    tcpSocket:
                                                      description: "Deprecated. TCPSocket is NOT supported as a LifecycleHandler and kept\nfor backward compatibility. There is no validation of this field and\nlifecycle hooks will fail at runtime when it is specified."
                                                      properties:
                                                        host:
                                                          description: "Optional: Host name to connect to, defaults to the pod IP."
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                      required:
                                                      - port
                                                      type: object
                                                  type: object
                                                preStop:
                                                  description: "PreStop is called immediately before a container is terminated due to an\nAPI request or management event such as liveness/startup probe failure,\npreemption, resource contention, etc. The handler is not called if the\ncontainer crashes or exits. The Pod's termination grace period countdown begins before the\nPreStop hook is executed. Regardless of the outcome of the handler, the\ncontainer will eventually terminate within the Pod's termination grace\nperiod (unless delayed by finalizers). Other management of the container blocks until the hook completes\nor until the termination grace period is reached.\nMore info: https://kubernetes.io/docs/concepts/containers/container-lifecycle-hooks/#container-hooks"
                                                  properties:
                                                    exec:
                                                      description: Exec specifies a command to execute in the container.
                                                      properties:
                                                        command:
                                                          description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                      type: object
                                                    httpGet:
                                                      description: HTTPGet specifies an HTTP GET request to perform.
                                                      properties:
                                                        host:
                                                          description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                          type: string
                                                        httpHeaders:
                                                          description: Custom headers to set in the request. HTTP allows repeated headers.
                                                          items:
                                                            description: HTTPHeader describes a custom header to be used in HTTP probes
                                                            properties:
                                                              name:
                                                                description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                                type: string
                                                              value:
                                                                description: The header field value
                                                                type: string
                                                            required:
                                                            - name
                                                            - value
                                                            type: object
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        path:
                                                          description: Path to access on the HTTP server.
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                        scheme:
                                                          description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                          type: string
                                                      required:
                                                      - port
                                                      type: object
                                                    sleep:
                                                      description: Sleep represents a duration that the container should sleep.
                                                      properties:
                                                        seconds:
                                                          description: Seconds is the number of seconds to sleep.
                                                          format: int64
                                                          type: integer
                                                      required:
                                                      - seconds
                                                      type: object
                                                    tcpSocket:
                                                      description: "Deprecated. TCPSocket is NOT supported as a LifecycleHandler and kept\nfor backward compatibility. There is no validation of this field and\nlifecycle hooks will fail at runtime when it is specified."
                                                      properties:
                                                        host:
                                                          description: "Optional: Host name to connect to, defaults to the pod IP."
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                      required:
                                                      - port
                                                      type: object
                                                  type: object
                                                stopSignal:
                                                  description: "StopSignal defines which signal will be sent to a container when it is being stopped.\nIf not specified, the default is defined by the container runtime in use.\nStopSignal can only be set for Pods with a non-empty .spec.os.name"
                                                  type: string
                                              type: object
                                            livenessProbe:
                                              description: Probes are not allowed for ephemeral containers.
                                              properties:
                                                exec:
                                                  description: Exec specifies a command to execute in the container.
                                                  properties:
                                                    command:
                                                      description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                failureThreshold:
                                                  description: "Minimum consecutive failures for the probe to be considered failed after having succeeded.\nDefaults to 3. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                grpc:
                                                  description: GRPC specifies a GRPC HealthCheckRequest.
                                                  properties:
                                                    port:
                                                      description: Port number of the gRPC service. Number must be in the range 1 to 65535.
                                                      format: int32
                                                      type: integer
                                                    service:
                                                      default: ""
                                                      description: "Service is the name of the service to place in the gRPC HealthCheckRequest\n(see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).\n\nIf this is not specified, the default behavior is defined by gRPC."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                httpGet:
                                                  description: HTTPGet specifies an HTTP GET request to perform.
                                                  properties:
                                                    host:
                                                      description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                      type: string
                                                    httpHeaders:
                                                      description: Custom headers to set in the request. HTTP allows repeated headers.
                                                      items:
                                                        description: HTTPHeader describes a custom header to be used in HTTP probes
                                                        properties:
                                                          name:
                                                            description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                            type: string
                                                          value:
                                                            description: The header field value
                                                            type: string
                                                        required:
                                                        - name
                                                        - value
                                                        type: object
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    path:
                                                      description: Path to access on the HTTP server.
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                    scheme:
                                                      description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                initialDelaySeconds:
                                                  description: "Number of seconds after the container has started before liveness probes are initiated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                                periodSeconds:
                                                  description: "How often (in seconds) to perform the probe.\nDefault to 10 seconds. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                successThreshold:
                                                  description: "Minimum consecutive successes for the probe to be considered successful after having failed.\nDefaults to 1. Must be 1 for liveness and startup. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                tcpSocket:
                                                  description: TCPSocket specifies a connection to a TCP port.
                                                  properties:
                                                    host:
                                                      description: "Optional: Host name to connect to, defaults to the pod IP."
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                  required:
                                                  - port
                                                  type: object
                                                terminationGracePeriodSeconds:
                                                  description: "Optional duration in seconds the pod needs to terminate gracefully upon probe failure.\nThe grace period is the duration in seconds after the processes running in the pod are sent\na termination signal and the time when the processes are forcibly halted with a kill signal.\nSet this value longer than the expected cleanup time for your process.\nIf this value is nil, the pod's terminationGracePeriodSeconds will be used. Otherwise, this\nvalue overrides the value provided by the pod spec.\nValue must be non-negative integer. The value zero indicates stop immediately via\nthe kill signal (no opportunity to shut down).\nThis is a beta field and requires enabling ProbeTerminationGracePeriod feature gate.\nMinimum value is 1. spec.terminationGracePeriodSeconds is used if unset."
                                                  format: int64
                                                  type: integer
                                                timeoutSeconds:
                                                  description: "Number of seconds after which the probe times out.\nDefaults to 1 second. Minimum value is 1.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                              type: object
                                            name:
                                              description: "Name of the ephemeral container specified as a DNS_LABEL.\nThis name must be unique among all containers, init containers and ephemeral containers."
                                              type: string
                                            ports:
                                              description: Ports are not allowed for ephemeral containers.
                                              items:
                                                description: ContainerPort represents a network port in a single container.
                                                properties:
                                                  containerPort:
                                                    description: "Number of port to expose on the pod's IP address.\nThis must be a valid port number, 0 < x < 65536."
                                                    format: int32
                                                    type: integer
                                                  hostIP:
                                                    description: What host IP to bind the external port to.
                                                    type: string
                                                  hostPort:
                                                    description: "Number of port to expose on the host.\nIf specified, this must be a valid port number, 0 < x < 65536.\nIf HostNetwork is specified, this must match ContainerPort.\nMost containers do not need this."
                                                    format: int32
                                                    type: integer
                                                  name:
                                                    description: "If specified, this must be an IANA_SVC_NAME and unique within the pod. Each\nnamed port in a pod must have a unique name. Name for the port that can be\nreferred to by services."
                                                    type: string
                                                  protocol:
                                                    default: TCP
                                                    description: "Protocol for port. Must be UDP, TCP, or SCTP.\nDefaults to \"TCP\"."
                                                    type: string
                                                required:
                                                - containerPort
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - containerPort
                                              - protocol
                                              x-kubernetes-list-type: map
                                            readinessProbe:
                                              description: Probes are not allowed for ephemeral containers.
                                              properties:
                                                exec:
                                                  description: Exec specifies a command to execute in the container.
                                                  properties:
                                                    command:
                                                      description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                failureThreshold:
                                                  description: "Minimum consecutive failures for the probe to be considered failed after having succeeded.\nDefaults to 3. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                grpc:
                                                  description: GRPC specifies a GRPC HealthCheckRequest.
                                                  properties:
                                                    port:
                                                      description: Port number of the gRPC service. Number must be in the range 1 to 65535.
                                                      format: int32
                                                      type: integer
                                                    service:
                                                      default: ""
                                                      description: "Service is the name of the service to place in the gRPC HealthCheckRequest\n(see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).\n\nIf this is not specified, the default behavior is defined by gRPC."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                httpGet:
                                                  description: HTTPGet specifies an HTTP GET request to perform.
                                                  properties:
                                                    host:
                                                      description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                      type: string
                                                    httpHeaders:
                                                      description: Custom headers to set in the request. HTTP allows repeated headers.
                                                      items:
                                                        description: HTTPHeader describes a custom header to be used in HTTP probes
                                                        properties:
                                                          name:
                                                            description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                            type: string
                                                          value:
                                                            description: The header field value
                                                            type: string
                                                        required:
                                                        - name
                                                        - value
                                                        type: object
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    path:
                                                      description: Path to access on the HTTP server.
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                    scheme:
                                                      description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                initialDelaySeconds:
                                                  description: "Number of seconds after the container has started before liveness probes are initiated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                                periodSeconds:
                                                  description: "How often (in seconds) to perform the probe.\nDefault to 10 seconds. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                successThreshold:
                                                  description: "Minimum consecutive successes for the probe to be considered successful after having failed.\nDefaults to 1. Must be 1 for liveness and startup. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                tcpSocket:
                                                  description: TCPSocket specifies a connection to a TCP port.
                                                  properties:
                                                    host:
                                                      description: "Optional: Host name to connect to, defaults to the pod IP."
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                  required:
                                                  - port
                                                  type: object
                                                terminationGracePeriodSeconds:
                                                  description: "Optional duration in seconds the pod needs to terminate gracefully upon probe failure.\nThe grace period is the duration in seconds after the processes running in the pod are sent\na termination signal and the time when the processes are forcibly halted with a kill signal.\nSet this value longer than the expected cleanup time for your process.\nIf this value is nil, the pod's terminationGracePeriodSeconds will be used. Otherwise, this\nvalue overrides the value provided by the pod spec.\nValue must be non-negative integer. The value zero indicates stop immediately via\nthe kill signal (no opportunity to shut down).\nThis is a beta field and requires enabling ProbeTerminationGracePeriod feature gate.\nMinimum value is 1. spec.terminationGracePeriodSeconds is used if unset."
                                                  format: int64
                                                  type: integer
                                                timeoutSeconds:
                                                  description: "Number of seconds after which the probe times out.\nDefaults to 1 second. Minimum value is 1.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                              type: object
                                            resizePolicy:
                                              description: Resources resize policy for the container.
                                              items:
                                                description: ContainerResizePolicy represents resource resize policy for the container.
                                                properties:
                                                  resourceName:
                                                    description: "Name of the resource to which this resource resize policy applies.\nSupported values: cpu, memory."
                                                    type: string
                                                  restartPolicy:
                                                    description: "Restart policy to apply when specified resource is resized.\nIf not specified, it defaults to NotRequired."
                                                    type: string
                                                required:
                                                - resourceName
                                                - restartPolicy
                                                type: object
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            resources:
                                              description: "Resources are not allowed for ephemeral containers. Ephemeral containers use spare resources\nalready allocated to the pod."
                                              properties:
                                                claims:
                                                  description: "Claims lists the names of resources, defined in spec.resourceClaims,\nthat are used by this container.\n\nThis field depends on the\nDynamicResourceAllocation feature gate.\n\nThis field is immutable. It can only be set for containers."
                                                  items:
                                                    description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                                                    properties:
                                                      name:
                                                        description: "Name must match the name of one entry in pod.spec.resourceClaims of\nthe Pod where this field is used. It makes that resource available\ninside a container."
                                                        type: string
                                                      request:
                                                        description: "Request is the name chosen for a request in the referenced claim.\nIf empty, everything from the claim is made available, otherwise\nonly the result of this request."
                                                        type: string
                                                    required:
                                                    - name
                                                    type: object
                                                  type: array
                                                  x-kubernetes-list-map-keys:
                                                  - name
                                                  x-kubernetes-list-type: map
                                                limits:
                                                  additionalProperties:
                                                    anyOf:
                                                    - type: integer
                                                    - type: string
                                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                    x-kubernetes-int-or-string: true
                                                  description: "Limits describes the maximum amount of compute resources allowed.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                                  type: object
                                                requests:
                                                  additionalProperties:
                                                    anyOf:
                                                    - type: integer
                                                    - type: string
                                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                    x-kubernetes-int-or-string: true
                                                  description: "Requests describes the minimum amount of compute resources required.\nIf Requests is omitted for a container, it defaults to Limits if that is explicitly specified,\notherwise to an implementation-defined value. Requests cannot exceed Limits.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                                  type: object
                                              type: object
                                            restartPolicy:
                                              description: "Restart policy for the container to manage the restart behavior of each\ncontainer within a pod.\nYou cannot set this field on ephemeral containers."
                                              type: string
                                            restartPolicyRules:
                                              description: "Represents a list of rules to be checked to determine if the\ncontainer should be restarted on exit. You cannot set this field on\nephemeral containers."
                                              items:
                                                description: ContainerRestartRule describes how a container exit is handled.
                                                properties:
                                                  action:
                                                    description: "Specifies the action taken on a container exit if the requirements\nare satisfied. The only possible value is \"Restart\" to restart the\ncontainer."
                                                    type: string
                                                  exitCodes:
                                                    description: Represents the exit codes to check on container exits.
                                                    properties:
                                                      operator:
                                                        description: "Represents the relationship between the container exit code(s) and the\nspecified values. Possible values are:\n- In: the requirement is satisfied if the container exit code is in the\n  set of specified values.\n- NotIn: the requirement is satisfied if the container exit code is\n  not in the set of specified values."
                                                        type: string
                                                      values:
                                                        description: "Specifies the set of values to check for container exit codes.\nAt most 255 elements are allowed."
                                                        items:
                                                          format: int32
                                                          type: integer
                                                        type: array
                                                        x-kubernetes-list-type: set
                                                    required:
                                                    - operator
                                                    type: object
                                                required:
                                                - action
                                                type: object
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            securityContext:
                                              description: "Optional: SecurityContext defines the security options the ephemeral container should be run with.\nIf set, the fields of SecurityContext override the equivalent fields of PodSecurityContext."
                                              properties:
                                                allowPrivilegeEscalation:
                                                  description: "AllowPrivilegeEscalation controls whether a process can gain more\nprivileges than its parent process. This bool directly controls if\nthe no_new_privs flag will be set on the container process.\nAllowPrivilegeEscalation is true always when the container is:\n1) run as Privileged\n2) has CAP_SYS_ADMIN\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: boolean
                                                appArmorProfile:
                                                  description: "appArmorProfile is the AppArmor options to use by this container. If set, this profile\noverrides the pod's appArmorProfile.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    localhostProfile:
                                                      description: "localhostProfile indicates a profile loaded on the node that should be used.\nThe profile must be preconfigured on the node to work.\nMust match the loaded name of the profile.\nMust be set if and only if type is \"Localhost\"."
                                                      type: string
                                                    type:
                                                      description: "type indicates which kind of AppArmor profile will be applied.\nValid options are:\n  Localhost - a profile pre-loaded on the node.\n  RuntimeDefault - the container runtime's default profile.\n  Unconfined - no AppArmor enforcement."
                                                      type: string
                                                  required:
                                                  - type
                                                  type: object
                                                capabilities:
                                                  description: "The capabilities to add/drop when running containers.\nDefaults to the default set of capabilities granted by the container runtime.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    add:
                                                      description: Added capabilities
                                                      items:
                                                        description: Capability represent POSIX capabilities type
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    drop:
                                                      description: Removed capabilities
                                                      items:
                                                        description: Capability represent POSIX capabilities type
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                privileged:
                                                  description: "Run container in privileged mode.\nProcesses in privileged containers are essentially equivalent to root on the host.\nDefaults to false.\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: boolean
                                                procMount:
                                                  description: "procMount denotes the type of proc mount to use for the containers.\nThe default value is Default which uses the container runtime defaults for\nreadonly paths and masked paths.\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: string
                                                readOnlyRootFilesystem:
                                                  description: "Whether this container has a read-only root filesystem.\nDefault is false.\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: boolean
                                                runAsGroup:
                                                  description: "The GID to run the entrypoint of the container process.\nUses runtime default if unset.\nMay also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is windows."
                                                  format: int64
                                                  type: integer
                                                runAsNonRoot:
                                                  description: "Indicates that the container must run as a non-root user.\nIf true, the Kubelet will validate the image at runtime to ensure that it\ndoes not run as UID 0 (root) and fail to start the container if it does.\nIf unset or false, no such validation will be performed.\nMay also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence."
                                                  type: boolean
                                                runAsUser:
                                                  description: "The UID to run the entrypoint of the container process.\nDefaults to user specified in image metadata if unspecified.\nMay also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is windows."
                                                  format: int64
                                                  type: integer
                                                seLinuxOptions:
                                                  description: "The SELinux context to be applied to the container.\nIf unspecified, the container runtime will allocate a random SELinux context for each\ncontainer.  May also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    level:
                                                      description: Level is SELinux level label that applies to the container.
                                                      type: string
                                                    role:
                                                      description: Role is a SELinux role label that applies to the container.
                                                      type: string
                                                    type:
                                                      description: Type is a SELinux type label that applies to the container.
                                                      type: string
                                                    user:
                                                      description: User is a SELinux user label that applies to the container.
                                                      type: string
                                                  type: object
                                                seccompProfile:
                                                  description: "The seccomp options to use by this container. If seccomp options are\nprovided at both the pod & container level, the container options\noverride the pod options.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    localhostProfile:
                                                      description: "localhostProfile indicates a profile defined in a file on the node should be used.\nThe profile must be preconfigured on the node to work.\nMust be a descending path, relative to the kubelet's configured seccomp profile location.\nMust be set if type is \"Localhost\". Must NOT be set for any other type."
                                                      type: string
                                                    type:
                                                      description: "type indicates which kind of seccomp profile will be applied.\nValid options are:\n\nLocalhost - a profile defined in a file on the node should be used.\nRuntimeDefault - the container runtime default profile should be used.\nUnconfined - no profile should be applied."
                                                      type: string
                                                  required:
                                                  - type
                                                  type: object
                                                windowsOptions:
                                                  description: "The Windows specific settings applied to all containers.\nIf unspecified, the options from the PodSecurityContext will be used.\nIf set in both SecurityContext and PodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is linux."
                                                  properties:
                                                    gmsaCredentialSpec:
                                                      description: "GMSACredentialSpec is where the GMSA admission webhook\n(https://github.com/kubernetes-sigs/windows-gmsa) inlines the contents of the\nGMSA credential spec named by the GMSACredentialSpecName field."
                                                      type: string
                                                    gmsaCredentialSpecName:
                                                      description: GMSACredentialSpecName is the name of the GMSA credential spec to use.
                                                      type: string
                                                    hostProcess:
                                                      description: "HostProcess determines if a container should be run as a 'Host Process' container.\nAll of a Pod's containers must have the same effective HostProcess value\n(it is not allowed to have a mix of HostProcess containers and non-HostProcess containers).\nIn addition, if HostProcess is true then HostNetwork must also be set to true."
                                                      type: boolean
                                                    runAsUserName:
                                                      description: "The UserName in Windows to run the entrypoint of the container process.\nDefaults to the user specified in image metadata if unspecified.\nMay also be set in PodSecurityContext. If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence."
                                                      type: string
                                                  type: object
                                              type: object
                                            startupProbe:
                                              description: Probes are not allowed for ephemeral containers.
                                              properties:
                                                exec:
                                                  description: Exec specifies a command to execute in the container.
                                                  properties:
                                                    command:
                                                      description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                failureThreshold:
                                                  description: "Minimum consecutive failures for the probe to be considered failed after having succeeded.\nDefaults to 3. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                grpc:
                                                  description: GRPC specifies a GRPC HealthCheckRequest.
                                                  properties:
                                                    port:
                                                      description: Port number of the gRPC service. Number must be in the range 1 to 65535.
                                                      format: int32
                                                      type: integer
                                                    service:
                                                      default: ""
                                                      description: "Service is the name of the service to place in the gRPC HealthCheckRequest\n(see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).\n\nIf this is not specified, the default behavior is defined by gRPC."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                httpGet:
                                                  description: HTTPGet specifies an HTTP GET request to perform.
                                                  properties:
                                                    host:
                                                      description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                      type: string
                                                    httpHeaders:
                                                      description: Custom headers to set in the request. HTTP allows repeated headers.
                                                      items:
                                                        description: HTTPHeader describes a custom header to be used in HTTP probes
                                                        properties:
                                                          name:
                                                            description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                            type: string
                                                          value:
                                                            description: The header field value
                                                            type: string
                                                        required:
                                                        - name
                                                        - value
                                                        type: object
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    path:
                                                      description: Path to access on the HTTP server.
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                    scheme:
                                                      description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                initialDelaySeconds:
                                                  description: "Number of seconds after the container has started before liveness probes are initiated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                                periodSeconds:
                                                  description: "How often (in seconds) to perform the probe.\nDefault to 10 seconds. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                successThreshold:
                                                  description: "Minimum consecutive successes for the probe to be considered successful after having failed.\nDefaults to 1. Must be 1 for liveness and startup. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                tcpSocket:
                                                  description: TCPSocket specifies a connection to a TCP port.
                                                  properties:
                                                    host:
                                                      description: "Optional: Host name to connect to, defaults to the pod IP."
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                  required:
                                                  - port
                                                  type: object
                                                terminationGracePeriodSeconds:
                                                  description: "Optional duration in seconds the pod needs to terminate gracefully upon probe failure.\nThe grace period is the duration in seconds after the processes running in the pod are sent\na termination signal and the time when the processes are forcibly halted with a kill signal.\nSet this value longer than the expected cleanup time for your process.\nIf this value is nil, the pod's terminationGracePeriodSeconds will be used. Otherwise, this\nvalue overrides the value provided by the pod spec.\nValue must be non-negative integer. The value zero indicates stop immediately via\nthe kill signal (no opportunity to shut down).\nThis is a beta field and requires enabling ProbeTerminationGracePeriod feature gate.\nMinimum value is 1. spec.terminationGracePeriodSeconds is used if unset."
                                                  format: int64
                                                  type: integer
                                                timeoutSeconds:
                                                  description: "Number of seconds after which the probe times out.\nDefaults to 1 second. Minimum value is 1.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                              type: object
                                            stdin:
                                              description: "Whether this container should allocate a buffer for stdin in the container runtime. If this\nis not set, reads from stdin in the container will always result in EOF.\nDefault is false."
                                              type: boolean
                                            stdinOnce:
                                              description: "Whether the container runtime should close the stdin channel after it has been opened by\na single attach. When stdin is true the stdin stream will remain open across multiple attach\nsessions. If stdinOnce is set to true, stdin is opened on container start, is empty until the\nfirst client attaches to stdin, and then remains open and accepts data until the client disconnects,\nat which time stdin is closed and remains closed until the container is restarted. If this\nflag is false, a container processes that reads from stdin will never receive an EOF.\nDefault is false"
                                              type: boolean
                                            targetContainerName:
                                              description: "If set, the name of the container from PodSpec that this ephemeral container targets.\nThe ephemeral container will be run in the namespaces (IPC, PID, etc) of this container.\nIf not set then the ephemeral container uses the namespaces configured in the Pod spec.\n\nThe container runtime must implement support for this feature. If the runtime does not\nsupport namespace targeting then the result of setting this field is undefined."
                                              type: string
                                            terminationMessagePath:
                                              description: "Optional: Path at which the file to which the container's termination message\nwill be written is mounted into the container's filesystem.\nMessage written is intended to be brief final status, such as an assertion failure message.\nWill be truncated by the node if greater than 4096 bytes. The total message length across\nall containers will be limited to 12kb.\nDefaults to /dev/termination-log.\nCannot be updated."
                                              type: string
                                            terminationMessagePolicy:
                                              description: "Indicate how the termination message should be populated. File will use the contents of\nterminationMessagePath to populate the container status message on both success and failure.\nFallbackToLogsOnError will use the last chunk of container log output if the termination\nmessage file is empty and the container exited with an error.\nThe log output is limited to 2048 bytes or 80 lines, whichever is smaller.\nDefaults to File.\nCannot be updated."
                                              type: string
                                            tty:
                                              description: "Whether this container should allocate a TTY for itself, also requires 'stdin' to be true.\nDefault is false."
                                              type: boolean
                                            volumeDevices:
                                              description: volumeDevices is the list of block devices to be used by the container.
                                              items:
                                                description: volumeDevice describes a mapping of a raw block device within a container.
                                                properties:
                                                  devicePath:
                                                    description: devicePath is the path inside of the container that the device will be mapped to.
                                                    type: string
                                                  name:
                                                    description: name must match the name of a persistentVolumeClaim in the pod
                                                    type: string
                                                required:
                                                - devicePath
                                                - name
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - devicePath
                                              x-kubernetes-list-type: map
                                            volumeMounts:
                                              description: "Pod volumes to mount into the container's filesystem. Subpath mounts are not allowed for ephemeral containers.\nCannot be updated."
                                              items:
                                                description: VolumeMount describes a mounting of a Volume within a container.
                                                properties:
                                                  mountPath:
                                                    description: "Path within the container at which the volume should be mounted.  Must\nnot contain ':'."
                                                    type: string
                                                  mountPropagation:
                                                    description: "mountPropagation determines how mounts are propagated from the host\nto container and the other way around.\nWhen not set, MountPropagationNone is used.\nThis field is beta in 1.10.\nWhen RecursiveReadOnly is set to IfPossible or to Enabled, MountPropagation must be None or unspecified\n(which defaults to None)."
                                                    type: string
                                                  name:
                                                    description: This must match the Name of a Volume.
                                                    type: string
                                                  readOnly:
                                                    description: "Mounted read-only if true, read-write otherwise (false or unspecified).\nDefaults to false."
                                                    type: boolean
                                                  recursiveReadOnly:
                                                    description: "RecursiveReadOnly specifies whether read-only mounts should be handled\nrecursively.\n\nIf ReadOnly is false, this field has no meaning and must be unspecified.\n\nIf ReadOnly is true, and this field is set to Disabled, the mount is not made\nrecursively read-only.  If this field is set to IfPossible, the mount is made\nrecursively read-only, if it is supported by the container runtime.  If this\nfield is set to Enabled, the mount is made recursively read-only if it is\nsupported by the container runtime, otherwise the pod will not be started and\nan error will be generated to indicate the reason.\n\nIf this field is set to IfPossible or Enabled, MountPropagation must be set to\nNone (or be unspecified, which defaults to None).\n\nIf this field is not specified, it is treated as an equivalent of Disabled."
                                                    type: string
                                                  subPath:
                                                    description: "Path within the volume from which the container's volume should be mounted.\nDefaults to \"\" (volume's root)."
                                                    type: string
                                                  subPathExpr:
                                                    description: "Expanded path within the volume from which the container's volume should be mounted.\nBehaves similarly to SubPath but environment variable references $(VAR_NAME) are expanded using the container's environment.\nDefaults to \"\" (volume's root).\nSubPathExpr and SubPath are mutually exclusive."
                                                    type: string
                                                required:
                                                - mountPath
                                                - name
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - mountPath
                                              x-kubernetes-list-type: map
                                            workingDir:
                                              description: "Container's working directory.\nIf not specified, the container runtime's default will be used, which\nmight be configured in the container image.\nCannot be updated."
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        type: array
                                        x-kubernetes-list-map-keys:
                                        - name
                                        x-kubernetes-list-type: map
                                      hostAliases:
                                        description: "HostAliases is an optional list of hosts and IPs that will be injected into the pod's hosts\nfile if specified."
                                        items:
                                          description: "HostAlias holds the mapping between IP and hostnames that will be injected as an entry in the\npod's hosts file."
                                          properties:
                                            hostnames:
                                              description: Hostnames for the above IP address.
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            ip:
                                              description: IP address of the host file entry.
                                              type: string
                                          required:
                                          - ip
                                          type: object
                                        type: array
                                        x-kubernetes-list-map-keys:
                                        - ip
                                        x-kubernetes-list-type: map
                                      hostIPC:
                                        description: "Use the host's ipc namespace.\nOptional: Default to false."
                                        type: boolean
                                      hostNetwork:
                                        description: "Host networking requested for this pod. Use the host's network namespace.\nWhen using HostNetwork you should specify ports so the scheduler is aware.\nWhen `hostNetwork` is true, specified `hostPort` fields in port definitions must match `containerPort`,\nand unspecified `hostPort` fields in port definitions are defaulted to match `containerPort`.\nDefault to false."
                                        type: boolean
                                      hostPID:
                                        description: "Use the host's pid namespace.\nOptional: Default to false."
                                        type: boolean
                                      hostUsers:
                                        description: "Use the host's user namespace.\nOptional: Default to true.\nIf set to true or not present, the pod will be run in the host user namespace, useful\nfor when the pod needs a feature only available to the host user namespace, such as\nloading a kernel module with CAP_SYS_MODULE.\nWhen set to false, a new userns is created for the pod. Setting false is useful for\nmitigating container breakout vulnerabilities even allowing users to run their\ncontainers as root without actually having root privileges on the host."
                                        type: boolean
                                      hostname:
                                        description: "Specifies the hostname of the Pod\nIf not specified, the pod's hostname will be set to a system-defined value."
                                        type: string
                                      hostnameOverride:
                                        description: "HostnameOverride specifies an explicit override for the pod's hostname as perceived by the pod.\nThis field only specifies the pod's hostname and does not affect its DNS records.\nWhen this field is set to a non-empty string:\n- It takes precedence over the values set in `hostname` and `subdomain`.\n- The Pod's hostname will be set to this value.\n- `setHostnameAsFQDN` must be nil or set to false.\n- `hostNetwork` must be set to false.\n\nThis field must be a valid DNS subdomain as defined in RFC 1123 and contain at most 64 characters.\nRequires the HostnameOverride feature gate to be enabled."
                                        type: string
                                      imagePullSecrets:
                                        description: "ImagePullSecrets is an optional list of references to secrets in the same namespace to use for pulling any of the images used by this PodSpec.\nIf specified, these secrets will be passed to individual puller implementations for them to use.\nMore info: https://kubernetes.io/docs/concepts/containers/images#specifying-imagepullsecrets-on-a-pod"
                                        items:
                                          description: "LocalObjectReference contains enough information to let you locate the\nreferenced object inside the same namespace."
                                          properties:
                                            name:
                                              default: ""
                                              description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                              type: string
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        type: array
                                        x-kubernetes-list-map-keys:
                                        - name
                                        x-kubernetes-list-type: map
                                      initContainers:
                                        description: "List of initialization containers belonging to the pod.\nInit containers are executed in order prior to containers being started. If any\ninit container fails, the pod is considered to have failed and is handled according\nto its restartPolicy. The name for an init container or normal container must be\nunique among all containers.\nInit containers may not have Lifecycle actions, Readiness probes, Liveness probes, or Startup probes.\nThe resourceRequirements of an init container are taken into account during scheduling\nby finding the highest request/limit for each resource type, and then using the max of\nthat value or the sum of the normal containers. Limits are applied to init containers\nin a similar fashion.\nInit containers cannot currently be added or removed.\nCannot be updated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/init-containers/"
                                        items:
                                          description: A single application container that you want to run within a pod.
                                          properties:
                                            args:
                                              description: "Arguments to the entrypoint.\nThe container image's CMD is used if this is not provided.\nVariable references $(VAR_NAME) are expanded using the container's environment. If a variable\ncannot be resolved, the reference in the input string will be unchanged. Double $$ are reduced\nto a single $, which allows for escaping the $(VAR_NAME) syntax: i.e. \"$$(VAR_NAME)\" will\nproduce the string literal \"$(VAR_NAME)\". Escaped references will never be expanded, regardless\nof whether the variable exists or not. Cannot be updated.\nMore info: https://kubernetes.io/docs/tasks/inject-data-application/define-command-argument-container/#running-a-command-in-a-shell"
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            command:
                                              description: "Entrypoint array. Not executed within a shell.\nThe container image's ENTRYPOINT is used if this is not provided.\nVariable references $(VAR_NAME) are expanded using the container's environment. If a variable\ncannot be resolved, the reference in the input string will be unchanged. Double $$ are reduced\nto a single $, which allows for escaping the $(VAR_NAME) syntax: i.e. \"$$(VAR_NAME)\" will\nproduce the string literal \"$(VAR_NAME)\". Escaped references will never be expanded, regardless\nof whether the variable exists or not. Cannot be updated.\nMore info: https://kubernetes.io/docs/tasks/inject-data-application/define-command-argument-container/#running-a-command-in-a-shell"
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            env:
                                              description: "List of environment variables to set in the container.\nCannot be updated."
                                              items:
                                                description: EnvVar represents an environment variable present in a Container.
                                                properties:
                                                  name:
                                                    description: "Name of the environment variable.\nMay consist of any printable ASCII characters except '='."
                                                    type: string
                                                  value:
                                                    description: "Variable references $(VAR_NAME) are expanded\nusing the previously defined environment variables in the container and\nany service environment variables. If a variable cannot be resolved,\nthe reference in the input string will be unchanged. Double $$ are reduced\nto a single $, which allows for escaping the $(VAR_NAME) syntax: i.e.\n\"$$(VAR_NAME)\" will produce the string literal \"$(VAR_NAME)\".\nEscaped references will never be expanded, regardless of whether the variable\nexists or not.\nDefaults to \"\"."
                                                    type: string
                                                  valueFrom:
                                                    description: "Source for the environment variable's value. Cannot be used if value is not empty."
                                                    properties:
                                                      configMapKeyRef:
                                                        description: Selects a key of a ConfigMap.
                                                        properties:
                                                          key:
                                                            description: The key to select.
                                                            type: string
                                                          name:
                                                            default: ""
                                                            description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                            type: string
                                                          optional:
                                                            description: Specify whether the ConfigMap or its key must be defined
                                                            type: boolean
                                                        required:
                                                        - key
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      fieldRef:
                                                        description: "Selects a field of the pod: supports metadata.name, metadata.namespace, `metadata.labels['<KEY>']`, `metadata.annotations['<KEY>']`,\nspec.nodeName, spec.serviceAccountName, status.hostIP, status.podIP, status.podIPs."
                                                        properties:
                                                          apiVersion:
                                                            description: "Version of the schema the FieldPath is written in terms of, defaults to \"v1\"."
                                                            type: string
                                                          fieldPath:
                                                            description: Path of the field to select in the specified API version.
                                                            type: string
                                                        required:
                                                        - fieldPath
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      fileKeyRef:
                                                        description: "FileKeyRef selects a key of the env file.\nRequires the EnvFiles feature gate to be enabled."
                                                        properties:
                                                          key:
                                                            description: "The key within the env file. An invalid key will prevent the pod from starting.\nThe keys defined within a source may consist of any printable ASCII characters except '='.\nDuring Alpha stage of the EnvFiles feature gate, the key size is limited to 128 characters."
                                                            type: string
                                                          optional:
                                                            default: false
                                                            description: "Specify whether the file or its key must be defined. If the file or key\ndoes not exist, then the env var is not published.\nIf optional is set to true and the specified key does not exist,\nthe environment variable will not be set in the Pod's containers.\n\nIf optional is set to false and the specified key does not exist,\nan error will be returned during Pod creation."
                                                            type: boolean
                                                          path:
                                                            description: "The path within the volume from which to select the file.\nMust be relative and may not contain the '..' path or start with '..'."
                                                            type: string
                                                          volumeName:
                                                            description: The name of the volume mount containing the env file.
                                                            type: string
                                                        required:
                                                        - key
                                                        - path
                                                        - volumeName
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      resourceFieldRef:
                                                        description: "Selects a resource of the container: only resources limits and requests\n(limits.cpu, limits.memory, limits.ephemeral-storage, requests.cpu, requests.memory and requests.ephemeral-storage) are currently supported."
                                                        properties:
                                                          containerName:
                                                            description: "Container name: required for volumes, optional for env vars"
                                                            type: string
                                                          divisor:
                                                            anyOf:
                                                            - type: integer
                                                            - type: string
                                                            description: "Specifies the output format of the exposed resources, defaults to \"1\""
                                                            pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                            x-kubernetes-int-or-string: true
                                                          resource:
                                                            description: 'Required: resource to select'
                                                            type: string
                                                        required:
                                                        - resource
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      secretKeyRef:
                                                        description: "Selects a key of a secret in the pod's namespace"
                                                        properties:
                                                          key:
                                                            description: The key of the secret to select from.  Must be a valid secret key.
                                                            type: string
                                                          name:
                                                            default: ""
                                                            description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                            type: string
                                                          optional:
                                                            description: Specify whether the Secret or its key must be defined
                                                            type: boolean
                                                        required:
                                                        - key
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                    type: object
                                                required:
                                                - name
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - name
                                              x-kubernetes-list-type: map
                                            envFrom:
                                              description: "List of sources to populate environment variables in the container.\nThe keys defined within a source may consist of any printable ASCII characters except '='.\nWhen a key exists in multiple\nsources, the value associated with the last source will take precedence.\nValues defined by an Env with a duplicate key will take precedence.\nCannot be updated."
                                              items:
                                                description: EnvFromSource represents the source of a set of ConfigMaps or Secrets
                                                properties:
                                                  configMapRef:
                                                    description: The ConfigMap to select from
                                                    properties:
                                                      name:
                                                        default: ""
                                                        description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                        type: string
                                                      optional:
                                                        description: Specify whether the ConfigMap must be defined
                                                        type: boolean
                                                    type: object
                                                    x-kubernetes-map-type: atomic
                                                  prefix:
                                                    description: "Optional text to prepend to the name of each environment variable.\nMay consist of any printable ASCII characters except '='."
                                                    type: string
                                                  secretRef:
                                                    description: The Secret to select from
                                                    properties:
                                                      name:
                                                        default: ""
                                                        description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                        type: string
                                                      optional:
                                                        description: Specify whether the Secret must be defined
                                                        type: boolean
                                                    type: object
                                                    x-kubernetes-map-type: atomic
                                                type: object
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            image:
                                              description: "Container image name.\nMore info: https://kubernetes.io/docs/concepts/containers/images\nThis field is optional to allow higher level config management to default or override\ncontainer images in workload controllers like Deployments and StatefulSets."
                                              type: string
                                            imagePullPolicy:
                                              description: "Image pull policy.\nOne of Always, Never, IfNotPresent.\nDefaults to Always if :latest tag is specified, or IfNotPresent otherwise.\nCannot be updated.\nMore info: https://kubernetes.io/docs/concepts/containers/images#updating-images"
                                              type: string
                                            lifecycle:
                                              description: "Actions that the management system should take in response to container lifecycle events.\nCannot be updated."
                                              properties:
                                                postStart:
                                                  description: "PostStart is called immediately after a container is created. If the handler fails,\nthe container is terminated and restarted according to its restart policy.\nOther management of the container blocks until the hook completes.\nMore info: https://kubernetes.io/docs/concepts/containers/container-lifecycle-hooks/#container-hooks"
                                                  properties:
                                                    exec:
                                                      description: Exec specifies a command to execute in the container.
                                                      properties:
                                                        command:
                                                          description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                      type: object
                                                    httpGet:
                                                      description: HTTPGet specifies an HTTP GET request to perform.
                                                      properties:
                                                        host:
                                                          description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                          type: string
                                                        httpHeaders:
                                                          description: Custom headers to set in the request. HTTP allows repeated headers.
                                                          items:
                                                            description: HTTPHeader describes a custom header to be used in HTTP probes
                                                            properties:
                                                              name:
                                                                description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                                type: string
                                                              value:
                                                                description: The header field value
                                                                type: string
                                                            required:
                                                            - name
                                                            - value
                                                            type: object
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        path:
                                                          description: Path to access on the HTTP server.
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                        scheme:
                                                          description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                          type: string
                                                      required:
                                                      - port
                                                      type: object
                                                    sleep:
                                                      description: Sleep represents a duration that the container should sleep.
                                                      properties:
                                                        seconds:
                                                          description: Seconds is the number of seconds to sleep.
                                                          format: int64
                                                          type: integer
                                                      required:
                                                      - seconds
                                                      type: object
                                                    tcpSocket:
                                                      description: "Deprecated. TCPSocket is NOT supported as a LifecycleHandler and kept\nfor backward compatibility. There is no validation of this field and\nlifecycle hooks will fail at runtime when it is specified."
                                                      properties:
                                                        host:
                                                          description: "Optional: Host name to connect to, defaults to the pod IP."
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                      required:
                                                      - port
                                                      type: object
                                                  type: object
                                                preStop:
                                                  description: "PreStop is called immediately before a container is terminated due to an\nAPI request or management event such as liveness/startup probe failure,\npreemption, resource contention, etc. The handler is not called if the\ncontainer crashes or exits. The Pod's termination grace period countdown begins before the\nPreStop hook is executed. Regardless of the outcome of the handler, the\ncontainer will eventually terminate within the Pod's termination grace\nperiod (unless delayed by finalizers). Other management of the container blocks until the hook completes\nor until the termination grace period is reached.\nMore info: https://kubernetes.io/docs/concepts/containers/container-lifecycle-hooks/#container-hooks"
                                                  properties:
                                                    exec:
                                                      description: Exec specifies a command to execute in the container.
                                                      properties:
                                                        command:
                                                          description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                      type: object
                                                    httpGet:
                                                      description: HTTPGet specifies an HTTP GET request to perform.
                                                      properties:
                                                        host:
                                                          description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                          type: string
                                                        httpHeaders:
                                                          description: Custom headers to set in the request. HTTP allows repeated headers.
                                                          items:
                                                            description: HTTPHeader describes a custom header to be used in HTTP probes
                                                            properties:
                                                              name:
                                                                description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                                type: string
                                                              value:
                                                                description: The header field value
                                                                type: string
                                                            required:
                                                            - name
                                                            - value
                                                            type: object
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        path:
                                                          description: Path to access on the HTTP server.
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                        scheme:
                                                          description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                          type: string
                                                      required:
                                                      - port
                                                      type: object
                                                    sleep:
                                                      description: Sleep represents a duration that the container should sleep.
                                                      properties:
                                                        seconds:
                                                          description: Seconds is the number of seconds to sleep.
                                                          format: int64
                                                          type: integer
                                                      required:
                                                      - seconds
                                                      type: object
                                                    tcpSocket:
                                                      description: "Deprecated. TCPSocket is NOT supported as a LifecycleHandler and kept\nfor backward compatibility. There is no validation of this field and\nlifecycle hooks will fail at runtime when it is specified."
                                                      properties:
                                                        host:
                                                          description: "Optional: Host name to connect to, defaults to the pod IP."
                                                          type: string
                                                        port:
                                                          anyOf:
                                                          - type: integer
                                                          - type: string
                                                          description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                          x-kubernetes-int-or-string: true
                                                      required:
                                                      - port
                                                      type: object
                                                  type: object
                                                stopSignal:
                                                  description: "StopSignal defines which signal will be sent to a container when it is being stopped.\nIf not specified, the default is defined by the container runtime in use.\nStopSignal can only be set for Pods with a non-empty .spec.os.name"
                                                  type: string
                                              type: object
                                            livenessProbe:
                                              description: "Periodic probe of container liveness.\nContainer will be restarted if the probe fails.\nCannot be updated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                              properties:
                                                exec:
                                                  description: Exec specifies a command to execute in the container.
                                                  properties:
                                                    command:
                                                      description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                failureThreshold:
                                                  description: "Minimum consecutive failures for the probe to be considered failed after having succeeded.\nDefaults to 3. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                grpc:
                                                  description: GRPC specifies a GRPC HealthCheckRequest.
                                                  properties:
                                                    port:
                                                      description: Port number of the gRPC service. Number must be in the range 1 to 65535.
                                                      format: int32
                                                      type: integer
                                                    service:
                                                      default: ""
                                                      description: "Service is the name of the service to place in the gRPC HealthCheckRequest\n(see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).\n\nIf this is not specified, the default behavior is defined by gRPC."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                httpGet:
                                                  description: HTTPGet specifies an HTTP GET request to perform.
                                                  properties:
                                                    host:
                                                      description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                      type: string
                                                    httpHeaders:
                                                      description: Custom headers to set in the request. HTTP allows repeated headers.
                                                      items:
                                                        description: HTTPHeader describes a custom header to be used in HTTP probes
                                                        properties:
                                                          name:
                                                            description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                            type: string
                                                          value:
                                                            description: The header field value
                                                            type: string
                                                        required:
                                                        - name
                                                        - value
                                                        type: object
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    path:
                                                      description: Path to access on the HTTP server.
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                    scheme:
                                                      description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                initialDelaySeconds:
                                                  description: "Number of seconds after the container has started before liveness probes are initiated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                                periodSeconds:
                                                  description: "How often (in seconds) to perform the probe.\nDefault to 10 seconds. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                successThreshold:
                                                  description: "Minimum consecutive successes for the probe to be considered successful after having failed.\nDefaults to 1. Must be 1 for liveness and startup. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                tcpSocket:
                                                  description: TCPSocket specifies a connection to a TCP port.
                                                  properties:
                                                    host:
                                                      description: "Optional: Host name to connect to, defaults to the pod IP."
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                  required:
                                                  - port
                                                  type: object
                                                terminationGracePeriodSeconds:
                                                  description: "Optional duration in seconds the pod needs to terminate gracefully upon probe failure.\nThe grace period is the duration in seconds after the processes running in the pod are sent\na termination signal and the time when the processes are forcibly halted with a kill signal.\nSet this value longer than the expected cleanup time for your process.\nIf this value is nil, the pod's terminationGracePeriodSeconds will be used. Otherwise, this\nvalue overrides the value provided by the pod spec.\nValue must be non-negative integer. The value zero indicates stop immediately via\nthe kill signal (no opportunity to shut down).\nThis is a beta field and requires enabling ProbeTerminationGracePeriod feature gate.\nMinimum value is 1. spec.terminationGracePeriodSeconds is used if unset."
                                                  format: int64
                                                  type: integer
                                                timeoutSeconds:
                                                  description: "Number of seconds after which the probe times out.\nDefaults to 1 second. Minimum value is 1.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                              type: object
                                            name:
                                              description: "Name of the container specified as a DNS_LABEL.\nEach container in a pod must have a unique name (DNS_LABEL).\nCannot be updated."
                                              type: string
                                            ports:
                                              description: "List of ports to expose from the container. Not specifying a port here\nDOES NOT prevent that port from being exposed. Any port which is\nlistening on the default \"0.0.0.0\" address inside a container will be\naccessible from the network.\nModifying this array with strategic merge patch may corrupt the data.\nFor more information See https://github.com/kubernetes/kubernetes/issues/108255.\nCannot be updated."
                                              items:
                                                description: ContainerPort represents a network port in a single container.
                                                properties:
                                                  containerPort:
                                                    description: "Number of port to expose on the pod's IP address.\nThis must be a valid port number, 0 < x < 65536."
                                                    format: int32
                                                    type: integer
                                                  hostIP:
                                                    description: What host IP to bind the external port to.
                                                    type: string
                                                  hostPort:
                                                    description: "Number of port to expose on the host.\nIf specified, this must be a valid port number, 0 < x < 65536.\nIf HostNetwork is specified, this must match ContainerPort.\nMost containers do not need this."
                                                    format: int32
                                                    type: integer
                                                  name:
                                                    description: "If specified, this must be an IANA_SVC_NAME and unique within the pod. Each\nnamed port in a pod must have a unique name. Name for the port that can be\nreferred to by services."
                                                    type: string
                                                  protocol:
                                                    default: TCP
                                                    description: "Protocol for port. Must be UDP, TCP, or SCTP.\nDefaults to \"TCP\"."
                                                    type: string
                                                required:
                                                - containerPort
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - containerPort
                                              - protocol
                                              x-kubernetes-list-type: map
                                            readinessProbe:
                                              description: "Periodic probe of container service readiness.\nContainer will be removed from service endpoints if the probe fails.\nCannot be updated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                              properties:
                                                exec:
                                                  description: Exec specifies a command to execute in the container.
                                                  properties:
                                                    command:
                                                      description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                failureThreshold:
                                                  description: "Minimum consecutive failures for the probe to be considered failed after having succeeded.\nDefaults to 3. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                grpc:
                                                  description: GRPC specifies a GRPC HealthCheckRequest.
                                                  properties:
                                                    port:
                                                      description: Port number of the gRPC service. Number must be in the range 1 to 65535.
                                                      format: int32
                                                      type: integer
                                                    service:
                                                      default: ""
                                                      description: "Service is the name of the service to place in the gRPC HealthCheckRequest\n(see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).\n\nIf this is not specified, the default behavior is defined by gRPC."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                httpGet:
                                                  description: HTTPGet specifies an HTTP GET request to perform.
                                                  properties:
                                                    host:
                                                      description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                      type: string
                                                    httpHeaders:
                                                      description: Custom headers to set in the request. HTTP allows repeated headers.
                                                      items:
                                                        description: HTTPHeader describes a custom header to be used in HTTP probes
                                                        properties:
                                                          name:
                                                            description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                            type: string
                                                          value:
                                                            description: The header field value
                                                            type: string
                                                        required:
                                                        - name
                                                        - value
                                                        type: object
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    path:
                                                      description: Path to access on the HTTP server.
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                    scheme:
                                                      description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                initialDelaySeconds:
                                                  description: "Number of seconds after the container has started before liveness probes are initiated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                                periodSeconds:
                                                  description: "How often (in seconds) to perform the probe.\nDefault to 10 seconds. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                successThreshold:
                                                  description: "Minimum consecutive successes for the probe to be considered successful after having failed.\nDefaults to 1. Must be 1 for liveness and startup. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                tcpSocket:
                                                  description: TCPSocket specifies a connection to a TCP port.
                                                  properties:
                                                    host:
                                                      description: "Optional: Host name to connect to, defaults to the pod IP."
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                  required:
                                                  - port
                                                  type: object
                                                terminationGracePeriodSeconds:
                                                  description: "Optional duration in seconds the pod needs to terminate gracefully upon probe failure.\nThe grace period is the duration in seconds after the processes running in the pod are sent\na termination signal and the time when the processes are forcibly halted with a kill signal.\nSet this value longer than the expected cleanup time for your process.\nIf this value is nil, the pod's terminationGracePeriodSeconds will be used. Otherwise, this\nvalue overrides the value provided by the pod spec.\nValue must be non-negative integer. The value zero indicates stop immediately via\nthe kill signal (no opportunity to shut down).\nThis is a beta field and requires enabling ProbeTerminationGracePeriod feature gate.\nMinimum value is 1. spec.terminationGracePeriodSeconds is used if unset."
                                                  format: int64
                                                  type: integer
                                                timeoutSeconds:
                                                  description: "Number of seconds after which the probe times out.\nDefaults to 1 second. Minimum value is 1.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                              type: object
                                            resizePolicy:
                                              description: "Resources resize policy for the container.\nThis field cannot be set on ephemeral containers."
                                              items:
                                                description: ContainerResizePolicy represents resource resize policy for the container.
                                                properties:
                                                  resourceName:
                                                    description: "Name of the resource to which this resource resize policy applies.\nSupported values: cpu, memory."
                                                    type: string
                                                  restartPolicy:
                                                    description: "Restart policy to apply when specified resource is resized.\nIf not specified, it defaults to NotRequired."
                                                    type: string
                                                required:
                                                - resourceName
                                                - restartPolicy
                                                type: object
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            resources:
                                              description: "Compute Resources required by this container.\nCannot be updated.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                              properties:
                                                claims:
                                                  description: "Claims lists the names of resources, defined in spec.resourceClaims,\nthat are used by this container.\n\nThis field depends on the\nDynamicResourceAllocation feature gate.\n\nThis field is immutable. It can only be set for containers."
                                                  items:
                                                    description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                                                    properties:
                                                      name:
                                                        description: "Name must match the name of one entry in pod.spec.resourceClaims of\nthe Pod where this field is used. It makes that resource available\ninside a container."
                                                        type: string
                                                      request:
                                                        description: "Request is the name chosen for a request in the referenced claim.\nIf empty, everything from the claim is made available, otherwise\nonly the result of this request."
                                                        type: string
                                                    required:
                                                    - name
                                                    type: object
                                                  type: array
                                                  x-kubernetes-list-map-keys:
                                                  - name
                                                  x-kubernetes-list-type: map
                                                limits:
                                                  additionalProperties:
                                                    anyOf:
                                                    - type: integer
                                                    - type: string
                                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                    x-kubernetes-int-or-string: true
                                                  description: "Limits describes the maximum amount of compute resources allowed.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                                  type: object
                                                requests:
                                                  additionalProperties:
                                                    anyOf:
                                                    - type: integer
                                                    - type: string
                                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                    x-kubernetes-int-or-string: true
                                                  description: "Requests describes the minimum amount of compute resources required.\nIf Requests is omitted for a container, it defaults to Limits if that is explicitly specified,\notherwise to an implementation-defined value. Requests cannot exceed Limits.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                                  type: object
                                              type: object
                                            restartPolicy:
                                              description: "RestartPolicy defines the restart behavior of individual containers in a pod.\nThis overrides the pod-level restart policy. When this field is not specified,\nthe restart behavior is defined by the Pod's restart policy and the container type.\nAdditionally, setting the RestartPolicy as \"Always\" for the init container will\nhave the following effect:\nthis init container will be continually restarted on\nexit until all regular containers have terminated. Once all regular\ncontainers have completed, all init containers with restartPolicy \"Always\"\nwill be shut down. This lifecycle differs from normal init containers and\nis often referred to as a \"sidecar\" container. Although this init\ncontainer still starts in the init container sequence, it does not wait\nfor the container to complete before proceeding to the next init\ncontainer. Instead, the next init container starts immediately after this\ninit container is started, or after any startupProbe has successfully\ncompleted."
                                              type: string
                                            restartPolicyRules:
                                              description: "Represents a list of rules to be checked to determine if the\ncontainer should be restarted on exit. The rules are evaluated in\norder. Once a rule matches a container exit condition, the remaining\nrules are ignored. If no rule matches the container exit condition,\nthe Container-level restart policy determines the whether the container\nis restarted or not. Constraints on the rules:\n- At most 20 rules are allowed.\n- Rules can have the same action.\n- Identical rules are not forbidden in validations.\nWhen rules are specified, container MUST set RestartPolicy explicitly\neven it if matches the Pod's RestartPolicy."
                                              items:
                                                description: ContainerRestartRule describes how a container exit is handled.
                                                properties:
                                                  action:
                                                    description: "Specifies the action taken on a container exit if the requirements\nare satisfied. The only possible value is \"Restart\" to restart the\ncontainer."
                                                    type: string
                                                  exitCodes:
                                                    description: Represents the exit codes to check on container exits.
                                                    properties:
                                                      operator:
                                                        description: "Represents the relationship between the container exit code(s) and the\nspecified values. Possible values are:\n- In: the requirement is satisfied if the container exit code is in the\n  set of specified values.\n- NotIn: the requirement is satisfied if the container exit code is\n  not in the set of specified values."
                                                        type: string
                                                      values:
                                                        description: "Specifies the set of values to check for container exit codes.\nAt most 255 elements are allowed."
                                                        items:
                                                          format: int32
                                                          type: integer
                                                        type: array
                                                        x-kubernetes-list-type: set
                                                    required:
                                                    - operator
                                                    type: object
                                                required:
                                                - action
                                                type: object
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            securityContext:
                                              description: "SecurityContext defines the security options the container should be run with.\nIf set, the fields of SecurityContext override the equivalent fields of PodSecurityContext.\nMore info: https://kubernetes.io/docs/tasks/configure-pod-container/security-context/"
                                              properties:
                                                allowPrivilegeEscalation:
                                                  description: "AllowPrivilegeEscalation controls whether a process can gain more\nprivileges than its parent process. This bool directly controls if\nthe no_new_privs flag will be set on the container process.\nAllowPrivilegeEscalation is true always when the container is:\n1) run as Privileged\n2) has CAP_SYS_ADMIN\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: boolean
                                                appArmorProfile:
                                                  description: "appArmorProfile is the AppArmor options to use by this container. If set, this profile\noverrides the pod's appArmorProfile.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    localhostProfile:
                                                      description: "localhostProfile indicates a profile loaded on the node that should be used.\nThe profile must be preconfigured on the node to work.\nMust match the loaded name of the profile.\nMust be set if and only if type is \"Localhost\"."
                                                      type: string
                                                    type:
                                                      description: "type indicates which kind of AppArmor profile will be applied.\nValid options are:\n  Localhost - a profile pre-loaded on the node.\n  RuntimeDefault - the container runtime's default profile.\n  Unconfined - no AppArmor enforcement."
                                                      type: string
                                                  required:
                                                  - type
                                                  type: object
                                                capabilities:
                                                  description: "The capabilities to add/drop when running containers.\nDefaults to the default set of capabilities granted by the container runtime.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    add:
                                                      description: Added capabilities
                                                      items:
                                                        description: Capability represent POSIX capabilities type
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    drop:
                                                      description: Removed capabilities
                                                      items:
                                                        description: Capability represent POSIX capabilities type
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                privileged:
                                                  description: "Run container in privileged mode.\nProcesses in privileged containers are essentially equivalent to root on the host.\nDefaults to false.\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: boolean
                                                procMount:
                                                  description: "procMount denotes the type of proc mount to use for the containers.\nThe default value is Default which uses the container runtime defaults for\nreadonly paths and masked paths.\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: string
                                                readOnlyRootFilesystem:
                                                  description: "Whether this container has a read-only root filesystem.\nDefault is false.\nNote that this field cannot be set when spec.os.name is windows."
                                                  type: boolean
                                                runAsGroup:
                                                  description: "The GID to run the entrypoint of the container process.\nUses runtime default if unset.\nMay also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is windows."
                                                  format: int64
                                                  type: integer
                                                runAsNonRoot:
                                                  description: "Indicates that the container must run as a non-root user.\nIf true, the Kubelet will validate the image at runtime to ensure that it\ndoes not run as UID 0 (root) and fail to start the container if it does.\nIf unset or false, no such validation will be performed.\nMay also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence."
                                                  type: boolean
                                                runAsUser:
                                                  description: "The UID to run the entrypoint of the container process.\nDefaults to user specified in image metadata if unspecified.\nMay also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is windows."
                                                  format: int64
                                                  type: integer
                                                seLinuxOptions:
                                                  description: "The SELinux context to be applied to the container.\nIf unspecified, the container runtime will allocate a random SELinux context for each\ncontainer.  May also be set in PodSecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    level:
                                                      description: Level is SELinux level label that applies to the container.
                                                      type: string
                                                    role:
                                                      description: Role is a SELinux role label that applies to the container.
                                                      type: string
                                                    type:
                                                      description: Type is a SELinux type label that applies to the container.
                                                      type: string
                                                    user:
                                                      description: User is a SELinux user label that applies to the container.
                                                      type: string
                                                  type: object
                                                seccompProfile:
                                                  description: "The seccomp options to use by this container. If seccomp options are\nprovided at both the pod & container level, the container options\noverride the pod options.\nNote that this field cannot be set when spec.os.name is windows."
                                                  properties:
                                                    localhostProfile:
                                                      description: "localhostProfile indicates a profile defined in a file on the node should be used.\nThe profile must be preconfigured on the node to work.\nMust be a descending path, relative to the kubelet's configured seccomp profile location.\nMust be set if type is \"Localhost\". Must NOT be set for any other type."
                                                      type: string
                                                    type:
                                                      description: "type indicates which kind of seccomp profile will be applied.\nValid options are:\n\nLocalhost - a profile defined in a file on the node should be used.\nRuntimeDefault - the container runtime default profile should be used.\nUnconfined - no profile should be applied."
                                                      type: string
                                                  required:
                                                  - type
                                                  type: object
                                                windowsOptions:
                                                  description: "The Windows specific settings applied to all containers.\nIf unspecified, the options from the PodSecurityContext will be used.\nIf set in both SecurityContext and PodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is linux."
                                                  properties:
                                                    gmsaCredentialSpec:
                                                      description: "GMSACredentialSpec is where the GMSA admission webhook\n(https://github.com/kubernetes-sigs/windows-gmsa) inlines the contents of the\nGMSA credential spec named by the GMSACredentialSpecName field."
                                                      type: string
                                                    gmsaCredentialSpecName:
                                                      description: GMSACredentialSpecName is the name of the GMSA credential spec to use.
                                                      type: string
                                                    hostProcess:
                                                      description: "HostProcess determines if a container should be run as a 'Host Process' container.\nAll of a Pod's containers must have the same effective HostProcess value\n(it is not allowed to have a mix of HostProcess containers and non-HostProcess containers).\nIn addition, if HostProcess is true then HostNetwork must also be set to true."
                                                      type: boolean
                                                    runAsUserName:
                                                      description: "The UserName in Windows to run the entrypoint of the container process.\nDefaults to the user specified in image metadata if unspecified.\nMay also be set in PodSecurityContext. If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence."
                                                      type: string
                                                  type: object
                                              type: object
                                            startupProbe:
                                              description: "StartupProbe indicates that the Pod has successfully initialized.\nIf specified, no other probes are executed until this completes successfully.\nIf this probe fails, the Pod will be restarted, just as if the livenessProbe failed.\nThis can be used to provide different probe parameters at the beginning of a Pod's lifecycle,\nwhen it might take a long time to load data or warm a cache, than during steady-state operation.\nThis cannot be updated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                              properties:
                                                exec:
                                                  description: Exec specifies a command to execute in the container.
                                                  properties:
                                                    command:
                                                      description: "Command is the command line to execute inside the container, the working directory for the\ncommand  is root ('/') in the container's filesystem. The command is simply exec'd, it is\nnot run inside a shell, so traditional shell instructions ('|', etc) won't work. To use\na shell, you need to explicitly call out to that shell.\nExit status of 0 is treated as live/healthy and non-zero is unhealthy."
                                                      items:
                                                        type: string
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                  type: object
                                                failureThreshold:
                                                  description: "Minimum consecutive failures for the probe to be considered failed after having succeeded.\nDefaults to 3. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                grpc:
                                                  description: GRPC specifies a GRPC HealthCheckRequest.
                                                  properties:
                                                    port:
                                                      description: Port number of the gRPC service. Number must be in the range 1 to 65535.
                                                      format: int32
                                                      type: integer
                                                    service:
                                                      default: ""
                                                      description: "Service is the name of the service to place in the gRPC HealthCheckRequest\n(see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).\n\nIf this is not specified, the default behavior is defined by gRPC."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                httpGet:
                                                  description: HTTPGet specifies an HTTP GET request to perform.
                                                  properties:
                                                    host:
                                                      description: "Host name to connect to, defaults to the pod IP. You probably want to set\n\"Host\" in httpHeaders instead."
                                                      type: string
                                                    httpHeaders:
                                                      description: Custom headers to set in the request. HTTP allows repeated headers.
                                                      items:
                                                        description: HTTPHeader describes a custom header to be used in HTTP probes
                                                        properties:
                                                          name:
                                                            description: "The header field name.\nThis will be canonicalized upon output, so case-variant names will be understood as the same header."
                                                            type: string
                                                          value:
                                                            description: The header field value
                                                            type: string
                                                        required:
                                                        - name
                                                        - value
                                                        type: object
                                                      type: array
                                                      x-kubernetes-list-type: atomic
                                                    path:
                                                      description: Path to access on the HTTP server.
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Name or number of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                    scheme:
                                                      description: "Scheme to use for connecting to the host.\nDefaults to HTTP."
                                                      type: string
                                                  required:
                                                  - port
                                                  type: object
                                                initialDelaySeconds:
                                                  description: "Number of seconds after the container has started before liveness probes are initiated.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                                periodSeconds:
                                                  description: "How often (in seconds) to perform the probe.\nDefault to 10 seconds. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                successThreshold:
                                                  description: "Minimum consecutive successes for the probe to be considered successful after having failed.\nDefaults to 1. Must be 1 for liveness and startup. Minimum value is 1."
                                                  format: int32
                                                  type: integer
                                                tcpSocket:
                                                  description: TCPSocket specifies a connection to a TCP port.
                                                  properties:
                                                    host:
                                                      description: "Optional: Host name to connect to, defaults to the pod IP."
                                                      type: string
                                                    port:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      description: "Number or name of the port to access on the container.\nNumber must be in the range 1 to 65535.\nName must be an IANA_SVC_NAME."
                                                      x-kubernetes-int-or-string: true
                                                  required:
                                                  - port
                                                  type: object
                                                terminationGracePeriodSeconds:
                                                  description: "Optional duration in seconds the pod needs to terminate gracefully upon probe failure.\nThe grace period is the duration in seconds after the processes running in the pod are sent\na termination signal and the time when the processes are forcibly halted with a kill signal.\nSet this value longer than the expected cleanup time for your process.\nIf this value is nil, the pod's terminationGracePeriodSeconds will be used. Otherwise, this\nvalue overrides the value provided by the pod spec.\nValue must be non-negative integer. The value zero indicates stop immediately via\nthe kill signal (no opportunity to shut down).\nThis is a beta field and requires enabling ProbeTerminationGracePeriod feature gate.\nMinimum value is 1. spec.terminationGracePeriodSeconds is used if unset."
                                                  format: int64
                                                  type: integer
                                                timeoutSeconds:
                                                  description: "Number of seconds after which the probe times out.\nDefaults to 1 second. Minimum value is 1.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle#container-probes"
                                                  format: int32
                                                  type: integer
                                              type: object
                                            stdin:
                                              description: "Whether this container should allocate a buffer for stdin in the container runtime. If this\nis not set, reads from stdin in the container will always result in EOF.\nDefault is false."
                                              type: boolean
                                            stdinOnce:
                                              description: "Whether the container runtime should close the stdin channel after it has been opened by\na single attach. When stdin is true the stdin stream will remain open across multiple attach\nsessions. If stdinOnce is set to true, stdin is opened on container start, is empty until the\nfirst client attaches to stdin, and then remains open and accepts data until the client disconnects,\nat which time stdin is closed and remains closed until the container is restarted. If this\nflag is false, a container processes that reads from stdin will never receive an EOF.\nDefault is false"
                                              type: boolean
                                            terminationMessagePath:
                                              description: "Optional: Path at which the file to which the container's termination message\nwill be written is mounted into the container's filesystem.\nMessage written is intended to be brief final status, such as an assertion failure message.\nWill be truncated by the node if greater than 4096 bytes. The total message length across\nall containers will be limited to 12kb.\nDefaults to /dev/termination-log.\nCannot be updated."
                                              type: string
                                            terminationMessagePolicy:
                                              description: "Indicate how the termination message should be populated. File will use the contents of\nterminationMessagePath to populate the container status message on both success and failure.\nFallbackToLogsOnError will use the last chunk of container log output if the termination\nmessage file is empty and the container exited with an error.\nThe log output is limited to 2048 bytes or 80 lines, whichever is smaller.\nDefaults to File.\nCannot be updated."
                                              type: string
                                            tty:
                                              description: "Whether this container should allocate a TTY for itself, also requires 'stdin' to be true.\nDefault is false."
                                              type: boolean
                                            volumeDevices:
                                              description: volumeDevices is the list of block devices to be used by the container.
                                              items:
                                                description: volumeDevice describes a mapping of a raw block device within a container.
                                                properties:
                                                  devicePath:
                                                    description: devicePath is the path inside of the container that the device will be mapped to.
                                                    type: string
                                                  name:
                                                    description: name must match the name of a persistentVolumeClaim in the pod
                                                    type: string
                                                required:
                                                - devicePath
                                                - name
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - devicePath
                                              x-kubernetes-list-type: map
                                            volumeMounts:
                                              description: "Pod volumes to mount into the container's filesystem.\nCannot be updated."
                                              items:
                                                description: VolumeMount describes a mounting of a Volume within a container.
                                                properties:
                                                  mountPath:
                                                    description: "Path within the container at which the volume should be mounted.  Must\nnot contain ':'."
                                                    type: string
                                                  mountPropagation:
                                                    description: "mountPropagation determines how mounts are propagated from the host\nto container and the other way around.\nWhen not set, MountPropagationNone is used.\nThis field is beta in 1.10.\nWhen RecursiveReadOnly is set to IfPossible or to Enabled, MountPropagation must be None or unspecified\n(which defaults to None)."
                                                    type: string
                                                  name:
                                                    description: This must match the Name of a Volume.
                                                    type: string
                                                  readOnly:
                                                    description: "Mounted read-only if true, read-write otherwise (false or unspecified).\nDefaults to false."
                                                    type: boolean
                                                  recursiveReadOnly:
                                                    description: "RecursiveReadOnly specifies whether read-only mounts should be handled\nrecursively.\n\nIf ReadOnly is false, this field has no meaning and must be unspecified.\n\nIf ReadOnly is true, and this field is set to Disabled, the mount is not made\nrecursively read-only.  If this field is set to IfPossible, the mount is made\nrecursively read-only, if it is supported by the container runtime.  If this\nfield is set to Enabled, the mount is made recursively read-only if it is\nsupported by the container runtime, otherwise the pod will not be started and\nan error will be generated to indicate the reason.\n\nIf this field is set to IfPossible or Enabled, MountPropagation must be set to\nNone (or be unspecified, which defaults to None).\n\nIf this field is not specified, it is treated as an equivalent of Disabled."
                                                    type: string
                                                  subPath:
                                                    description: "Path within the volume from which the container's volume should be mounted.\nDefaults to \"\" (volume's root)."
                                                    type: string
                                                  subPathExpr:
                                                    description: "Expanded path within the volume from which the container's volume should be mounted.\nBehaves similarly to SubPath but environment variable references $(VAR_NAME) are expanded using the container's environment.\nDefaults to \"\" (volume's root).\nSubPathExpr and SubPath are mutually exclusive."
                                                    type: string
                                                required:
                                                - mountPath
                                                - name
                                                type: object
                                              type: array
                                              x-kubernetes-list-map-keys:
                                              - mountPath
                                              x-kubernetes-list-type: map
                                            workingDir:
                                              description: "Container's working directory.\nIf not specified, the container runtime's default will be used, which\nmight be configured in the container image.\nCannot be updated."
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        type: array
                                        x-kubernetes-list-map-keys:
                                        - name
                                        x-kubernetes-list-type: map
                                      nodeName:
                                        description: "NodeName indicates in which node this pod is scheduled.\nIf empty, this pod is a candidate for scheduling by the scheduler defined in schedulerName.\nOnce this field is set, the kubelet for this node becomes responsible for the lifecycle of this pod.\nThis field should not be used to express a desire for the pod to be scheduled on a specific node.\nhttps://kubernetes.io/docs/concepts/scheduling-eviction/assign-pod-node/#nodename"
                                        type: string
                                      nodeSelector:
                                        additionalProperties:
                                          type: string
                                        description: "NodeSelector is a selector which must be true for the pod to fit on a node.\nSelector which must match a node's labels for the pod to be scheduled on that node.\nMore info: https://kubernetes.io/docs/concepts/configuration/assign-pod-node/"
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      os:
                                        description: "Specifies the OS of the containers in the pod.\nSome pod and container fields are restricted if this is set.\n\nIf the OS field is set to linux, the following fields must be unset:\n-securityContext.windowsOptions\n\nIf the OS field is set to windows, following fields must be unset:\n- spec.hostPID\n- spec.hostIPC\n- spec.hostUsers\n- spec.resources\n- spec.securityContext.appArmorProfile\n- spec.securityContext.seLinuxOptions\n- spec.securityContext.seccompProfile\n- spec.securityContext.fsGroup\n- spec.securityContext.fsGroupChangePolicy\n- spec.securityContext.sysctls\n- spec.shareProcessNamespace\n- spec.securityContext.runAsUser\n- spec.securityContext.runAsGroup\n- spec.securityContext.supplementalGroups\n- spec.securityContext.supplementalGroupsPolicy\n- spec.containers[*].securityContext.appArmorProfile\n- spec.containers[*].securityContext.seLinuxOptions\n- spec.containers[*].securityContext.seccompProfile\n- spec.containers[*].securityContext.capabilities\n- spec.containers[*].securityContext.readOnlyRootFilesystem\n- spec.containers[*].securityContext.privileged\n- spec.containers[*].securityContext.allowPrivilegeEscalation\n- spec.containers[*].securityContext.procMount\n- spec.containers[*].securityContext.runAsUser\n- spec.containers[*].securityContext.runAsGroup"
                                        properties:
                                          name:
                                            description: "Name is the name of the operating system. The currently supported values are linux and windows.\nAdditional value may be defined in future and can be one of:\nhttps://github.com/opencontainers/runtime-spec/blob/master/config.md#platform-specific-configuration\nClients should expect to handle additional values and treat unrecognized values in this field as os: null"
                                            type: string
                                        required:
                                        - name
                                        type: object
                                      overhead:
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                          x-kubernetes-int-or-string: true
                                        description: "Overhead represents the resource overhead associated with running a pod for a given RuntimeClass.\nThis field will be autopopulated at admission time by the RuntimeClass admission controller. If\nthe RuntimeClass admission controller is enabled, overhead must not be set in Pod create requests.\nThe RuntimeClass admission controller will reject Pod create requests which have the overhead already\nset. If RuntimeClass is configured and selected in the PodSpec, Overhead will be set to the value\ndefined in the corresponding RuntimeClass, otherwise it will remain unset and treated as zero.\nMore info: https://git.k8s.io/enhancements/keps/sig-node/688-pod-overhead/README.md"
                                        type: object
                                      preemptionPolicy:
                                        description: "PreemptionPolicy is the Policy for preempting pods with lower priority.\nOne of Never, PreemptLowerPriority.\nDefaults to PreemptLowerPriority if unset."
                                        type: string
                                      priority:
                                        description: "The priority value. Various system components use this field to find the\npriority of the pod. When Priority Admission Controller is enabled, it\nprevents users from setting this field. The admission controller populates\nthis field from PriorityClassName.\nThe higher the value, the higher the priority."
                                        format: int32
                                        type: integer
                                      priorityClassName:
                                        description: "If specified, indicates the pod's priority. \"system-node-critical\" and\n\"system-cluster-critical\" are two special keywords which indicate the\nhighest priorities with the former being the highest priority. Any other\nname must be defined by creating a PriorityClass object with that name.\nIf not specified, the pod priority will be default or zero if there is no\ndefault."
                                        type: string
                                      readinessGates:
                                        description: "If specified, all readiness gates will be evaluated for pod readiness.\nA pod is ready when all its containers are ready AND\nall conditions specified in the readiness gates have status equal to \"True\"\nMore info: https://git.k8s.io/enhancements/keps/sig-network/580-pod-readiness-gates"
                                        items:
                                          description: PodReadinessGate contains the reference to a pod condition
                                          properties:
                                            conditionType:
                                              description: "ConditionType refers to a condition in the pod's condition list with matching type."
                                              type: string
                                          required:
                                          - conditionType
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      resourceClaims:
                                        description: "ResourceClaims defines which ResourceClaims must be allocated\nand reserved before the Pod is allowed to start. The resources\nwill be made available to those containers which consume them\nby name.\n\nThis is a stable field but requires that the\nDynamicResourceAllocation feature gate is enabled.\n\nThis field is immutable."
                                        items:
                                          description: "PodResourceClaim references exactly one ResourceClaim, either directly\nor by naming a ResourceClaimTemplate which is then turned into a ResourceClaim\nfor the pod.\n\nIt adds a name to it that uniquely identifies the ResourceClaim inside the Pod.\nContainers that need access to the ResourceClaim reference it with this name.\n\nWhen the DRAWorkloadResourceClaims feature gate is enabled and this Pod\nbelongs to a PodGroup, a PodResourceClaim is matched to a\nPodGroupResourceClaim if all of their fields are equal (Name,\nResourceClaimName, and ResourceClaimTemplateName). A matched claim references\na single ResourceClaim shared across all Pods in the PodGroup, reserved for\nthe PodGroup in ResourceClaimStatus.ReservedFor rather than for individual\nPods."
                                          properties:
                                            name:
                                              description: "Name uniquely identifies this resource claim inside the pod.\nThis must be a DNS_LABEL."
                                              type: string
                                            resourceClaimName:
                                              description: "ResourceClaimName is the name of a ResourceClaim object in the same\nnamespace as this pod.\n\nExactly one of ResourceClaimName and ResourceClaimTemplateName must\nbe set."
                                              type: string
                                            resourceClaimTemplateName:
                                              description: "ResourceClaimTemplateName is the name of a ResourceClaimTemplate\nobject in the same namespace as this pod.\n\nThe template will be used to create a new ResourceClaim, which will\nbe bound to this pod. When this pod is deleted, the ResourceClaim\nwill also be deleted. The pod name and resource name, along with a\ngenerated component, will be used to form a unique name for the\nResourceClaim, which will be recorded in pod.status.resourceClaimStatuses.\n\nWhen the DRAWorkloadResourceClaims feature gate is enabled and the pod\nbelongs to a PodGroup that defines a PodGroupResourceClaim with the same\nName and ResourceClaimTemplateName, this PodResourceClaim resolves to the\nResourceClaim generated for the PodGroup. All pods in the group that\ndefine an equivalent PodResourceClaim matching the\nPodGroupResourceClaim's Name and ResourceClaimTemplateName share the same\ngenerated ResourceClaim. ResourceClaims generated for a PodGroup are\nowned by the PodGroup and their lifecycles are tied to the PodGroup\ninstead of any individual pod.\n\nThis field is immutable and no changes will be made to the\ncorresponding ResourceClaim by the control plane after creating the\nResourceClaim.\n\nExactly one of ResourceClaimName and ResourceClaimTemplateName must\nbe set."
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        type: array
                                        x-kubernetes-list-map-keys:
                                        - name
                                        x-kubernetes-list-type: map
                                      resources:
                                        description: "Resources is the total amount of CPU and Memory resources required by all\ncontainers in the pod. It supports specifying Requests and Limits for\n\"cpu\", \"memory\" and \"hugepages-\" resource names only. ResourceClaims are not supported.\n\nThis field enables fine-grained control over resource allocation for the\nentire pod, allowing resource sharing among containers in a pod.\n\nThis is an alpha field and requires enabling the PodLevelResources feature\ngate."
                                        properties:
                                          claims:
                                            description: "Claims lists the names of resources, defined in spec.resourceClaims,\nthat are used by this container.\n\nThis field depends on the\nDynamicResourceAllocation feature gate.\n\nThis field is immutable. It can only be set for containers."
                                            items:
                                              description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                                              properties:
                                                name:
                                                  description: "Name must match the name of one entry in pod.spec.resourceClaims of\nthe Pod where this field is used. It makes that resource available\ninside a container."
                                                  type: string
                                                request:
                                                  description: "Request is the name chosen for a request in the referenced claim.\nIf empty, everything from the claim is made available, otherwise\nonly the result of this request."
                                                  type: string
                                              required:
                                              - name
                                              type: object
                                            type: array
                                            x-kubernetes-list-map-keys:
                                            - name
                                            x-kubernetes-list-type: map
                                          limits:
                                            additionalProperties:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                              x-kubernetes-int-or-string: true
                                            description: "Limits describes the maximum amount of compute resources allowed.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                            type: object
                                          requests:
                                            additionalProperties:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                              x-kubernetes-int-or-string: true
                                            description: "Requests describes the minimum amount of compute resources required.\nIf Requests is omitted for a container, it defaults to Limits if that is explicitly specified,\notherwise to an implementation-defined value. Requests cannot exceed Limits.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                            type: object
                                        type: object
                                      restartPolicy:
                                        description: "Restart policy for all containers within the pod.\nOne of Always, OnFailure, Never. In some contexts, only a subset of those values may be permitted.\nDefault to Always.\nMore info: https://kubernetes.io/docs/concepts/workloads/pods/pod-lifecycle/#restart-policy"
                                        type: string
                                      runtimeClassName:
                                        description: "RuntimeClassName refers to a RuntimeClass object in the node.k8s.io group, which should be used\nto run this pod.  If no RuntimeClass resource matches the named class, the pod will not be run.\nIf unset or empty, the \"legacy\" RuntimeClass will be used, which is an implicit class with an\nempty definition that uses the default runtime handler.\nMore info: https://git.k8s.io/enhancements/keps/sig-node/585-runtime-class"
                                        type: string
                                      schedulerName:
                                        description: "If specified, the pod will be dispatched by specified scheduler.\nIf not specified, the pod will be dispatched by default scheduler."
                                        type: string
                                      schedulingGates:
                                        description: "SchedulingGates is an opaque list of values that if specified will block scheduling the pod.\nIf schedulingGates is not empty, the pod will stay in the SchedulingGated state and the\nscheduler will not attempt to schedule the pod.\n\nSchedulingGates can only be set at pod creation time, and be removed only afterwards."
                                        items:
                                          description: PodSchedulingGate is associated to a Pod to guard its scheduling.
                                          properties:
                                            name:
                                              description: "Name of the scheduling gate.\nEach scheduling gate must have a unique name field."
                                              type: string
                                          required:
                                          - name
                                          type: object
                                        type: array
                                        x-kubernetes-list-map-keys:
                                        - name
                                        x-kubernetes-list-type: map
                                      schedulingGroup:
                                        description: "SchedulingGroup provides a reference to the immediate scheduling runtime\ngrouping object that this Pod belongs to.\nThis field is used by the scheduler to identify the group and apply the\ncorrect group scheduling policies. The association with a group also\nimpacts other lifecycle aspects of a Pod that are relevant in a wider context\nof scheduling like preemption, resource attachment, etc. If not specified,\nthe Pod is treated as a single unit in all of these aspects.\nThe group object referenced by this field may not exist at the time the\nPod is created.\nThis field is immutable, but a group object with the same name may be\nrecreated with different policies. Doing this during pod scheduling\nmay result in the placement not conforming to the expected policies."
                                        properties:
                                          podGroupName:
                                            description: "PodGroupName specifies the name of the standalone PodGroup object\nthat represents the runtime instance of this group.\nMust be a DNS subdomain."
                                            type: string
                                        type: object
                                      securityContext:
                                        description: "SecurityContext holds pod-level security attributes and common container settings.\nOptional: Defaults to empty.  See type description for default values of each field."
                                        properties:
                                          appArmorProfile:
                                            description: "appArmorProfile is the AppArmor options to use by the containers in this pod.\nNote that this field cannot be set when spec.os.name is windows."
                                            properties:
                                              localhostProfile:
                                                description: "localhostProfile indicates a profile loaded on the node that should be used.\nThe profile must be preconfigured on the node to work.\nMust match the loaded name of the profile.\nMust be set if and only if type is \"Localhost\"."
                                                type: string
                                              type:
                                                description: "type indicates which kind of AppArmor profile will be applied.\nValid options are:\n  Localhost - a profile pre-loaded on the node.\n  RuntimeDefault - the container runtime's default profile.\n  Unconfined - no AppArmor enforcement."
                                                type: string
                                            required:
                                            - type
                                            type: object
                                          fsGroup:
                                            description: "A special supplemental group that applies to all containers in a pod.\nSome volume types allow the Kubelet to change the ownership of that volume\nto be owned by the pod:\n\n1. The owning GID will be the FSGroup\n2. The setgid bit is set (new files created in the volume will be owned by FSGroup)\n3. The permission bits are OR'd with rw-rw----\n\nIf unset, the Kubelet will not modify the ownership and permissions of any volume.\nNote that this field cannot be set when spec.os.name is windows."
                                            format: int64
                                            type: integer
                                          fsGroupChangePolicy:
                                            description: "fsGroupChangePolicy defines behavior of changing ownership and permission of the volume\nbefore being exposed inside Pod. This field will only apply to\nvolume types which support fsGroup based ownership(and permissions).\nIt will have no effect on ephemeral volume types such as: secret, configmaps\nand emptydir.\nValid values are \"OnRootMismatch\" and \"Always\". If not specified, \"Always\" is used.\nNote that this field cannot be set when spec.os.name is windows."
                                            type: string
                                          runAsGroup:
                                            description: "The GID to run the entrypoint of the container process.\nUses runtime default if unset.\nMay also be set in SecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence\nfor that container.\nNote that this field cannot be set when spec.os.name is windows."
                                            format: int64
                                            type: integer
                                          runAsNonRoot:
                                            description: "Indicates that the container must run as a non-root user.\nIf true, the Kubelet will validate the image at runtime to ensure that it\ndoes not run as UID 0 (root) and fail to start the container if it does.\nIf unset or false, no such validation will be performed.\nMay also be set in SecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence."
                                            type: boolean
                                          runAsUser:
                                            description: "The UID to run the entrypoint of the container process.\nDefaults to user specified in image metadata if unspecified.\nMay also be set in SecurityContext.  If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence\nfor that container.\nNote that this field cannot be set when spec.os.name is windows."
                                            format: int64
                                            type: integer
                                          seLinuxChangePolicy:
                                            description: "seLinuxChangePolicy defines how the container's SELinux label is applied to all volumes used by the Pod.\nIt has no effect on nodes that do not support SELinux or to volumes does not support SELinux.\nValid values are \"MountOption\" and \"Recursive\".\n\n\"Recursive\" means relabeling of all files on all Pod volumes by the container runtime.\nThis may be slow for large volumes, but allows mixing privileged and unprivileged Pods sharing the same volume on the same node.\n\n\"MountOption\" mounts all eligible Pod volumes with `-o context` mount option.\nThis requires all Pods that share the same volume to use the same SELinux label.\nIt is not possible to share the same volume among privileged and unprivileged Pods.\nEligible volumes are in-tree FibreChannel and iSCSI volumes, and all CSI volumes\nwhose CSI driver announces SELinux support by setting spec.seLinuxMount: true in their\nCSIDriver instance. Other volumes are always re-labelled recursively.\n\"MountOption\" value is allowed only when SELinuxMount feature gate is enabled.\n\nIf not specified and SELinuxMount feature gate is enabled, \"MountOption\" is used.\nIf not specified and SELinuxMount feature gate is disabled, \"MountOption\" is used for ReadWriteOncePod volumes\nand \"Recursive\" for all other volumes.\n\nThis field affects only Pods that have SELinux label set, either in PodSecurityContext or in SecurityContext of all containers.\n\nAll Pods that use the same volume should use the same seLinuxChangePolicy, otherwise some pods can get stuck in ContainerCreating state.\nNote that this field cannot be set when spec.os.name is windows."
                                            type: string
                                          seLinuxOptions:
                                            description: "The SELinux context to be applied to all containers.\nIf unspecified, the container runtime will allocate a random SELinux context for each\ncontainer.  May also be set in SecurityContext.  If set in\nboth SecurityContext and PodSecurityContext, the value specified in SecurityContext\ntakes precedence for that container.\nNote that this field cannot be set when spec.os.name is windows."
                                            properties:
                                              level:
                                                description: Level is SELinux level label that applies to the container.
                                                type: string
                                              role:
                                                description: Role is a SELinux role label that applies to the container.
                                                type: string
                                              type:
                                                description: Type is a SELinux type label that applies to the container.
                                                type: string
                                              user:
                                                description: User is a SELinux user label that applies to the container.
                                                type: string
                                            type: object
                                          seccompProfile:
                                            description: "The seccomp options to use by the containers in this pod.\nNote that this field cannot be set when spec.os.name is windows."
                                            properties:
                                              localhostProfile:
                                                description: "localhostProfile indicates a profile defined in a file on the node should be used.\nThe profile must be preconfigured on the node to work.\nMust be a descending path, relative to the kubelet's configured seccomp profile location.\nMust be set if type is \"Localhost\". Must NOT be set for any other type."
                                                type: string
                                              type:
                                                description: "type indicates which kind of seccomp profile will be applied.\nValid options are:\n\nLocalhost - a profile defined in a file on the node should be used.\nRuntimeDefault - the container runtime default profile should be used.\nUnconfined - no profile should be applied."
                                                type: string
                                            required:
                                            - type
                                            type: object
                                          supplementalGroups:
                                            description: "A list of groups applied to the first process run in each container, in\naddition to the container's primary GID and fsGroup (if specified).  If\nthe SupplementalGroupsPolicy feature is enabled, the\nsupplementalGroupsPolicy field determines whether these are in addition\nto or instead of any group memberships defined in the container image.\nIf unspecified, no additional groups are added, though group memberships\ndefined in the container image may still be used, depending on the\nsupplementalGroupsPolicy field.\nNote that this field cannot be set when spec.os.name is windows."
                                            items:
                                              format: int64
                                              type: integer
                                            type: array
                                            x-kubernetes-list-type: atomic
                                          supplementalGroupsPolicy:
                                            description: "Defines how supplemental groups of the first container processes are calculated.\nValid values are \"Merge\" and \"Strict\". If not specified, \"Merge\" is used.\n(Alpha) Using the field requires the SupplementalGroupsPolicy feature gate to be enabled\nand the container runtime must implement support for this feature.\nNote that this field cannot be set when spec.os.name is windows."
                                            type: string
                                          sysctls:
                                            description: "Sysctls hold a list of namespaced sysctls used for the pod. Pods with unsupported\nsysctls (by the container runtime) might fail to launch.\nNote that this field cannot be set when spec.os.name is windows."
                                            items:
                                              description: Sysctl defines a kernel parameter to be set
                                              properties:
                                                name:
                                                  description: Name of a property to set
                                                  type: string
                                                value:
                                                  description: Value of a property to set
                                                  type: string
                                              required:
                                              - name
                                              - value
                                              type: object
                                            type: array
                                            x-kubernetes-list-type: atomic
                                          windowsOptions:
                                            description: "The Windows specific settings applied to all containers.\nIf unspecified, the options within a container's SecurityContext will be used.\nIf set in both SecurityContext and PodSecurityContext, the value specified in SecurityContext takes precedence.\nNote that this field cannot be set when spec.os.name is linux."
                                            properties:
                                              gmsaCredentialSpec:
                                                description: "GMSACredentialSpec is where the GMSA admission webhook\n(https://github.com/kubernetes-sigs/windows-gmsa) inlines the contents of the\nGMSA credential spec named by the GMSACredentialSpecName field."
                                                type: string
                                              gmsaCredentialSpecName:
                                                description: GMSACredentialSpecName is the name of the GMSA credential spec to use.
                                                type: string
                                              hostProcess:
                                                description: "HostProcess determines if a container should be run as a 'Host Process' container.\nAll of a Pod's containers must have the same effective HostProcess value\n(it is not allowed to have a mix of HostProcess containers and non-HostProcess containers).\nIn addition, if HostProcess is true then HostNetwork must also be set to true."
                                                type: boolean
                                              runAsUserName:
                                                description: "The UserName in Windows to run the entrypoint of the container process.\nDefaults to the user specified in image metadata if unspecified.\nMay also be set in PodSecurityContext. If set in both SecurityContext and\nPodSecurityContext, the value specified in SecurityContext takes precedence."
                                                type: string
                                            type: object
                                        type: object
                                      serviceAccount:
                                        description: "DeprecatedServiceAccount is a deprecated alias for ServiceAccountName.\nDeprecated: Use serviceAccountName instead."
                                        type: string
                                      serviceAccountName:
                                        description: "ServiceAccountName is the name of the ServiceAccount to use to run this pod.\nMore info: https://kubernetes.io/docs/tasks/configure-pod-container/configure-service-account/"
                                        type: string
                                      setHostnameAsFQDN:
                                        description: "If true the pod's hostname will be configured as the pod's FQDN, rather than the leaf name (the default).\nIn Linux containers, this means setting the FQDN in the hostname field of the kernel (the nodename field of struct utsname).\nIn Windows containers, this means setting the registry value of hostname for the registry key HKEY_LOCAL_MACHINE\\\\SYSTEM\\\\CurrentControlSet\\\\Services\\\\Tcpip\\\\Parameters to FQDN.\nIf a pod does not have FQDN, this has no effect.\nDefault to false."
                                        type: boolean
                                      shareProcessNamespace:
                                        description: "Share a single process namespace between all of the containers in a pod.\nWhen this is set containers will be able to view and signal processes from other containers\nin the same pod, and the first process in each container will not be assigned PID 1.\nHostPID and ShareProcessNamespace cannot both be set.\nOptional: Default to false."
                                        type: boolean
                                      subdomain:
                                        description: "If specified, the fully qualified Pod hostname will be \"<hostname>.<subdomain>.<pod namespace>.svc.<cluster domain>\".\nIf not specified, the pod will not have a domainname at all."
                                        type: string
                                      terminationGracePeriodSeconds:
                                        description: "Optional duration in seconds the pod needs to terminate gracefully. May be decreased in delete request.\nValue must be non-negative integer. The value zero indicates stop immediately via\nthe kill signal (no opportunity to shut down).\nIf this value is nil, the default grace period will be used instead.\nThe grace period is the duration in seconds after the processes running in the pod are sent\na termination signal and the time when the processes are forcibly halted with a kill signal.\nSet this value longer than the expected cleanup time for your process.\nDefaults to 30 seconds."
                                        format: int64
                                        type: integer
                                      tolerations:
                                        description: "If specified, the pod's tolerations."
                                        items:
                                          description: "The pod this Toleration is attached to tolerates any taint that matches\nthe triple <key,value,effect> using the matching operator <operator>."
                                          properties:
                                            effect:
                                              description: "Effect indicates the taint effect to match. Empty means match all taint effects.\nWhen specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute."
                                              type: string
                                            key:
                                              description: "Key is the taint key that the toleration applies to. Empty means match all taint keys.\nIf the key is empty, operator must be Exists; this combination means to match all values and all keys."
                                              type: string
                                            operator:
                                              description: "Operator represents a key's relationship to the value.\nValid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.\nExists is equivalent to wildcard for value, so that a pod can\ntolerate all taints of a particular category.\nLt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators)."
                                              type: string
                                            tolerationSeconds:
                                              description: "TolerationSeconds represents the period of time the toleration (which must be\nof effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,\nit is not set, which means tolerate the taint forever (do not evict). Zero and\nnegative values will be treated as 0 (evict immediately) by the system."
                                              format: int64
                                              type: integer
                                            value:
                                              description: "Value is the taint value the toleration matches to.\nIf the operator is Exists, the value should be empty, otherwise just a regular string."
                                              type: string
                                          type: object
                                        type: array
                                        x-kubernetes-list-type: atomic
                                      topologySpreadConstraints:
                                        description: "TopologySpreadConstraints describes how a group of pods ought to spread across topology\ndomains. Scheduler will schedule pods in a way which abides by the constraints.\nAll topologySpreadConstraints are ANDed."
                                        items:
                                          description: TopologySpreadConstraint specifies how to spread matching pods among the given topology.
                                          properties:
                                            labelSelector:
                                              description: "LabelSelector is used to find matching pods.\nPods that match this label selector are counted to determine the number of pods\nin their corresponding topology domain."
                                              properties:
                                                matchExpressions:
                                                  description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                  items:
                                                    description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                    properties:
                                                      key:
                                                        description: key is the label key that the selector applies to.
                                                        type: string
                                                      operator:
                                                        description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                        type: string
                                                      values:
                                                        description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                  description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                  type: object
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            matchLabelKeys:
                                              description: "MatchLabelKeys is a set of pod label keys to select the pods over which\nspreading will be calculated. The keys are used to lookup values from the\nincoming pod labels, those key-value labels are ANDed with labelSelector\nto select the group of existing pods over which spreading will be calculated\nfor the incoming pod. The same key is forbidden to exist in both MatchLabelKeys and LabelSelector.\nMatchLabelKeys cannot be set when LabelSelector isn't set.\nKeys that don't exist in the incoming pod labels will\nbe ignored. A null or empty list means only match against labelSelector.\n\nThis is a beta field and requires the MatchLabelKeysInPodTopologySpread feature gate to be enabled (enabled by default)."
                                              items:
                                                type: string
                                              type: array
                                              x-kubernetes-list-type: atomic
                                            maxSkew:
                                              description: "MaxSkew describes the degree to which pods may be unevenly distributed.\nWhen `whenUnsatisfiable=DoNotSchedule`, it is the maximum permitted difference\nbetween the number of matching pods in the target topology and the global minimum.\nThe global minimum is the minimum number of matching pods in an eligible domain\nor zero if the number of eligible domains is less than MinDomains.\nFor example, in a 3-zone cluster, MaxSkew is set to 1, and pods with the same\nlabelSelector spread as 2/2/1:\nIn this case, the global minimum is 1.\n| zone1 | zone2 | zone3 |\n|  P P  |  P P  |   P   |\n- if MaxSkew is 1, incoming pod can only be scheduled to zone3 to become 2/2/2;\nscheduling it onto zone1(zone2) would make the ActualSkew(3-1) on zone1(zone2)\nviolate MaxSkew(1).\n- if MaxSkew is 2, incoming pod can be scheduled onto any zone.\nWhen `whenUnsatisfiable=ScheduleAnyway`, it is used to give higher precedence\nto topologies that satisfy it.\nIt's a required field. Default value is 1 and 0 is not allowed."
                                              format: int32
                                              type: integer
                                            minDomains:
                                              description: "MinDomains indicates a minimum number of eligible domains.\nWhen the number of eligible domains with matching topology keys is less than minDomains,\nPod Topology Spread treats \"global minimum\" as 0, and then the calculation of Skew is performed.\nAnd when the number of eligible domains with matching topology keys equals or greater than minDomains,\nthis value has no effect on scheduling.\nAs a result, when the number of eligible domains is less than minDomains,\nscheduler won't schedule more than maxSkew Pods to those domains.\nIf value is nil, the constraint behaves as if MinDomains is equal to 1.\nValid values are integers greater than 0.\nWhen value is not nil, WhenUnsatisfiable must be DoNotSchedule.\n\nFor example, in a 3-zone cluster, MaxSkew is set to 2, MinDomains is set to 5 and pods with the same\nlabelSelector spread as 2/2/2:\n| zone1 | zone2 | zone3 |\n|  P P  |  P P  |  P P  |\nThe number of domains is less than 5(MinDomains), so \"global minimum\" is treated as 0.\nIn this situation, new pod with the same labelSelector cannot be scheduled,\nbecause computed skew will be 3(3 - 0) if new Pod is scheduled to any of the three zones,\nit will violate MaxSkew."
                                              format: int32
                                              type: integer
                                            nodeAffinityPolicy:
                                              description: "NodeAffinityPolicy indicates how we will treat Pod's nodeAffinity/nodeSelector\nwhen calculating pod topology spread skew. Options are:\n- Honor: only nodes matching nodeAffinity/nodeSelector are included in the calculations.\n- Ignore: nodeAffinity/nodeSelector are ignored. All nodes are included in the calculations.\n\nIf this value is nil, the behavior is equivalent to the Honor policy."
                                              type: string
                                            nodeTaintsPolicy:
                                              description: "NodeTaintsPolicy indicates how we will treat node taints when calculating\npod topology spread skew. Options are:\n- Honor: nodes without taints, along with tainted nodes for which the incoming pod\nhas a toleration, are included.\n- Ignore: node taints are ignored. All nodes are included.\n\nIf this value is nil, the behavior is equivalent to the Ignore policy."
                                              type: string
                                            topologyKey:
                                              description: "TopologyKey is the key of node labels. Nodes that have a label with this key\nand identical values are considered to be in the same topology.\nWe consider each <key, value> as a \"bucket\", and try to put balanced number\nof pods into each bucket.\nWe define a domain as a particular instance of a topology.\nAlso, we define an eligible domain as a domain whose nodes meet the requirements of\nnodeAffinityPolicy and nodeTaintsPolicy.\ne.g. If TopologyKey is \"kubernetes.io/hostname\", each Node is a domain of that topology.\nAnd, if TopologyKey is \"topology.kubernetes.io/zone\", each zone is a domain of that topology.\nIt's a required field."
                                              type: string
                                            whenUnsatisfiable:
                                              description: "WhenUnsatisfiable indicates how to deal with a pod if it doesn't satisfy\nthe spread constraint.\n- DoNotSchedule (default) tells the scheduler not to schedule it.\n- ScheduleAnyway tells the scheduler to schedule the pod in any location,\n  but giving higher precedence to topologies that would help reduce the\n  skew.\nA constraint is considered \"Unsatisfiable\" for an incoming pod\nif and only if every possible node assignment for that pod would violate\n\"MaxSkew\" on some topology.\nFor example, in a 3-zone cluster, MaxSkew is set to 1, and pods with the same\nlabelSelector spread as 3/1/1:\n| zone1 | zone2 | zone3 |\n| P P P |   P   |   P   |\nIf WhenUnsatisfiable is set to DoNotSchedule, incoming pod can only be scheduled\nto zone2(zone3) to become 3/2/1(3/1/2) as ActualSkew(2-1) on zone2(zone3) satisfies\nMaxSkew(1). In other words, the cluster can still be imbalanced, but scheduler\nwon't make it *more* imbalanced.\nIt's a required field."
                                              type: string
                                          required:
                                          - maxSkew
                                          - topologyKey
                                          - whenUnsatisfiable
                                          type: object
                                        type: array
                                        x-kubernetes-list-map-keys:
                                        - topologyKey
                                        - whenUnsatisfiable
                                        x-kubernetes-list-type: map
                                      volumes:
                                        description: "List of volumes that can be mounted by containers belonging to the pod.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes"
                                        items:
                                          description: Volume represents a named volume in a pod that may be accessed by any container in the pod.
                                          properties:
                                            awsElasticBlockStore:
                                              description: "awsElasticBlockStore represents an AWS Disk resource that is attached to a\nkubelet's host machine and then exposed to the pod.\nDeprecated: AWSElasticBlockStore is deprecated. All operations for the in-tree\nawsElasticBlockStore type are redirected to the ebs.csi.aws.com CSI driver.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#awselasticblockstore"
                                              properties:
                                                fsType:
                                                  description: "fsType is the filesystem type of the volume that you want to mount.\nTip: Ensure that the filesystem type is supported by the host operating system.\nExamples: \"ext4\", \"xfs\", \"ntfs\". Implicitly inferred to be \"ext4\" if unspecified.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#awselasticblockstore"
                                                  type: string
                                                partition:
                                                  description: "partition is the partition in the volume that you want to mount.\nIf omitted, the default is to mount by volume name.\nExamples: For volume /dev/sda1, you specify the partition as \"1\".\nSimilarly, the volume partition for /dev/sda is \"0\" (or you can leave the property empty)."
                                                  format: int32
                                                  type: integer
                                                readOnly:
                                                  description: "readOnly value true will force the readOnly setting in VolumeMounts.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#awselasticblockstore"
                                                  type: boolean
                                                volumeID:
                                                  description: "volumeID is unique ID of the persistent disk resource in AWS (Amazon EBS volume).\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#awselasticblockstore"
                                                  type: string
                                              required:
                                              - volumeID
                                              type: object
                                            azureDisk:
                                              description: "azureDisk represents an Azure Data Disk mount on the host and bind mount to the pod.\nDeprecated: AzureDisk is deprecated. All operations for the in-tree azureDisk type\nare redirected to the disk.csi.azure.com CSI driver."
                                              properties:
                                                cachingMode:
                                                  description: "cachingMode is the Host Caching mode: None, Read Only, Read Write."
                                                  type: string
                                                diskName:
                                                  description: diskName is the Name of the data disk in the blob storage
                                                  type: string
                                                diskURI:
                                                  description: diskURI is the URI of data disk in the blob storage
                                                  type: string
                                                fsType:
                                                  default: ext4
                                                  description: "fsType is Filesystem type to mount.\nMust be a filesystem type supported by the host operating system.\nEx. \"ext4\", \"xfs\", \"ntfs\". Implicitly inferred to be \"ext4\" if unspecified."
                                                  type: string
                                                kind:
                                                  description: "kind expected values are Shared: multiple blob disks per storage account  Dedicated: single blob disk per storage account  Managed: azure managed data disk (only in managed availability set). defaults to shared"
                                                  type: string
                                                readOnly:
                                                  default: false
                                                  description: "readOnly Defaults to false (read/write). ReadOnly here will force\nthe ReadOnly setting in VolumeMounts."
                                                  type: boolean
                                              required:
                                              - diskName
                                              - diskURI
                                              type: object
                                            azureFile:
                                              description: "azureFile represents an Azure File Service mount on the host and bind mount to the pod.\nDeprecated: AzureFile is deprecated. All operations for the in-tree azureFile type\nare redirected to the file.csi.azure.com CSI driver."
                                              properties:
                                                readOnly:
                                                  description: "readOnly defaults to false (read/write). ReadOnly here will force\nthe ReadOnly setting in VolumeMounts."
                                                  type: boolean
                                                secretName:
                                                  description: secretName is the  name of secret that contains Azure Storage Account Name and Key
                                                  type: string
                                                shareName:
                                                  description: shareName is the azure share Name
                                                  type: string
                                              required:
                                              - secretName
                                              - shareName
                                              type: object
                                            cephfs:
                                              description: "cephFS represents a Ceph FS mount on the host that shares a pod's lifetime.\nDeprecated: CephFS is deprecated and the in-tree cephfs type is no longer supported."
                                              properties:
                                                monitors:
                                                  description: "monitors is Required: Monitors is a collection of Ceph monitors\nMore info: https://examples.k8s.io/volumes/cephfs/README.md#how-to-use-it"
                                                  items:
                                                    type: string
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                                path:
                                                  description: "path is Optional: Used as the mounted root, rather than the full Ceph tree, default is /"
                                                  type: string
                                                readOnly:
                                                  description: "readOnly is Optional: Defaults to false (read/write). ReadOnly here will force\nthe ReadOnly setting in VolumeMounts.\nMore info: https://examples.k8s.io/volumes/cephfs/README.md#how-to-use-it"
                                                  type: boolean
                                                secretFile:
                                                  description: "secretFile is Optional: SecretFile is the path to key ring for User, default is /etc/ceph/user.secret\nMore info: https://examples.k8s.io/volumes/cephfs/README.md#how-to-use-it"
                                                  type: string
                                                secretRef:
                                                  description: "secretRef is Optional: SecretRef is reference to the authentication secret for User, default is empty.\nMore info: https://examples.k8s.io/volumes/cephfs/README.md#how-to-use-it"
                                                  properties:
                                                    name:
                                                      default: ""
                                                      description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                      type: string
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                user:
                                                  description: "user is optional: User is the rados user name, default is admin\nMore info: https://examples.k8s.io/volumes/cephfs/README.md#how-to-use-it"
                                                  type: string
                                              required:
                                              - monitors
                                              type: object
                                            cinder:
                                              description: "cinder represents a cinder volume attached and mounted on kubelets host machine.\nDeprecated: Cinder is deprecated. All operations for the in-tree cinder type\nare redirected to the cinder.csi.openstack.org CSI driver.\nMore info: https://examples.k8s.io/mysql-cinder-pd/README.md"
                                              properties:
                                                fsType:
                                                  description: "fsType is the filesystem type to mount.\nMust be a filesystem type supported by the host operating system.\nExamples: \"ext4\", \"xfs\", \"ntfs\". Implicitly inferred to be \"ext4\" if unspecified.\nMore info: https://examples.k8s.io/mysql-cinder-pd/README.md"
                                                  type: string
                                                readOnly:
                                                  description: "readOnly defaults to false (read/write). ReadOnly here will force\nthe ReadOnly setting in VolumeMounts.\nMore info: https://examples.k8s.io/mysql-cinder-pd/README.md"
                                                  type: boolean
                                                secretRef:
                                                  description: "secretRef is optional: points to a secret object containing parameters used to connect\nto OpenStack."
                                                  properties:
                                                    name:
                                                      default: ""
                                                      description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                      type: string
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                volumeID:
                                                  description: "volumeID used to identify the volume in cinder.\nMore info: https://examples.k8s.io/mysql-cinder-pd/README.md"
                                                  type: string
                                              required:
                                              - volumeID
                                              type: object
                                            configMap:
                                              description: configMap represents a configMap that should populate this volume
                                              properties:
                                                defaultMode:
                                                  description: "defaultMode is optional: mode bits used to set permissions on created files by default.\nMust be an octal value between 0000 and 0777 or a decimal value between 0 and 511.\nYAML accepts both octal and decimal values, JSON requires decimal values for mode bits.\nDefaults to 0644.\nDirectories within the path are not affected by this setting.\nThis might be in conflict with other options that affect the file\nmode, like fsGroup, and the result can be other mode bits set."
                                                  format: int32
                                                  type: integer
                                                items:
                                                  description: "items if unspecified, each key-value pair in the Data field of the referenced\nConfigMap will be projected into the volume as a file whose name is the\nkey and content is the value. If specified, the listed keys will be\nprojected into the specified paths, and unlisted keys will not be\npresent. If a key is specified which is not present in the ConfigMap,\nthe volume setup will error unless it is marked optional. Paths must be\nrelative and may not contain the '..' path or start with '..'."
                                                  items:
                                                    description: Maps a string key to a path within a volume.
                                                    properties:
                                                      key:
                                                        description: key is the key to project.
                                                        type: string
                                                      mode:
                                                        description: "mode is Optional: mode bits used to set permissions on this file.\nMust be an octal value between 0000 and 0777 or a decimal value between 0 and 511.\nYAML accepts both octal and decimal values, JSON requires decimal values for mode bits.\nIf not specified, the volume defaultMode will be used.\nThis might be in conflict with other options that affect the file\nmode, like fsGroup, and the result can be other mode bits set."
                                                        format: int32
                                                        type: integer
                                                      path:
                                                        description: "path is the relative path of the file to map the key to.\nMay not be an absolute path.\nMay not contain the path element '..'.\nMay not start with the string '..'."
                                                        type: string
                                                    required:
                                                    - key
                                                    - path
                                                    type: object
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                                name:
                                                  default: ""
                                                  description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                  type: string
                                                optional:
                                                  description: optional specify whether the ConfigMap or its keys must be defined
                                                  type: boolean
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            csi:
                                              description: "csi (Container Storage Interface) represents ephemeral storage that is handled by certain external CSI drivers."
                                              properties:
                                                driver:
                                                  description: "driver is the name of the CSI driver that handles this volume.\nConsult with your admin for the correct name as registered in the cluster."
                                                  type: string
                                                fsType:
                                                  description: "fsType to mount. Ex. \"ext4\", \"xfs\", \"ntfs\".\nIf not provided, the empty value is passed to the associated CSI driver\nwhich will determine the default filesystem to apply."
                                                  type: string
                                                nodePublishSecretRef:
                                                  description: "nodePublishSecretRef is a reference to the secret object containing\nsensitive information to pass to the CSI driver to complete the CSI\nNodePublishVolume and NodeUnpublishVolume calls.\nThis field is optional, and  may be empty if no secret is required. If the\nsecret object contains more than one secret, all secret references are passed."
                                                  properties:
                                                    name:
                                                      default: ""
                                                      description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                      type: string
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                readOnly:
                                                  description: "readOnly specifies a read-only configuration for the volume.\nDefaults to false (read/write)."
                                                  type: boolean
                                                volumeAttributes:
                                                  additionalProperties:
                                                    type: string
                                                  description: "volumeAttributes stores driver-specific properties that are passed to the CSI\ndriver. Consult your driver's documentation for supported values."
                                                  type: object
                                              required:
                                              - driver
                                              type: object
                                            downwardAPI:
                                              description: downwardAPI represents downward API about the pod that should populate this volume
                                              properties:
                                                defaultMode:
                                                  description: "Optional: mode bits to use on created files by default. Must be a\nOptional: mode bits used to set permissions on created files by default.\nMust be an octal value between 0000 and 0777 or a decimal value between 0 and 511.\nYAML accepts both octal and decimal values, JSON requires decimal values for mode bits.\nDefaults to 0644.\nDirectories within the path are not affected by this setting.\nThis might be in conflict with other options that affect the file\nmode, like fsGroup, and the result can be other mode bits set."
                                                  format: int32
                                                  type: integer
                                                items:
                                                  description: Items is a list of downward API volume file
                                                  items:
                                                    description: DownwardAPIVolumeFile represents information to create the file containing the pod field
                                                    properties:
                                                      fieldRef:
                                                        description: "Required: Selects a field of the pod: only annotations, labels, name, namespace and uid are supported."
                                                        properties:
                                                          apiVersion:
                                                            description: "Version of the schema the FieldPath is written in terms of, defaults to \"v1\"."
                                                            type: string
                                                          fieldPath:
                                                            description: Path of the field to select in the specified API version.
                                                            type: string
                                                        required:
                                                        - fieldPath
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      mode:
                                                        description: "Optional: mode bits used to set permissions on this file, must be an octal value\nbetween 0000 and 0777 or a decimal value between 0 and 511.\nYAML accepts both octal and decimal values, JSON requires decimal values for mode bits.\nIf not specified, the volume defaultMode will be used.\nThis might be in conflict with other options that affect the file\nmode, like fsGroup, and the result can be other mode bits set."
                                                        format: int32
                                                        type: integer
                                                      path:
                                                        description: "Required: Path is  the relative path name of the file to be created. Must not be absolute or contain the '..' path. Must be utf-8 encoded. The first item of the relative path must not start with '..'"
                                                        type: string
                                                      resourceFieldRef:
                                                        description: "Selects a resource of the container: only resources limits and requests\n(limits.cpu, limits.memory, requests.cpu and requests.memory) are currently supported."
                                                        properties:
                                                          containerName:
                                                            description: "Container name: required for volumes, optional for env vars"
                                                            type: string
                                                          divisor:
                                                            anyOf:
                                                            - type: integer
                                                            - type: string
                                                            description: "Specifies the output format of the exposed resources, defaults to \"1\""
                                                            pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                            x-kubernetes-int-or-string: true
                                                          resource:
                                                            description: 'Required: resource to select'
                                                            type: string
                                                        required:
                                                        - resource
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                    required:
                                                    - path
                                                    type: object
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                              type: object
                                            emptyDir:
                                              description: "emptyDir represents a temporary directory that shares a pod's lifetime.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#emptydir"
                                              properties:
                                                medium:
                                                  description: "medium represents what type of storage medium should back this directory.\nThe default is \"\" which means to use the node's default medium.\nMust be an empty string (default) or Memory.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#emptydir"
                                                  type: string
                                                sizeLimit:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  description: "sizeLimit is the total amount of local storage required for this EmptyDir volume.\nThe size limit is also applicable for memory medium.\nThe maximum usage on memory medium EmptyDir would be the minimum value between\nthe SizeLimit specified here and the sum of memory limits of all containers in a pod.\nThe default is nil which means that the limit is undefined.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#emptydir"
                                                  pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                  x-kubernetes-int-or-string: true
                                              type: object
                                            ephemeral:
                                              description: "ephemeral represents a volume that is handled by a cluster storage driver.\nThe volume's lifecycle is tied to the pod that defines it - it will be created before the pod starts,\nand deleted when the pod is removed.\n\nUse this if:\na) the volume is only needed while the pod runs,\nb) features of normal volumes like restoring from snapshot or capacity\n   tracking are needed,\nc) the storage driver is specified through a storage class, and\nd) the storage driver supports dynamic volume provisioning through\n   a PersistentVolumeClaim (see EphemeralVolumeSource for more\n   information on the connection between this volume type\n   and PersistentVolumeClaim).\n\nUse PersistentVolumeClaim or one of the vendor-specific\nAPIs for volumes that persist for longer than the lifecycle\nof an individual pod.\n\nUse CSI for light-weight local ephemeral volumes if the CSI driver is meant to\nbe used that way - see the documentation of the driver for\nmore information.\n\nA pod can use both types of ephemeral volumes and\npersistent volumes at the same time."
                                              properties:
                                                volumeClaimTemplate:
                                                  description: "Will be used to create a stand-alone PVC to provision the volume.\nThe pod in which this EphemeralVolumeSource is embedded will be the\nowner of the PVC, i.e. the PVC will be deleted together with the\npod.  The name of the PVC will be `<pod name>-<volume name>` where\n`<volume name>` is the name from the `PodSpec.Volumes` array\nentry. Pod validation will reject the pod if the concatenated name\nis not valid for a PVC (for example, too long).\n\nAn existing PVC with that name that is not owned by the pod\nwill *not* be used for the pod to avoid using an unrelated\nvolume by mistake. Starting the pod is then blocked until\nthe unrelated PVC is removed. If such a pre-created PVC is\nmeant to be used by the pod, the PVC has to updated with an\nowner reference to the pod once the pod exists. Normally\nthis should not be necessary, but it may be useful when\nmanually reconstructing a broken cluster.\n\nThis field is read-only and no changes will be made by Kubernetes\nto the PVC after it has been created.\n\nRequired, must not be nil."
                                                  properties:
                                                    metadata:
                                                      description: "May contain labels and annotations that will be copied into the PVC\nwhen creating it. No other fields are allowed and will be rejected during\nvalidation."
                                                      properties:
                                                        annotations:
                                                          additionalProperties:
                                                            type: string
                                                          type: object
                                                        finalizers:
                                                          items:
                                                            type: string
                                                          type: array
                                                        labels:
                                                          additionalProperties:
                                                            type: string
                                                          type: object
                                                        name:
                                                          type: string
                                                        namespace:
                                                          type: string
                                                      type: object
                                                    spec:
                                                      description: "The specification for the PersistentVolumeClaim. The entire content is\ncopied unchanged into the PVC that gets created from this\ntemplate. The same fields as in a PersistentVolumeClaim\nare also valid here."
                                                      properties:
                                                        accessModes:
                                                          description: "accessModes contains the desired access modes the volume should have.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#access-modes-1"
                                                          items:
                                                            type: string
                                                          type: array
                                                          x-kubernetes-list-type: atomic
                                                        dataSource:
                                                          description: "dataSource field can be used to specify either:\n* An existing VolumeSnapshot object (snapshot.storage.k8s.io/VolumeSnapshot)\n* An existing PVC (PersistentVolumeClaim)\nIf the provisioner or an external controller can support the specified data source,\nit will create a new volume based on the contents of the specified data source.\nWhen the AnyVolumeDataSource feature gate is enabled, dataSource contents will be copied to dataSourceRef,\nand dataSourceRef contents will be copied to dataSource when dataSourceRef.namespace is not specified.\nIf the namespace is specified, then dataSourceRef will not be copied to dataSource."
                                                          properties:
                                                            apiGroup:
                                                              description: "APIGroup is the group for the resource being referenced.\nIf APIGroup is not specified, the specified Kind must be in the core API group.\nFor any other third-party types, APIGroup is required."
                                                              type: string
                                                            kind:
                                                              description: Kind is the type of resource being referenced
                                                              type: string
                                                            name:
                                                              description: Name is the name of resource being referenced
                                                              type: string
                                                          required:
                                                          - kind
                                                          - name
                                                          type: object
                                                          x-kubernetes-map-type: atomic
                                                        dataSourceRef:
                                                          description: "dataSourceRef specifies the object from which to populate the volume with data, if a non-empty\nvolume is desired. This may be any object from a non-empty API group (non\ncore object) or a PersistentVolumeClaim object.\nWhen this field is specified, volume binding will only succeed if the type of\nthe specified object matches some installed volume populator or dynamic\nprovisioner.\nThis field will replace the functionality of the dataSource field and as such\nif both fields are non-empty, they must have the same value. For backwards\ncompatibility, when namespace isn't specified in dataSourceRef,\nboth fields (dataSource and dataSourceRef) will be set to the same\nvalue automatically if one of them is empty and the other is non-empty.\nWhen namespace is specified in dataSourceRef,\ndataSource isn't set to the same value and must be empty.\nThere are three important differences between dataSource and dataSourceRef:\n* While dataSource only allows two specific types of objects, dataSourceRef\n  allows any non-core object, as well as PersistentVolumeClaim objects.\n* While dataSource ignores disallowed values (dropping them), dataSourceRef\n  preserves all values, and generates an error if a disallowed value is\n  specified.\n* While dataSource only allows local objects, dataSourceRef allows objects\n  in any namespaces.\n(Beta) Using this field requires the AnyVolumeDataSource feature gate to be enabled.\n(Alpha) Using the namespace field of dataSourceRef requires the CrossNamespaceVolumeDataSource feature gate to be enabled."
                                                          properties:
                                                            apiGroup:
                                                              description: "APIGroup is the group for the resource being referenced.\nIf APIGroup is not specified, the specified Kind must be in the core API group.\nFor any other third-party types, APIGroup is required."
                                                              type: string
                                                            kind:
                                                              description: Kind is the type of resource being referenced
                                                              type: string
                                                            name:
                                                              description: Name is the name of resource being referenced
                                                              type: string
                                                            namespace:
                                                              description: "Namespace is the namespace of resource being referenced\nNote that when a namespace is specified, a gateway.networking.k8s.io/ReferenceGrant object is required in the referent namespace to allow that namespace's owner to accept the reference. See the ReferenceGrant documentation for details.\n(Alpha) This field requires the CrossNamespaceVolumeDataSource feature gate to be enabled."
                                                              type: string
                                                          required:
                                                          - kind
                                                          - name
                                                          type: object
                                                        resources:
                                                          description: "resources represents the minimum resources the volume should have.\nUsers are allowed to specify resource requirements\nthat are lower than previous value but must still be higher than capacity recorded in the\nstatus field of the claim.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#resources"
                                                          properties:
                                                            limits:
                                                              additionalProperties:
                                                                anyOf:
                                                                - type: integer
                                                                - type: string
                                                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                                x-kubernetes-int-or-string: true
                                                              description: "Limits describes the maximum amount of compute resources allowed.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                                              type: object
                                                            requests:
                                                              additionalProperties:
                                                                anyOf:
                                                                - type: integer
                                                                - type: string
                                                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                                x-kubernetes-int-or-string: true
                                                              description: "Requests describes the minimum amount of compute resources required.\nIf Requests is omitted for a container, it defaults to Limits if that is explicitly specified,\notherwise to an implementation-defined value. Requests cannot exceed Limits.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                                              type: object
                                                          type: object
                                                        selector:
                                                          description: selector is a label query over volumes to consider for binding.
                                                          properties:
                                                            matchExpressions:
                                                              description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                              items:
                                                                description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                                properties:
                                                                  key:
                                                                    description: key is the label key that the selector applies to.
                                                                    type: string
                                                                  operator:
                                                                    description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                                    type: string
                                                                  values:
                                                                    description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                              description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                              type: object
                                                          type: object
                                                          x-kubernetes-map-type: atomic
                                                        storageClassName:
                                                          description: "storageClassName is the name of the StorageClass required by the claim.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#class-1"
                                                          type: string
                                                        volumeAttributesClassName:
                                                          description: "volumeAttributesClassName may be used to set the VolumeAttributesClass used by this claim.\nIf specified, the CSI driver will create or update the volume with the attributes defined\nin the corresponding VolumeAttributesClass. This has a different purpose than storageClassName,\nit can be changed after the claim is created. An empty string or nil value indicates that no\nVolumeAttributesClass will be applied to the claim. If the claim enters an Infeasible error state,\nthis field can be reset to its previous value (including nil) to cancel the modification.\nIf the resource referred to by volumeAttributesClass does not exist, this PersistentVolumeClaim will be\nset to a Pending state, as reflected by the modifyVolumeStatus field, until such as a resource\nexists.\nMore info: https://kubernetes.io/docs/concepts/storage/volume-attributes-classes/"
                                                          type: string
                                                        volumeMode:
                                                          description: "volumeMode defines what type of volume is required by the claim.\nValue of Filesystem is implied when not included in claim spec."
                                                          type: string
                                                        volumeName:
                                                          description: volumeName is the binding reference to the PersistentVolume backing this claim.
                                                          type: string
                                                      type: object
                                                  required:
                                                  - spec
                                                  type: object
                                              type: object
                                            fc:
                                              description: "fc represents a Fibre Channel resource that is attached to a kubelet's host machine and then exposed to the pod."
                                              properties:
                                                fsType:
                                                  description: "fsType is the filesystem type to mount.\nMust be a filesystem type supported by the host operating system.\nEx. \"ext4\", \"xfs\", \"ntfs\". Implicitly inferred to be \"ext4\" if unspecified."
                                                  type: string
                                                lun:
                                                  description: 'lun is Optional: FC target lun number'
                                                  format: int32
                                                  type: integer
                                                readOnly:
                                                  description: "readOnly is Optional: Defaults to false (read/write). ReadOnly here will force\nthe ReadOnly setting in VolumeMounts."
                                                  type: boolean
                                                targetWWNs:
                                                  description: "targetWWNs is Optional: FC target worldwide names (WWNs)"
                                                  items:
                                                    type: string
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                                wwids:
                                                  description: "wwids Optional: FC volume world wide identifiers (wwids)\nEither wwids or combination of targetWWNs and lun must be set, but not both simultaneously."
                                                  items:
                                                    type: string
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                              type: object
                                            flexVolume:
                                              description: "flexVolume represents a generic volume resource that is\nprovisioned/attached using an exec based plugin.\nDeprecated: FlexVolume is deprecated. Consider using a CSIDriver instead."
                                              properties:
                                                driver:
                                                  description: driver is the name of the driver to use for this volume.
                                                  type: string
                                                fsType:
                                                  description: "fsType is the filesystem type to mount.\nMust be a filesystem type supported by the host operating system.\nEx. \"ext4\", \"xfs\", \"ntfs\". The default filesystem depends on FlexVolume script."
                                                  type: string
                                                options:
                                                  additionalProperties:
                                                    type: string
                                                  description: 'options is Optional: this field holds extra command options if any.'
                                                  type: object
                                                readOnly:
                                                  description: "readOnly is Optional: defaults to false (read/write). ReadOnly here will force\nthe ReadOnly setting in VolumeMounts."
                                                  type: boolean
                                                secretRef:
                                                  description: "secretRef is Optional: secretRef is reference to the secret object containing\nsensitive information to pass to the plugin scripts. This may be\nempty if no secret object is specified. If the secret object\ncontains more than one secret, all secrets are passed to the plugin\nscripts."
                                                  properties:
                                                    name:
                                                      default: ""
                                                      description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                      type: string
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                              required:
                                              - driver
                                              type: object
                                            flocker:
                                              description: "flocker represents a Flocker volume attached to a kubelet's host machine. This depends on the Flocker control service being running.\nDeprecated: Flocker is deprecated and the in-tree flocker type is no longer supported."
                                              properties:
                                                datasetName:
                                                  description: "datasetName is Name of the dataset stored as metadata -> name on the dataset for Flocker\nshould be considered as deprecated"
                                                  type: string
                                                datasetUUID:
                                                  description: datasetUUID is the UUID of the dataset. This is unique identifier of a Flocker dataset
                                                  type: string
                                              type: object
                                            gcePersistentDisk:
                                              description: "gcePersistentDisk represents a GCE Disk resource that is attached to a\nkubelet's host machine and then exposed to the pod.\nDeprecated: GCEPersistentDisk is deprecated. All operations for the in-tree\ngcePersistentDisk type are redirected to the pd.csi.storage.gke.io CSI driver.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#gcepersistentdisk"
                                              properties:
                                                fsType:
                                                  description: "fsType is filesystem type of the volume that you want to mount.\nTip: Ensure that the filesystem type is supported by the host operating system.\nExamples: \"ext4\", \"xfs\", \"ntfs\". Implicitly inferred to be \"ext4\" if unspecified.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#gcepersistentdisk"
                                                  type: string
                                                partition:
                                                  description: "partition is the partition in the volume that you want to mount.\nIf omitted, the default is to mount by volume name.\nExamples: For volume /dev/sda1, you specify the partition as \"1\".\nSimilarly, the volume partition for /dev/sda is \"0\" (or you can leave the property empty).\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#gcepersistentdisk"
                                                  format: int32
                                                  type: integer
                                                pdName:
                                                  description: "pdName is unique name of the PD resource in GCE. Used to identify the disk in GCE.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#gcepersistentdisk"
                                                  type: string
                                                readOnly:
                                                  description: "readOnly here will force the ReadOnly setting in VolumeMounts.\nDefaults to false.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#gcepersistentdisk"
                                                  type: boolean
                                              required:
                                              - pdName
                                              type: object
                                            gitRepo:
                                              description: "gitRepo represents a git repository at a particular revision.\nDeprecated: GitRepo is deprecated. To provision a container with a git repo, mount an\nEmptyDir into an InitContainer that clones the repo using git, then mount the EmptyDir\ninto the Pod's container."
                                              properties:
                                                directory:
                                                  description: "directory is the target directory name.\nMust not contain or start with '..'.  If '.' is supplied, the volume directory will be the\ngit repository.  Otherwise, if specified, the volume will contain the git repository in\nthe subdirectory with the given name."
                                                  type: string
                                                repository:
                                                  description: repository is the URL
                                                  type: string
                                                revision:
                                                  description: revision is the commit hash for the specified revision.
                                                  type: string
                                              required:
                                              - repository
                                              type: object
                                            glusterfs:
                                              description: "glusterfs represents a Glusterfs mount on the host that shares a pod's lifetime.\nDeprecated: Glusterfs is deprecated and the in-tree glusterfs type is no longer supported."
                                              properties:
                                                endpoints:
                                                  description: endpoints is the endpoint name that details Glusterfs topology.
                                                  type: string
                                                path:
                                                  description: "path is the Glusterfs volume path.\nMore info: https://examples.k8s.io/volumes/glusterfs/README.md#create-a-pod"
                                                  type: string
                                                readOnly:
                                                  description: "readOnly here will force the Glusterfs volume to be mounted with read-only permissions.\nDefaults to false.\nMore info: https://examples.k8s.io/volumes/glusterfs/README.md#create-a-pod"
                                                  type: boolean
                                              required:
                                              - endpoints
                                              - path
                                              type: object
                                            hostPath:
                                              description: "hostPath represents a pre-existing file or directory on the host\nmachine that is directly exposed to the container. This is generally\nused for system agents or other privileged things that are allowed\nto see the host machine. Most containers will NOT need this.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#hostpath"
                                              properties:
                                                path:
                                                  description: "path of the directory on the host.\nIf the path is a symlink, it will follow the link to the real path.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#hostpath"
                                                  type: string
                                                type:
                                                  description: "type for HostPath Volume\nDefaults to \"\"\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#hostpath"
                                                  type: string
                                              required:
                                              - path
                                              type: object
                                            image:
                                              description: "image represents an OCI object (a container image or artifact) pulled and mounted on the kubelet's host machine.\nThe volume is resolved at pod startup depending on which PullPolicy value is provided:\n\n- Always: the kubelet always attempts to pull the reference. Container creation will fail If the pull fails.\n- Never: the kubelet never pulls the reference and only uses a local image or artifact. Container creation will fail if the reference isn't present.\n- IfNotPresent: the kubelet pulls if the reference isn't already present on disk. Container creation will fail if the reference isn't present and the pull fails.\n\nThe volume gets re-resolved if the pod gets deleted and recreated, which means that new remote content will become available on pod recreation.\nA failure to resolve or pull the image during pod startup will block containers from starting and may add significant latency. Failures will be retried using normal volume backoff and will be reported on the pod reason and message.\nThe types of objects that may be mounted by this volume are defined by the container runtime implementation on a host machine and at minimum must include all valid types supported by the container image field.\nThe OCI object gets mounted in a single directory (spec.containers[*].volumeMounts.mountPath) by merging the manifest layers in the same way as for container images.\nThe volume will be mounted read-only (ro).\nSub path mounts for containers are not supported (spec.containers[*].volumeMounts.subpath) before 1.33.\nThe field spec.securityContext.fsGroupChangePolicy has no effect on this volume type."
                                              properties:
                                                pullPolicy:
                                                  description: "Policy for pulling OCI objects. Possible values are:\nAlways: the kubelet always attempts to pull the reference. Container creation will fail If the pull fails.\nNever: the kubelet never pulls the reference and only uses a local image or artifact. Container creation will fail if the reference isn't present.\nIfNotPresent: the kubelet pulls if the reference isn't already present on disk. Container creation will fail if the reference isn't present and the pull fails.\nDefaults to Always if :latest tag is specified, or IfNotPresent otherwise."
                                                  type: string
                                                reference:
                                                  description: "Required: Image or artifact reference to be used.\nBehaves in the same way as pod.spec.containers[*].image.\nPull secrets will be assembled in the same way as for the container image by looking up node credentials, SA image pull secrets, and pod spec image pull secrets.\nMore info: https://kubernetes.io/docs/concepts/containers/images\nThis field is optional to allow higher level config management to default or override\ncontainer images in workload controllers like Deployments and StatefulSets."
                                                  type: string
                                              type: object
                                            iscsi:
                                              description: "iscsi represents an ISCSI Disk resource that is attached to a\nkubelet's host machine and then exposed to the pod.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes/#iscsi"
                                              properties:
                                                chapAuthDiscovery:
                                                  description: chapAuthDiscovery defines whether support iSCSI Discovery CHAP authentication
                                                  type: boolean
                                                chapAuthSession:
                                                  description: chapAuthSession defines whether support iSCSI Session CHAP authentication
                                                  type: boolean
                                                fsType:
                                                  description: "fsType is the filesystem type of the volume that you want to mount.\nTip: Ensure that the filesystem type is supported by the host operating system.\nExamples: \"ext4\", \"xfs\", \"ntfs\". Implicitly inferred to be \"ext4\" if unspecified.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#iscsi"
                                                  type: string
                                                initiatorName:
                                                  description: "initiatorName is the custom iSCSI Initiator Name.\nIf initiatorName is specified with iscsiInterface simultaneously, new iSCSI interface\n<target portal>:<volume name> will be created for the connection."
                                                  type: string
                                                iqn:
                                                  description: iqn is the target iSCSI Qualified Name.
                                                  type: string
                                                iscsiInterface:
                                                  default: default
                                                  description: "iscsiInterface is the interface Name that uses an iSCSI transport.\nDefaults to 'default' (tcp)."
                                                  type: string
                                                lun:
                                                  description: lun represents iSCSI Target Lun number.
                                                  format: int32
                                                  type: integer
                                                portals:
                                                  description: "portals is the iSCSI Target Portal List. The portal is either an IP or ip_addr:port if the port\nis other than default (typically TCP ports 860 and 3260)."
                                                  items:
                                                    type: string
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                                readOnly:
                                                  description: "readOnly here will force the ReadOnly setting in VolumeMounts.\nDefaults to false."
                                                  type: boolean
                                                secretRef:
                                                  description: secretRef is the CHAP Secret for iSCSI target and initiator authentication
                                                  properties:
                                                    name:
                                                      default: ""
                                                      description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                      type: string
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                targetPortal:
                                                  description: "targetPortal is iSCSI Target Portal. The Portal is either an IP or ip_addr:port if the port\nis other than default (typically TCP ports 860 and 3260)."
                                                  type: string
                                              required:
                                              - iqn
                                              - lun
                                              - targetPortal
                                              type: object
                                            name:
                                              description: "name of the volume.\nMust be a DNS_LABEL and unique within the pod.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                              type: string
                                            nfs:
                                              description: "nfs represents an NFS mount on the host that shares a pod's lifetime\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#nfs"
                                              properties:
                                                path:
                                                  description: "path that is exported by the NFS server.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#nfs"
                                                  type: string
                                                readOnly:
                                                  description: "readOnly here will force the NFS export to be mounted with read-only permissions.\nDefaults to false.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#nfs"
                                                  type: boolean
                                                server:
                                                  description: "server is the hostname or IP address of the NFS server.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#nfs"
                                                  type: string
                                              required:
                                              - path
                                              - server
                                              type: object
                                            persistentVolumeClaim:
                                              description: "persistentVolumeClaimVolumeSource represents a reference to a\nPersistentVolumeClaim in the same namespace.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#persistentvolumeclaims"
                                              properties:
                                                claimName:
                                                  description: "claimName is the name of a PersistentVolumeClaim in the same namespace as the pod using this volume.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#persistentvolumeclaims"
                                                  type: string
                                                readOnly:
                                                  description: "readOnly Will force the ReadOnly setting in VolumeMounts.\nDefault false."
                                                  type: boolean
                                              required:
                                              - claimName
                                              type: object
                                            photonPersistentDisk:
                                              description: "photonPersistentDisk represents a PhotonController persistent disk attached and mounted on kubelets host machine.\nDeprecated: PhotonPersistentDisk is deprecated and the in-tree photonPersistentDisk type is no longer supported."
                                              properties:
                                                fsType:
                                                  description: "fsType is the filesystem type to mount.\nMust be a filesystem type supported by the host operating system.\nEx. \"ext4\", \"xfs\", \"ntfs\". Implicitly inferred to be \"ext4\" if unspecified."
                                                  type: string
                                                pdID:
                                                  description: pdID is the ID that identifies Photon Controller persistent disk
                                                  type: string
                                              required:
                                              - pdID
                                              type: object
                                            portworxVolume:
                                              description: "portworxVolume represents a portworx volume attached and mounted on kubelets host machine.\nDeprecated: PortworxVolume is deprecated. All operations for the in-tree portworxVolume type\nare redirected to the pxd.portworx.com CSI driver."
                                              properties:
                                                fsType:
                                                  description: "fSType represents the filesystem type to mount\nMust be a filesystem type supported by the host operating system.\nEx. \"ext4\", \"xfs\". Implicitly inferred to be \"ext4\" if unspecified."
                                                  type: string
                                                readOnly:
                                                  description: "readOnly defaults to false (read/write). ReadOnly here will force\nthe ReadOnly setting in VolumeMounts."
                                                  type: boolean
                                                volumeID:
                                                  description: volumeID uniquely identifies a Portworx volume
                                                  type: string
                                              required:
                                              - volumeID
                                              type: object
                                            projected:
                                              description: "projected items for all in one resources secrets, configmaps, and downward API"
                                              properties:
                                                defaultMode:
                                                  description: "defaultMode are the mode bits used to set permissions on created files by default.\nMust be an octal value between 0000 and 0777 or a decimal value between 0 and 511.\nYAML accepts both octal and decimal values, JSON requires decimal values for mode bits.\nDirectories within the path are not affected by this setting.\nThis might be in conflict with other options that affect the file\nmode, like fsGroup, and the result can be other mode bits set."
                                                  format: int32
                                                  type: integer
                                                sources:
                                                  description: "sources is the list of volume projections. Each entry in this list\nhandles one source."
                                                  items:
                                                    description: "Projection that may be projected along with other supported volume types.\nExactly one of these fields must be set."
                                                    properties:
                                                      clusterTrustBundle:
                                                        description: "ClusterTrustBundle allows a pod to access the `.spec.trustBundle` field\nof ClusterTrustBundle objects in an auto-updating file.\n\nAlpha, gated by the ClusterTrustBundleProjection feature gate.\n\nClusterTrustBundle objects can either be selected by name, or by the\ncombination of signer name and a label selector.\n\nKubelet performs aggressive normalization of the PEM contents written\ninto the pod filesystem.  Esoteric PEM features such as inter-block\ncomments and block headers are stripped.  Certificates are deduplicated.\nThe ordering of certificates within the file is arbitrary, and Kubelet\nmay change the order over time."
                                                        properties:
                                                          labelSelector:
                                                            description: "Select all ClusterTrustBundles that match this label selector.  Only has\neffect if signerName is set.  Mutually-exclusive with name.  If unset,\ninterpreted as \"match nothing\".  If set but empty, interpreted as \"match\neverything\"."
                                                            properties:
                                                              matchExpressions:
                                                                description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                                                items:
                                                                  description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                                                  properties:
                                                                    key:
                                                                      description: key is the label key that the selector applies to.
                                                                      type: string
                                                                    operator:
                                                                      description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                                                      type: string
                                                                    values:
                                                                      description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                                                description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                                                type: object
                                                            type: object
                                                            x-kubernetes-map-type: atomic
                                                          name:
                                                            description: "Select a single ClusterTrustBundle by object name.  Mutually-exclusive\nwith signerName and labelSelector."
                                                            type: string
                                                          optional:
                                                            description: "If true, don't block pod startup if the referenced ClusterTrustBundle(s)\naren't available.  If using name, then the named ClusterTrustBundle is\nallowed not to exist.  If using signerName, then the combination of\nsignerName and labelSelector is allowed to match zero\nClusterTrustBundles."
                                                            type: boolean
                                                          path:
                                                            description: Relative path from the volume root to write the bundle.
                                                            type: string
                                                          signerName:
                                                            description: "Select all ClusterTrustBundles that match this signer name.\nMutually-exclusive with name.  The contents of all selected\nClusterTrustBundles will be unified and deduplicated."
                                                            type: string
                                                        required:
                                                        - path
                                                        type: object
                                                      configMap:
                                                        description: configMap information about the configMap data to project
                                                        properties:
                                                          items:
                                                            description: "items if unspecified, each key-value pair in the Data field of the referenced\nConfigMap will be projected into the volume as a file whose name is the\nkey and content is the value. If specified, the listed keys will be\nprojected into the specified paths, and unlisted keys will not be\npresent. If a key is specified which is not present in the ConfigMap,\nthe volume setup will error unless it is marked optional. Paths must be\nrelative and may not contain the '..' path or start with '..'."
                                                            items:
                                                              description: Maps a string key to a path within a volume.
                                                              properties:
                                                                key:
                                                                  description: key is the key to project.
                                                                  type: string
                                                                mode:
                                                                  description: "mode is Optional: mode bits used to set permissions on this file.\nMust be an octal value between 0000 and 0777 or a decimal value between 0 and 511.\nYAML accepts both octal and decimal values, JSON requires decimal values for mode bits.\nIf not specified, the volume defaultMode will be used.\nThis might be in conflict with other options that affect the file\nmode, like fsGroup, and the result can be other mode bits set."
                                                                  format: int32
                                                                  type: integer
                                                                path:
                                                                  description: "path is the relative path of the file to map the key to.\nMay not be an absolute path.\nMay not contain the path element '..'.\nMay not start with the string '..'."
                                                                  type: string
                                                              required:
                                                              - key
                                                              - path
                                                              type: object
                                                            type: array
                                                            x-kubernetes-list-type: atomic
                                                          name:
                                                            default: ""
                                                            description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                            type: string
                                                          optional:
                                                            description: optional specify whether the ConfigMap or its keys must be defined
                                                            type: boolean
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      downwardAPI:
                                                        description: downwardAPI information about the downwardAPI data to project
                                                        properties:
                                                          items:
                                                            description: Items is a list of DownwardAPIVolume file
                                                            items:
                                                              description: DownwardAPIVolumeFile represents information to create the file containing the pod field
                                                              properties:
                                                                fieldRef:
                                                                  description: "Required: Selects a field of the pod: only annotations, labels, name, namespace and uid are supported."
                                                                  properties:
                                                                    apiVersion:
                                                                      description: "Version of the schema the FieldPath is written in terms of, defaults to \"v1\"."
                                                                      type: string
                                                                    fieldPath:
                                                                      description: Path of the field to select in the specified API version.
                                                                      type: string
                                                                  required:
                                                                  - fieldPath
                                                                  type: object
                                                                  x-kubernetes-map-type: atomic
                                                                mode:
                                                                  description: "Optional: mode bits used to set permissions on this file, must be an octal value\nbetween 0000 and 0777 or a decimal value between 0 and 511.\nYAML accepts both octal and decimal values, JSON requires decimal values for mode bits.\nIf not specified, the volume defaultMode will be used.\nThis might be in conflict with other options that affect the file\nmode, like fsGroup, and the result can be other mode bits set."
                                                                  format: int32
                                                                  type: integer
                                                                path:
                                                                  description: "Required: Path is  the relative path name of the file to be created. Must not be absolute or contain the '..' path. Must be utf-8 encoded. The first item of the relative path must not start with '..'"
                                                                  type: string
                                                                resourceFieldRef:
                                                                  description: "Selects a resource of the container: only resources limits and requests\n(limits.cpu, limits.memory, requests.cpu and requests.memory) are currently supported."
                                                                  properties:
                                                                    containerName:
                                                                      description: "Container name: required for volumes, optional for env vars"
                                                                      type: string
                                                                    divisor:
                                                                      anyOf:
                                                                      - type: integer
                                                                      - type: string
                                                                      description: "Specifies the output format of the exposed resources, defaults to \"1\""
                                                                      pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                                                      x-kubernetes-int-or-string: true
                                                                    resource:
                                                                      description: 'Required: resource to select'
                                                                      type: string
                                                                  required:
                                                                  - resource
                                                                  type: object
                                                                  x-kubernetes-map-type: atomic
                                                              required:
                                                              - path
                                                              type: object
                                                            type: array
                                                            x-kubernetes-list-type: atomic
                                                        type: object
                                                      podCertificate:
                                                        description: "Projects an auto-rotating credential bundle (private key and certificate\nchain) that the pod can use either as a TLS client or server.\n\nKubelet generates a private key and uses it to send a\nPodCertificateRequest to the named signer.  Once the signer approves the\nrequest and issues a certificate chain, Kubelet writes the key and\ncertificate chain to the pod filesystem.  The pod does not start until\ncertificates have been issued for each podCertificate projected volume\nsource in its spec.\n\nKubelet will begin trying to rotate the certificate at the time indicated\nby the signer using the PodCertificateRequest.Status.BeginRefreshAt\ntimestamp.\n\nKubelet can write a single file, indicated by the credentialBundlePath\nfield, or separate files, indicated by the keyPath and\ncertificateChainPath fields.\n\nThe credential bundle is a single file in PEM format.  The first PEM\nentry is the private key (in PKCS#8 format), and the remaining PEM\nentries are the certificate chain issued by the signer (typically,\nsigners will return their certificate chain in leaf-to-root order).\n\nPrefer using the credential bundle format, since your application code\ncan read it atomically.  If you use keyPath and certificateChainPath,\nyour application must make two separate file reads. If these coincide\nwith a certificate rotation, it is possible that the private key and leaf\ncertificate you read may not correspond to each other.  Your application\nwill need to check for this condition, and re-read until they are\nconsistent.\n\nThe named signer controls chooses the format of the certificate it\nissues; consult the signer implementation's documentation to learn how to\nuse the certificates it issues."
                                                        properties:
                                                          certificateChainPath:
                                                            description: "Write the certificate chain at this path in the projected volume.\n\nMost applications should use credentialBundlePath.  When using keyPath\nand certificateChainPath, your application needs to check that the key\nand leaf certificate are consistent, because it is possible to read the\nfiles mid-rotation."
                                                            type: string
                                                          credentialBundlePath:
                                                            description: "Write the credential bundle at this path in the projected volume.\n\nThe credential bundle is a single file that contains multiple PEM blocks.\nThe first PEM block is a PRIVATE KEY block, containing a PKCS#8 private\nkey.\n\nThe remaining blocks are CERTIFICATE blocks, containing the issued\ncertificate chain from the signer (leaf and any intermediates).\n\nUsing credentialBundlePath lets your Pod's application code make a single\natomic read that retrieves a consistent key and certificate chain.  If you\nproject them to separate files, your application code will need to\nadditionally check that the leaf certificate was issued to the key."
                                                            type: string
                                                          keyPath:
                                                            description: "Write the key at this path in the projected volume.\n\nMost applications should use credentialBundlePath.  When using keyPath\nand certificateChainPath, your application needs to check that the key\nand leaf certificate are consistent, because it is possible to read the\nfiles mid-rotation."
                                                            type: string
                                                          keyType:
                                                            description: "The type of keypair Kubelet will generate for the pod.\n\nValid values are \"RSA3072\", \"RSA4096\", \"ECDSAP256\", \"ECDSAP384\",\n\"ECDSAP521\", and \"ED25519\"."
                                                            type: string
                                                          maxExpirationSeconds:
                                                            description: "maxExpirationSeconds is the maximum lifetime permitted for the\ncertificate.\n\nKubelet copies this value verbatim into the PodCertificateRequests it\ngenerates for this projection.\n\nIf omitted, kube-apiserver will set it to 86400(24 hours). kube-apiserver\nwill reject values shorter than 3600 (1 hour).  The maximum allowable\nvalue is 7862400 (91 days).\n\nThe signer implementation is then free to issue a certificate with any\nlifetime *shorter* than MaxExpirationSeconds, but no shorter than 3600\nseconds (1 hour).  This constraint is enforced by kube-apiserver.\n`kubernetes.io` signers will never issue certificates with a lifetime\nlonger than 24 hours."
                                                            format: int32
                                                            type: integer
                                                          signerName:
                                                            description: "Kubelet's generated CSRs will be addressed to this signer."
                                                            type: string
                                                          userAnnotations:
                                                            additionalProperties:
                                                              type: string
                                                            description: "userAnnotations allow pod authors to pass additional information to\nthe signer implementation.  Kubernetes does not restrict or validate this\nmetadata in any way.\n\nThese values are copied verbatim into the `spec.unverifiedUserAnnotations` field of\nthe PodCertificateRequest objects that Kubelet creates.\n\nEntries are subject to the same validation as object metadata annotations,\nwith the addition that all keys must be domain-prefixed. No restrictions\nare placed on values, except an overall size limitation on the entire field.\n\nSigners should document the keys and values they support. Signers should\ndeny requests that contain keys they do not recognize."
                                                            type: object
                                                        required:
                                                        - keyType
                                                        - signerName
                                                        type: object
                                                      secret:
                                                        description: secret information about the secret data to project
                                                        properties:
                                                          items:
                                                            description: "items if unspecified, each key-value pair in the Data field of the referenced\nSecret will be projected into the volume as a file whose name is the\nkey and content is the value. If specified, the listed keys will be\nprojected into the specified paths, and unlisted keys will not be\npresent. If a key is specified which is not present in the Secret,\nthe volume setup will error unless it is marked optional. Paths must be\nrelative and may not contain the '..' path or start with '..'."
                                                            items:
                                                              description: Maps a string key to a path within a volume.
                                                              properties:
                                                                key:
                                                                  description: key is the key to project.
                                                                  type: string
                                                                mode:
                                                                  description: "mode is Optional: mode bits used to set permissions on this file.\nMust be an octal value between 0000 and 0777 or a decimal value between 0 and 511.\nYAML accepts both octal and decimal values, JSON requires decimal values for mode bits.\nIf not specified, the volume defaultMode will be used.\nThis might be in conflict with other options that affect the file\nmode, like fsGroup, and the result can be other mode bits set."
                                                                  format: int32
                                                                  type: integer
                                                                path:
                                                                  description: "path is the relative path of the file to map the key to.\nMay not be an absolute path.\nMay not contain the path element '..'.\nMay not start with the string '..'."
                                                                  type: string
                                                              required:
                                                              - key
                                                              - path
                                                              type: object
                                                            type: array
                                                            x-kubernetes-list-type: atomic
                                                          name:
                                                            default: ""
                                                            description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                            type: string
                                                          optional:
                                                            description: optional field specify whether the Secret or its key must be defined
                                                            type: boolean
                                                        type: object
                                                        x-kubernetes-map-type: atomic
                                                      serviceAccountToken:
                                                        description: serviceAccountToken is information about the serviceAccountToken data to project
                                                        properties:
                                                          audience:
                                                            description: "audience is the intended audience of the token. A recipient of a token\nmust identify itself with an identifier specified in the audience of the\ntoken, and otherwise should reject the token. The audience defaults to the\nidentifier of the apiserver."
                                                            type: string
                                                          expirationSeconds:
                                                            description: "expirationSeconds is the requested duration of validity of the service\naccount token. As the token approaches expiration, the kubelet volume\nplugin will proactively rotate the service account token. The kubelet will\nstart trying to rotate the token if the token is older than 80 percent of\nits time to live or if the token is older than 24 hours.Defaults to 1 hour\nand must be at least 10 minutes."
                                                            format: int64
                                                            type: integer
                                                          path:
                                                            description: "path is the path relative to the mount point of the file to project the\ntoken into."
                                                            type: string
                                                        required:
                                                        - path
                                                        type: object
                                                    type: object
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                              type: object
                                            quobyte:
                                              description: "quobyte represents a Quobyte mount on the host that shares a pod's lifetime.\nDeprecated: Quobyte is deprecated and the in-tree quobyte type is no longer supported."
                                              properties:
                                                group:
                                                  description: "group to map volume access to\nDefault is no group"
                                                  type: string
                                                readOnly:
                                                  description: "readOnly here will force the Quobyte volume to be mounted with read-only permissions.\nDefaults to false."
                                                  type: boolean
                                                registry:
                                                  description: "registry represents a single or multiple Quobyte Registry services\nspecified as a string as host:port pair (multiple entries are separated with commas)\nwhich acts as the central registry for volumes"
                                                  type: string
                                                tenant:
                                                  description: "tenant owning the given Quobyte volume in the Backend\nUsed with dynamically provisioned Quobyte volumes, value is set by the plugin"
                                                  type: string
                                                user:
                                                  description: "user to map volume access to\nDefaults to serivceaccount user"
                                                  type: string
                                                volume:
                                                  description: volume is a string that references an already created Quobyte volume by name.
                                                  type: string
                                              required:
                                              - registry
                                              - volume
                                              type: object
                                            rbd:
                                              description: "rbd represents a Rados Block Device mount on the host that shares a pod's lifetime.\nDeprecated: RBD is deprecated and the in-tree rbd type is no longer supported."
                                              properties:
                                                fsType:
                                                  description: "fsType is the filesystem type of the volume that you want to mount.\nTip: Ensure that the filesystem type is supported by the host operating system.\nExamples: \"ext4\", \"xfs\", \"ntfs\". Implicitly inferred to be \"ext4\" if unspecified.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#rbd"
                                                  type: string
                                                image:
                                                  description: "image is the rados image name.\nMore info: https://examples.k8s.io/volumes/rbd/README.md#how-to-use-it"
                                                  type: string
                                                keyring:
                                                  default: /etc/ceph/keyring
                                                  description: "keyring is the path to key ring for RBDUser.\nDefault is /etc/ceph/keyring.\nMore info: https://examples.k8s.io/volumes/rbd/README.md#how-to-use-it"
                                                  type: string
                                                monitors:
                                                  description: "monitors is a collection of Ceph monitors.\nMore info: https://examples.k8s.io/volumes/rbd/README.md#how-to-use-it"
                                                  items:
                                                    type: string
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                                pool:
                                                  default: rbd
                                                  description: "pool is the rados pool name.\nDefault is rbd.\nMore info: https://examples.k8s.io/volumes/rbd/README.md#how-to-use-it"
                                                  type: string
                                                readOnly:
                                                  description: "readOnly here will force the ReadOnly setting in VolumeMounts.\nDefaults to false.\nMore info: https://examples.k8s.io/volumes/rbd/README.md#how-to-use-it"
                                                  type: boolean
                                                secretRef:
                                                  description: "secretRef is name of the authentication secret for RBDUser. If provided\noverrides keyring.\nDefault is nil.\nMore info: https://examples.k8s.io/volumes/rbd/README.md#how-to-use-it"
                                                  properties:
                                                    name:
                                                      default: ""
                                                      description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                      type: string
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                user:
                                                  default: admin
                                                  description: "user is the rados user name.\nDefault is admin.\nMore info: https://examples.k8s.io/volumes/rbd/README.md#how-to-use-it"
                                                  type: string
                                              required:
                                              - image
                                              - monitors
                                              type: object
                                            scaleIO:
                                              description: "scaleIO represents a ScaleIO persistent volume attached and mounted on Kubernetes nodes.\nDeprecated: ScaleIO is deprecated and the in-tree scaleIO type is no longer supported."
                                              properties:
                                                fsType:
                                                  default: xfs
                                                  description: "fsType is the filesystem type to mount.\nMust be a filesystem type supported by the host operating system.\nEx. \"ext4\", \"xfs\", \"ntfs\".\nDefault is \"xfs\"."
                                                  type: string
                                                gateway:
                                                  description: gateway is the host address of the ScaleIO API Gateway.
                                                  type: string
                                                protectionDomain:
                                                  description: protectionDomain is the name of the ScaleIO Protection Domain for the configured storage.
                                                  type: string
                                                readOnly:
                                                  description: "readOnly Defaults to false (read/write). ReadOnly here will force\nthe ReadOnly setting in VolumeMounts."
                                                  type: boolean
                                                secretRef:
                                                  description: "secretRef references to the secret for ScaleIO user and other\nsensitive information. If this is not provided, Login operation will fail."
                                                  properties:
                                                    name:
                                                      default: ""
                                                      description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                      type: string
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                sslEnabled:
                                                  description: "sslEnabled Flag enable/disable SSL communication with Gateway, default false"
                                                  type: boolean
                                                storageMode:
                                                  default: ThinProvisioned
                                                  description: "storageMode indicates whether the storage for a volume should be ThickProvisioned or ThinProvisioned.\nDefault is ThinProvisioned."
                                                  type: string
                                                storagePool:
                                                  description: storagePool is the ScaleIO Storage Pool associated with the protection domain.
                                                  type: string
                                                system:
                                                  description: system is the name of the storage system as configured in ScaleIO.
                                                  type: string
                                                volumeName:
                                                  description: "volumeName is the name of a volume already created in the ScaleIO system\nthat is associated with this volume source."
                                                  type: string
                                              required:
                                              - gateway
                                              - secretRef
                                              - system
                                              type: object
                                            secret:
                                              description: "secret represents a secret that should populate this volume.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#secret"
                                              properties:
                                                defaultMode:
                                                  description: "defaultMode is Optional: mode bits used to set permissions on created files by default.\nMust be an octal value between 0000 and 0777 or a decimal value between 0 and 511.\nYAML accepts both octal and decimal values, JSON requires decimal values\nfor mode bits. Defaults to 0644.\nDirectories within the path are not affected by this setting.\nThis might be in conflict with other options that affect the file\nmode, like fsGroup, and the result can be other mode bits set."
                                                  format: int32
                                                  type: integer
                                                items:
                                                  description: "items If unspecified, each key-value pair in the Data field of the referenced\nSecret will be projected into the volume as a file whose name is the\nkey and content is the value. If specified, the listed keys will be\nprojected into the specified paths, and unlisted keys will not be\npresent. If a key is specified which is not present in the Secret,\nthe volume setup will error unless it is marked optional. Paths must be\nrelative and may not contain the '..' path or start with '..'."
                                                  items:
                                                    description: Maps a string key to a path within a volume.
                                                    properties:
                                                      key:
                                                        description: key is the key to project.
                                                        type: string
                                                      mode:
                                                        description: "mode is Optional: mode bits used to set permissions on this file.\nMust be an octal value between 0000 and 0777 or a decimal value between 0 and 511.\nYAML accepts both octal and decimal values, JSON requires decimal values for mode bits.\nIf not specified, the volume defaultMode will be used.\nThis might be in conflict with other options that affect the file\nmode, like fsGroup, and the result can be other mode bits set."
                                                        format: int32
                                                        type: integer
                                                      path:
                                                        description: "path is the relative path of the file to map the key to.\nMay not be an absolute path.\nMay not contain the path element '..'.\nMay not start with the string '..'."
                                                        type: string
                                                    required:
                                                    - key
                                                    - path
                                                    type: object
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                                optional:
                                                  description: optional field specify whether the Secret or its keys must be defined
                                                  type: boolean
                                                secretName:
                                                  description: "secretName is the name of the secret in the pod's namespace to use.\nMore info: https://kubernetes.io/docs/concepts/storage/volumes#secret"
                                                  type: string
                                              type: object
                                            storageos:
                                              description: "storageOS represents a StorageOS volume attached and mounted on Kubernetes nodes.\nDeprecated: StorageOS is deprecated and the in-tree storageos type is no longer supported."
                                              properties:
                                                fsType:
                                                  description: "fsType is the filesystem type to mount.\nMust be a filesystem type supported by the host operating system.\nEx. \"ext4\", \"xfs\", \"ntfs\". Implicitly inferred to be \"ext4\" if unspecified."
                                                  type: string
                                                readOnly:
                                                  description: "readOnly defaults to false (read/write). ReadOnly here will force\nthe ReadOnly setting in VolumeMounts."
                                                  type: boolean
                                                secretRef:
                                                  description: "secretRef specifies the secret to use for obtaining the StorageOS API\ncredentials.  If not specified, default values will be attempted."
                                                  properties:
                                                    name:
                                                      default: ""
                                                      description: "Name of the referent.\nThis field is effectively required, but due to backwards compatibility is\nallowed to be empty. Instances of this type with an empty value here are\nalmost certainly wrong.\nMore info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names"
                                                      type: string
                                                  type: object
                                                  x-kubernetes-map-type: atomic
                                                volumeName:
                                                  description: "volumeName is the human-readable name of the StorageOS volume.  Volume\nnames are only unique within a namespace."
                                                  type: string
                                                volumeNamespace:
                                                  description: "volumeNamespace specifies the scope of the volume within StorageOS.  If no\nnamespace is specified then the Pod's namespace will be used.  This allows the\nKubernetes name scoping to be mirrored within StorageOS for tighter integration.\nSet VolumeName to any name to override the default behaviour.\nSet to \"default\" if you are not using namespaces within StorageOS.\nNamespaces that do not pre-exist within StorageOS will be created."
                                                  type: string
                                              type: object
                                            vsphereVolume:
                                              description: "vsphereVolume represents a vSphere volume attached and mounted on kubelets host machine.\nDeprecated: VsphereVolume is deprecated. All operations for the in-tree vsphereVolume type\nare redirected to the csi.vsphere.vmware.com CSI driver."
                                              properties:
                                                fsType:
                                                  description: "fsType is filesystem type to mount.\nMust be a filesystem type supported by the host operating system.\nEx. \"ext4\", \"xfs\", \"ntfs\". Implicitly inferred to be \"ext4\" if unspecified."
                                                  type: string
                                                storagePolicyID:
                                                  description: "storagePolicyID is the storage Policy Based Management (SPBM) profile ID associated with the StoragePolicyName."
                                                  type: string
                                                storagePolicyName:
                                                  description: "storagePolicyName is the storage Policy Based Management (SPBM) profile name."
                                                  type: string
                                                volumePath:
                                                  description: volumePath is the path that identifies vSphere volume vmdk
                                                  type: string
                                              required:
                                              - volumePath
                                              type: object
                                          required:
                                          - name
                                          type: object
                                        type: array
                                        x-kubernetes-list-map-keys:
                                        - name
                                        x-kubernetes-list-type: map
                                    required:
                                    - containers
                                    type: object
                                type: object
                              ttlSecondsAfterFinished:
                                description: "ttlSecondsAfterFinished limits the lifetime of a Job that has finished\nexecution (either Complete or Failed). If this field is set,\nttlSecondsAfterFinished after the Job finishes, it is eligible to be\nautomatically deleted. When the Job is being deleted, its lifecycle\nguarantees (e.g. finalizers) will be honored. If this field is unset,\nthe Job won't be automatically deleted. If this field is set to zero,\nthe Job becomes eligible to be deleted immediately after it finishes."
                                format: int32
                                type: integer
                            required:
                            - template
                            type: object
                        type: object
                    required:
                    - name
                    - template
                    type: object
                  type: array
                  x-kubernetes-list-map-keys:
                  - name
                  x-kubernetes-list-type: map
                startupPolicy:
                  description: "startupPolicy configures in what order jobs must be started\nDeprecated: StartupPolicy is deprecated, please use the DependsOn API."
                  properties:
                    startupPolicyOrder:
                      description: "startupPolicyOrder determines the startup order of the ReplicatedJobs.\nAnyOrder means to start replicated jobs in any order.\nInOrder means to start them as they are listed in the JobSet. A ReplicatedJob is started only\nwhen all the jobs of the previous one are ready."
                      enum:
                      - AnyOrder
                      - InOrder
                      type: string
                  required:
                  - startupPolicyOrder
                  type: object
                  x-kubernetes-validations:
                  - message: Value is immutable
                    rule: "self == oldSelf"
                successPolicy:
                  description: "successPolicy configures when to declare the JobSet as\nsucceeded.\nThe JobSet is always declared succeeded if all jobs in the set\nfinished with status complete."
                  properties:
                    operator:
                      description: operator determines either All or Any of the selected jobs should succeed to consider the JobSet successful
                      enum:
                      - All
                      - Any
                      type: string
                    targetReplicatedJobs:
                      description: "targetReplicatedJobs are the names of the replicated jobs the operator will apply to.\nA null or empty list will apply to all replicatedJobs."
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - operator
                  type: object
                  x-kubernetes-validations:
                  - message: Value is immutable
                    rule: "self == oldSelf"
                suspend:
                  description: suspend suspends all running child Jobs when set to true.
                  type: boolean
                ttlSecondsAfterFinished:
                  description: "ttlSecondsAfterFinished limits the lifetime of a JobSet that has finished\nexecution (either Complete or Failed). If this field is set,\nTTLSecondsAfterFinished after the JobSet finishes, it is eligible to be\nautomatically deleted. When the JobSet is being deleted, its lifecycle\nguarantees (e.g. finalizers) will be honored. If this field is unset,\nthe JobSet won't be automatically deleted. If this field is set to zero,\nthe JobSet becomes eligible to be deleted immediately after it finishes."
                  format: int32
                  minimum: 0
                  type: integer
                volumeClaimPolicies:
                  description: "volumeClaimPolicies is a list of policies for persistent volume claims that pods are allowed\nto reference. JobSet controller automatically adds the required volume claims to the\npod template. Every claim in this list must have at least one matching (by name)\nvolumeMount in one container in the template."
                  items:
                    description: volumeClaimPolicy defines volume claim templates and lifecycle management for shared PVCs.
                    properties:
                      retentionPolicy:
                        description: "retentionPolicy describes the lifecycle of persistent volume claims created from the template.\nBy default, all persistent volume claims are deleted once JobSet is deleted."
                        properties:
                          whenDeleted:
                            default: Delete
                            description: whenDeleted specifies what happens to PVCs when JobSet is deleted.
                            enum:
                            - Delete
                            - Retain
                            type: string
                        type: object
                      templates:
                        description: "templates is a list of shared PVC claims that ReplicatedJobs are allowed to reference.\nThe JobSet controller is responsible for creating shared PVCs that can be mounted by\nmultiple ReplicatedJobs. Every claim in this list must have a matching (by name)\nvolumeMount in one container or initContainer in at least one ReplicatedJob template.\nReplicatedJob template must not have volumes with the same name as defined in this template.\nPVC template must not have the namespace parameter.\nGenerated PVC naming convention: <claim-name>-<jobset-name>\nExample: \"model-cache-trainjob\" (shared volume across all ReplicatedJobs)."
                        items:
                          description: "PersistentVolumeClaim is a user's request for and claim to a persistent volume"
                          properties:
                            apiVersion:
                              description: "APIVersion defines the versioned schema of this representation of an object.\nServers should convert recognized schemas to the latest internal value, and\nmay reject unrecognized values.\nMore info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources"
                              type: string
                            kind:
                              description: "Kind is a string value representing the REST resource this object represents.\nServers may infer this from the endpoint the client submits requests to.\nCannot be updated.\nIn CamelCase.\nMore info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds"
                              type: string
                            metadata:
                              description: "Standard object's metadata.\nMore info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#metadata"
                              properties:
                                annotations:
                                  additionalProperties:
                                    type: string
                                  type: object
                                finalizers:
                                  items:
                                    type: string
                                  type: array
                                labels:
                                  additionalProperties:
                                    type: string
                                  type: object
                                name:
                                  type: string
                                namespace:
                                  type: string
                              type: object
                            spec:
                              description: "spec defines the desired characteristics of a volume requested by a pod author.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#persistentvolumeclaims"
                              properties:
                                accessModes:
                                  description: "accessModes contains the desired access modes the volume should have.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#access-modes-1"
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                dataSource:
                                  description: "dataSource field can be used to specify either:\n* An existing VolumeSnapshot object (snapshot.storage.k8s.io/VolumeSnapshot)\n* An existing PVC (PersistentVolumeClaim)\nIf the provisioner or an external controller can support the specified data source,\nit will create a new volume based on the contents of the specified data source.\nWhen the AnyVolumeDataSource feature gate is enabled, dataSource contents will be copied to dataSourceRef,\nand dataSourceRef contents will be copied to dataSource when dataSourceRef.namespace is not specified.\nIf the namespace is specified, then dataSourceRef will not be copied to dataSource."
                                  properties:
                                    apiGroup:
                                      description: "APIGroup is the group for the resource being referenced.\nIf APIGroup is not specified, the specified Kind must be in the core API group.\nFor any other third-party types, APIGroup is required."
                                      type: string
                                    kind:
                                      description: Kind is the type of resource being referenced
                                      type: string
                                    name:
                                      description: Name is the name of resource being referenced
                                      type: string
                                  required:
                                  - kind
                                  - name
                                  type: object
                                  x-kubernetes-map-type: atomic
                                dataSourceRef:
                                  description: "dataSourceRef specifies the object from which to populate the volume with data, if a non-empty\nvolume is desired. This may be any object from a non-empty API group (non\ncore object) or a PersistentVolumeClaim object.\nWhen this field is specified, volume binding will only succeed if the type of\nthe specified object matches some installed volume populator or dynamic\nprovisioner.\nThis field will replace the functionality of the dataSource field and as such\nif both fields are non-empty, they must have the same value. For backwards\ncompatibility, when namespace isn't specified in dataSourceRef,\nboth fields (dataSource and dataSourceRef) will be set to the same\nvalue automatically if one of them is empty and the other is non-empty.\nWhen namespace is specified in dataSourceRef,\ndataSource isn't set to the same value and must be empty.\nThere are three important differences between dataSource and dataSourceRef:\n* While dataSource only allows two specific types of objects, dataSourceRef\n  allows any non-core object, as well as PersistentVolumeClaim objects.\n* While dataSource ignores disallowed values (dropping them), dataSourceRef\n  preserves all values, and generates an error if a disallowed value is\n  specified.\n* While dataSource only allows local objects, dataSourceRef allows objects\n  in any namespaces.\n(Beta) Using this field requires the AnyVolumeDataSource feature gate to be enabled.\n(Alpha) Using the namespace field of dataSourceRef requires the CrossNamespaceVolumeDataSource feature gate to be enabled."
                                  properties:
                                    apiGroup:
                                      description: "APIGroup is the group for the resource being referenced.\nIf APIGroup is not specified, the specified Kind must be in the core API group.\nFor any other third-party types, APIGroup is required."
                                      type: string
                                    kind:
                                      description: Kind is the type of resource being referenced
                                      type: string
                                    name:
                                      description: Name is the name of resource being referenced
                                      type: string
                                    namespace:
                                      description: "Namespace is the namespace of resource being referenced\nNote that when a namespace is specified, a gateway.networking.k8s.io/ReferenceGrant object is required in the referent namespace to allow that namespace's owner to accept the reference. See the ReferenceGrant documentation for details.\n(Alpha) This field requires the CrossNamespaceVolumeDataSource feature gate to be enabled."
                                      type: string
                                  required:
                                  - kind
                                  - name
                                  type: object
                                resources:
                                  description: "resources represents the minimum resources the volume should have.\nUsers are allowed to specify resource requirements\nthat are lower than previous value but must still be higher than capacity recorded in the\nstatus field of the claim.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#resources"
                                  properties:
                                    limits:
                                      additionalProperties:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                        x-kubernetes-int-or-string: true
                                      description: "Limits describes the maximum amount of compute resources allowed.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                      type: object
                                    requests:
                                      additionalProperties:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                        x-kubernetes-int-or-string: true
                                      description: "Requests describes the minimum amount of compute resources required.\nIf Requests is omitted for a container, it defaults to Limits if that is explicitly specified,\notherwise to an implementation-defined value. Requests cannot exceed Limits.\nMore info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/"
                                      type: object
                                  type: object
                                selector:
                                  description: selector is a label query over volumes to consider for binding.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label selector requirements. The requirements are ANDed.
                                      items:
                                        description: "A label selector requirement is a selector that contains values, a key, and an operator that\nrelates the key and values."
                                        properties:
                                          key:
                                            description: key is the label key that the selector applies to.
                                            type: string
                                          operator:
                                            description: "operator represents a key's relationship to a set of values.\nValid operators are In, NotIn, Exists and DoesNotExist."
                                            type: string
                                          values:
                                            description: "values is an array of string values. If the operator is In or NotIn,\nthe values array must be non-empty. If the operator is Exists or DoesNotExist,\nthe values array must be empty. This array is replaced during a strategic\nmerge patch."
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
                                      description: "matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels\nmap is equivalent to an element of matchExpressions, whose key field is \"key\", the\noperator is \"In\", and the values array contains only \"value\". The requirements are ANDed."
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                storageClassName:
                                  description: "storageClassName is the name of the StorageClass required by the claim.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#class-1"
                                  type: string
                                volumeAttributesClassName:
                                  description: "volumeAttributesClassName may be used to set the VolumeAttributesClass used by this claim.\nIf specified, the CSI driver will create or update the volume with the attributes defined\nin the corresponding VolumeAttributesClass. This has a different purpose than storageClassName,\nit can be changed after the claim is created. An empty string or nil value indicates that no\nVolumeAttributesClass will be applied to the claim. If the claim enters an Infeasible error state,\nthis field can be reset to its previous value (including nil) to cancel the modification.\nIf the resource referred to by volumeAttributesClass does not exist, this PersistentVolumeClaim will be\nset to a Pending state, as reflected by the modifyVolumeStatus field, until such as a resource\nexists.\nMore info: https://kubernetes.io/docs/concepts/storage/volume-attributes-classes/"
                                  type: string
                                volumeMode:
                                  description: "volumeMode defines what type of volume is required by the claim.\nValue of Filesystem is implied when not included in claim spec."
                                  type: string
                                volumeName:
                                  description: volumeName is the binding reference to the PersistentVolume backing this claim.
                                  type: string
                              type: object
                            status:
                              description: "status represents the current information/status of a persistent volume claim.\nRead-only.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#persistentvolumeclaims"
                              properties:
                                accessModes:
                                  description: "accessModes contains the actual access modes the volume backing the PVC has.\nMore info: https://kubernetes.io/docs/concepts/storage/persistent-volumes#access-modes-1"
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                allocatedResourceStatuses:
                                  additionalProperties:
                                    description: "When a controller receives persistentvolume claim update with ClaimResourceStatus for a resource\nthat it does not recognizes, then it should ignore that update and let other controllers\nhandle it."
                                    type: string
                                  description: "allocatedResourceStatuses stores status of resource being resized for the given PVC.\nKey names follow standard Kubernetes label syntax. Valid values are either:\n\t* Un-prefixed keys:\n\t\t- storage - the capacity of the volume.\n\t* Custom resources must use implementation-defined prefixed names such as \"example.com/my-custom-resource\"\nApart from above values - keys that are unprefixed or have kubernetes.io prefix are considered\nreserved and hence may not be used.\n\nClaimResourceStatus can be in any of following states:\n\t- ControllerResizeInProgress:\n\t\tState set when resize controller starts resizing the volume in control-plane.\n\t- ControllerResizeFailed:\n\t\tState set when resize has failed in resize controller with a terminal error.\n\t- NodeResizePending:\n\t\tState set when resize controller has finished resizing the volume but further resizing of\n\t\tvolume is needed on the node.\n\t- NodeResizeInProgress:\n\t\tState set when kubelet starts resizing the volume.\n\t- NodeResizeFailed:\n\t\tState set when resizing has failed in kubelet with a terminal error. Transient errors don't set\n\t\tNodeResizeFailed.\nFor example: if expanding a PVC for more capacity - this field can be one of the following states:\n\t- pvc.status.allocatedResourceStatus['storage'] = \"ControllerResizeInProgress\"\n     - pvc.status.allocatedResourceStatus['storage'] = \"ControllerResizeFailed\"\n     - pvc.status.allocatedResourceStatus['storage'] = \"NodeResizePending\"\n     - pvc.status.allocatedResourceStatus['storage'] = \"NodeResizeInProgress\"\n     - pvc.status.allocatedResourceStatus['storage'] = \"NodeResizeFailed\"\nWhen this field is not set, it means that no resize operation is in progress for the given PVC.\n\nA controller that receives PVC update with previously unknown resourceName or ClaimResourceStatus\nshould ignore the update for the purpose it was designed. For example - a controller that\nonly is responsible for resizing capacity of the volume, should ignore PVC updates that change other valid\nresources associated with PVC."
                                  type: object
                                  x-kubernetes-map-type: granular
                                allocatedResources:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                    x-kubernetes-int-or-string: true
                                  description: "allocatedResources tracks the resources allocated to a PVC including its capacity.\nKey names follow standard Kubernetes label syntax. Valid values are either:\n\t* Un-prefixed keys:\n\t\t- storage - the capacity of the volume.\n\t* Custom resources must use implementation-defined prefixed names such as \"example.com/my-custom-resource\"\nApart from above values - keys that are unprefixed or have kubernetes.io prefix are considered\nreserved and hence may not be used.\n\nCapacity reported here may be larger than the actual capacity when a volume expansion operation\nis requested.\nFor storage quota, the larger value from allocatedResources and PVC.spec.resources is used.\nIf allocatedResources is not set, PVC.spec.resources alone is used for quota calculation.\nIf a volume expansion capacity request is lowered, allocatedResources is only\nlowered if there are no expansion operations in progress and if the actual volume capacity\nis equal or lower than the requested capacity.\n\nA controller that receives PVC update with previously unknown resourceName\nshould ignore the update for the purpose it was designed. For example - a controller that\nonly is responsible for resizing capacity of the volume, should ignore PVC updates that change other valid\nresources associated with PVC."
                                  type: object
                                capacity:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                    x-kubernetes-int-or-string: true
                                  description: capacity represents the actual resources of the underlying volume.
                                  type: object
                                conditions:
                                  description: "conditions is the current Condition of persistent volume claim. If underlying persistent volume is being\nresized then the Condition will be set to 'Resizing'."
                                  items:
                                    description: PersistentVolumeClaimCondition contains details about state of pvc
                                    properties:
                                      lastProbeTime:
                                        description: lastProbeTime is the time we probed the condition.
                                        format: date-time
                                        type: string
                                      lastTransitionTime:
                                        description: lastTransitionTime is the time the condition transitioned from one status to another.
                                        format: date-time
                                        type: string
                                      message:
                                        description: message is the human-readable message indicating details about last transition.
                                        type: string
                                      reason:
                                        description: "reason is a unique, this should be a short, machine understandable string that gives the reason\nfor condition's last transition. If it reports \"Resizing\" that means the underlying\npersistent volume is being resized."
                                        type: string
                                      status:
                                        description: "Status is the status of the condition.\nCan be True, False, Unknown.\nMore info: https://kubernetes.io/docs/reference/kubernetes-api/config-and-storage-resources/persistent-volume-claim-v1/#:~:text=state%20of%20pvc-,conditions.status,-(string)%2C%20required"
                                        type: string
                                      type:
                                        description: "Type is the type of the condition.\nMore info: https://kubernetes.io/docs/reference/kubernetes-api/config-and-storage-resources/persistent-volume-claim-v1/#:~:text=set%20to%20%27ResizeStarted%27.-,PersistentVolumeClaimCondition,-contains%20details%20about"
                                        type: string
                                    required:
                                    - status
                                    - type
                                    type: object
                                  type: array
                                  x-kubernetes-list-map-keys:
                                  - type
                                  x-kubernetes-list-type: map
                                currentVolumeAttributesClassName:
                                  description: "currentVolumeAttributesClassName is the current name of the VolumeAttributesClass the PVC is using.\nWhen unset, there is no VolumeAttributeClass applied to this PersistentVolumeClaim"
                                  type: string
                                modifyVolumeStatus:
                                  description: "ModifyVolumeStatus represents the status object of ControllerModifyVolume operation.\nWhen this is unset, there is no ModifyVolume operation being attempted."
                                  properties:
                                    status:
                                      description: "status is the status of the ControllerModifyVolume operation. It can be in any of following states:\n - Pending\n   Pending indicates that the PersistentVolumeClaim cannot be modified due to unmet requirements, such as\n   the specified VolumeAttributesClass not existing.\n - InProgress\n   InProgress indicates that the volume is being modified.\n - Infeasible\n  Infeasible indicates that the request has been rejected as invalid by the CSI driver. To\n\t  resolve the error, a valid VolumeAttributesClass needs to be specified.\nNote: New statuses can be added in the future. Consumers should check for unknown statuses and fail appropriately."
                                      type: string
                                    targetVolumeAttributesClassName:
                                      description: targetVolumeAttributesClassName is the name of the VolumeAttributesClass the PVC currently being reconciled
                                      type: string
                                  required:
                                  - status
                                  type: object
                                phase:
                                  description: phase represents the current phase of PersistentVolumeClaim.
                                  type: string
                              type: object
                          type: object
                        maxItems: 50
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                    x-kubernetes-validations:
                    - message: namespace cannot be set for VolumeClaimPolicies templates
                      rule: "self.templates.all(t, !has(t.metadata.namespace) || size(t.metadata.namespace) == 0)"
                  maxItems: 50
                  type: array
                  x-kubernetes-list-type: atomic
                  x-kubernetes-validations:
                  - message: Value is immutable
                    rule: "self == oldSelf"
              type: object
              x-kubernetes-validations:
              - message: StartupPolicy and DependsOn APIs are mutually exclusive
                rule: "!(has(self.startupPolicy) && self.startupPolicy.startupPolicyOrder == 'InOrder' && self.replicatedJobs.exists(x, has(x.dependsOn)))"
            status:
              description: status is the status of the jobset
              properties:
                conditions:
                  description: conditions track status
                  items:
                    description: Condition contains details for one aspect of the current state of this API Resource.
                    properties:
                      lastTransitionTime:
                        description: "lastTransitionTime is the last time the condition transitioned from one status to another.\nThis should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable."
                        format: date-time
                        type: string
                      message:
                        description: "message is a human readable message indicating details about the transition.\nThis may be an empty string."
                        maxLength: 32768
                        type: string
                      observedGeneration:
                        description: "observedGeneration represents the .metadata.generation that the condition was set based upon.\nFor instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date\nwith respect to the current state of the instance."
                        format: int64
                        minimum: 0
                        type: integer
                      reason:
                        description: "reason contains a programmatic identifier indicating the reason for the condition's last transition.\nProducers of specific condition types may define expected values and meanings for this field,\nand whether the values are considered a guaranteed API.\nThe value should be a CamelCase string.\nThis field may not be empty."
                        maxLength: 1024
                        minLength: 1
                        pattern: "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"
                        type: string
                      status:
                        description: "status of the condition, one of True, False, Unknown."
                        enum:
                        - "True"
                        - "False"
                        - Unknown
                        type: string
                      type:
                        description: type of condition in CamelCase or in foo.example.com/CamelCase.
                        maxLength: 316
                        pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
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
                currentInPlaceRestartAttempt:
                  description: "currentInPlaceRestartAttempt tracks the current in-place restart attempt\nof the JobSet. It is read by the agent. If the in-place restart\nattempt of the Pod is equal to currentInPlaceRestartAttempt, the agent\nshould lift its barrier to allow the worker container to\nstart running."
                  format: int32
                  minimum: 0
                  type: integer
                previousInPlaceRestartAttempt:
                  description: "previousInPlaceRestartAttempt tracks the previous in-place restart attempt\nof the JobSet. It is read by the agent. If the in-place restart\nattempt of the Pod is smaller than or equal to previousInPlaceRestartAttempt,\nthe agent should restart its Pod in-place."
                  format: int32
                  minimum: 0
                  type: integer
                replicatedJobsStatus:
                  description: replicatedJobsStatus tracks the number of JobsReady for each replicatedJob.
                  items:
                    description: ReplicatedJobStatus defines the observed ReplicatedJobs Readiness.
                    properties:
                      active:
                        description: "active is the number of child Jobs with at least 1 pod in a running or pending state\nwhich are not marked for deletion."
                        format: int32
                        type: integer
                      failed:
                        description: failed is the number of failed child Jobs.
                        format: int32
                        type: integer
                      jobRestarts:
                        description: "jobRestarts tracks the number of times the Jobs have been individually restarted.\nThat is, jobRestarts[jobIndex] is the number of times the restart action RestartJob or RestartJobAndIgnoreMaxRestarts have been executed for the Job with index jobIndex and led to its recreation without affecting the other Jobs."
                        items:
                          format: int32
                          type: integer
                        maxItems: 1024
                        type: array
                        x-kubernetes-list-type: atomic
                      jobRestartsCountTowardsMax:
                        description: "jobRestartsCountTowardsMax tracks the number of times the Jobs have been individually restarted that count towards the maximum allowed number of restarts.\nThat is, jobRestartsCountTowardsMax[jobIndex] is the number of times the restart action RestartJob has been executed for the Job with index jobIndex and led to its recreation without affecting the other Jobs."
                        items:
                          format: int32
                          type: integer
                        maxItems: 1024
                        type: array
                        x-kubernetes-list-type: atomic
                      name:
                        description: name of the ReplicatedJob.
                        type: string
                      ready:
                        description: "ready is the number of child Jobs where the number of ready pods and completed pods\nis greater than or equal to the total expected pod count for the Job (i.e., the minimum\nof job.spec.parallelism and job.spec.completions)."
                        format: int32
                        type: integer
                      succeeded:
                        description: succeeded is the number of successfully completed child Jobs.
                        format: int32
                        type: integer
                      suspended:
                        description: suspended is the number of child Jobs which are in a suspended state.
                        format: int32
                        type: integer
                    required:
                    - active
                    - failed
                    - name
                    - ready
                    - succeeded
                    - suspended
                    type: object
                  type: array
                  x-kubernetes-list-map-keys:
                  - name
                  x-kubernetes-list-type: map
                restarts:
                  description: "restarts tracks the number of times the JobSet has been globally restarted.\nThat is, restarts is the number of times the restart action RestartJobSet or RestartJobSetAndIgnoreMaxRestarts have been executed and led to the recreation of all Jobs."
                  format: int32
                  type: integer
                restartsCountTowardsMax:
                  description: "restartsCountTowardsMax tracks the number of times the JobSet has been globally restarted that counts towards the maximum allowed number of restarts.\nThat is, restartsCountTowardsMax is the number of times the restart action RestartJobSet has been executed and led to the recreation of all Jobs."
                  format: int32
                  type: integer
                terminalState:
                  description: "terminalState tracks the state of the JobSet when it finishes execution.\nIt can be either Completed or Failed. Otherwise, it is empty by default."
                  type: string
              type: object
          type: object
      served: true
      storage: true
      subresources:
        status: {}
  status:
    acceptedNames:
      kind: JobSet
      listKind: JobSetList
      plural: jobsets
      singular: jobset
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:20Z"
      message: no conflicts found
      reason: NoConflicts
      status: "True"
      type: NamesAccepted
    - lastTransitionTime: "2026-12-31T16:18:20Z"
      message: the initial names have been accepted
      reason: InitialNamesAccepted
      status: "True"
      type: Established
    storedVersions:
    - v1alpha2
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.
    resourceVersion: "16"
    uid: "2db3b586-af83-4975-bce0-93cac8b40f0d"
  spec:
    groupPriorityMinimum: 18000
    version: v1
    versionPriority: 1
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.admissionregistration.k8s.io
    resourceVersion: "11"
    uid: b1f5f120-e81d-463b-8af2-5726b13331bb
  spec:
    group: admissionregistration.k8s.io
    groupPriorityMinimum: 16700
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.apiextensions.k8s.io
    resourceVersion: "7"
    uid: fe4ff8c5-4748-42f6-b87d-e55ca8eb9ffe
  spec:
    group: apiextensions.k8s.io
    groupPriorityMinimum: 16700
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.apps
    resourceVersion: "12"
    uid: "1114cc12-b8ef-43db-9994-30dcde175777"
  spec:
    group: apps
    groupPriorityMinimum: 17800
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.authentication.k8s.io
    resourceVersion: "10"
    uid: "632f8a9a-be21-46fe-ade5-463032a8cef1"
  spec:
    group: authentication.k8s.io
    groupPriorityMinimum: 17700
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.authorization.k8s.io
    resourceVersion: "15"
    uid: c78075d4-f504-4e78-b93a-0e5d7f8b98de
  spec:
    group: authorization.k8s.io
    groupPriorityMinimum: 17600
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.autoscaling
    resourceVersion: "17"
    uid: aa7a2735-8061-47f1-ab39-792aa65e1c27
  spec:
    group: autoscaling
    groupPriorityMinimum: 17500
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.batch
    resourceVersion: "20"
    uid: "0084f26c-cfad-4d37-bb00-4c7a4465f843"
  spec:
    group: batch
    groupPriorityMinimum: 17400
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.certificates.k8s.io
    resourceVersion: "23"
    uid: "9ee27a53-194a-428f-8bc4-ba23538d92cb"
  spec:
    group: certificates.k8s.io
    groupPriorityMinimum: 17300
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.coordination.k8s.io
    resourceVersion: "24"
    uid: da97b1e7-2522-42c2-84a5-59391b80e15f
  spec:
    group: coordination.k8s.io
    groupPriorityMinimum: 16500
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.discovery.k8s.io
    resourceVersion: "22"
    uid: e88dfd4c-8702-495b-8859-4c16113bb680
  spec:
    group: discovery.k8s.io
    groupPriorityMinimum: 16200
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.events.k8s.io
    resourceVersion: "25"
    uid: "303c7fe3-8eb2-4606-a6d6-8deab89e37cf"
  spec:
    group: events.k8s.io
    groupPriorityMinimum: 17750
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.flowcontrol.apiserver.k8s.io
    resourceVersion: "30"
    uid: "71b8e98d-15ec-48a3-9c4f-80aa6331e3e1"
  spec:
    group: flowcontrol.apiserver.k8s.io
    groupPriorityMinimum: 16100
    version: v1
    versionPriority: 21
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.networking.k8s.io
    resourceVersion: "31"
    uid: "76140d23-cc56-410f-9911-a615869463a1"
  spec:
    group: networking.k8s.io
    groupPriorityMinimum: 17200
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.node.k8s.io
    resourceVersion: "32"
    uid: f2f202ea-cd3e-4668-8988-6b4d686a7460
  spec:
    group: node.k8s.io
    groupPriorityMinimum: 16300
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.policy
    resourceVersion: "33"
    uid: f0dd48a1-aff0-4f5a-b723-e071a8f42d35
  spec:
    group: policy
    groupPriorityMinimum: 17100
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.rbac.authorization.k8s.io
    resourceVersion: "29"
    uid: "11c82b7d-af48-4c74-ac53-8348457dace9"
  spec:
    group: rbac.authorization.k8s.io
    groupPriorityMinimum: 17000
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.resource.k8s.io
    resourceVersion: "38"
    uid: "0a203584-dbcc-49c8-8d8e-d7f7ba9648f9"
  spec:
    group: resource.k8s.io
    groupPriorityMinimum: 16200
    version: v1
    versionPriority: 21
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.scheduling.k8s.io
    resourceVersion: "35"
    uid: dbbfaa11-6f5c-415c-9b2a-b648b08191ba
  spec:
    group: scheduling.k8s.io
    groupPriorityMinimum: 16600
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v1.storage.k8s.io
    resourceVersion: "36"
    uid: "59b2a581-f572-4400-8073-5d682450c731"
  spec:
    group: storage.k8s.io
    groupPriorityMinimum: 16800
    version: v1
    versionPriority: 15
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:20Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: "true"
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:20Z"
    name: v1alpha2.jobset.x-k8s.io
    resourceVersion: "193"
    uid: "406f155a-b784-4e37-8487-d9483e02eb95"
  spec:
    group: jobset.x-k8s.io
    groupPriorityMinimum: 1000
    version: v1alpha2
    versionPriority: 100
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:20Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    creationTimestamp: "2026-12-31T16:18:17Z"
    labels:
      kube-aggregator.kubernetes.io/automanaged: onstart
    managedFields:
    - apiVersion: apiregistration.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:labels:
            ".": {}
            f:kube-aggregator.kubernetes.io/automanaged: {}
        f:spec:
          f:group: {}
          f:groupPriorityMinimum: {}
          f:version: {}
          f:versionPriority: {}
      manager: kube-apiserver
      operation: Update
      time: "2026-12-31T16:18:17Z"
    name: v2.autoscaling
    resourceVersion: "19"
    uid: aedec177-8c19-4d15-8345-47c98bbcd01b
  spec:
    group: autoscaling
    groupPriorityMinimum: 17500
    version: v2
    versionPriority: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-31T16:18:17Z"
      message: Local APIServices are always available
      reason: Local
      status: "True"
      type: Available
kind: List
