{{- /* What must be in no ConfigMap. */}}
{{- define "porthole.operator.env" }}
{{- with dig "egress" "proxy" "credentialsSecret" "" .Values.limits }}
- {name: PORTHOLE_PROXY_USERNAME, valueFrom: {secretKeyRef: {name: {{ quote . }}, key: username}}}
- {name: PORTHOLE_PROXY_PASSWORD, valueFrom: {secretKeyRef: {name: {{ quote . }}, key: password}}}
{{- end }}
{{- with and (include "porthole.issuer" .) .Values.gateway.oidc.clientSecretName }}
- {name: PORTHOLE_OIDC_CLIENT_SECRET, valueFrom: {secretKeyRef: {name: {{ quote . }}, key: clientSecret}}}
{{- end }}
{{- with (.Values.archive).credentialsSecret }}
- {name: PORTHOLE_ARCHIVE_AWS_ACCESS_KEY_ID, valueFrom: {secretKeyRef: {name: {{ quote . }}, key: AWS_ACCESS_KEY_ID}}}
- {name: PORTHOLE_ARCHIVE_AWS_SECRET_ACCESS_KEY, valueFrom: {secretKeyRef: {name: {{ quote . }}, key: AWS_SECRET_ACCESS_KEY}}}
{{- end }}
{{- with (.Values.notifications).webhookSecret }}
- {name: PORTHOLE_WEBHOOK_URL, valueFrom: {secretKeyRef: {name: {{ quote . }}, key: url}}}
- {name: PORTHOLE_WEBHOOK_SIGNING_KEY, valueFrom: {secretKeyRef: {name: {{ quote . }}, key: signingKey, optional: true}}}
{{- end }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: porthole-operator
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "porthole.labels" . | nindent 4 }}
data:
  settings.json: | {{- include "porthole.settings" . | nindent 4 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: porthole-operator
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "porthole.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.operator.replicas }}
  selector:
    matchLabels: {{- include "porthole.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "porthole.labels" . | nindent 8 }}
      annotations:
        # The operator reads its settings once.
        porthole.dev/settings: {{ include "porthole.settings" . | sha256sum | quote }}
        {{- with .Values.operator.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: porthole-operator
      {{- include "porthole.pod" (list . .Values.operator) | nindent 6 }}
      containers:
        - name: operator
          image: {{ include "porthole.image" (list . "operator") | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [operator]
          {{- with include "porthole.operator.env" . | trim }}
          env: {{- nindent 12 . }}
          {{- end }}
          ports:
            - {name: http, containerPort: 8080}
            - {name: tokens, containerPort: 8081}
          {{- include "porthole.container" .Values.operator | nindent 10 }}
          volumeMounts:
            - {name: settings, mountPath: /etc/porthole, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: settings
          configMap: {name: porthole-operator}
        - name: tmp
          emptyDir: {}
