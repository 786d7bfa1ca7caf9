# shellcheck shell=bash
# Builds the images. A tag is a hash of what goes in, so an unchanged image is neither built nor deployed again.

# The native node runs a registry at this address. Elsewhere it is only a name, and the images are imported.
REGISTRY=${PORTHOLE_REGISTRY:-localhost:5000}

# With Docker the jars are built in a container, so that the host needs no JDK.
builds_in_docker() { [[ $PORTHOLE_CLUSTER != native ]]; }

docker_build() {
  # shellcheck disable=SC2086
  docker build ${PORTHOLE_DOCKER_BUILD_OPTIONS:-} "$@"
}

build_with() { if builds_in_docker; then docker_build "$@"; else cluster build "$@"; fi; }

has_image() { if builds_in_docker; then docker image inspect "$1" >/dev/null 2>&1; else cluster has-image "$1"; fi; }

# The Chromium layer takes minutes and needs no jar, so this runs while Maven does.
prepare_images() {
  local stamp
  ! builds_in_docker || return 0
  cluster install
  stamp=$PORTHOLE_DEV_HOME/bases/$(cat Dockerfile samples/site/Dockerfile | digest)
  [[ ! -f $stamp ]] || return 0
  say "Building the images' base layers (slow only the first time)"
  quietly build_with --target agent-base .
  quietly build_with --target operator-base .
  quietly build_with --target base samples/site
  mkdir -p "${stamp%/*}"
  touch "$stamp"
}

# image_name NAME INPUT...
image_name() { echo "$REGISTRY/porthole-$1:$(shift && cat "$@" | digest)"; }

# jar_image_name NAME JAR
jar_image_name() {
  if builds_in_docker; then source_digest "${2%%/*}"; else cat "$2"; fi | image_name "$1" Dockerfile -
}

# build_image IMAGE ARGUMENT...
build_image() {
  PORTHOLE_IMAGES="${PORTHOLE_IMAGES:-} $1"
  has_image "$1" && return
  say "Building ${1##*/}"
  quietly build_with -t "$@"
}

# build_target IMAGE TARGET [ARGUMENT...]
build_target() {
  local image=$1
  shift
  if ! builds_in_docker; then
    mkdir -p target/jars
    ln -f "$AGENT_JAR" "$OPERATOR_JAR" target/jars/
    set -- "$@" --build-context jars=target/jars
  fi
  build_image "$image" --target "$@" .
}

build_images() {
  AGENT_IMAGE=$(jar_image_name agent "$AGENT_JAR")
  OPERATOR_IMAGE=$(jar_image_name operator "$OPERATOR_JAR")
  SITE_IMAGE=$(image_name sample-site samples/site/{Dockerfile,*.mjs,*.css})
  # One at a time: buildah's search of its cache fails when another build removes a layer under it.
  build_target "$AGENT_IMAGE" agent
  build_target "$OPERATOR_IMAGE" operator
  build_image "$SITE_IMAGE" samples/site
  ! has neko || build_neko_image
  # Only the tests and the samples use it, and it needs Node on the host.
  if ! builds_in_docker || [[ -d node_modules ]]; then build_client_image; fi
}

# Takes the two clients from the locked, installed packages, so the image's build needs no npm registry.
build_client_image() {
  export PORTHOLE_CLIENT_IMAGE
  PORTHOLE_CLIENT_IMAGE=$(image_name client hack/client/Dockerfile package-lock.json)
  if ! has_image "$PORTHOLE_CLIENT_IMAGE"; then
    need_node_modules
    rm -rf target/client
    mkdir -p target/client
    cp hack/client/Dockerfile target/client/
    npm query '#playwright-core, #puppeteer-core, #puppeteer-core *' |
      node -p 'JSON.parse(fs.readFileSync(0)).map((found) => found.location).join("\n")' |
      tar -c -T - | tar -x -C target/client
  fi
  build_image "$PORTHOLE_CLIENT_IMAGE" target/client
  mkdir -p target
  echo "$PORTHOLE_CLIENT_IMAGE" >target/client-image
}

STORE=seaweedfs=4.18

build_store_image() {
  local prefix=$PORTHOLE_DEV_HOME/packages/${STORE/=/-}
  export PORTHOLE_STORE_IMAGE
  PORTHOLE_STORE_IMAGE=$(image_name store hack/store/Dockerfile - <<<"$STORE")
  if ! has_image "$PORTHOLE_STORE_IMAGE"; then
    [[ -x $prefix/bin/weed ]] || conda_install "$prefix" "$STORE"
    refuse_what_lacks
    mkdir -p target/store
    cp hack/store/Dockerfile "$prefix/bin/weed" target/store/
  fi
  build_image "$PORTHOLE_STORE_IMAGE" target/store
  rm -rf target/store
}

# Runs the Dockerfile's neko target with the neko on the PATH in place of the published one, so it pulls nothing.
build_neko_image() {
  local server
  server=$(image_name neko-server "$(command -v neko)")
  NEKO_IMAGE=$REGISTRY/porthole-agent-neko:$(echo "$AGENT_IMAGE $server" | digest)
  mkdir -p target/neko
  cp "$(command -v neko)" target/neko/neko
  printf '%s\n' 'FROM scratch' 'COPY neko /usr/bin/neko' >target/neko/Dockerfile
  has_image "$server" || quietly build_with -t "$server" target/neko
  build_target "$NEKO_IMAGE" neko --build-arg "NEKO_IMAGE=$server"
}
