format: 1
origin: {package: github.com/reconsim/reconsim/examples/operators/clusterapi, test: TestExplore}
seed: 1
edits:
  - {action: delete, kind: BoxMachine, namespace: default, name: "workers-*"}
findings:
  - {check: error-loop, kind: Machine}
