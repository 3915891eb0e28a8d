format: 1
name: updates
title: A client updates one Machine again and again
parameters:
  updates: {default: 10, description: Number of updates}
goal:
  - name: every update has landed
    cel: object("Machine", "default/worker").metadata.generation == updates + 1
steps:
  - apply: {files: [crds]}
  - start: {name: writer, program: updates, args: {updates: "${string(updates)}"}}
  - settle: {}
