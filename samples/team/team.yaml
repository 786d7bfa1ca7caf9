# One team's namespace. Replace shop with its name, and shop-developers with its group.
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {pod-security.kubernetes.io/enforce: restricted}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: porthole-editor, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: porthole-editor}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: shop-developers}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: porthole-connect, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: porthole-connect}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: shop-developers}]
---
# Room for ten browsers of the default size, a pool's warm ones included, and for twenty contexts.
apiVersion: v1
kind: ResourceQuota
metadata: {name: browsers, namespace: shop}
spec:
  hard:
    requests.cpu: "1"
    limits.memory: 20Gi
    requests.storage: 20Gi
    count/browsersessions.porthole.dev: "50"
