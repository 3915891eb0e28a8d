format: 1
origin: {package: github.com/reconsim/reconsim/examples/operators/clusterapi, test: TestExplore}
seed: 1
faults:
  - {type: conflict, verb: patch, kind: Cluster, nth: 1, patch: '{"metadata":{"finalizers":["example.com/backup"]}}'}
findings:
  - {check: lost-update, kind: Cluster}
