apiVersion: hive.openshift.io/v1
kind: ClusterDeployment
metadata:
  namespace: default
  name: spoke
spec:
  clusterName: spoke
  installed: true
  clusterMetadata:
    infraID: spoke-x7k2p
