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

{{/* Not empty when people sign in. An upgrade with --reuse-values has no gateway.oidc at all. */}}
{{- define "porthole.issuer" -}}
{{ dig "oidc" "issuer" "" .Values.gateway }}
{{- end }}

{{/* What the operator knows of the gateway's own routes, as JSON. */}}
{{- define "porthole.gateway.settings" -}}
{{- $url := trimSuffix "/" .Values.gateway.api.publicUrl }}
{{- $settings := dict "url" $url }}
{{- if include "porthole.issuer" . }}
{{- $oidc := dict "usernameClaim" "sub" "groupsClaim" "groups" "prefix" "oidc:" }}
{{- range $key, $value := omit .Values.gateway.oidc "clientSecretName" }}{{ $_ := set $oidc $key $value }}{{ end }}
{{- $host := regexReplaceAll ":[0-9]+$" (urlParse $url).host "" }}
{{- if not (or (hasPrefix "https:" $url) (eq $host "localhost")) }}
{{- fail "gateway.oidc.issuer is set, so gateway.api.publicUrl must start with https://" }}
{{- else if eq $host (regexReplaceAll ":[0-9]+$" (urlParse .Values.routing.publicUrl).host "") }}
{{- fail "gateway.oidc.issuer is set, so gateway.api.publicUrl must name another host than routing.publicUrl: cookies do not tell ports apart" }}
{{- else if not $oidc.clientId }}
{{- fail "gateway.oidc.issuer is set, so gateway.oidc.clientId must be too" }}
{{- else if or (hasPrefix $oidc.prefix "system:") (hasPrefix "system:" $oidc.prefix) }}
{{- fail "gateway.oidc.prefix may not be empty, or let a name begin with 'system:'. Use one such as 'oidc:'" }}
{{- end }}
{{- $_ := set $settings "oidc" $oidc }}
{{- end }}
{{- toJson $settings }}
{{- end }}
