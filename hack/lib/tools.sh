# shellcheck shell=bash
# Finds the programs that a command needs, and installs those that are missing. A need_ function that cannot says so
# with `lacks`, and returns.

# needs NAME...: installs all that it can, and then stops with one message for the rest.
needs() {
  local name
  for name; do "need_$name"; done
  refuse_what_lacks
}

MICROMAMBA_RELEASE=${MICROMAMBA_RELEASE:-https://github.com/mamba-org/micromamba-releases/releases/latest/download}

# One file, which needs no root, and brings the other programs from conda-forge.
fetch_micromamba() {
  local platform part file=$PORTHOLE_DEV_HOME/bin/micromamba
  has micromamba && return
  [[ -z ${MICROMAMBA_TRIED:-} ]] || return 1
  MICROMAMBA_TRIED=1
  platform=$(uname -sm | sed 's/Linux /linux-/; s/Darwin /osx-/; s/x86_64/64/')
  say "Downloading micromamba"
  mkdir -p "${file%/*}"
  # Two jobs may be fetching it.
  part=$(mktemp "$file.XXXXXX")
  if has curl; then
    curl -fsSL --connect-timeout 20 -o "$part" "$MICROMAMBA_RELEASE/micromamba-$platform"
  else
    wget -q -T 20 -t 1 -O "$part" "$MICROMAMBA_RELEASE/micromamba-$platform"
  fi && chmod +x "$part" && mv "$part" "$file" && return
  rm -f "$part"
  return 1
}

conda_install() {
  local prefix=$1
  shift
  if ! fetch_micromamba; then
    lacks "micromamba cannot be downloaded. Install it, or what it would bring:" "$@"
    return
  fi
  say "Installing $* from conda-forge"
  rm -rf "$prefix"
  quietly micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$@"
}

# conda_tool PACKAGE PROGRAM...: only the named programs go on the PATH, not all that the package depends on.
conda_tool() {
  local prefix=$PORTHOLE_DEV_HOME/packages/${1%%=*} program
  [[ -x $prefix/bin/$2 ]] || conda_install "$prefix" "$1"
  [[ -x $prefix/bin/$2 ]] || return 0
  mkdir -p "$PORTHOLE_DEV_HOME/bin"
  shift
  for program; do ln -sf "$prefix/bin/$program" "$PORTHOLE_DEV_HOME/bin/"; done
  hash -r
}

# apt fails at once when another holds its lists, and hack/dev installs from two jobs.
apt_get() {
  mkdir -p "$PORTHOLE_DEV_HOME"
  DEBIAN_FRONTEND=noninteractive flock "$PORTHOLE_DEV_HOME/apt.lock" apt-get -q -o DPkg::Lock::Timeout=300 "$@"
}

apt_install() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ! has apt-get; then
    lacks "these are missing, by their names in Debian:" "${missing[@]}"
  elif ((EUID != 0)); then
    lacks "these need root: sudo apt-get install" "${missing[@]}"
  else
    say "Installing ${missing[*]} with apt-get"
    apt_update
    quietly apt_get install -y --no-install-recommends "${missing[@]}"
  fi
}

# One unreachable third-party source fails the update. The install that follows tells whether that mattered.
apt_update() { apt_get update >/dev/null 2>&1 || true; }

# deb_tool PACKAGE PATH: unpacked, not installed, for a package that would start a server.
deb_tool() (
  local folder=$PORTHOLE_DEV_HOME/packages/${2##*/}
  say "Unpacking ${2##*/} from the package $1"
  mkdir -p "$folder" "$PORTHOLE_DEV_HOME/bin"
  cd "$folder" || exit
  apt_update
  quietly apt_get download "$1"
  dpkg-deb --extract "$1"_*.deb .
  rm "$1"_*.deb
  ln -sf "$folder/$2" "$PORTHOLE_DEV_HOME/bin/"
)

need_docker() {
  local answer
  if ! has docker; then
    lacks "Docker is not installed. On Linux, root can do without it."
  elif ! answer=$(docker info 2>&1); then
    if [[ $answer == *"ermission denied"* ]]; then
      lacks "you may not use Docker: run sudo usermod -aG docker $(id -un), and sign in again"
    else
      lacks "the Docker engine does not answer: start it"
    fi
  fi
}

# What the chosen kind of cluster cannot do without.
need_cluster() {
  if [[ $PORTHOLE_CLUSTER != native ]]; then
    need_docker
    return
  fi
  [[ $OSTYPE == linux* && $EUID == 0 ]] || lacks "the native node needs root on Linux"
  has apt-get || lacks "the native node needs Debian or Ubuntu"
  has_bridge_filter || modprobe br_netfilter 2>/dev/null || lacks "the kernel module br_netfilter cannot be loaded"
}

need_curl() { has curl || conda_tool curl curl; }

find_jdk() {
  local home
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* "$PORTHOLE_DEV_HOME/packages/openjdk/lib/jvm"; do
    if [[ -x $home/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."-]' "$home/release"; then
      echo "$home"
      return
    fi
  done
  return 1
}

need_java() {
  find_jdk >/dev/null || conda_install "$PORTHOLE_DEV_HOME/packages/openjdk" openjdk=25
  JAVA_HOME=$(find_jdk) || return 0
  export JAVA_HOME
  [[ $PATH == "$JAVA_HOME"/bin:* ]] || PATH=$JAVA_HOME/bin:$PATH
}

need_node() {
  has npm && node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null && return
  conda_tool nodejs=22 node npm npx
}

need_maven() { has mvn || conda_tool maven=3 mvn; }

need_helm() { has helm || conda_tool kubernetes-helm helm; }

need_kubectl() { has kubectl || conda_tool kubernetes-client=1.34 kubectl; }

need_prometheus() { has prometheus || conda_tool prometheus prometheus; }

# conda-forge's Prometheus comes without it. Before Debian 13 it is in the server's package.
need_promtool() {
  has promtool && return
  ! has apt-get || apt_update
  if ! has apt-get; then
    lacks "promtool is missing. It comes with Prometheus."
  elif apt-cache show promtool 2>/dev/null | grep '^Package:' >/dev/null; then
    deb_tool promtool usr/bin/promtool
  else
    deb_tool prometheus usr/bin/promtool
  fi
}

need_actionlint() { has actionlint || conda_tool actionlint actionlint; }

need_shellcheck() { has shellcheck || conda_tool shellcheck shellcheck; }

# Ubuntu's Python makes no virtual environment without a package that only root can add.
need_python() { python3 -c 'import ensurepip' 2>/dev/null || conda_tool python=3.12 python3; }

# need_python_tool NAME VERSION [LIBRARY==VERSION]
need_python_tool() {
  local venv=$PORTHOLE_DEV_HOME/packages/$1-$2${3:+-${3/==/-}}
  if [[ ! -x $venv/bin/$1 ]]; then
    need_python
    python3 -c 'import ensurepip' 2>/dev/null || return 0
    say "Installing $1 from PyPI"
    quietly python3 -m venv --clear "$venv"
    quietly "$venv/bin/pip" install -q "$1==$2" ${3:+"$3"}
  fi
  mkdir -p "$PORTHOLE_DEV_HOME/bin"
  ln -sf "$venv/bin/$1" "$PORTHOLE_DEV_HOME/bin/"
}

need_schemathesis() {
  need_python_tool schemathesis 4.32.5
}

need_ruff() {
  need_python_tool ruff 0.17.8
}

HTTPX=httpx==0.29.0

# It reads the types of httpx from its own environment.
need_mypy() {
  need_python_tool mypy 2.5.0 $HTTPX
}

# What building and installing the Python SDK takes, so that its tests need no registry.
need_wheels() {
  local wanted wheels=("$HTTPX" typing-extensions==4.16.0 flit_core==4.2.0)
  export PORTHOLE_WHEELS=$PORTHOLE_DEV_HOME/packages/wheels
  has git || apt_install git
  need_python
  python3 -c 'import ensurepip' 2>/dev/null || return 0
  wanted="${wheels[*]} for $(python3 --version)"
  [[ -f $PORTHOLE_WHEELS/fetched && $(<"$PORTHOLE_WHEELS/fetched") == "$wanted" ]] && return
  say "Downloading $wanted"
  rm -rf "$PORTHOLE_WHEELS"
  quietly python3 -m venv "$PORTHOLE_WHEELS/venv"
  quietly "$PORTHOLE_WHEELS/venv/bin/pip" download -q --dest "$PORTHOLE_WHEELS" "${wheels[@]}"
  rm -r "$PORTHOLE_WHEELS/venv"
  echo "$wanted" >"$PORTHOLE_WHEELS/fetched"
}

# The places where the agent looks. Ubuntu's chromium is a snap, which cannot use the agent's folders.
find_browser() {
  local found name
  for name in chromium google-chrome google-chrome-stable; do
    if found=$(command -v $name) && [[ $found != /snap/* ]]; then echo "$found" && return; fi
  done
  for name in Chromium "Google Chrome"; do
    found="/Applications/$name.app/Contents/MacOS/$name"
    if [[ -x $found ]]; then echo "$found" && return; fi
  done
  return 1
}

# The tests start it by the name chromium.
need_chromium() {
  local found
  if found=$(find_browser); then
    mkdir -p "$PORTHOLE_DEV_HOME/bin"
    [[ ${found##*/} == chromium ]] || ln -sf "$found" "$PORTHOLE_DEV_HOME/bin/chromium"
  elif grep -qsx ID=debian /etc/os-release; then
    apt_install chromium chromium-sandbox
  else
    lacks "there is no browser: install Google Chrome, or a Chromium that is not a snap"
  fi
}

need_browser() {
  need_chromium
  has ffprobe || apt_install ffmpeg
  # Without dpkg the fonts cannot be checked by name. The test that draws with them tells.
  if ! has dpkg-query && has Xvfb; then return; fi
  apt_install xvfb xdotool fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
}

# A person's other browser, for the tests of the live view. They start it by the name firefox-esr.
need_firefox() {
  has firefox-esr && return
  if grep -qsx ID=debian /etc/os-release && ((EUID == 0)); then
    apt_install firefox-esr
  else
    # Ubuntu's is a snap, which cannot use the tests' folders.
    conda_tool firefox firefox
    [[ ! -e $PORTHOLE_DEV_HOME/bin/firefox ]] || mv "$PORTHOLE_DEV_HOME"/bin/firefox{,-esr}
  fi
}

need_network_tools() { apt_install curl openssl iproute2; }
