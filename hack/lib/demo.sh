# shellcheck shell=bash
# Opens the session "demo" and prints its URLs.

demo_field() { kubectl -n default get browsersession demo -o "jsonpath={$1}"; }

demo_secret() { kubectl -n default get secret demo-browser -o "go-template={{.data.$1 | base64decode}}"; }

# demo_pod_field PATH: prints nothing while the session has no pod.
demo_pod_field() {
  local pod
  pod=$(demo_field .status.podName)
  [[ -z $pod ]] || kubectl -n default get pod "$pod" --ignore-not-found -o "jsonpath={$1}"
}

# An upgrade never replaces a running browser, but whoever runs this again wants to see the new agent.
replace_outdated_demo_pod() {
  local image
  image=$(demo_pod_field '.spec.containers[0].image')
  [[ -n $image && $image != "$AGENT_IMAGE" ]] || return 0
  say "Replacing the session's pod with one of the new agent"
  quietly kubectl -n default delete pod "$(demo_field .status.podName)" --ignore-not-found
}

await_demo() {
  local ready='.status.conditions[?(@.type=="Ready")]' deadline=$((SECONDS + 180)) state shown=""
  while ((SECONDS < deadline)); do
    state=$(demo_field "$ready.status} {$ready.reason}: {$ready.message")
    # The session's status can still be that of the pod which was just deleted.
    [[ $state == True* && $(demo_pod_field "$ready.status") == True ]] && return
    if [[ $state == False* && $state != "$shown" ]]; then say "  ${state#* }"; fi
    shown=$state
    sleep 0.5
  done
  kubectl -n default get browsersession demo >&2
  die "the session did not become Ready. For more: eval \"\$(hack/dev env)\"; kubectl describe bs demo"
}

open_demo() {
  local view cdp api unloaded
  say "Opening the session demo"
  quietly kubectl apply -n default -f samples/session.yaml
  quietly kubectl apply -f hack/cluster/developer.yaml
  replace_outdated_demo_pod
  await_demo
  unloaded=$(demo_field '.status.conditions[?(@.type=="FirstPageLoaded")].message')
  [[ -z $unloaded ]] || die "the browser runs, but cannot reach the sample site. Check the cluster's DNS and pod network. $unloaded"
  view=$(demo_secret PORTHOLE_VIEW_URL)
  cdp=$(demo_secret PORTHOLE_CDP_URL)
  api=$(demo_secret PORTHOLE_API_URL)
  within 60 demo_answers "$api" || die "the session is Ready, but does not answer at $api"
  say "Ready"
  cat <<TEXT

The session demo is Ready on the sample site.

  Inspector  $api/ui/#token=$(demo_secret PORTHOLE_TOKEN)
  Live view  $view
  CDP        $cdp
  REST       $api
  Overview   http://localhost:18080 (sign in with: kubectl create token developer --audience porthole)

For Playwright, Puppeteer and curl:

  export PORTHOLE_CDP_URL='$cdp' PORTHOLE_API_URL='$api' PORTHOLE_TOKEN='$(demo_secret PORTHOLE_TOKEN)'

For a model, such as an MCP client:

  export PORTHOLE_MCP_URL='$(demo_secret PORTHOLE_MCP_URL)' PORTHOLE_AGENT_TOKEN='$(demo_secret PORTHOLE_AGENT_TOKEN)'

For kubectl and helm: eval "\$(hack/dev env)". To remove it all: hack/dev down.
TEXT
}

# The ingress learns of a route a moment after it is made, and a printed URL should work at once.
demo_answers() {
  echo "Authorization: Bearer $(demo_secret PORTHOLE_TOKEN)" | curl -fsS --noproxy '*' --max-time 5 -H @- "$1/v1/browser/status"
}
