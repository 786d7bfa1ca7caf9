{{- if include "porthole.gateway.enabled" . }}
{{- $gateway := .Values.gateway }}
{{- if and $gateway.api.publicUrl (eq (include "porthole.authority" $gateway.api.publicUrl) (include "porthole.authority" .Values.routing.publicUrl)) }}
{{- fail "gateway.api.publicUrl must name another origin than routing.publicUrl" }}
{{- end }}
{{- if and $gateway.api.publicUrl .Values.limits.maxTtl (not (contains "d" .Values.limits.maxTtl)) }}
{{- /* Helm reads a duration only as the distance between two dates, and knows no days. */}}
{{- $start := toDate "2006" "2000" }}
{{- if lt (sub (dateModify .Values.limits.maxTtl $start | unixEpoch) (unixEpoch $start)) (int64 $gateway.leaseSeconds) }}
{{- fail "limits.maxTtl must be at least gateway.leaseSeconds, or no session that connect makes lasts one lease" }}
{{- end }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "porthole.gateway.metadata" . | nindent 2 }}
spec:
  replicas: {{ $gateway.replicas }}
  # The proxy needs a moment to use a new replica, before an old one goes.
  minReadySeconds: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 100%}
  selector:
    matchLabels: {{- include "porthole.gateway.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "porthole.gateway.labels" . | nindent 8 }}
      {{- with $gateway.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: porthole-gateway
      terminationGracePeriodSeconds: {{ add $gateway.drainSeconds 30 }}
      {{- include "porthole.pod" (list . $gateway) | nindent 6 }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "porthole.gateway.selector" . | nindent 14 }}
      containers:
        - name: gateway
          image: {{ include "porthole.image" (list . "operator") | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - gateway
            - --operator-url=http://porthole-operator-tokens.{{ .Release.Namespace }}.svc
            - --drain-seconds={{ int $gateway.drainSeconds }}
            - --lease-seconds={{ int $gateway.leaseSeconds }}
            {{- range .Values.watchNamespaces }}
            - --namespace={{ . }}
            {{- end }}
            {{- with .Values.routing.publicUrl }}
            - {{ print "--public-url=" . | quote }}
            {{- end }}
            {{- with $gateway.api.publicUrl }}
            - {{ print "--api-url=" . | quote }}
            {{- with $.Values.limits.maxTtl }}
            - --max-ttl={{ . }}
            {{- end }}
            {{- with dig "mcp" "idleTimeout" "" $gateway }}
            - --mcp-idle-timeout={{ . }}
            {{- end }}
            {{- with dig "mcp" "ttl" "" $gateway }}
            - --mcp-ttl={{ . }}
            {{- end }}
            {{- range dig "mcp" "scopes" list $gateway }}
            - {{ print "--mcp-scope=" . | quote }}
            {{- end }}
            {{- with include "porthole.issuer" $ }}
            - {{ print "--oidc-issuer=" . | quote }}
            {{- end }}
            {{- end }}
          ports:
            - {name: clients, containerPort: 8000}
            - {name: http, containerPort: 8080}
          {{- include "porthole.container" $gateway | nindent 10 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "porthole.gateway.metadata" . | nindent 2 }}
  {{- with dig "service" "annotations" dict $gateway }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  type: {{ dig "service" "type" "ClusterIP" $gateway }}
  selector: {{- include "porthole.gateway.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: clients}
---
apiVersion: v1
kind: Service
metadata:
  name: porthole-operator-tokens
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "porthole.labelsOf" (list . "porthole-operator-tokens") | nindent 4 }}
spec:
  selector: {{- include "porthole.selector" . | nindent 4 }}
  ports:
    - {name: tokens, port: 80, targetPort: tokens}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "porthole.gateway.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "porthole.gateway.selector" . | nindent 6 }}
{{- end }}
