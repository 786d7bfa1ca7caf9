apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: fan-out-results}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata: {name: fan-out}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  backoffLimitPerIndex: 3
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      # The workers share a ReadWriteOnce volume, and so a node. The browsers run anywhere.
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {batch.kubernetes.io/job-name: fan-out}
      containers:
        - name: worker
          image: node:22-slim
          command: [node, /work/worker.mjs]
          # Without a request, a pod gets only the CPU that busy browsers on its node leave over.
          resources: {requests: {cpu: 100m}}
          env:
            - {name: FORKS, value: "2"}
            - {name: LANES, value: "3"}
            # A page that shows this text only to somebody who is signed in.
            - {name: SIGNED_IN_URL, value: "http://sample-site.default.svc/"}
            - {name: SIGNED_IN_TEXT, value: Signed in as}
          volumeMounts:
            - {name: work, mountPath: /work}
            - {name: forks, mountPath: /forks}
            - {name: results, mountPath: /results}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      volumes:
        - name: work
          configMap: {name: fan-out}
        - name: results
          persistentVolumeClaim: {claimName: fan-out-results}
        - name: forks
          projected:
            sources:
              - secret:
                  name: fork-0-browser
                  items: [{key: PORTHOLE_SERVICE_URL, path: 0/url}, {key: PORTHOLE_TOKEN, path: 0/token}]
              - secret:
                  name: fork-1-browser
                  items: [{key: PORTHOLE_SERVICE_URL, path: 1/url}, {key: PORTHOLE_TOKEN, path: 1/token}]
