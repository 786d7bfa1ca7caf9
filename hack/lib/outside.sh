# shellcheck shell=bash
# Installs the pages and applications that others wrote, on which the browser tests prove the agent.

OUTSIDE_PYTHON=(django==5.2.20 django-otp==1.8.1 "django-allauth[mfa]==65.23.4" jupyterlab==4.7.0)
OUTSIDE_TASKS=miniwob==1.1.0
OUTSIDE_DEMOS=(jquery-ui-dist@1.13.3 semantic-ui@2.5.0 jstree@3.3.17 dragula@3.7.3)

need_outside() {
  local wanted demo archive
  export PORTHOLE_OUTSIDE=$PORTHOLE_DEV_HOME/packages/outside
  apt_install python3-doc git-doc
  wanted="${OUTSIDE_PYTHON[*]} $OUTSIDE_TASKS ${OUTSIDE_DEMOS[*]}"
  [[ -f $PORTHOLE_OUTSIDE/installed && $(<"$PORTHOLE_OUTSIDE/installed") == "$wanted" ]] && return
  need_python
  need_node
  has npm && python3 -c 'import ensurepip' 2>/dev/null || return 0
  say "Installing $wanted"
  rm -rf "$PORTHOLE_OUTSIDE"
  quietly python3 -m venv "$PORTHOLE_OUTSIDE/venv"
  quietly "$PORTHOLE_OUTSIDE/venv/bin/pip" install -q "${OUTSIDE_PYTHON[@]}"
  # Only their pages are wanted, so neither their dependencies nor their install scripts are.
  quietly "$PORTHOLE_OUTSIDE/venv/bin/pip" install -q --no-deps --target "$PORTHOLE_OUTSIDE/tasks" "$OUTSIDE_TASKS"
  for demo in "${OUTSIDE_DEMOS[@]}"; do
    mkdir -p "$PORTHOLE_OUTSIDE/demos/${demo%@*}"
    archive=$(npm pack --silent --pack-destination "$PORTHOLE_OUTSIDE" "$demo")
    tar -xzf "$PORTHOLE_OUTSIDE/$archive" --strip-components=1 -C "$PORTHOLE_OUTSIDE/demos/${demo%@*}"
    rm "$PORTHOLE_OUTSIDE/$archive"
  done
  echo "$wanted" >"$PORTHOLE_OUTSIDE/installed"
}
