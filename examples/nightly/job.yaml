# The nightly search on 16 machines. See docs/nightly.md.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: reconsim-nightly
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 20Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: reconsim-nightly
spec:
  completionMode: Indexed
  # Change SHARDS with completions.
  completions: 16
  parallelism: 16
  # A shard that finds something fails for good, and the others go on. One that loses its node runs again.
  backoffLimitPerIndex: 0
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
  activeDeadlineSeconds: 10800
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: search
          image: golang:1.26
          command: [bash, -ec]
          # Kubernetes turns $$ into $.
          args:
            - |
              shard=$$((JOB_COMPLETION_INDEX + 1))
              git clone --depth 1 --branch "$REVISION" "$REPOSITORY" "$HOME/source"
              make -C "$HOME/source" nightly SHARD="$shard/$SHARDS" CORPUS="/nightly/corpus/$shard" \
                NIGHTLY_OUT="/nightly/$JOB_UID" NIGHTLY_SEED=$$((16#${JOB_UID:0:8}))
          env:
            - {name: REPOSITORY, value: "https://github.com/reconsim/reconsim"}
            - {name: REVISION, value: main}
            - {name: SHARDS, value: "16"}
            - {name: HOME, value: /home/search}
            - {name: GOPATH, value: /home/search/go}
            - name: JOB_UID
              valueFrom:
                fieldRef: {fieldPath: "metadata.labels['batch.kubernetes.io/controller-uid']"}
          resources:
            requests: {cpu: "4", memory: 8Gi}
            limits: {cpu: "4", memory: 8Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: home, mountPath: /home/search}
            - {name: nightly, mountPath: /nightly}
      volumes:
        - {name: home, emptyDir: {}}
        - name: nightly
          persistentVolumeClaim: {claimName: reconsim-nightly}
