format: 1
name: reference
title: A MachineSet brings its Machines to Running
parameters:
  machines: {default: 7, description: The replicas in machineset.json}
  form: {default: linked, description: "linked, binary, or leader for a binary that holds a Lease"}
  idle: {default: 0s, description: How long to go on at rest}
clusters:
  - {name: main, nodes: []}
goal:
  - name: every Machine is running
    cel: objects("Machine").filter(m, m.?status.phase.orValue("") == "Running").size() == machines
steps:
  - apply: {files: [crds]}
  - start: {name: machine-api, program: "${form}"}
  - apply: {files: [machineset.json]}
  - settle: {}
  - run: ${idle}
    when: idle != "0s"
