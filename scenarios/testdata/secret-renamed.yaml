format: 1
origin:
  scenario: gcp-missing-credentials
  variant: fixed
  set: {wait: 5m}
seed: 1
edits:
  - {action: set, kind: CredentialsRequest, namespace: openshift-cloud-credential-operator, name: openshift-image-registry-gcs, field: /spec/secretRef/name, value: renamed}
probes: 2
likeFresh: true
findings: [{check: diverged, kind: Secret}]
