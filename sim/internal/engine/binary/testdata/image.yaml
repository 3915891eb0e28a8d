format: 1
name: image
title: A binary reads a file of its image by a relative path
steps:
  - start: {binary: {package: old/cmd/misbehave, args: [read, crds/note_cr.yaml], workingDir: /app, files: {/app: old/deploy}}}
