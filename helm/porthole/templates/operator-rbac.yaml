{{- define "porthole.operator.rules" }}
- apiGroups: [porthole.dev]
  resources: [browsersessions, browsercontexts, browserpools]
  verbs: [list, watch]
# For sessions that go when they have expired, and those that check a context's login.
- apiGroups: [porthole.dev]
  resources: [browsersessions]
  verbs: [get, create, delete]
# For the finalizer of a context that is in use.
- apiGroups: [porthole.dev]
  resources: [browsercontexts]
  verbs: [patch]
- apiGroups: [porthole.dev]
  resources: [browsersessions/status, browsercontexts/status, browserpools/status]
  verbs: [update]
# A session takes a pool's pod with a patch.
- apiGroups: [""]
  resources: [pods]
  verbs: [get, list, watch, create, patch, delete]
- apiGroups: [""]
  resources: [secrets, services]
  verbs: [get, list, watch, create, update, delete]
- apiGroups: [""]
  resources: [secrets]
  verbs: [patch]
# The operator deletes only a claim that never had a volume.
- apiGroups: [""]
  resources: [persistentvolumeclaims]
  verbs: [get, list, watch, create, update, delete]
{{- if .Values.archive.bucket }}
# Its age tells a namespace's own archive from that of an earlier one with its name.
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get]
{{- end }}
# Only an Event says why a pod or a claim is stuck.
- apiGroups: [""]
  resources: [events]
  verbs: [create, list]
# For the browsers' own.
- apiGroups: [networking.k8s.io]
  resources: [networkpolicies]
  verbs: [list, watch, delete{{ if .Values.networkPolicy.enabled }}, get, create, update{{ end }}]
# Routes of either kind can be removed, so that none outlives a change of routing. Only the chosen kind can be made.
{{- $made := ternary .Values.routing.kind "" (and (ne .Values.routing.publicUrl "") (eq .Values.routing.mode "PerSession")) }}
- apiGroups: [networking.k8s.io]
  resources: [ingresses]
  verbs: [list, watch, delete{{ if eq $made "Ingress" }}, get, create, update{{ end }}]
- apiGroups: [gateway.networking.k8s.io]
  resources: [httproutes]
  verbs: [list, watch, delete{{ if eq $made "HTTPRoute" }}, get, create, update{{ end }}]
{{- end }}

{{- /* In its own namespace: the lease and the signing key. */}}
{{- define "porthole.operator.own" }}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [porthole-operator]
  verbs: [get, update, patch]
- apiGroups: [""]
  resources: [secrets]
  verbs: [create]
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [porthole-signing-key]
  verbs: [get]
{{- end }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: porthole-operator
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "porthole.labels" . | nindent 4 }}
{{- $grant := dict "root" . "account" "porthole-operator" "labels" (include "porthole.labels" .) }}
{{- include "porthole.grant" (merge (dict "name" "porthole-operator" "rules" (include "porthole.operator.rules" .) "namespaces" .Values.watchNamespaces) $grant) }}
{{- include "porthole.grant" (merge (dict "name" "porthole-operator-own" "rules" (include "porthole.operator.own" .) "namespaces" (list .Release.Namespace)) $grant) }}
