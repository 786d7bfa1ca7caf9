agentImage: registry.example.com/porthole-agent:1
neko: {image: "registry.example.com/porthole-agent-neko:1", iceServersSecret: turn}
imagePullPolicy: IfNotPresent
imagePullSecrets: [{name: regcred}]
defaultResources:
  requests: {cpu: 100m, memory: 512Mi}
  limits: {memory: 2Gi}
securityContext: {fsGroup: 10001}
routing:
  publicUrl: https://browsers.example.com/
  kind: Ingress
  mode: PerSession
  settleMillis: 3000
  ingress: {className: nginx, tlsSecretName: browsers-tls, annotations: {example.com/timeout: "3600"}}
  httpRoute: {parentRefs: [{name: web, namespace: gateways}], annotations: {}, timeout: 0s}
limits:
  podLabels: [team, example.com/*]
  podAnnotations: [example.com/*]
  runtimeClassNames: [gvisor]
  priorityClassNames: [batch]
  tolerations: [browsers]
  browserArgs: [--user-agent=*, --force-dark-mode]
  maxTtl: ""
  egress: {denyDomains: []}
defaults: {browser: {}, pod: {}, policies: {}}
watchNamespaces: []
seccompProfile: porthole/chromium.json
extraCertificates: []
