# shellcheck shell=bash
# Puts the chart and the sample site on the local cluster.

write_values() {
  local neko=${NEKO_IMAGE:-}
  cat hack/values.yaml - >target/dev-values.yaml <<YAML
image:
  registry: $REGISTRY
  pullPolicy: IfNotPresent
  operator: {tag: "${OPERATOR_IMAGE##*:}"}
  agent: {tag: "${AGENT_IMAGE##*:}"}
  neko: {tag: "${neko##*:}"}
YAML
}

# Makes all that a cluster is given: the images, and under target/ the chart, its values and the sample site.
build_release() {
  local preparing
  if ! builds_in_docker; then
    needs java maven node
    prepare_images &
    preparing=$!
    build_jars &
    join_jobs $preparing $!
  fi
  build_images
  rm -rf target/chart
  quietly helm package helm/porthole --destination target/chart
  write_values
  sed "s|image: .*|image: $SITE_IMAGE|" samples/site/site.yaml >target/sample-site.yaml
}

# await_rollout NAMESPACE DEPLOYMENT
await_rollout() {
  kubectl -n "$1" rollout status "$2" --timeout=180s >/dev/null && return
  kubectl -n "$1" get pods >&2
  kubectl -n "$1" events --types=Warning | tail -n 10 >&2
  kubectl -n "$1" logs "$2" --tail=40 >&2 || true
  die "$2 in $1 did not become ready"
}

# deploy [--internet | --context NAME]
deploy() {
  local deployment routed=Ingress
  if [[ ${1:-} == --context ]]; then PORTHOLE_CLUSTER=context; fi
  choose_cluster
  check_gateway_api_crds
  needs cluster helm kubectl curl
  if [[ $PORTHOLE_CLUSTER == context ]]; then
    # Before the build, which takes minutes.
    cluster choose "${2:-}"
    routed=None
  fi
  build_release
  [[ $PORTHOLE_CLUSTER == context ]] || cluster running || say "Starting the $PORTHOLE_CLUSTER cluster"
  cluster up "$@"
  # shellcheck disable=SC2086
  cluster load $PORTHOLE_IMAGES
  say "Installing the chart and the sample site"
  quietly kubectl apply -f target/sample-site.yaml
  quietly helm upgrade --install porthole target/chart/porthole-*.tgz --values target/dev-values.yaml \
    --set routing.kind=$routed --namespace porthole-system --create-namespace --history-max 3
  for deployment in $(kubectl -n porthole-system get deployments -o name); do
    await_rollout porthole-system "$deployment"
  done
  await_rollout default deployment/sample-site
  say "Deployed"
}

# The release that upgrades are tested from. Its own scripts build it and give its images to the node.
RELEASED=3b5793d

unpack_released() {
  export PORTHOLE_RELEASED=$PORTHOLE_DEV_HOME/released-$RELEASED
  if [[ ! -d $PORTHOLE_RELEASED ]]; then
    git cat-file -e $RELEASED || die "this clone lacks commit $RELEASED, from which the upgrade test starts"
    mkdir -p "$PORTHOLE_RELEASED"
    git archive $RELEASED | tar -x -C "$PORTHOLE_RELEASED"
  fi
}

# The first half of its deploy, which needs no cluster.
build_released() {
  unpack_released
  # shellcheck disable=SC2016
  (cd "$PORTHOLE_RELEASED" && quietly bash -euo pipefail -c 'for part in common tools build images deploy; do source "hack/lib/$part.sh"; done; choose_cluster; build_release')
}

deploy_released() {
  unpack_released
  say "Building and loading the release $RELEASED"
  # Its scripts would start a cluster as it was then.
  cluster up
  "$PORTHOLE_RELEASED/hack/dev" deploy
}
