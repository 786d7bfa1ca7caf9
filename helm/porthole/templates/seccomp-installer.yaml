{{- $sandbox := .Values.sandbox }}
{{- if $sandbox.installer.enabled }}
{{- $namespace := $sandbox.installer.namespace | default .Release.Namespace }}
{{- $labels := include "porthole.labelsOf" (list . "porthole-seccomp") }}
{{- $profile := .Files.Get "files/seccomp.json" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: porthole-seccomp
  namespace: {{ quote $namespace }}
  labels: {{- $labels | nindent 4 }}
data:
  profile.json: | {{- $profile | nindent 4 }}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: porthole-seccomp
  namespace: {{ quote $namespace }}
  labels: {{- $labels | nindent 4 }}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: porthole-seccomp}
  template:
    metadata:
      labels: {{- $labels | nindent 8 }}
      annotations:
        porthole.dev/profile: {{ sha256sum $profile | quote }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson $sandbox.installer.nodeSelector }}
      tolerations: {{ toJson $sandbox.installer.tolerations }}
      containers:
        - name: install
          image: {{ include "porthole.image" (list . "operator") | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          # By a rename, so that no container starts from half a profile.
          command:
            - tini
            - --
            - sh
            - -c
            - install -m 644 /profile/profile.json "$0.new" && mv "$0.new" "$0" && exec sleep infinity
            - {{ print "/node/" (base $sandbox.seccompProfile) | quote }}
          resources:
            requests: {cpu: 1m, memory: 8Mi}
            limits: {memory: 32Mi}
          securityContext:
            # The kubelet's folder belongs to root.
            runAsUser: 0
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: profile, mountPath: /profile, readOnly: true}
            - {name: node, mountPath: /node}
      volumes:
        - name: profile
          configMap: {name: porthole-seccomp}
        - name: node
          hostPath:
            path: {{ printf "%s/seccomp/%s" $sandbox.installer.kubeletRoot (dir $sandbox.seccompProfile) | clean | quote }}
            type: DirectoryOrCreate
{{- end }}
