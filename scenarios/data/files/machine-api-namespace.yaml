apiVersion: v1
kind: Namespace
metadata:
  name: openshift-machine-api
