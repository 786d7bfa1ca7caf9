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

CLIENTS_PYTHON=(langchain-mcp-adapters==0.3.2 browser-use==0.13.9)
# In an environment of its own, since LangChain and browser-use hold on to version 1.
CLIENTS_MCP=mcp==2.4.1
CLIENTS_CONFORMANCE=@modelcontextprotocol/conformance@0.2.0-alpha.12

# The clients that others wrote, and MCP's own conformance suite, which needs a later Node than the project does.
need_clients() {
  local wanted="${CLIENTS_PYTHON[*]} $CLIENTS_MCP $CLIENTS_CONFORMANCE"
  export PORTHOLE_CLIENTS=$PORTHOLE_DEV_HOME/packages/clients
  [[ -f $PORTHOLE_CLIENTS/installed && $(<"$PORTHOLE_CLIENTS/installed") == "$wanted" ]] && return
  need_python
  need_node
  has npm && python3 -c 'import ensurepip' 2>/dev/null || return 0
  say "Installing $wanted"
  rm -rf "$PORTHOLE_CLIENTS"
  conda_install "$PORTHOLE_CLIENTS/node" nodejs=24
  [[ -x $PORTHOLE_CLIENTS/node/bin/node ]] || return 0
  quietly npm install --prefix "$PORTHOLE_CLIENTS" --ignore-scripts --no-audit --no-fund "$CLIENTS_CONFORMANCE"
  quietly python3 -m venv "$PORTHOLE_CLIENTS/agents"
  quietly "$PORTHOLE_CLIENTS/agents/bin/pip" install -q "${CLIENTS_PYTHON[@]}"
  quietly python3 -m venv "$PORTHOLE_CLIENTS/mcp"
  quietly "$PORTHOLE_CLIENTS/mcp/bin/pip" install -q "$CLIENTS_MCP"
  echo "$wanted" >"$PORTHOLE_CLIENTS/installed"
}
