{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: porthole-operator
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "porthole.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "porthole.selector" . | nindent 6 }}
  {{- $ports := concat (list 443) (.Values.networkPolicy.operatorPorts | default list) }}
  {{- range compact (list (include "porthole.issuer" .) (.Values.archive).endpoint (dig "egress" "proxy" "url" "" .Values.limits)) }}
  {{- $ports = append $ports (include "porthole.authority" . | splitList ":" | last) }}
  {{- end }}
  {{- include "porthole.policy" (list . $ports) | nindent 2 }}
{{- if include "porthole.gateway.enabled" . }}
    - ports: [{protocol: TCP, port: 8081}]
      from:
        - podSelector:
            matchLabels: {{- include "porthole.gateway.selector" . | nindent 14 }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "porthole.gateway.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "porthole.gateway.selector" . | nindent 6 }}
  {{- include "porthole.policy" (list . list) | nindent 2 }}
    - ports: [{protocol: TCP, port: 8000}]
{{- end }}
{{- end }}
