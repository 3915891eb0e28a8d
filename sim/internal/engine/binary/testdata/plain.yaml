format: 1
name: plain
title: A controller on client-go alone, with a kubeconfig and pod exec
parameters:
  flaw: {default: ""}
pods:
  - {pod: db, exec: uptime, reply: {stdout: up for a day}}
steps:
  - apply:
      objects:
        - {apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {containers: [{name: db, image: db}]}}
  - settle: {}
  - start: {binary: {package: current/plain, args: ["-flaw=${flaw}"]}}
  - apply:
      objects:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: probe, labels: {pod: db}}}
  - settle: {timeout: 20m}
  - when: flaw == ""
    expect: {cel: 'object("ConfigMap", "default/probe").metadata.annotations.uptime == "up for a day"'}
variants:
  sound: {}
  loop:
    set: {flaw: loop}
    expect: [{check: hot-loop}]
  slow-loop:
    description: Its handler queues each key with a delay, which must not pass for a timer.
    set: {flaw: slow-loop}
    expect: [{check: hot-loop}]
  failure:
    set: {flaw: failure}
    expect: [{check: error-loop, contains: the moon}]
