# shellcheck shell=bash
# The stages of hack/dev test.

test_lint() {
  need_shellcheck
  need_helm
  need_ruff
  maven -q spotless:check
  npm run --silent lint
  ruff check --quiet --no-cache agent-image/e2e samples
  shellcheck --external-sources hack/dev hack/lib/*.sh hack/cluster/{native,node,k3s,base-image} hack/bench/simulator/install .ci/run
  helm lint --strict --quiet helm/porthole --values hack/values.yaml
}

test_unit() {
  need_helm
  need_promtool
  # Maven would take classes from a -Dquick build as current, and Error Prone would never see them.
  rm -rf ./*/target/{classes,test-classes,maven-status}
  maven verify
  mark_built "$AGENT_JAR" "$OPERATOR_JAR"
}

test_agent() {
  local files=(agent-image/e2e/*"${1:-}"*.test.js)
  [[ -f ${files[0]} ]] || die "no test file in agent-image/e2e has '${1:-}' in its name"
  need_browser
  apt_install curl openssl iproute2
  need_outside
  [[ -z ${LONG_TESTS:-} ]] || need_schemathesis
  need_java
  need_node_modules
  build_jars "$AGENT_JAR"
  if (($#)); then node --test --test-reporter=spec "${files[@]}"; else npm test; fi
}

# No Error Prone, no linter and no cluster. The classes left out take half the unit tests' time.
test_quick() {
  need_helm
  need_browser
  maven -q -Dquick -Dtest='*Test,!ArchitectureTest,!TunnelTest,!ProxyTest' package
  mark_built "$AGENT_JAR" "$OPERATOR_JAR"
  node --test --test-concurrency=2 --test-reporter=spec agent-image/e2e/{actions,cdp}.test.js
}

test_cluster() {
  choose_cluster
  [[ -z ${LONG_TESTS:-} ]] || need_prometheus
  # It plays the person in a hand-off.
  need_browser
  apt_install openssl
  if [[ $PORTHOLE_CLUSTER == k3s ]]; then
    ! cluster running || die "the tests start a k3s of their own on port 18080: run hack/dev down first"
    build_release
  else
    [[ ! -e $STATE/internet ]] || die "this cluster reaches the internet, and tests must not: run hack/dev down first"
    # shellcheck disable=SC2053
    if [[ -n ${LONG_TESTS:-} && ( ReleaseUpgradeIT == ${1:-*} || $1 == *ReleaseUpgradeIT* ) ]]; then deploy_released; fi
    deploy
  fi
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
  local preparing
  SUMMARY=()
  choose_cluster
  check_gateway_api_crds
  cluster running || trap 'cluster down' EXIT
  need_helm
  need_shellcheck
  # A failure here shows again, in the stage that needs what is missing.
  {
    need_browser
    prepare_images
  } &
  preparing=$!
  run_stage lint
  run_stage unit
  wait $preparing || true
  # The images take the CPU that the browser tests leave. After a failure the jars may be stale, and be built again meanwhile.
  if [[ ${SUMMARY[*]} != *FAILED* ]]; then
    renice --priority 19 --pid $BASHPID >/dev/null
    build_images
  fi &
  preparing=$!
  run_stage agent
  wait $preparing || true
  run_stage cluster
  printf '%s\n' "" "${SUMMARY[@]}" ""
  [[ ${SUMMARY[*]} != *FAILED* ]] || die "a stage failed: run it alone with hack/dev test STAGE"
  say "Every stage passed"
}
