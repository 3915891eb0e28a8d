apiVersion: catalogue.reconsim.dev/v1
kind: App
metadata: {namespace: default, name: web}
spec:
  image: example.com/web:1
  env: {MODE: fast}
