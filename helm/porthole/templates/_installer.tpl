{{- define "porthole.installer.namespace" -}}
{{ .Values.sandbox.installer.namespace | default .Release.Namespace }}
{{- end }}

{{/* The spec of the installer's DaemonSet. The operator makes it, so that an install succeeds where it is forbidden. */}}
{{- define "porthole.installer.spec" -}}
{{- $sandbox := .Values.sandbox -}}
selector:
  matchLabels: {app.kubernetes.io/name: porthole-seccomp}
template:
  metadata:
    labels: {{- include "porthole.labelsOf" (list . "porthole-seccomp") | nindent 6 }}
    annotations:
      porthole.dev/profile: {{ .Files.Get "files/seccomp.json" | sha256sum | quote }}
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
