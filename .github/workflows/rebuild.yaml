# Each week, the latest release again with that week's Chromium and JDK, under a tag such as 1.2.3-20270104.
name: rebuild

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  latest:
    runs-on: ubuntu-24.04
    outputs:
      ref: ${{ steps.find.outputs.ref }}
      tag: ${{ steps.find.outputs.tag }}
    steps:
      - id: find
        env: {GH_TOKEN: "${{ github.token }}"}
        run: |
          ref=$(gh release list --repo "$GITHUB_REPOSITORY" --json tagName,isLatest --jq '.[] | select(.isLatest).tagName')
          printf '%s\n' "ref=$ref" "tag=${ref#v}-$(date -u +%Y%m%d)" >>"$GITHUB_OUTPUT"

  images:
    needs: latest
    if: needs.latest.outputs.ref != ''
    permissions: {contents: read, packages: write}
    uses: ./.github/workflows/images.yaml
    with: {ref: "${{ needs.latest.outputs.ref }}", tag: "${{ needs.latest.outputs.tag }}"}
