format: 1
name: grpc
services:
  - name: db.example
    stubs:
      - {path: /grpc.health.v1.Health/Check, body: {service: orders}, reply: {body: {status: 1}}}
      - {path: /grpc.health.v1.Health/Check, reply: {status: 404}}
steps:
  - start: {name: client, binary: {package: ./grpc, args: [orders, bills]}}
  - run: 5s
