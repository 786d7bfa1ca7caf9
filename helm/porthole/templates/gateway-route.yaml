{{- $routing := .Values.routing }}
{{- $api := .Values.gateway.api }}
{{- $origins := list }}
{{- if and $routing.publicUrl (eq $routing.mode "Shared") }}
{{- $origins = append $origins (dict "name" "porthole-gateway" "url" $routing.publicUrl "path" "/sessions" "tls" $routing.ingress.tlsSecretName) }}
{{- end }}
{{- if $api.publicUrl }}
{{- if and $api.tlsSecretName (hasPrefix "http:" $api.publicUrl) }}
{{- fail "gateway.api.tlsSecretName is set, so gateway.api.publicUrl must start with https://" }}
{{- end }}
{{- $origins = append $origins (dict "name" "porthole-gateway-api" "url" $api.publicUrl "path" "/" "tls" ($api.tlsSecretName | default $routing.ingress.tlsSecretName)) }}
{{- end }}
{{- if and $origins (eq $routing.kind "Ingress") }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "porthole.gateway.metadata" . | nindent 2 }}
  annotations: {{ toJson $routing.ingress.annotations }}
spec:
  {{- with $routing.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- $tls := list }}
  rules:
    {{- range $origins }}
    {{- $host := include "porthole.hostName" .url }}
    {{- if hasPrefix "https:" .url }}
    {{- $entry := dict "hosts" (compact (list $host)) }}
    {{- with .tls }}{{ $_ := set $entry "secretName" . }}{{ end }}
    {{- $tls = append $tls $entry }}
    {{- end }}
    - http:
        paths:
          - path: {{ .path }}
            pathType: Prefix
            backend:
              service: {name: porthole-gateway, port: {number: 80}}
      {{- with $host }}
      host: {{ quote . }}
      {{- end }}
    {{- end }}
  {{- with $tls }}
  tls: {{ toJson . }}
  {{- end }}
{{- else if eq $routing.kind "HTTPRoute" }}
{{- /* An HTTPRoute's host names apply to all its rules, so each origin has its own. */}}
{{- range $origins }}
{{- if not $routing.httpRoute.parentRefs }}
{{- fail "routing.kind is HTTPRoute, so routing.httpRoute.parentRefs must name a Gateway" }}
{{- end }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: {{ .name }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "porthole.gateway.labels" $ | nindent 4 }}
  annotations: {{ toJson $routing.httpRoute.annotations }}
spec:
  {{- /* What the API server would fill in is written out, or Argo CD would see drift. */}}
  parentRefs:
    {{- range $routing.httpRoute.parentRefs }}
    - {{ merge (deepCopy .) (dict "group" "gateway.networking.k8s.io" "kind" "Gateway") | toJson }}
    {{- end }}
  {{- with include "porthole.hostName" .url }}
  hostnames: [{{ quote . }}]
  {{- end }}
  rules:
    - matches:
        - path: {type: PathPrefix, value: {{ .path }}}
      backendRefs:
        - {group: "", kind: Service, name: porthole-gateway, port: 80, weight: 1}
      {{- with $routing.httpRoute.timeout }}
      timeouts: {request: {{ quote . }}}
      {{- end }}
{{- end }}
{{- end }}
