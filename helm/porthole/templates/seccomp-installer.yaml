{{- define "porthole.installer.rules" }}
- apiGroups: [apps]
  resources: [daemonsets]
  verbs: [create]
- apiGroups: [apps]
  resources: [daemonsets]
  resourceNames: [porthole-seccomp]
  verbs: [get, patch]
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [porthole-seccomp]
  verbs: [get]
# Only an Event says why a DaemonSet has no pods.
- apiGroups: [""]
  resources: [events]
  verbs: [list]
{{- end }}

{{- if .Values.sandbox.installer.enabled }}
{{- $namespace := include "porthole.installer.namespace" . }}
{{- $labels := include "porthole.labelsOf" (list . "porthole-seccomp") }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: porthole-seccomp
  namespace: {{ quote $namespace }}
  labels: {{- $labels | nindent 4 }}
data:
  profile.json: | {{- .Files.Get "files/seccomp.json" | nindent 4 }}
{{- include "porthole.grant" (dict "root" . "account" "porthole-operator" "labels" $labels "name" "porthole-seccomp" "rules" (include "porthole.installer.rules" .) "namespaces" (list $namespace)) }}
{{- end }}
