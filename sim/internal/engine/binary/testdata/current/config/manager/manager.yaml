apiVersion: v1
kind: Namespace
metadata: {name: widgets-system}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {colour: grey, greeting: hello}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: manager}
spec:
  selector: {matchLabels: {app: widgets}}
  template:
    metadata: {labels: {app: widgets}}
    spec:
      serviceAccountName: manager
      containers:
        - name: manager
          image: controller:latest
          command: [/manager]
          args: [--leader-elect, --webhook-cert-path=$(CERTIFICATES)]
          env:
            - {name: CERTIFICATES, value: /certs}
            - {name: WORD, valueFrom: {configMapKeyRef: {name: settings, key: greeting}}}
            - {name: NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
            - {name: GREETING, value: $(WORD) from $(NAMESPACE)}
          volumeMounts:
            - {name: certificates, mountPath: /certs}
            - {name: settings, mountPath: /etc/widgets}
      volumes:
        - {name: certificates, secret: {secretName: issued-by-cert-manager}}
        - {name: settings, configMap: {name: settings}}
