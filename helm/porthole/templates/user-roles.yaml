apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: porthole-viewer
  labels:
    {{- include "porthole.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: {{ .Values.rbac.aggregate | quote }}
rules:
  - apiGroups: [porthole.dev]
    resources: [browsersessions, browsercontexts, browserpools]
    verbs: [get, list, watch]
  - apiGroups: [porthole.dev]
    resources: [browserpools/scale]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: porthole-editor
  labels:
    {{- include "porthole.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: {{ .Values.rbac.aggregate | quote }}
rules:
  - apiGroups: [porthole.dev]
    resources: [browsersessions, browsercontexts, browserpools]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [porthole.dev]
    resources: [browserpools/scale]
    verbs: [get, update, patch]
---
# With the editor's or the viewer's role, this lets the gateway hand out credentials and drive browsers.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: porthole-connect
  labels:
    {{- include "porthole.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: {{ .Values.rbac.aggregate | quote }}
rules:
  - apiGroups: [porthole.dev]
    resources: [browsersessions/connect]
    verbs: [create]
---
# Lets an agent use browsers of its own through the gateway's MCP route. It gives no token, and opens no view.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: porthole-agent
  labels:
    {{- include "porthole.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: {{ .Values.rbac.aggregate | quote }}
rules:
  - apiGroups: [porthole.dev]
    resources: [browsersessions/mcp]
    verbs: [create]
---
# Lets a person watch, take over and finish hand-offs. It gives no token of scope full.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: porthole-helper
  labels:
    {{- include "porthole.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: {{ .Values.rbac.aggregate | quote }}
rules:
  - apiGroups: [porthole.dev]
    resources: [browsersessions/takeover]
    verbs: [create]
