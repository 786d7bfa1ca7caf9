{{- $metrics := .Values.metrics }}
{{- $labels := merge (include "porthole.labels" . | fromYaml) $metrics.labels }}
{{- if $metrics.serviceMonitor.enabled }}
{{- range $name := compact (list "porthole-operator" (ternary "" "porthole-gateway" (empty (include "porthole.gateway.enabled" .)))) }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}-metrics
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "porthole.labelsOf" (list $ $name) | nindent 4 }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  # A gateway that drains is not ready, and still carries sockets.
  publishNotReadyAddresses: true
  selector: {{- include "porthole.selectorOf" (list $ $name) | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: porthole
  namespace: {{ quote .Release.Namespace }}
  labels: {{ toJson $labels }}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {app.kubernetes.io/instance: {{ quote .Release.Name }}, app.kubernetes.io/component: metrics}
  endpoints:
    - {port: http, interval: {{ $metrics.interval }}}
{{- end }}
{{- if $metrics.podMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: porthole-browsers
  namespace: {{ quote .Release.Namespace }}
  labels: {{ toJson $labels }}
spec:
  jobLabel: app.kubernetes.io/name
  namespaceSelector: {{ if .Values.watchNamespaces }}{matchNames: {{ toJson .Values.watchNamespaces }}}{{ else }}{any: true}{{ end }}
  selector:
    matchLabels: {{- include "porthole.browser.selector" . | nindent 6 }}
  # A broken pod can neither flood Prometheus nor pose as the operator.
  sampleLimit: 5000
  podMetricsEndpoints:
    - port: http
      interval: {{ $metrics.interval }}
      metricRelabelings:
        - {action: keep, sourceLabels: [__name__], regex: (porthole_agent|jvm|process)_.*}
{{- end }}
{{- if $metrics.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: porthole
  namespace: {{ quote .Release.Namespace }}
  labels: {{ toJson $labels }}
{{- $alerts := .Files.Get "files/alerts.yaml" | fromYaml }}
{{- range $group := $alerts.groups }}
{{- range $group.rules }}
{{- if and (eq .alert "PortholeGatewayDown") (not (include "porthole.gateway.enabled" $)) }}
{{- $_ := set $group "rules" (without $group.rules .) }}
{{- end }}
{{- end }}
{{- end }}
spec: {{- toYaml $alerts | nindent 2 }}
{{- end }}
{{- if $metrics.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: porthole-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels: {{ merge (dict "grafana_dashboard" "1") $labels | toJson }}
data:
  porthole.json: | {{- .Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
