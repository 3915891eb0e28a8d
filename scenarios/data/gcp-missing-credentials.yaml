format: 1
name: gcp-missing-credentials
title: An unchanged installer stops working on GCP
description: >-
  A predefined role gains permissions of a service that is not enabled. The machine API gets no
  credentials, so there are no workers, no routers, no ingress and no console.
sources:
  - https://bugzilla.redhat.com/show_bug.cgi?id=2021731
  - https://bugzilla.redhat.com/show_bug.cgi?id=2022840
parameters:
  roleChanged: {default: true, description: Whether the load-balancer role has gained networksecurity permissions}
  skipServiceCheck: {default: false, description: The field of the machine API's CredentialsRequest}
  enableService: {default: false, description: Whether someone enables the service after the wait}
  wait: {default: 1h, description: How long the installer waits}
clusters:
  - {name: main, nodes: []}
services:
  - {name: gcp, model: gcp-project, latency: 100ms}
goal:
  - name: every ClusterOperator is available and none is degraded
    cel: >-
      objects("ClusterOperator").all(o, o.status.conditions.all(c, (c.status == "True") == (c.type == "Available")))
  - name: three workers have joined
    cel: >-
      objects("Node").filter(n, "node-role.kubernetes.io/worker" in n.metadata.labels).size() == 3
plot:
  - name: workers ready
    goal: 3
    cel: >-
      objects("Node").filter(n, "node-role.kubernetes.io/worker" in n.metadata.labels &&
        n.status.conditions.exists(c, c.type == "Ready" && c.status == "True")).size()
  - name: unhealthy ClusterOperators
    goal: 0
    cel: >-
      objects("ClusterOperator").filter(o, !o.?status.conditions.orValue([]).all(c, (c.status == "True") == (c.type == "Available"))).size()
waive:
  - {check: stuck-deletion, kind: Machine, reason: "A Machine cannot go once its credentials have; see machine-outlives-secret"}
  - {check: diverged, kind: Machine, field: spec.metadata, reason: &additive "Upstream only adds to a Node; see nodelink-leftovers"}
  - {check: diverged, kind: Machine, field: spec.taints, reason: *additive}
  - {check: diverged, kind: MachineSet, field: spec.template, reason: A new template is meant to reach only new Machines}
steps:
  - when: ${roleChanged}
    call:
      service: gcp
      method: PATCH
      path: /roles/compute.loadBalancerAdmin
      body: {permissions: [networksecurity.clientTlsPolicies.get, networksecurity.serverTlsPolicies.get]}
  # The installer launches the masters itself, with the credentials of whoever runs it.
  - call: {service: gcp, method: POST, path: /console/instances, body: {name: ocp-m5w8d-master-0, type: n1-standard-4, image: rhcos, zone: us-central1-a, role: master}}
  - call: {service: gcp, method: POST, path: /console/instances, body: {name: ocp-m5w8d-master-1, type: n1-standard-4, image: rhcos, zone: us-central1-b, role: master}}
  - call: {service: gcp, method: POST, path: /console/instances, body: {name: ocp-m5w8d-master-2, type: n1-standard-4, image: rhcos, zone: us-central1-c, role: master}}
  - apply:
      files:
        - files/crds/clusteroperators.yaml
        - files/crds/credentialsrequests.yaml
        - files/crds/machines.yaml
        - files/crds/machinesets.yaml
        - files/machine-api-namespace.yaml
        - files/gcp/machines.yaml
  - start: {name: kubelets, program: machine-kubelets, args: {cloud: gcp, boot: 90s}, neighbour: true}
  - waitFor: {name: the masters come up, cel: 'objects("Node").size() == 3', timeout: 10m}
  - apply: {files: [files/gcp/release.yaml]}
  - apply:
      objects:
        - apiVersion: cloudcredential.openshift.io/v1
          kind: CredentialsRequest
          metadata: {namespace: openshift-cloud-credential-operator, name: openshift-machine-api-gcp}
          spec:
            secretRef: {namespace: openshift-machine-api, name: gcp-cloud-credentials}
            providerSpec:
              predefinedRoles: [roles/compute.instanceAdmin.v1, roles/iam.serviceAccountUser, roles/compute.loadBalancerAdmin]
              skipServiceCheck: ${skipServiceCheck}
  - start: {name: cloud-credential, program: cloud-credential}
  - start: {name: gcp-provider, program: gcp-provider}
  - start: {name: machine-api, program: machine-api, neighbour: true}
  - start: {name: cluster-operators, program: ingress-and-dependents, neighbour: true}
  - run: ${wait}
  - when: ${enableService}
    call: {service: gcp, method: PUT, path: /services/networksecurity.googleapis.com}
  # Two back-offs of up to 1000 s each, and a boot.
  - when: ${enableService}
    run: 40m
variants:
  buggy:
    description: The 4.6.48 manifest, after the role changed
    expect:
      - {check: no-convergence, contains: networksecurity.googleapis.com is not enabled}
  fixed:
    description: The 4.6.54 manifest, which sets skipServiceCheck
    set: {skipServiceCheck: true}
  before-change:
    description: The 4.6.48 manifest, before the role changed
    set: {roleChanged: false}
  api-enabled-late:
    description: Someone enables the service after an hour, and the cluster heals as the back-offs expire
    set: {enableService: true}
