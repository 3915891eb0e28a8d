format: 1
name: two-leaders
title: A former leader works on during a slow shutdown
description: >-
  Its work runs under the process's context, not its term's. When it is cut off and the other
  replica takes the Lease, both write to the cloud.
sources:
  - https://github.com/cilium/cilium/pull/42920
parameters:
  operator: {default: two-leaders-fixed, description: The program under test}
services:
  - {name: cloud, model: catalogue-cloud, latency: 50ms}
steps:
  - start: {name: operator, program: "${operator}", replicas: 2}
  - run: 1m
variants:
  buggy:
    set: {operator: two-leaders-buggy}
    explore:
      - {check: split-brain, kind: Lease, name: router}
  fixed:
    description: The work ends with the term
