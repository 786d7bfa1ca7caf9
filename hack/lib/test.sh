# shellcheck shell=bash disable=SC2086
# The stages of hack/dev test.

LINT_NEEDS="java maven node shellcheck actionlint helm ruff mypy"
UNIT_NEEDS="java maven node helm promtool"
AGENT_NEEDS="java maven node browser firefox network_tools outside clients schemathesis mypy wheels"
CLUSTER_NEEDS="java maven node cluster helm kubectl browser firefox network_tools clients prometheus wheels"

test_lint() {
  needs $LINT_NEEDS
  maven -q spotless:check
  npm run --silent lint
  ruff check --quiet --no-cache agent-image/e2e operator/src/test/python samples sdk/python
  ruff format --check --quiet --no-cache sdk/python samples/python
  mypy --config-file sdk/python/pyproject.toml --cache-dir target/mypy --no-error-summary sdk/python/src
  shellcheck --external-sources hack/dev hack/lib/*.sh hack/version hack/try-image samples/fan-out/wait-for-login hack/cluster/{*.sh,native,node,k3s,context,base-image} hack/bench/simulator/install .ci/run
  actionlint
  hack/version >/dev/null
  helm lint --strict --quiet helm/porthole --values hack/values.yaml
}

test_unit() {
  needs $UNIT_NEEDS
  # Maven would take classes from a -Dquick build as current, and Error Prone would never see them.
  rm -rf ./*/target/{classes,test-classes,maven-status}
  node --test --test-reporter=spec hack/dev.test.js
  maven verify
  mark_built "$AGENT_JAR" "$OPERATOR_JAR"
}

# The browser tests start the agent hundreds of times.
train_agent() {
  local cache=${AGENT_JAR%.jar}.aot
  [[ ! $cache -nt $AGENT_JAR ]] || return 0
  quietly java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 "-XX:AOTCacheOutput=$cache" -jar "$PWD/$AGENT_JAR" warm-up
}

test_agent() {
  local files=(agent-image/e2e/*"${1:-}"*.test.js)
  [[ -f ${files[0]} ]] || die "no test file in agent-image/e2e has '${1:-}' in its name"
  needs $AGENT_NEEDS
  need_node_modules
  build_jars "$AGENT_JAR"
  train_agent
  if (($#)); then node --test --test-reporter=spec "${files[@]}"; else npm test; fi
}

# No Error Prone, no linter and no cluster. The classes left out take half the unit tests' time.
test_quick() {
  needs java maven node helm browser
  maven -q -Dquick -Dtest='*Test,!ArchitectureTest,!TunnelTest,!ProxyTest' package
  mark_built "$AGENT_JAR" "$OPERATOR_JAR"
  node --test --test-concurrency=2 --test-reporter=spec agent-image/e2e/{actions,cdp}.test.js
}

test_cluster() {
  choose_cluster
  [[ $PORTHOLE_CLUSTER != context ]] || die "the tests would wreck your own cluster: run hack/dev down first"
  [[ ! -e $STATE/internet ]] || die "this cluster reaches the internet, and tests must not: run hack/dev down first"
  needs $CLUSTER_NEEDS
  need_node_modules
  if [[ $PORTHOLE_CLUSTER == native && ${1:-ReleaseUpgradeIT} == *ReleaseUpgradeIT* ]]; then deploy_released; fi
  build_store_image
  # As the README and the tutorial begin. The tests count on an empty namespace.
  hack/dev up >/dev/null
  cluster load "$PORTHOLE_STORE_IMAGE"
  eval "$(hack/dev env)"
  quietly kubectl delete -n default -f samples/session.yaml
  # Named goals, since the verify phase would run the unit tests and shade the jar again.
  maven -Dquick -Pcluster -pl operator -am test-compile failsafe:integration-test failsafe:verify \
    ${1:+"-Dit.test=$1" -Dfailsafe.failIfNoSpecifiedTests=false} | tee target/cluster-tests.log
  grep -q 'Tests run: [1-9]' target/cluster-tests.log || die "no cluster test ran${1:+: none matches $1}"
}

# Runs a stage to its first error and records the result, so that one failure does not hide the next.
run_stage() {
  local started=$SECONDS result
  say "== $1"
  # Not in a condition: there, bash ignores set -e in the whole stage.
  set +e
  (
    set -e
    "test_$1"
  )
  result=$?
  set -e
  if ((result == 0)); then result=ok; else result=FAILED; fi
  SUMMARY+=("$(printf '%-8s %-6s %4d s' "$1" "$result" $((SECONDS - started)))")
}

test_all() {
  local preparing name
  SUMMARY=()
  choose_cluster
  check_gateway_api_crds
  cluster running || trap 'cluster down' EXIT
  need_cluster
  # A failure here shows again, in the stage that needs what is missing.
  if [[ -z $LACKING ]]; then prepare_images; fi &
  preparing=$!
  for name in $LINT_NEEDS $UNIT_NEEDS $AGENT_NEEDS $CLUSTER_NEEDS; do "need_$name"; done
  [[ -z $LACKING ]] || wait $preparing || true
  refuse_what_lacks
  run_stage lint
  run_stage unit
  wait $preparing || true
  # The images take the CPU that the browser tests leave. After a failure the jars may be stale, and be built again meanwhile.
  if [[ ${SUMMARY[*]} != *FAILED* ]]; then
    renice --priority 19 --pid $BASHPID >/dev/null
    build_images
    build_store_image
    if [[ $PORTHOLE_CLUSTER == native ]]; then build_released; fi
  fi &
  preparing=$!
  run_stage agent
  wait $preparing || true
  run_stage cluster
  printf '%s\n' "" "${SUMMARY[@]}" ""
  [[ ${SUMMARY[*]} != *FAILED* ]] || die "a stage failed: run it alone with hack/dev test STAGE"
  say "Every stage passed"
}
