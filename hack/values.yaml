# The chart's values on the local cluster. hack/dev adds the images and writes target/dev-values.yaml.
routing:
  publicUrl: http://127.0.0.1:18080
gateway:
  api:
    publicUrl: http://localhost:18080
operator:
  # By this, hack/dev up --context knows that a release is its own to replace.
  podAnnotations: {porthole.dev/installed-by: hack/dev}
limits:
  # The taints of the nodes that tests and benchmarks add.
  tolerations: [porthole.dev/simulated, porthole.dev/second]
  # The sample site is inside the cluster.
  allowPrivateNetworks: true
sessionDefaults:
  egress:
    allowPrivateNetworks: true
