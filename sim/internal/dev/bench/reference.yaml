format: 1
name: reference
title: A MachineSet brings its Machines to Running
parameters:
  machines: {default: 7, description: The replicas in machineset.json}
clusters:
  - {name: main, nodes: []}
goal:
  - name: every Machine is running
    cel: objects("Machine").filter(m, m.?status.phase.orValue("") == "Running").size() == machines
steps:
  - apply: {files: [crds]}
  - start: {name: machine-api, program: reference}
  - apply: {files: [machineset.json]}
  - settle: {}
