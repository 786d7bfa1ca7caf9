name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # As root on Debian, where hack/dev installs all that it needs and can start the native node.
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: debian:bookworm
      # Container images cannot be stored on the job's own overlay file system.
      volumes: [/lib/modules:/lib/modules:ro, /mnt/porthole:/var/tmp, /mnt/containers:/var/lib/containers]
      options: --privileged --init --shm-size 2g
    env:
      GATEWAY_API_CRDS: /tmp/gateway-api.yaml
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates curl git kmod
      # The upgrade test builds the released commit.
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - run: git config --global --add safe.directory "$PWD"
      - run: curl -fsSL -o "$GATEWAY_API_CRDS" https://github.com/kubernetes-sigs/gateway-api/releases/download/v1.5.1/standard-install.yaml
      - run: .ci/run

  # As a newcomer has it: not root, and with Docker, which builds the images and runs k3s.
  first-command:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: hack/dev up
