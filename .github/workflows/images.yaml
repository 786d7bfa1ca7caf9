# Builds the three images for amd64 and arm64, and publishes them under a tag that has never been used.
name: images

on:
  workflow_call:
    inputs:
      ref: {type: string, required: true}
      tag: {type: string, required: true}

permissions:
  contents: read
  packages: write

env:
  TAG: ${{ inputs.tag }}
  IMAGES: operator:porthole-operator agent:porthole-agent neko:porthole-agent-neko

jobs:
  # Each on its own kind of machine: the build runs Chromium and the JVM, to train their start.
  build:
    strategy:
      matrix:
        include:
          - {arch: amd64, runner: ubuntu-24.04}
          - {arch: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with: {ref: "${{ inputs.ref }}"}
      - uses: docker/login-action@v3
        with: {registry: ghcr.io, username: "${{ github.actor }}", password: "${{ github.token }}"}
      - name: Build, try and push
        env: {ARCH: "${{ matrix.arch }}"}
        run: |
          for image in $IMAGES; do
            docker build --pull --target "${image%:*}" --tag "${image#*:}" \
              --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
          done
          hack/try-image porthole-agent
          docker run --rm porthole-operator --help
          for image in $IMAGES; do
            name=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/${image#*:}:build-$GITHUB_RUN_ID-$ARCH
            docker tag "${image#*:}" "$name"
            docker push "$name"
          done

  publish:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: docker/login-action@v3
        with: {registry: ghcr.io, username: "${{ github.actor }}", password: "${{ github.token }}"}
      - name: Give each pair its tag
        run: |
          for image in $IMAGES; do
            name=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/${image#*:}
            if answer=$(docker buildx imagetools inspect "$name:$TAG" 2>&1); then
              echo "::warning::$name:$TAG exists, and stays as it is"
            elif [[ $answer == *"not found"* ]]; then
              docker buildx imagetools create --tag "$name:$TAG" "$name:build-$GITHUB_RUN_ID-"{amd64,arm64}
            else
              echo "$answer" && exit 1
            fi
          done
