format: 1
name: notes
title: Each note is marked as seen
description: The buggy controller stamps the time of each visit, and each stamp wakes it again.
sources: [https://example.com/bugs/1]
parameters:
  count: {default: 1, description: Number of notes}
  operator: {default: mark-once}
latency: {request: 20ms, reply: 20ms, watch: 30ms}
goal:
  - name: every note is seen
    cel: objects("ConfigMap").filter(c, c.?data.seen.hasValue()).size() == count
plot:
  - {name: notes seen, goal: "${count}", cel: 'objects("ConfigMap").filter(c, c.?data.seen.hasValue()).size()'}
steps:
  - start: {name: operator, program: "${operator}"}
  - apply:
      repeat: ${count}
      objects:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: "note-${index}"}}
  - run: 12s
variants:
  buggy:
    set: {operator: mark-always}
    expect: [{check: hot-loop, field: data.seen}]
  fixed:
    description: It writes once
