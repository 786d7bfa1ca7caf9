---
apiVersion: "v1"
kind: "Pod"
metadata:
  annotations:
    porthole.dev/session: "demo"
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    karpenter.sh/do-not-disrupt: "true"
    porthole.dev/seccomp-profile: "porthole/chromium.json"
    porthole.dev/sandbox-optional: "true"
    porthole.dev/built-from: "5c6c4fc9a64e4b90709b"
  labels:
    app.kubernetes.io/managed-by: "porthole"
    porthole.dev/session-uid: "uid-1"
    app.kubernetes.io/name: "porthole-browser"
  name: "demo-c41c7c22"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "porthole.dev/v1"
    kind: "BrowserSession"
    controller: true
    name: "demo"
    uid: "uid-1"
spec:
  automountServiceAccountToken: false
  containers:
  - env:
    - name: "PORTHOLE_OPERATOR_KEY"
      value: "OPERATOR-KEY"
    - name: "PORTHOLE_POD_UID"
      valueFrom:
        fieldRef:
          fieldPath: "metadata.uid"
    - name: "PORTHOLE_LAUNCH"
      value: "{\"sandbox\":true}"
    image: "registry.example.com/porthole-agent:1"
    imagePullPolicy: "IfNotPresent"
    lifecycle:
      preStop:
        exec:
          command:
          - "sleep"
          - "2"
    livenessProbe:
      failureThreshold: 6
      httpGet:
        path: "/healthz"
        port: "http"
      periodSeconds: 15
      timeoutSeconds: 5
    name: "browser"
    ports:
    - containerPort: 2468
      name: "http"
    resources:
      limits:
        memory: "2Gi"
      requests:
        cpu: "100m"
        memory: "512Mi"
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - "ALL"
      readOnlyRootFilesystem: true
    terminationMessagePolicy: "FallbackToLogsOnError"
    volumeMounts:
    - mountPath: "/var/lib/porthole"
      name: "state"
    - mountPath: "/tmp"
      name: "tmp"
    - mountPath: "/dev/shm"
      name: "shm"
  enableServiceLinks: false
  imagePullSecrets:
  - name: "regcred"
  securityContext:
    fsGroup: 10001
    fsGroupChangePolicy: "OnRootMismatch"
    runAsNonRoot: true
    seccompProfile:
      localhostProfile: "porthole/chromium.json"
      type: "Localhost"
  terminationGracePeriodSeconds: 30
  tolerations:
  - effect: "NoExecute"
    key: "node.kubernetes.io/not-ready"
    operator: "Exists"
    tolerationSeconds: 25
  - effect: "NoExecute"
    key: "node.kubernetes.io/unreachable"
    operator: "Exists"
    tolerationSeconds: 25
  volumes:
  - emptyDir: {}
    name: "state"
  - emptyDir: {}
    name: "tmp"
  - emptyDir:
      medium: "Memory"
    name: "shm"
---
apiVersion: "v1"
kind: "Secret"
metadata:
  annotations:
    porthole.dev/session: "demo"
    porthole.dev/built-from: "0838885d33aec7b8f7f5"
  labels:
    app.kubernetes.io/managed-by: "porthole"
    porthole.dev/session-uid: "uid-1"
  name: "demo-browser"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "porthole.dev/v1"
    kind: "BrowserSession"
    controller: true
    name: "demo"
    uid: "uid-1"
data:
  PORTHOLE_AGENT_TOKEN: "cGgxLmV5SnpZMjl3WlNJNkltRm5aVzUwSW4wLlhDRXR2SDJTTkZzcVpLc282RUNBQlV5ZGRVZktKWGx3MEZ1UHNzZWhvaVk="
  PORTHOLE_API_URL: "aHR0cHM6Ly9icm93c2Vycy5leGFtcGxlLmNvbS9zZXNzaW9ucy9zaG9wL2RlbW8="
  PORTHOLE_CDP_URL: "d3NzOi8vYnJvd3NlcnMuZXhhbXBsZS5jb20vc2Vzc2lvbnMvc2hvcC9kZW1vL3YxL2Jyb3dzZXIvY2RwP3Rva2VuPXBoX2FhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWE="
  PORTHOLE_MCP_URL: "aHR0cHM6Ly9icm93c2Vycy5leGFtcGxlLmNvbS9zZXNzaW9ucy9zaG9wL2RlbW8vbWNw"
  PORTHOLE_SERVICE_URL: "aHR0cDovL2RlbW8tYnJvd3Nlci5zaG9wLnN2YzoyNDY4"
  PORTHOLE_TOKEN: "cGhfYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYQ=="
  PORTHOLE_VIEW_URL: "aHR0cHM6Ly9icm93c2Vycy5leGFtcGxlLmNvbS9zZXNzaW9ucy9zaG9wL2RlbW8vdmlldyN0b2tlbj1waDEuZXlKelkyOXdaU0k2SW1OdmJuUnliMndpZlEuUzJnVFRvZ016WW9ZX0RWamcyTlVvMFhNUGQwbFZ5bFFRaVh1Y3p4NG5Jcw=="
type: "Opaque"
---
apiVersion: "v1"
kind: "Service"
metadata:
  annotations:
    porthole.dev/session: "demo"
    porthole.dev/built-from: "67926ab19fa03d94d3d4"
  labels:
    app.kubernetes.io/managed-by: "porthole"
    porthole.dev/session-uid: "uid-1"
  name: "demo-browser"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "porthole.dev/v1"
    kind: "BrowserSession"
    controller: true
    name: "demo"
    uid: "uid-1"
spec:
  ports:
  - name: "http"
    port: 2468
    targetPort: 2468
  publishNotReadyAddresses: true
  selector:
    porthole.dev/session-uid: "uid-1"
---
apiVersion: "networking.k8s.io/v1"
kind: "Ingress"
metadata:
  annotations:
    porthole.dev/session: "demo"
    example.com/timeout: "3600"
    porthole.dev/built-from: "6926ab3db7c4183d89df"
  labels:
    app.kubernetes.io/managed-by: "porthole"
    porthole.dev/session-uid: "uid-1"
  name: "demo-browser"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "porthole.dev/v1"
    kind: "BrowserSession"
    controller: true
    name: "demo"
    uid: "uid-1"
spec:
  ingressClassName: "nginx"
  rules:
  - host: "browsers.example.com"
    http:
      paths:
      - backend:
          service:
            name: "demo-browser"
            port:
              number: 2468
        path: "/sessions/shop/demo/"
        pathType: "Prefix"
  tls:
  - hosts:
    - "browsers.example.com"
    secretName: "browsers-tls"
