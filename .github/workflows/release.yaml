# From a tag such as v1.2.3: the images, the chart and the SDKs, all with that version.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-24.04
    outputs:
      version: ${{ steps.read.outputs.version }}
    steps:
      - uses: actions/checkout@v4
      - id: read
        run: |
          version=$(hack/version)
          [[ $GITHUB_REF_NAME == "v$version" ]] || { echo "::error::the files have the version $version: see docs/project/developing.md"; exit 1; }
          echo "version=$version" >>"$GITHUB_OUTPUT"

  test:
    needs: version
    uses: ./.github/workflows/test.yaml

  images:
    needs: [version, test]
    permissions: {contents: read, packages: write}
    uses: ./.github/workflows/images.yaml
    with: {ref: "${{ github.sha }}", tag: "${{ needs.version.outputs.version }}"}

  chart:
    needs: [version, images]
    runs-on: ubuntu-24.04
    permissions: {contents: write, packages: write}
    env:
      VERSION: ${{ needs.version.outputs.version }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - run: |
          registry=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}
          sed -i "s|^  registry: \"\"|  registry: $registry|" helm/porthole/values.yaml
          helm package helm/porthole
          python3 -m pip wheel --no-deps --wheel-dir wheels ./sdk/python
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          if ! answer=$(helm show chart "oci://$registry/charts/porthole" --version "$VERSION" 2>&1); then
            [[ $answer == *"not found"* ]] || { echo "$answer"; exit 1; }
            helm push "porthole-$VERSION.tgz" "oci://$registry/charts"
          fi
          kind=--latest
          [[ $VERSION != *-* ]] || kind=--prerelease
          gh release create "v$VERSION" "$kind" --notes "CHANGELOG.md has the changes and the upgrade steps." "porthole-$VERSION.tgz" wheels/*.whl

  # npm trusts this workflow by its identity, so there is no token to keep.
  sdks:
    needs: [version, images]
    runs-on: ubuntu-24.04
    permissions: {contents: read, id-token: write}
    env:
      VERSION: ${{ needs.version.outputs.version }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: {node-version: 24}
      - run: |
          npm ci
          channel=latest
          [[ $VERSION != *-* ]] || channel=next
          for sdk in @porthole/sdk @porthole/react; do
            [[ -z $(npm view "$sdk@$VERSION" version 2>/dev/null) ]] || continue
            npm pkg set --workspace $sdk "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
            npm publish --workspace $sdk --access public --tag $channel
          done
