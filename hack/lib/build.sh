# shellcheck shell=bash
# Builds the jars.

AGENT_JAR=agent-image/target/porthole-agent.jar
OPERATOR_JAR=operator/target/porthole-operator.jar

need_node_modules() {
  local wanted stamp=node_modules/.porthole-lock
  needs node
  wanted=$(digest <package-lock.json)
  [[ -f $stamp && $(<$stamp) == "$wanted" ]] && return
  say "Installing npm packages"
  quietly npm ci --no-audit --no-fund
  echo "$wanted" >$stamp
}

# Maven runs npm scripts, so their packages come first.
maven() {
  needs java maven node
  need_node_modules
  # Older Mavens use sun.misc.Unsafe, and JDK 25 would warn of it on every run. They also print colour resets.
  MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow -Djansi.noreset=true ${MAVEN_OPTS:-}" mvn -B --no-transfer-progress -Dstyle.color=never "$@"
}

# source_digest MODULE: of all that goes into its jar.
source_digest() {
  find pom.xml .mvn package-lock.json protocol sdk agent-image/web "$1" \( -name target -o -name node_modules -o -name dist \
    -o -name e2e -o -name LICENSE -o -path '*/src/test' -o -path sdk/python \) -prune -o -type f -exec cksum {} + | LC_ALL=C sort | digest
}

# Covers the jar too, so that one which a plain mvn has replaced does not pass for current.
jar_fingerprint() { { source_digest "${1%%/*}" && cat "$1" 2>/dev/null || true; } | digest; }

mark_built() {
  local jar
  for jar; do jar_fingerprint "$jar" >"$jar.inputs"; done
}

# Builds the given jars, or both, where their sources have changed.
build_jars() {
  local jar stale=() modules=""
  (($#)) || set -- "$AGENT_JAR" "$OPERATOR_JAR"
  for jar; do
    [[ -f $jar.inputs && $(<"$jar.inputs") == "$(jar_fingerprint "$jar")" ]] && continue
    stale+=("$jar")
    modules+=${modules:+,}${jar%%/*}
  done
  ((${#stale[@]})) || return 0
  say "Building ${stale[*]##*/}"
  maven -q -Dquick -Dmaven.test.skip -pl "$modules" -am package >&2
  mark_built "${stale[@]}"
}

format_sources() {
  maven -q spotless:apply
  npm run --silent format
  needs ruff
  ruff format --quiet --no-cache sdk/python samples/python
}
