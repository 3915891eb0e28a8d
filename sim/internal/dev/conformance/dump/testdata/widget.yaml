apiVersion: example.io/v1
kind: Widget
metadata: {name: scalars, namespace: shop}
spec:
  booleans: [yes, No, on, OFF, y, tRue]
  numbers: [0644, 0x1F, 1_000, 1.0, 1.10, 1e3, -.5, 1e-7, 9007199254740993]
  text: [2024-01-02, 2024-01-02T03:04:05Z, "1", 1:30, 1.2.3, 100m]
  base: &base {a: 1, b: 1}
  merged: {a: 2, <<: *base, b: 2}
  keys: {on: 1, 2: 2}
