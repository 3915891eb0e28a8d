apiVersion: example.reconsim.dev/v1
kind: Note
metadata: {name: greeting}
spec: {text: hello}
