apiVersion: porthole.dev/v1
kind: BrowserSession
metadata:
  name: sign-in
spec:
  ttl: 15m
  deleteAfterExpiry: true
---
apiVersion: batch/v1
kind: Job
metadata:
  name: sign-in
spec:
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: playwright
          # Yours: Node, with playwright-core in /app/node_modules. It needs no browser.
          image: your-playwright-client
          command: [node, /app/job/sign-in.mjs]
          # Without a request, a pod gets only the CPU that busy browsers on its node leave over.
          resources: {requests: {cpu: 100m}}
          # The pod starts when this Secret is there.
          envFrom:
            - secretRef: {name: sign-in-browser}
          volumeMounts:
            - {name: script, mountPath: /app/job}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
      volumes:
        - name: script
          configMap: {name: sign-in}
