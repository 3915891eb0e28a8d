# Valid objects that use many fields. Each is overlaid on its sample. Changing this file changes every sequence.
objects:
- sample: pod
  object:
    metadata: &metadata {labels: {app: a, tier: web}, annotations: {example.com/note: hello}}
    spec:
      containers: &served
      - name: c
        image: "app:1"
        args: [serve]
        ports: [{name: http, containerPort: 80}, {containerPort: 53, protocol: UDP, hostPort: 53}]
        env:
        - {name: A, value: "1"}
        - {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: C, valueFrom: {secretKeyRef: {name: s, key: k}}}
        - {name: D, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
        envFrom: [{prefix: P_, configMapRef: {name: c}}]
        resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {cpu: "1", memory: 64Mi}}
        livenessProbe: {httpGet: {port: http, path: /healthz, httpHeaders: [{name: Accept, value: text}]}, periodSeconds: 5}
        readinessProbe: {exec: {command: [check]}, successThreshold: 2}
        startupProbe: {grpc: {port: 81}}
        lifecycle: {preStop: {sleep: {seconds: 2}}}
        securityContext: {runAsUser: 1000, privileged: false, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      terminationGracePeriodSeconds: 20
      activeDeadlineSeconds: 100
    status:
      phase: Running
      podIP: 192.0.2.1
      conditions: [{type: Ready, status: "True"}]
      containerStatuses: [{name: c, ready: true, restartCount: 0, image: "app:1", imageID: x, state: {terminated: {exitCode: 0}}}]
- sample: pod
  object:
    metadata: *metadata
    spec:
      <<: &placed
        nodeSelector: {disk: ssd}
        tolerations: [{key: k, operator: Equal, value: v, effect: NoExecute, tolerationSeconds: 5}]
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms: [{matchExpressions: [{key: arch, operator: In, values: [amd64]}], matchFields: [{key: metadata.name, operator: In, values: [node]}]}]
            preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: fast, operator: Exists}]}}]
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 5, podAffinityTerm: {topologyKey: zone, namespaces: [other], labelSelector: {matchLabels: {app: a}}}}
        topologySpreadConstraints: [{maxSkew: 1, minDomains: 2, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: a}}}]
      schedulingGates: [{name: example.com/gate}]
- sample: deployment
  object:
    metadata: *metadata
    spec:
      replicas: 2
      minReadySeconds: 1
      paused: false
      strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 10%}}
    status: {observedGeneration: 1, replicas: 2, updatedReplicas: 2, readyReplicas: 1, availableReplicas: 1, unavailableReplicas: 1, collisionCount: 1}
- sample: deployment
  object: {spec: {template: {spec: {containers: *served}}}}
- sample: deployment
  object:
    spec:
      template:
        spec:
          initContainers: [{name: i, image: init, restartPolicy: Always, volumeMounts: [{name: e, mountPath: /e}]}]
          containers:
          - volumeMounts: [{name: s, mountPath: /s, readOnly: true, subPath: k}, {name: h, mountPath: /h, mountPropagation: HostToContainer}]
            volumeDevices: [{name: p, devicePath: /dev/p}]
          volumes:
          - {name: e, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
          - {name: s, secret: {secretName: s, items: [{key: k, path: k, mode: 256}]}}
          - {name: c, configMap: {name: c, optional: true}}
          - {name: h, hostPath: {path: /var/log, type: Directory}}
          - {name: p, persistentVolumeClaim: {claimName: p}}
          - {name: d, downwardAPI: {items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]}}
          - {name: j, projected: {sources: [{serviceAccountToken: {path: token}}, {configMap: {name: c, items: [{key: k, path: k}]}}]}}
          - {name: x, csi: {driver: csi.example.com}}
- sample: replicaset
  object:
    spec:
      replicas: 1
      template:
        spec:
          serviceAccountName: robot
          hostname: host
          subdomain: sub
          hostNetwork: false
          hostPID: false
          shareProcessNamespace: true
          priorityClassName: high
          runtimeClassName: fast
          imagePullSecrets: [{name: s}]
          dnsConfig: {nameservers: [192.0.2.53], searches: [example.com], options: [{name: ndots, value: "2"}]}
          hostAliases: [{ip: 192.0.2.2, hostnames: [other]}]
          readinessGates: [{conditionType: example.com/ready}]
          securityContext:
            runAsNonRoot: true
            fsGroup: 1
            fsGroupChangePolicy: Always
            supplementalGroups: [2]
            seccompProfile: {type: Localhost, localhostProfile: p.json}
            sysctls: [{name: net.core.somaxconn, value: "1"}]
    status: {replicas: 2, fullyLabeledReplicas: 2, readyReplicas: 1, availableReplicas: 1}
- sample: statefulset
  object:
    metadata: *metadata
    spec:
      replicas: 2
      serviceName: svc
      podManagementPolicy: Parallel
      ordinals: {start: 1}
      updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
      persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
      template: {spec: {containers: [{volumeMounts: [{name: data, mountPath: /d}]}]}}
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
    status: {replicas: 2, readyReplicas: 1, currentReplicas: 1, updatedReplicas: 1, availableReplicas: 1, currentRevision: r}
- sample: daemonset
  object:
    metadata: *metadata
    spec: {minReadySeconds: 1, updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 2}}}
    status: {currentNumberScheduled: 1, desiredNumberScheduled: 2, numberReady: 1, numberMisscheduled: 0}
- sample: daemonset
  object: {spec: {template: {spec: *placed}}}
- sample: job
  object:
    spec: {parallelism: 2, completions: 2, backoffLimit: 1, suspend: true, activeDeadlineSeconds: 60, ttlSecondsAfterFinished: 5, template: {metadata: *metadata}}
    status: {startTime: "2001-01-01T00:00:00Z", active: 1, ready: 1, failed: 1, succeeded: 1, conditions: [{type: FailureTarget, status: "True"}]}
- sample: job
  object:
    metadata: *metadata
    spec:
      completionMode: Indexed
      completions: 3
      backoffLimitPerIndex: 1
      maxFailedIndexes: 1
      podFailurePolicy:
        rules: [{action: FailJob, onExitCodes: {containerName: c, operator: In, values: [1, 2]}}, {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]
- sample: cronjob
  object:
    metadata: *metadata
    spec: {timeZone: UTC, concurrencyPolicy: Forbid, startingDeadlineSeconds: 10, jobTemplate: {metadata: *metadata, spec: {backoffLimit: 1}}}
    status: {lastScheduleTime: "2001-01-01T00:00:00Z"}
- sample: service
  object:
    metadata: *metadata
    spec: {type: ClusterIP, selector: {app: a}, sessionAffinity: ClientIP, ports: [{name: http, port: 80, targetPort: web, appProtocol: http}, {name: dns, port: 53, protocol: UDP}]}
- sample: service
  object:
    spec: {type: LoadBalancer, externalTrafficPolicy: Local, externalIPs: [192.0.2.9], loadBalancerSourceRanges: [192.0.2.0/24], loadBalancerClass: example.com/lb}
    status: {loadBalancer: {ingress: [{ip: 192.0.2.1}, {hostname: lb.example.com}]}}
- sample: configmap
  object: {metadata: *metadata, immutable: false, data: {a: "1", b: "2"}, binaryData: {c: dg==}}
- sample: secret
  object: {metadata: *metadata, immutable: false, type: kubernetes.io/tls, data: {tls.crt: dg==}, stringData: {tls.key: k}}
- sample: serviceaccount
  object: {metadata: *metadata, automountServiceAccountToken: false, secrets: [{name: s}], imagePullSecrets: [{name: p}]}
- sample: pvc
  object:
    metadata: *metadata
    spec: {storageClassName: fast, volumeName: v, selector: {matchLabels: {k: v}}, dataSource: {kind: PersistentVolumeClaim, name: b}}
    status: {phase: Bound, capacity: {storage: 1Gi}}
- sample: pdb
  object:
    metadata: *metadata
    spec: {minAvailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchExpressions: [{key: app, operator: In, values: [a]}]}}
    status: {currentHealthy: 1, expectedPods: 1, conditions: [{type: DisruptionAllowed, status: "True", reason: Fine, message: "", lastTransitionTime: "2001-01-01T00:00:00Z"}]}
- sample: hpa
  object:
    spec:
      minReplicas: 2
      behavior: {scaleDown: {stabilizationWindowSeconds: 60, selectPolicy: Min, policies: [{type: Pods, value: 1, periodSeconds: 60}]}}
      metrics:
      - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}
      - {type: Pods, pods: {metric: {name: rate}, target: {type: AverageValue, averageValue: "5"}}}
      - {type: External, external: {metric: {name: queue}, target: {type: Value, value: "5"}}}
    status: {currentReplicas: 1, desiredReplicas: 2}
- sample: ingress
  object:
    metadata: *metadata
    spec:
      ingressClassName: public
      defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: b}}
      tls: [{hosts: [example.com], secretName: s}]
      rules: [{host: example.com}]
    status: {loadBalancer: {ingress: [{ip: 192.0.2.1, hostname: lb.example.com}]}}
- sample: networkpolicy
  object:
    spec:
      podSelector: {matchLabels: {app: a}}
      ingress: [{ports: [{port: 80, endPort: 90}], from: [{podSelector: {matchLabels: {app: b}}, namespaceSelector: {}}]}]
      egress: [{ports: [{port: dns, protocol: UDP}], to: [{ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.0/25]}}]}]
- sample: role
  object: {metadata: *metadata, rules: [{apiGroups: [""], resources: [pods], resourceNames: [p], verbs: [get, list]}]}
- sample: clusterrole
  object: {rules: [{nonResourceURLs: [/metrics], verbs: [get]}], aggregationRule: {clusterRoleSelectors: [{matchLabels: {k: v}}]}}
- sample: rolebinding
  object: {metadata: *metadata, subjects: [{namespace: other}, {kind: Group, name: g}]}
- sample: lease
  object: {metadata: *metadata, spec: {holderIdentity: me, leaseDurationSeconds: 15, leaseTransitions: 1}}
- sample: event
  object: {type: Normal, message: hello, count: 1, source: {component: suite}}
- sample: node
  object:
    metadata: *metadata
    spec: {providerID: "cloud://a", podCIDR: 192.0.2.0/24, unschedulable: false, taints: [{key: k, value: v, effect: NoSchedule}]}
    status: {capacity: {cpu: "4", pods: "110"}, addresses: [{type: InternalIP, address: 192.0.2.1}]}
- sample: pod
  object:
    spec:
      os: {name: linux}
      hostUsers: false
      hostIPC: false
      resources: {limits: {cpu: "2", memory: 1Gi}}
      resourceClaims: [{name: gpu, resourceClaimName: g}]
      securityContext: {appArmorProfile: {type: Localhost, localhostProfile: p}, supplementalGroupsPolicy: Strict, seLinuxChangePolicy: Recursive}
      initContainers: [{name: i, image: "init:1", ports: [{containerPort: 80, hostPort: 80}]}]
      containers:
      - resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]
        resources: {requests: {cpu: "1"}, limits: {example.com/gpu: "1", memory: 1Gi}, claims: [{name: gpu}]}
        securityContext: {procMount: Unmasked, seccompProfile: {type: RuntimeDefault}}
        lifecycle: {postStart: {httpGet: {port: 80}}}
        volumeMounts: [{name: e, mountPath: /e, readOnly: true, recursiveReadOnly: Enabled, subPathExpr: x}]
      volumes:
      - {name: e, ephemeral: {volumeClaimTemplate: {metadata: *metadata, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
      - {name: f, nfs: {server: nfs.example.com, path: /export}}
- sample: job
  object:
    spec: {completionMode: Indexed, completions: 3, parallelism: 3, managedBy: example.com/queue, podReplacementPolicy: Failed, successPolicy: {rules: [{succeededCount: 1}]}}
    status:
      startTime: "2001-01-01T00:00:00Z"
      completionTime: "2001-01-01T00:01:00Z"
      succeeded: 3
      terminating: 0
      conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]
- sample: service
  object: {spec: {clusterIP: None, publishNotReadyAddresses: true, trafficDistribution: PreferClose, selector: {app: a}, type: ClusterIP}}
- sample: hpa
  object:
    spec:
      metrics:
      - {type: Object, object: {describedObject: {apiVersion: v1, kind: Service, name: a}, metric: {name: rate}, target: {type: Value, value: "5"}}}
      - {type: ContainerResource, containerResource: {name: cpu, container: c, target: {type: AverageValue, averageValue: "1"}}}
- sample: newevent
  object: {note: hello, series: {count: 2, lastObservedTime: "2001-02-03T04:05:07.000000Z"}}
- sample: widget
  schema:
    required: [size]
    x-kubernetes-validations: [{rule: "!has(self.limit) || self.size <= self.limit", message: size exceeds limit}]
    properties:
      size: {minimum: 0}
      limit: {type: integer, default: 5}
      mode: {type: string, enum: [Fast, Slow], default: Slow, x-kubernetes-validations: [{rule: self == oldSelf}]}
      tags: {type: array, maxItems: 2, x-kubernetes-list-type: set, items: {type: string}}
      free: {type: object, x-kubernetes-preserve-unknown-fields: true}
      parts:
        type: array
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [name]
        items: {type: object, required: [name], properties: {name: {type: string, pattern: "^[a-z]+$"}, weight: {type: integer, default: 1}}}
  object:
    metadata: *metadata
    spec: {size: 2, limit: 3, mode: Fast, tags: [a, b], free: {deep: {x: 1}}, parts: [{name: a}, {name: b, weight: 2}], unknown: 1}
    status: {ready: 1}

- sample: endpointslice
  object:
    metadata: *metadata
    endpoints: [{addresses: [192.0.2.1], hostname: one, nodeName: node, conditions: {ready: true}}]
    ports: [{name: http, port: 80, appProtocol: http}, {name: dns, port: 53, protocol: UDP}]
- sample: storageclass
  object: {parameters: {type: ssd}, reclaimPolicy: Retain, allowVolumeExpansion: true, volumeBindingMode: WaitForFirstConsumer}
- sample: pv
  object:
    spec: {storageClassName: slow, volumeMode: Block, persistentVolumeReclaimPolicy: Delete}
    status: {phase: Available}
alternatives:
  accessModes: [ReadWriteMany]
  action: [FailIndex, Count]
  completionMode: [Indexed, NonIndexed]
  cpu: ["2", "0.5", "0", "-1"]
  dnsPolicy: [None, Default]
  effect: [NoSchedule, NoExecute]
  externalTrafficPolicy: [Cluster, Local]
  fieldPath: ["metadata.labels['app']", status.podIP, metadata.annotations]
  image: [app, "app:2"]
  kind: [ClusterRole, User, ServiceAccount]
  maxSurge: [0%, 200%]
  maxUnavailable: [0%, 200%]
  memory: [1Gi, "0"]
  mode: [Slow]
  name: [a, c, s]
  operator: [Exists, NotIn, Gt]
  path: [/, ../up, k]
  pathType: [Exact, ImplementationSpecific]
  protocol: [TCP, UDP]
  restartPolicy: [Always, OnFailure, Never]
  schedule: ["*/5 * * * *", "* * *"]
  status: ["True", "False"]
  storage: [2Gi, 1Mi, "0"]
  type: [Recreate, OnDelete, NodePort, ClusterIP, ExternalName, Failed, Complete, Opaque]
