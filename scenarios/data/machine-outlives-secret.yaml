format: 1
name: machine-outlives-secret
title: A Machine cannot be deleted once its credentials have gone
description: >-
  Upstream's Machine controller keeps its finalizer until the actuator has removed the instance, and
  nothing protects the Secret that the actuator needs. Deleting their namespace deletes both at once.
sources:
  - https://github.com/openshift/machine-api-operator/tree/88465550a74b/pkg/controller/machine
parameters:
  machineFirst: {default: false, description: Whether the Machine is deleted ahead of its namespace}
clusters:
  - {name: main, nodes: []}
services:
  - {name: gcp, model: gcp-project, latency: 100ms}
steps:
  - apply:
      files: [files/crds/clusteroperators.yaml, files/crds/credentialsrequests.yaml, files/crds/machines.yaml, files/crds/machinesets.yaml, files/machine-api-namespace.yaml]
  - apply:
      objects:
        - {apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: cloud-credential}, spec: {}}
        - apiVersion: cloudcredential.openshift.io/v1
          kind: CredentialsRequest
          metadata: {namespace: default, name: machine-api}
          spec:
            secretRef: {namespace: openshift-machine-api, name: gcp-cloud-credentials}
            providerSpec: {predefinedRoles: [roles/compute.instanceAdmin.v1]}
        - apiVersion: machine.openshift.io/v1beta1
          kind: Machine
          metadata:
            namespace: openshift-machine-api
            name: worker
            labels: {machine.openshift.io/cluster-api-cluster: ocp, machine.openshift.io/cluster-api-machine-role: worker}
          spec:
            providerSpec:
              value:
                credentialsSecret: {name: gcp-cloud-credentials}
                disks: [{boot: true, image: rhcos}]
                machineType: n1-standard-4
                zone: us-central1-a
  - start: {name: cloud-credential, program: cloud-credential, neighbour: true}
  - start: {name: gcp-provider, program: gcp-provider}
  - waitFor: {name: the instance is launched, cel: 'service("gcp").instances.size() == 1', timeout: 10m}
  - when: ${machineFirst}
    delete: {kind: Machine, namespace: openshift-machine-api, name: worker}
  - when: ${machineFirst}
    waitFor: {name: the Machine goes, cel: 'objects("Machine").size() == 0', timeout: 10m}
  - delete: {kind: Namespace, name: openshift-machine-api}
  - settle: {timeout: 20m}
variants:
  together:
    description: The namespace is deleted with the Machine in it
    expect:
      - {check: stuck-deletion, kind: Machine, contains: gcp-cloud-credentials}
  machine-first:
    description: The Machine has gone by then
    set: {machineFirst: true}
