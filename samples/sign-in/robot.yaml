# A login that keeps itself, and warm browsers that start with it.
# In Git, let External Secrets, Vault or SOPS make this Secret.
apiVersion: v1
kind: Secret
metadata:
  name: shop-robot
  labels: {porthole.dev/site-credentials: "true"}
  annotations: {porthole.dev/origins: "http://sample-site.default.svc"}
stringData:
  username: robot
  password: open-sesame-42
  totp: obxx e5di n5wg kllt mfwx a3df
---
apiVersion: porthole.dev/v1
kind: BrowserContext
metadata: {name: shop}
spec:
  signIn:
    credential: shop-robot
    url: http://sample-site.default.svc/account
    signedInText: Sign out
    every: 1h
---
apiVersion: porthole.dev/v1
kind: BrowserPool
metadata: {name: shop}
spec: {size: 1}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: shopper}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: shopper-editor}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: porthole-editor}
subjects: [{kind: ServiceAccount, name: shopper}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: shopper-connect}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: porthole-connect}
subjects: [{kind: ServiceAccount, name: shopper}]
