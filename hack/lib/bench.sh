# shellcheck shell=bash
# Runs the benchmarks. Each file in hack/bench/local or hack/bench/cluster is one, and prints rows of one table.

# Node 24 runs TypeScript as it is.
need_bench_node() {
  local prefix=$PORTHOLE_DEV_HOME/packages/nodejs-24
  [[ -x $prefix/bin/node ]] || conda_install "$prefix" nodejs=24
  refuse_what_lacks
  PATH=$prefix/bin:$PATH
}

PEERS=(@playwright/mcp@0.0.86 agent-browser@0.41.2 @browserless.io/browserless@2.42.0)

# The peers live outside the checkout, and none of their install scripts runs.
need_peers() {
  BENCH_PEERS=$PORTHOLE_DEV_HOME/peers-$(digest <<<"${PEERS[*]}")
  export BENCH_PEERS
  [[ ! -e $BENCH_PEERS/installed ]] || return 0
  say "Installing ${PEERS[*]}"
  quietly npm install --prefix "$BENCH_PEERS" --ignore-scripts --no-audit --no-fund "${PEERS[@]}"
  chmod +x "$BENCH_PEERS"/node_modules/agent-browser/bin/*
  # browserless refuses to start with routes for a browser that is not installed, and /meta loads only in its own image.
  rm -r "$BENCH_PEERS"/node_modules/@browserless.io/browserless/build/routes/{chrome,edge,firefox,webkit,management/http/meta.get.js}
  touch "$BENCH_PEERS/installed"
}

# Local benchmarks run in a network that has only loopback, so no peer can send telemetry.
run_benchmark() {
  local sealed=(unshare --net)
  ((EUID == 0)) || sealed+=(--map-root-user)
  if [[ $1 == */cluster/* ]]; then node "$1"; else "${sealed[@]}" sh -c 'ip link set lo up && exec "$@"' sh node "$1"; fi
}

bench() {
  local name file files=() failed=()
  shopt -s nullglob
  (($#)) || files=(hack/bench/{local,cluster}/*.ts)
  for name; do
    file=$(find hack/bench/*/ -maxdepth 1 -name "$name.ts" \( -path '*/local/*' -o -path '*/cluster/*' \))
    [[ -n $file ]] || die "no benchmark is called '$name'. There are: $(basename -s .ts hack/bench/{local,cluster}/*.ts | xargs)"
    files+=("$file")
  done
  apt_install python3-doc iproute2 unzip
  needs browser java maven node
  need_node_modules
  if [[ ${files[*]} == */cluster/* ]]; then deploy; fi
  need_bench_node
  if [[ ${files[*]} == */local/* ]]; then
    build_jars "$AGENT_JAR"
    need_peers
  fi
  printf '%s\n' '| Work | Porthole | Against | Result | Target | |' '|---|---|---|---|---|---|'
  for file in "${files[@]}"; do run_benchmark "$file" || failed+=("$file"); done
  ((${#failed[@]} == 0)) || die "these did not finish: ${failed[*]}"
}
