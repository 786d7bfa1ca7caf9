{{- define "porthole.browser.selector" -}}
app.kubernetes.io/name: porthole-browser
app.kubernetes.io/managed-by: porthole
{{- end }}

{{/* A namespace selector for the watched namespaces. */}}
{{- define "porthole.watched" -}}
{{- if .Values.watchNamespaces -}}
{matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: {{ toJson .Values.watchNamespaces }}}]}
{{- else -}}
{}
{{- end }}
{{- end }}

{{/*
The spec of the browsers' NetworkPolicy. The chart cannot know every namespace, so the operator writes it, in each
where there is a session or a pool.
*/}}
{{- define "porthole.browser.policy" -}}
{{- $own := .Values.networkPolicy.sessions }}
{{- /* Link-local, multicast, and the metadata services of the clouds that lie outside those. */}}
{{- $denied := list "169.254.0.0/16" "224.0.0.0/3" "100.100.100.200/32" "168.63.129.16/32" "192.0.0.0/24" "fe80::/10" "ff00::/8" "fd00:ec2::/32" "fd20:ce::254/128" }}
{{- if not .Values.limits.allowPrivateNetworks }}
{{- $denied = concat $denied (list "10.0.0.0/8" "100.64.0.0/10" "172.16.0.0/12" "192.168.0.0/16" "198.18.0.0/15" "fc00::/7") }}
{{- end }}
{{- $v4 := list }}
{{- $v6 := list }}
{{- range concat $denied $own.deniedCidrs }}
{{- if contains ":" . }}{{ $v6 = append $v6 . }}{{ else }}{{ $v4 = append $v4 . }}{{ end }}
{{- end -}}
podSelector:
  matchLabels: {{- include "porthole.browser.selector" . | nindent 4 }}
policyTypes: [Ingress, Egress]
ingress:
  - ports: [{protocol: TCP, port: 2468}]
    {{- with $own.from }}
    from:
      - namespaceSelector:
          matchLabels: {kubernetes.io/metadata.name: {{ quote $.Release.Namespace }}}
        podSelector:
          matchExpressions:
            - {key: app.kubernetes.io/name, operator: In, values: [porthole-operator, porthole-gateway]}
      {{- toYaml . | nindent 6 }}
    {{- end }}
  - ports: [{protocol: UDP, port: 2469}]
egress:
  - to:
      - ipBlock: {cidr: 0.0.0.0/0, except: {{ toJson $v4 }}}
      - ipBlock: {cidr: "::/0", except: {{ toJson $v6 }}}
      {{- if .Values.limits.allowPrivateNetworks }}
      {{- /* Some network plugins never match a pod by its address. */}}
      - namespaceSelector: {}
      {{- end }}
  {{- range concat .Values.networkPolicy.dns $own.extraEgress }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/* What the operator's and the gateway's policies share. Takes the root context and more TCP ports to reach. It ends with the
list of ingress rules, to which each may add. */}}
{{- define "porthole.policy" -}}
{{- $ports := last . }}
{{- with first . }}
{{- $policy := .Values.networkPolicy -}}
policyTypes: [Ingress, Egress]
egress:
  - ports:
      {{- range concat $policy.apiServerPorts $ports | toStrings | uniq }}
      - {protocol: TCP, port: {{ int . }}}
      {{- end }}
  - ports: [{protocol: TCP, port: 2468}]
    to:
      - namespaceSelector: {{ include "porthole.watched" . }}
        podSelector:
          matchLabels: {{- include "porthole.browser.selector" . | nindent 12 }}
  - ports: [{protocol: TCP, port: 8081}]
    to:
      - podSelector:
          matchLabels: {{- include "porthole.selector" . | nindent 12 }}
  {{- range $policy.dns }}
  - {{ toJson . }}
  {{- end }}
ingress:
  - ports: [{protocol: TCP, port: 8080}]
    {{- with $policy.metricsFrom }}
    from: {{ toJson . }}
    {{- end }}
{{- end }}
{{- end }}
