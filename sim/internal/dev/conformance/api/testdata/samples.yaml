# The least that makes a valid object of each kind. Rules overlay these.
configmap: {resource: configmaps, object: {apiVersion: v1, kind: ConfigMap}}
secret: {resource: secrets, object: {apiVersion: v1, kind: Secret}}
serviceaccount: {resource: serviceaccounts, object: {apiVersion: v1, kind: ServiceAccount}}
namespace: {resource: namespaces, scope: Cluster, object: {apiVersion: v1, kind: Namespace}}
node: {resource: nodes, scope: Cluster, object: {apiVersion: v1, kind: Node}}
lease: {resource: leases, object: {apiVersion: coordination.k8s.io/v1, kind: Lease}}
endpoints: {resource: endpoints, object: {apiVersion: v1, kind: Endpoints}}
endpointslice: {resource: endpointslices, object: {apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4}}
networkpolicy: {resource: networkpolicies, object: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy}}
pdb: {resource: poddisruptionbudgets, object: {apiVersion: policy/v1, kind: PodDisruptionBudget}}
csidriver: {resource: csidrivers, scope: Cluster, object: {apiVersion: storage.k8s.io/v1, kind: CSIDriver}}
role: {resource: roles, object: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role}}
clusterrole: {resource: clusterroles, scope: Cluster, object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole}}
rolebinding:
  resource: rolebindings
  object: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: a}, subjects: [{kind: ServiceAccount, name: robot}]}
clusterrolebinding:
  resource: clusterrolebindings
  scope: Cluster
  object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    roleRef: {kind: ClusterRole, name: $ns}
    subjects: [{kind: ServiceAccount, name: robot, namespace: $ns}]
accessreview: {resource: selfsubjectaccessreviews, scope: Cluster, object: {apiVersion: authorization.k8s.io/v1, kind: SelfSubjectAccessReview}}
storageclass:
  resource: storageclasses
  scope: Cluster
  object: {apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: example.com/disk}
priorityclass:
  resource: priorityclasses
  scope: Cluster
  object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 100}
pv:
  resource: persistentvolumes
  scope: Cluster
  object: {apiVersion: v1, kind: PersistentVolume, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /data}}}
pvc:
  resource: persistentvolumeclaims
  object: {apiVersion: v1, kind: PersistentVolumeClaim, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
service: {resource: services, object: {apiVersion: v1, kind: Service, spec: {ports: [{port: 80}]}}}
event:
  resource: events
  object: {apiVersion: v1, kind: Event, involvedObject: {kind: Pod, namespace: $ns, name: p}, reason: Tested}
newevent:
  resource: events
  object:
    apiVersion: events.k8s.io/v1
    kind: Event
    eventTime: "2001-02-03T04:05:06.000000Z"
    regarding: {kind: Pod, namespace: $ns, name: p}
    reportingController: example.com/suite
    reportingInstance: one
    action: Test
    reason: Tested
    type: Normal
pod:
  resource: pods
  object: {apiVersion: v1, kind: Pod, spec: {automountServiceAccountToken: false, containers: &containers [{name: c, image: "app:1"}]}}
podtemplate: {resource: podtemplates, object: {apiVersion: v1, kind: PodTemplate, template: {spec: {containers: *containers}}}}
deployment:
  resource: deployments
  object:
    apiVersion: apps/v1
    kind: Deployment
    spec: &workload
      selector: {matchLabels: {app: a}}
      template: &template {metadata: {labels: {app: a}}, spec: {containers: *containers}}
replicaset: {resource: replicasets, object: {apiVersion: apps/v1, kind: ReplicaSet, spec: *workload}}
statefulset: {resource: statefulsets, object: {apiVersion: apps/v1, kind: StatefulSet, spec: *workload}}
daemonset: {resource: daemonsets, object: {apiVersion: apps/v1, kind: DaemonSet, spec: *workload}}
rc: {resource: replicationcontrollers, object: {apiVersion: v1, kind: ReplicationController, spec: {template: *template}}}
revision: {resource: controllerrevisions, object: {apiVersion: apps/v1, kind: ControllerRevision, revision: 1, data: {a: 1}}}
job:
  resource: jobs
  object: {apiVersion: batch/v1, kind: Job, spec: &job {template: {spec: {restartPolicy: Never, containers: *containers}}}}
cronjob: {resource: cronjobs, object: {apiVersion: batch/v1, kind: CronJob, spec: {schedule: "0 * * * *", jobTemplate: {spec: *job}}}}
hpa:
  resource: horizontalpodautoscalers
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    spec: &hpa {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}
hpav1: {resource: horizontalpodautoscalers, object: {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, spec: *hpa}}
ingress:
  resource: ingresses
  object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}]}}]}

limitrange: {resource: limitranges, object: {apiVersion: v1, kind: LimitRange, spec: {limits: [{type: Container, max: {cpu: "1"}}]}}}
quota: {resource: resourcequotas, object: {apiVersion: v1, kind: ResourceQuota, spec: {hard: {pods: "1"}}}}
ingressclass: {resource: ingressclasses, scope: Cluster, object: {apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: {controller: example.com/c}}}
runtimeclass: {resource: runtimeclasses, scope: Cluster, object: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, handler: h}}
csinode: {resource: csinodes, scope: Cluster, object: {apiVersion: storage.k8s.io/v1, kind: CSINode}}
capacity: {resource: csistoragecapacities, object: {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, storageClassName: c}}
attachment:
  resource: volumeattachments
  scope: Cluster
  object: {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, spec: {attacher: a, nodeName: node, source: {persistentVolumeName: v}}}
attributesclass:
  resource: volumeattributesclasses
  scope: Cluster
  object: {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, driverName: d, parameters: {k: v}}
deviceclass: {resource: deviceclasses, scope: Cluster, object: {apiVersion: resource.k8s.io/v1, kind: DeviceClass}}
resourceclaim: {resource: resourceclaims, object: {apiVersion: resource.k8s.io/v1, kind: ResourceClaim}}
claimtemplate: {resource: resourceclaimtemplates, object: {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate}}
resourceslice:
  resource: resourceslices
  scope: Cluster
  object: {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, spec: {driver: d.example.com, allNodes: true, pool: {name: p, resourceSliceCount: 1}}}
flowschema:
  resource: flowschemas
  scope: Cluster
  object: {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: FlowSchema, spec: {priorityLevelConfiguration: {name: global-default}}}
prioritylevel:
  resource: prioritylevelconfigurations
  scope: Cluster
  object: {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: PriorityLevelConfiguration, spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {}}}}}
apiservice:
  resource: apiservices
  scope: Cluster
  object: {apiVersion: apiregistration.k8s.io/v1, kind: APIService, spec: {group: $ns.example.org, version: v1, groupPriorityMinimum: 1, versionPriority: 1}}
csr:
  resource: certificatesigningrequests
  scope: Cluster
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    spec:
      signerName: example.com/signer
      usages: [client auth]
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTE1EOENBUUF3RERFS01BZ0dBMVVFQXd3QllUQXFNQVVHQXl0bGNBTWhBRnhUdm42WTV5eTQ2YlJkV01XLwpsaWtJT2kwcUtaaGwyMC96R1d6K1M1bnZvQUF3QlFZREsyVndBMEVBWXN6UE5xS1YyNjl4OXBYbWhEc3RjNmU4Cmxjc0hLMER2ajM4VWRLUlRkeTRtZkhzd1dxS0hKbmpTRXh0cDhMY1g5TEdaUmExRFpXUDJycHhSYTJVWUNnPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==

validating:
  resource: validatingwebhookconfigurations
  scope: Cluster
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    webhooks: &webhooks
    - name: hook.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig: {url: $hook/deny, caBundle: $ca}
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $ns}}
      rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps]}]
mutating:
  resource: mutatingwebhookconfigurations
  scope: Cluster
  object: {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, webhooks: *webhooks}
policy:
  resource: validatingadmissionpolicies
  scope: Cluster
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    spec:
      failurePolicy: Fail
      matchConstraints:
        matchPolicy: Equivalent
        namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: $ns}}
        objectSelector: {}
        resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps], scope: "*"}]
      validations: [{expression: "has(object.data)"}]
policybinding:
  resource: validatingadmissionpolicybindings
  scope: Cluster
  object: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, spec: {policyName: $ns, validationActions: [Deny]}}

crd:
  resource: customresourcedefinitions
  scope: Cluster
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.$ns.example.com}
    spec:
      group: $ns.example.com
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
            properties:
              spec: {type: object, properties: {size: {type: integer}}}
              status: {type: object, properties: {ready: {type: integer}}}
widget: {resource: widgets, object: {apiVersion: $ns.example.com/v1, kind: Widget}}
widgetv2: {resource: widgets, object: {apiVersion: $ns.example.com/v2, kind: Widget}}
clusterwidget: {resource: widgets, scope: Cluster, object: {apiVersion: $ns.example.com/v1, kind: Widget}}
