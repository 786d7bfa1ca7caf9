{{/* Takes the root context and the name of a workload, as porthole.labelsOf does. */}}
{{- define "porthole.selectorOf" -}}
app.kubernetes.io/name: {{ index . 1 }}
app.kubernetes.io/instance: {{ quote (index . 0).Release.Name }}
{{- end }}

{{- define "porthole.labelsOf" -}}
{{- $root := index . 0 -}}
{{ include "porthole.selectorOf" . }}
app.kubernetes.io/version: {{ quote $root.Chart.AppVersion }}
app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}

{{- define "porthole.selector" -}}
{{ include "porthole.selectorOf" (list . "porthole-operator") }}
{{- end }}

{{- define "porthole.labels" -}}
{{ include "porthole.labelsOf" (list . "porthole-operator") }}
{{- end }}

{{/* Takes the root context and the key of an image. */}}
{{- define "porthole.image" -}}
{{- $root := index . 0 }}
{{- $image := get $root.Values.image (index . 1) }}
{{- with $root.Values.image.registry }}{{ trimSuffix "/" . }}/{{ end }}
{{- $image.repository }}
{{- if $image.digest }}@{{ $image.digest }}{{ else }}:{{ $image.tag | default $root.Values.image.tag | default $root.Chart.AppVersion }}{{ end }}
{{- end }}

{{/* Takes PEM text, and gives a JSON list of its certificates in base64. */}}
{{- define "porthole.certificates" -}}
{{- if contains "PRIVATE KEY" . }}
{{- fail "extraCaBundle holds a private key, and every pod's spec would show it" }}
{{- end }}
{{- $found := list }}
{{- range regexFindAll "-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\\s]+-----END CERTIFICATE-----" . -1 }}
{{- $found = append $found (regexReplaceAll "-----[A-Z ]+-----|\\s" . "") }}
{{- end }}
{{- if and . (ne (len $found) (max 1 (len (regexFindAll "-----BEGIN " . -1)) | int)) }}
{{- fail "extraCaBundle must be PEM certificates, and nothing else" }}
{{- end }}
{{- toJson $found }}
{{- end }}

{{- define "porthole.settings" -}}
{{- $defaults := .Values.sessionDefaults }}
{{- $routing := deepCopy .Values.routing }}
{{- $_ := set $routing.httpRoute "timeout" ($routing.httpRoute.timeout | default "") }}
{{- if and (eq $routing.kind "None") (eq $routing.mode "PerSession") }}
{{- fail "routing.mode is PerSession, so routing.kind must be Ingress or HTTPRoute" }}
{{- end }}
{{- if and $routing.publicUrl (eq $routing.kind "HTTPRoute") (not $routing.httpRoute.parentRefs) }}
{{- fail "routing.kind is HTTPRoute, so routing.httpRoute.parentRefs must name a Gateway" }}
{{- end }}
{{- if and $routing.ingress.tlsSecretName (hasPrefix "http:" $routing.publicUrl) }}
{{- fail "routing.ingress.tlsSecretName is set, so routing.publicUrl must start with https://" }}
{{- end }}
{{- $policies := $defaults.browser.policies | default dict }}
{{- range keys $policies }}
{{- if hasPrefix "Proxy" . }}
{{- fail (printf "the policy %s would take pages past the egress rules: use limits.egress.proxy" .) }}
{{- else if has . (list "RemoteDebuggingAllowed" "DeveloperToolsAvailability" "UserDataDir") }}
{{- fail (printf "the policy %s would take the browser out of Porthole's hands" .) }}
{{- end }}
{{- end }}
{{- range $policies.URLAllowlist }}
{{- if hasPrefix "file:" (lower .) }}
{{- fail "the policy URLAllowlist must not open file:// URLs, by which a page could be pointed at the saved logins" }}
{{- end }}
{{- end }}
{{- $proxy := dig "egress" "proxy" "url" "" .Values.limits }}
{{- $imposed := dict "denyDomains" (dig "egress" "denyDomains" list .Values.limits) "proxy" (ternary nil (dict "url" $proxy) (empty $proxy)) }}
{{- $archive := merge (deepCopy (.Values.archive | default dict)) (dict "endpoint" "" "region" "us-east-1" "bucket" "" "prefix" "") }}
{{- if and $archive.bucket (not $archive.credentialsSecret) }}
{{- fail "archive.bucket is set, so archive.credentialsSecret must name a Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY" }}
{{- else if and (not $archive.bucket) (or $archive.endpoint $archive.credentialsSecret) }}
{{- fail "archive.bucket must be set too, or nothing is archived" }}
{{- end }}
{{- $gateway := include "porthole.gateway.settings" . | fromJson }}
{{- $installer := dict "namespace" (include "porthole.installer.namespace" .) "spec" (include "porthole.installer.spec" . | fromYaml) }}
{{- dict
  "agentImage" (include "porthole.image" (list . "agent"))
  "neko" (dict "image" (include "porthole.image" (list . "neko")) "iceServersSecret" .Values.neko.iceServersSecret)
  "imagePullPolicy" .Values.image.pullPolicy
  "imagePullSecrets" .Values.image.pullSecrets
  "defaultResources" .Values.sessionDefaults.pod.resources
  "defaultPrivateNetworks" (dig "egress" "allowPrivateNetworks" false .Values.sessionDefaults)
  "securityContext" (.Values.sessionSecurityContext | default dict)
  "routing" $routing
  "limits" (set (omit .Values.limits "egress") "egress" $imposed)
  "defaults" (dict "browser" (omit $defaults.browser "policies") "policies" $policies "ttl" ($defaults.ttl | default nil) "pod" (omit $defaults.pod "resources") "idleTimeout" ($defaults.idleTimeout | default nil))
  "watchNamespaces" .Values.watchNamespaces
  "archive" (ternary nil (omit $archive "credentialsSecret") (empty $archive.bucket))
  "deniedCidrs" .Values.networkPolicy.sessions.deniedCidrs
  "gateway" (ternary nil $gateway (empty $gateway.url))
  "seccompProfile" .Values.sandbox.seccompProfile
  "installer" (ternary $installer nil .Values.sandbox.installer.enabled)
  "extraCertificates" (include "porthole.certificates" .Values.extraCaBundle | fromJsonArray)
  "networkPolicy" (ternary (include "porthole.browser.policy" . | fromYaml) nil .Values.networkPolicy.enabled)
  | toPrettyJson }}
{{- end }}
