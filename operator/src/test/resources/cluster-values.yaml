# A UID that the image's passwd does not know, as on OpenShift.
sessionSecurityContext: {runAsUser: 54321, runAsGroup: 54321, fsGroup: 54321}
limits:
  runtimeClassNames: [absent]
  podLabels: [team]
  browserArgs: ["--user-agent=*", "--webrtc-ip-handling-policy=default"]
