{{- define "porthole.gateway.rules" }}
# A patch wakes a session.
- apiGroups: [porthole.dev]
  resources: [browsersessions]
  verbs: [list, watch, patch{{ if .Values.gateway.api.publicUrl }}, get, create, delete{{ end }}]
- apiGroups: [""]
  resources: [pods]
  verbs: [list, watch]
{{- end }}

{{- define "porthole.gateway.reviews" }}
- apiGroups: [authentication.k8s.io]
  resources: [tokenreviews]
  verbs: [create]
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
{{- end }}

{{- if include "porthole.gateway.enabled" . }}
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "porthole.gateway.metadata" . | nindent 2 }}
{{- $grant := dict "root" . "account" "porthole-gateway" "labels" (include "porthole.gateway.labels" .) }}
{{- include "porthole.grant" (merge (dict "name" "porthole-gateway" "rules" (include "porthole.gateway.rules" .) "namespaces" .Values.watchNamespaces) $grant) }}
{{- if .Values.gateway.api.publicUrl }}
{{- /* Reviews belong to no namespace. */}}
{{- include "porthole.grant" (merge (dict "name" "porthole-gateway-reviews" "rules" (include "porthole.gateway.reviews" .)) $grant) }}
{{- /* The operator checks a caller itself before it makes a token. */}}
{{- include "porthole.grant" (dict "root" . "account" "porthole-operator" "labels" (include "porthole.labels" .) "name" "porthole-operator-reviews" "rules" (include "porthole.gateway.reviews" .)) }}
{{- end }}
{{- end }}
