# values.schema.json describes every value, and docs/reference/values.md is generated from both files.

image:
  # Where you pushed the images, such as registry.example.com/team.
  registry: ""
  # Of all three. Empty: the chart's appVersion.
  tag: ""
  # An image's own tag wins over that, and a digest over both.
  operator: {repository: porthole-operator, tag: "", digest: ""}
  agent: {repository: porthole-agent, tag: "", digest: ""}
  # The agent's image with Neko in it. Only sessions with stream.mode: Neko use it.
  neko: {repository: porthole-agent-neko, tag: "", digest: ""}
  pullPolicy: IfNotPresent
  # Such as [{name: regcred}]. Each must exist in the release's namespace and in every namespace with sessions.
  pullSecrets: []

# The namespaces in which sessions run, which must exist. The operator and the gateway get roles only there. Empty: all.
watchNamespaces: []

routing:
  # The origin that clients use, such as https://browsers.example.com. Nothing is exposed while it is empty.
  publicUrl: ""
  # Ingress, HTTPRoute, or None when you bring clients to the Service porthole-gateway yourself.
  kind: Ingress
  # Shared: one route, to the gateway. PerSession: one route a session, straight to its Service.
  mode: Shared
  # With PerSession, how long your proxy may take to use a new pod's address. Ready waits for that.
  settleMillis: 3000
  ingress:
    className: ""
    # In the release's namespace, or with PerSession in each session's. Empty: the controller's default certificate.
    tlsSecretName: ""
    # Each controller ignores those of the others.
    annotations:
      alb.ingress.kubernetes.io/target-type: ip
      haproxy.router.openshift.io/timeout: 2h
      # The agent limits each upload itself, and a call that waits for a person is silent for long.
      nginx.ingress.kubernetes.io/proxy-body-size: "0"
      nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
      nginx.ingress.kubernetes.io/proxy-read-timeout: "7200"
  httpRoute:
    # Such as [{name: web, namespace: gateways}].
    parentRefs: []
    # How long a request may take. 0s is no limit, where Envoy's own is 15 s. Empty, for a Gateway that refuses the field.
    timeout: 0s
    annotations: {}

neko:
  # A Secret whose key iceServers holds STUN and TURN servers as JSON. It must exist in every namespace with Neko sessions.
  iceServersSecret: ""

# What a session's author may ask for. An entry is literal, or a prefix when it ends with *.
limits:
  # No session lives longer, such as 24h. Empty: no limit.
  maxTtl: ""
  podLabels: []
  podAnnotations: []
  runtimeClassNames: []
  priorityClassNames: []
  # Taint keys.
  tolerations: []
  # Whole switches, such as "--force-dark-mode" or "--user-agent=*".
  browserArgs: []
  # Whether spec.egress may open private networks, the cluster's own included, to pages.
  allowPrivateNetworks: false
  # Whether every browser must have Chromium's sandbox, as with browser.sandbox: Required.
  requireSandbox: false
  # What binds the pages of every session, whatever its own egress says.
  egress:
    # Such as [pastebin.com, "*.pastebin.com"].
    denyDomains: []
    # Such as {url: "http://proxy.corp:3128"}, and perhaps credentialsSecret, a Secret in the release's namespace.
    proxy: {}

# What a session or a pool's template gets where it is silent. The lists in limits do not apply to these.
sessionDefaults:
  idleTimeout: ""
  ttl: ""
  # Takes width, height, dpi, locale, timezone, args, sandbox, and policies: a map of Chromium's enterprise policies.
  browser: {}
  egress:
    allowPrivateNetworks: false
  # Takes every field of a session's spec.pod.
  pod:
    resources:
      requests: {cpu: 100m, memory: 512Mi}
      limits: {memory: 2Gi}

# Also takes runAsUser and runAsGroup. Set fsGroup to null where the platform picks it.
sessionSecurityContext:
  fsGroup: 10001

# PEM certificates of authorities that browsers trust, beside the public ones.
extraCaBundle: ""

# What Chromium's sandbox needs on each node.
sandbox:
  # Under the seccomp folder of each node's kubelet.
  seccompProfile: porthole/chromium.json
  # A DaemonSet that puts files/seccomp.json there. Where its namespace forbids hostPath, browsers run without the sandbox.
  installer:
    enabled: true
    # Empty: the release's.
    namespace: ""
    kubeletRoot: /var/lib/kubelet
    nodeSelector: {kubernetes.io/os: linux}
    tolerations: [{operator: Exists}]

networkPolicy:
  enabled: true
  # Egress rules by which every pod reaches DNS.
  dns:
    - ports: [{protocol: UDP, port: 53}, {protocol: TCP, port: 53}]
  # The API server's own port must be here, not only its Service's: kubectl get endpointslice kubernetes.
  apiServerPorts: [443, 6443, 8443, 16443]
  # More TCP ports that the operator may reach, such as a webhook's. Those in the URLs of these values are open already.
  operatorPorts: []
  # Peers that may reach port 8080 of the operator and the gateway. Empty: all.
  metricsFrom: []
  sessions:
    # Peers that may reach a browser's port 2468, beside the operator and the gateway. Empty: all.
    from: []
    # More ranges that browsers may not reach, such as a cluster's own public addresses.
    deniedCidrs: []
    # More egress rules, such as for a proxy or a TURN server on a private network.
    extraEgress: []

# The monitors and the rule need the Prometheus Operator's CRDs.
metrics:
  # For the operator and the gateway.
  serviceMonitor: {enabled: false}
  # For the browsers' agents.
  podMonitor: {enabled: false}
  prometheusRule: {enabled: false}
  # A ConfigMap for Grafana's sidecar.
  dashboard: {enabled: false}
  interval: 30s
  # For all four, such as {release: prometheus}.
  labels: {}

rbac:
  # Adds the viewer, editor and connect roles to Kubernetes' own view, edit and admin.
  aggregate: true

operator:
  # One leads; the others stand by.
  replicas: 1
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 512Mi}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}

# Keeps sessions' timelines, downloads and recordings in an S3 store. Off while bucket is empty.
archive:
  # Empty for Amazon S3.
  endpoint: ""
  region: us-east-1
  bucket: ""
  prefix: ""
  # A Secret in the release's namespace, with the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
  credentialsSecret: ""

notifications:
  # A Secret in the release's namespace, with the key url and perhaps signingKey. It hears of every namespace's hand-offs.
  webhookSecret: ""

# It runs when routing.mode is Shared or api.publicUrl is set.
gateway:
  api:
    # The origin of the gateway's own routes, such as https://porthole.example.com. It must differ from
    # routing.publicUrl. They are off while it is empty.
    publicUrl: ""
    # For an Ingress. Empty: routing.ingress.tlsSecretName.
    tlsSecretName: ""
  # The browsers that the MCP route makes.
  mcp:
    idleTimeout: 10m
    ttl: 24h
    # With gateway.oidc: the scopes that MCP hosts are told to ask for.
    scopes: []
  # People sign in at this identity provider, and MCP hosts get tokens from it. Off while issuer is empty.
  oidc:
    issuer: ""
    # Its redirect URI is gateway.api.publicUrl followed by /auth/callback.
    clientId: ""
    # A Secret in the release's namespace, with the key clientSecret. Empty for a public client.
    clientSecretName: ""
    usernameClaim: sub
    groupsClaim: groups
    # Goes before each person's name and groups in RBAC.
    prefix: "oidc:"
  service:
    type: ClusterIP
    annotations: {}
  replicas: 2
  # How long a replica that is ending goes on serving the connections that it has.
  drainSeconds: 600
  # How long a session that connect made outlives a gateway that has died.
  leaseSeconds: 60
  resources:
    requests: {cpu: 100m, memory: 192Mi}
    limits: {memory: 512Mi}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}
