# Flux by itself takes Ready=False for work in progress, and would wait for ever for a session that is idle.
# These rules need Flux 2.5 or later.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: support-browser
  namespace: flux-system
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./app
  targetNamespace: default
  interval: 10m
  prune: true
  wait: true
  healthCheckExprs:
    - apiVersion: porthole.dev/v1
      kind: BrowserSession
      inProgress: status.conditions.exists(it, it.type == 'Reconciling' && it.status == 'True')
      failed: status.conditions.exists(it, it.type == 'Stalled' && it.status == 'True')
      current: status.conditions.exists(it, it.type == 'Ready')
