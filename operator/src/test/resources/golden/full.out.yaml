---
apiVersion: "v1"
kind: "Pod"
metadata:
  annotations:
    porthole.dev/session: "7.checkout"
    cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    karpenter.sh/do-not-disrupt: "true"
    porthole.dev/context: "acme"
    example.com/owner: "qa"
    porthole.dev/built-from: "7825bd1d5b1133911485"
  labels:
    app.kubernetes.io/managed-by: "porthole"
    porthole.dev/session-uid: "uid-1"
    porthole.dev/context: "acme"
    app.kubernetes.io/name: "porthole-browser"
    team: "qa"
  name: "acme-holder"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "porthole.dev/v1"
    kind: "BrowserSession"
    controller: true
    name: "7.checkout"
    uid: "uid-1"
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - key: "zone"
            operator: "In"
            values:
            - "a"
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
      value: "{\"width\":1280,\"height\":720,\"dpi\":192,\"headless\":false,\"locale\"\
        :\"de-DE\",\"timezone\":\"Europe/Berlin\",\"args\":[\"--user-agent=$$(PORTHOLE_POD_UID)\"\
        ],\"sandbox\":false,\"streaming\":true}"
    - name: "PORTHOLE_MEDIA_PORT"
      value: "2469"
    - name: "PORTHOLE_ICE_SERVERS"
      valueFrom:
        secretKeyRef:
          key: "iceServers"
          name: "turn"
          optional: false
    image: "registry.example.com/porthole-agent-neko:1"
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
    - containerPort: 2469
      name: "media"
      protocol: "UDP"
    resources:
      requests:
        cpu: "100m"
        memory: "4Gi"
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
  nodeSelector:
    disk: "ssd"
  priorityClassName: "batch"
  runtimeClassName: "gvisor"
  securityContext:
    fsGroup: 10001
    fsGroupChangePolicy: "OnRootMismatch"
    runAsNonRoot: true
    seccompProfile:
      type: "RuntimeDefault"
  terminationGracePeriodSeconds: 30
  tolerations:
  - key: "browsers"
    operator: "Exists"
  volumes:
  - name: "state"
    persistentVolumeClaim:
      claimName: "acme-context"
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
    porthole.dev/session: "7.checkout"
    porthole.dev/built-from: "37f4c4152a1e5a96f8b0"
  labels:
    app.kubernetes.io/managed-by: "porthole"
    porthole.dev/session-uid: "uid-1"
  name: "x7-checkout-9bacb06b-browser"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "porthole.dev/v1"
    kind: "BrowserSession"
    controller: true
    name: "7.checkout"
    uid: "uid-1"
data:
  PORTHOLE_AGENT_TOKEN: "cGgxLmV5SnpZMjl3WlNJNkltRm5aVzUwSW4wLlhDRXR2SDJTTkZzcVpLc282RUNBQlV5ZGRVZktKWGx3MEZ1UHNzZWhvaVk="
  PORTHOLE_API_URL: "aHR0cHM6Ly9icm93c2Vycy5leGFtcGxlLmNvbS9zZXNzaW9ucy9zaG9wLzcuY2hlY2tvdXQ="
  PORTHOLE_CDP_URL: "d3NzOi8vYnJvd3NlcnMuZXhhbXBsZS5jb20vc2Vzc2lvbnMvc2hvcC83LmNoZWNrb3V0L3YxL2Jyb3dzZXIvY2RwP3Rva2VuPXBoX2FhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWE="
  PORTHOLE_MCP_URL: "aHR0cHM6Ly9icm93c2Vycy5leGFtcGxlLmNvbS9zZXNzaW9ucy9zaG9wLzcuY2hlY2tvdXQvbWNw"
  PORTHOLE_SERVICE_URL: "aHR0cDovL3g3LWNoZWNrb3V0LTliYWNiMDZiLWJyb3dzZXIuc2hvcC5zdmM6MjQ2OA=="
  PORTHOLE_TOKEN: "cGhfYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYWFhYQ=="
  PORTHOLE_VIEW_URL: "aHR0cHM6Ly9icm93c2Vycy5leGFtcGxlLmNvbS9zZXNzaW9ucy9zaG9wLzcuY2hlY2tvdXQvdmlldyN0b2tlbj1waDEuZXlKelkyOXdaU0k2SW1OdmJuUnliMndpZlEuUzJnVFRvZ016WW9ZX0RWamcyTlVvMFhNUGQwbFZ5bFFRaVh1Y3p4NG5Jcw=="
type: "Opaque"
---
apiVersion: "v1"
kind: "Service"
metadata:
  annotations:
    porthole.dev/session: "7.checkout"
    porthole.dev/built-from: "eda19450b5d6b7d05e41"
  labels:
    app.kubernetes.io/managed-by: "porthole"
    porthole.dev/session-uid: "uid-1"
  name: "x7-checkout-9bacb06b-browser"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "porthole.dev/v1"
    kind: "BrowserSession"
    controller: true
    name: "7.checkout"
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
apiVersion: "gateway.networking.k8s.io/v1"
kind: "HTTPRoute"
metadata:
  annotations:
    porthole.dev/session: "7.checkout"
    porthole.dev/built-from: "5e6dfce6e95b43d01df4"
  labels:
    app.kubernetes.io/managed-by: "porthole"
    porthole.dev/session-uid: "uid-1"
  name: "x7-checkout-9bacb06b-browser"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "porthole.dev/v1"
    kind: "BrowserSession"
    controller: true
    name: "7.checkout"
    uid: "uid-1"
spec:
  hostnames:
  - "browsers.example.com"
  parentRefs:
  - name: "web"
    namespace: "gateways"
  rules:
  - backendRefs:
    - name: "x7-checkout-9bacb06b-browser"
      port: 2468
    matches:
    - path:
        type: "PathPrefix"
        value: "/sessions/shop/7.checkout"
    timeouts:
      request: "0s"
