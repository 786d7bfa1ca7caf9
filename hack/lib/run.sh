# shellcheck shell=bash
# Runs the agent alone, until it is interrupted.

# run_agent [FLAG...]: the flags are those of the agent's serve command.
run_agent() {
  local browser
  if browser=$(find_browser); then
    needs java maven node
    build_jars "$AGENT_JAR"
    export PORTHOLE_BROWSER_PATH=${PORTHOLE_BROWSER_PATH:-$browser}
    exec java -jar "$AGENT_JAR" serve "$@"
  fi
  need_docker
  [[ -z $LACKING ]] || lacks "there is no Chromium or Chrome either, with which the agent could run without Docker"
  refuse_what_lacks
  need_free_ports 2468
  export PORTHOLE_CLUSTER=k3s
  AGENT_IMAGE=$(jar_image_name agent "$AGENT_JAR")
  build_target "$AGENT_IMAGE" agent
  exec docker run --rm --publish 127.0.0.1:2468:2468 --shm-size 1g --security-opt seccomp=helm/porthole/files/seccomp.json \
    --volume porthole:/var/lib/porthole "$AGENT_IMAGE" serve "$@"
}
