format: 1
name: current
title: An operator on the newest controller-runtime
parameters:
  flaw: {default: ""}
  replicas: {default: 1}
steps:
  - apply: {files: [current/config/default]}
  - start: {binary: {package: current/cmd, deployment: manager}, env: {FLAW: "${flaw}"}, replicas: "${replicas}"}
  - apply:
      objects:
        - {apiVersion: example.reconsim.dev/v1, kind: Widget, metadata: {name: sample}, spec: {}}
        - {apiVersion: example.reconsim.dev/v1alpha1, kind: Widget, metadata: {name: old}, spec: {paint: blue}}
  - settle: {timeout: 10m}
  - kill: operator
    when: replicas > 1
  - settle: {}
    when: replicas > 1
  - when: flaw == ""
    expect:
      name: the webhooks have defaulted and converted, and the operator has its files and variables
      cel: >-
        object("ConfigMap", "default/sample").data == {"colour": "grey", "greeting": "hello from widgets-system"} &&
        object("ConfigMap", "default/old").data.colour == "blue"
variants:
  sound: {}
  failover:
    set: {replicas: 2}
  status-loop:
    set: {flaw: status-loop}
    expect: [{check: hot-loop, field: status.lastSeen}]
  panic:
    set: {flaw: panic}
    expect: [{check: panic, contains: nil map}]
