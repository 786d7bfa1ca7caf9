# shellcheck shell=bash
# Paths, messages and waiting, for every script under hack/. What up, run and down use must run in macOS's bash 3.2,
# with no GNU tools.

# One home serves every checkout, since there is one local cluster on fixed ports.
if ((EUID == 0)); then PORTHOLE_DEV_HOME=${PORTHOLE_DEV_HOME:-${TMPDIR:-/var/tmp}/porthole}; fi
export PORTHOLE_DEV_HOME=${PORTHOLE_DEV_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/porthole}
export USER_KUBECONFIG=${USER_KUBECONFIG-${KUBECONFIG:-}}
export STATE=$PORTHOLE_DEV_HOME/state
export KUBECONFIG=$STATE/kubeconfig
TOOLS_PATH=$PORTHOLE_DEV_HOME/bin:$PORTHOLE_DEV_HOME/tools/bin
export PATH=$TOOLS_PATH:$PATH
export BASE_IMAGE=docker.io/library/debian:trixie-slim
export PUBLISHED_PORTS="16443 18080 18443 18444 18445"

# Exported, so that the scripts which hack/dev calls count from the same moment.
export PORTHOLE_DEV_STARTED=${PORTHOLE_DEV_STARTED:-$(date +%s)}

say() {
  local elapsed=$(($(date +%s) - PORTHOLE_DEV_STARTED))
  printf '[%d:%02d] %s\n' $((elapsed / 60)) $((elapsed % 60)) "$*" >&2
}

die() {
  echo "error: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Prints the comment at the top of a script.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$1"; }

digest() { if has sha256sum; then sha256sum; else shasum -a 256; fi | cut -c1-12; }

port_answers() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

need_free_ports() {
  local port
  for port; do ! port_answers "$port" || die "another program listens on 127.0.0.1:$port, which Porthole needs"; done
}

# lacks SENTENCE [WORD...]: notes what cannot be had, so that one message can name it all. A sentence gathers its words.
LACKING=""
lacks() {
  local line="  - $1" word
  shift
  [[ $LACKING == *"$line"* ]] || LACKING+=$line$'\n'
  for word; do
    [[ $LACKING == *" $word"[$' \n']* ]] || LACKING="${LACKING%%"$line"*}$line $word${LACKING#*"$line"}"
  done
}

refuse_what_lacks() { [[ -z $LACKING ]] || die $'hack/dev cannot go on, because:\n'"${LACKING%?}"; }

# Shows a command's output only when it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  printf '%s\n' "$output" | tail -n 80 >&2
  die "this failed: $*"
}

# within SECONDS COMMAND...: repeats the command until it succeeds, and fails when the time is up.
within() {
  local deadline=$((SECONDS + $1))
  shift
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || return 1
    sleep 0.3
  done
}

# Waits for all of these jobs, so that none outlives the script, and fails when one did.
join_jobs() {
  local job result=0
  for job; do wait "$job" || result=1; done
  return $result
}

node_name() { if (($1 == 1)); then echo porthole; else echo "porthole-$1"; fi; }

has_bridge_filter() { [[ -e /proc/sys/net/bridge/bridge-nf-call-iptables ]]; }

# The cluster that is there wins, so that starting Docker later does not strand it.
choose_cluster() {
  if [[ -n ${PORTHOLE_CLUSTER:-} ]]; then
    :
  elif [[ -f $STATE/context ]]; then
    PORTHOLE_CLUSTER=context
  elif ((EUID == 0)) && [[ $OSTYPE == linux* ]] && { hack/cluster/native running || ! docker info >/dev/null 2>&1; }; then
    PORTHOLE_CLUSTER=native
  else
    PORTHOLE_CLUSTER=k3s
  fi
  [[ $PORTHOLE_CLUSTER =~ ^(native|k3s|context)$ ]] || die "PORTHOLE_CLUSTER must be native or k3s, not '$PORTHOLE_CLUSTER'"
  export PORTHOLE_CLUSTER
}

cluster() { "hack/cluster/$PORTHOLE_CLUSTER" "$@"; }

check_gateway_api_crds() {
  [[ -z ${GATEWAY_API_CRDS:-} || -f $GATEWAY_API_CRDS ]] || die "GATEWAY_API_CRDS names no file: $GATEWAY_API_CRDS"
}
