{{/* Not empty when there is a gateway. */}}
{{- define "porthole.gateway.enabled" -}}
{{- if or (eq .Values.routing.mode "Shared") .Values.gateway.api.publicUrl }}true{{ end }}
{{- end }}

{{- define "porthole.gateway.selector" -}}
{{ include "porthole.selectorOf" (list . "porthole-gateway") }}
{{- end }}

{{- define "porthole.gateway.labels" -}}
{{ include "porthole.labelsOf" (list . "porthole-gateway") }}
{{- end }}

{{- define "porthole.gateway.metadata" -}}
name: porthole-gateway
namespace: {{ quote .Release.Namespace }}
labels: {{- include "porthole.gateway.labels" . | nindent 2 }}
{{- end }}

{{/* The host name of an origin. Empty for an IP address, which neither kind of route can match on. */}}
{{- define "porthole.hostName" -}}
{{- $host := regexReplaceAll ":[0-9]+$" (urlParse .).host "" }}
{{- if not (regexMatch "^([0-9.]+|\\[.*)$" $host) }}{{ $host }}{{ end }}
{{- end }}

{{/* An origin's host and port. */}}
{{- define "porthole.authority" -}}
{{- $url := urlParse . }}
{{- $url.host }}{{ if not (regexMatch ":[0-9]+$" $url.host) }}:{{ ternary 443 80 (eq $url.scheme "https") }}{{ end }}
{{- end }}
