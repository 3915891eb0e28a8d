apiVersion: example.reconsim.dev/v1
kind: Widget
metadata: {name: sample}
spec: {colour: red}
