# shellcheck shell=bash
# Finds the programs that a command needs, and installs those that are missing.

conda_install() {
  local prefix=$1
  shift
  has micromamba || die "missing: $*. Install that, or micromamba, which hack/dev uses to get it from conda-forge."
  say "Installing $* from conda-forge"
  rm -rf "$prefix"
  quietly micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$@"
}

# conda_tool PACKAGE PROGRAM...: only the named programs go on the PATH, not all that the package depends on.
conda_tool() {
  local prefix=$PORTHOLE_DEV_HOME/packages/${1%%=*} program
  [[ -x $prefix/bin/$2 ]] || conda_install "$prefix" "$1"
  mkdir -p "$PORTHOLE_DEV_HOME/bin"
  for program in "${@:2}"; do ln -sf "$prefix/bin/$program" "$PORTHOLE_DEV_HOME/bin/"; done
  hash -r
}

apt_install() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  has apt-get || die "missing: ${missing[*]}. These are Debian's names, and hack/dev installs them only with apt-get."
  ((EUID == 0)) || die "missing: ${missing[*]}. Run: sudo apt-get install ${missing[*]}"
  say "Installing ${missing[*]} with apt-get"
  apt_update
  quietly env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -q --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# One unreachable third-party source fails the update. The install that follows tells whether that mattered.
apt_update() { apt-get update -q >/dev/null 2>&1 || true; }

# deb_tool PACKAGE PROGRAM: unpacked, not installed, for a package that would start a server.
deb_tool() (
  local folder=$PORTHOLE_DEV_HOME/packages/$2
  say "Unpacking $2 from Debian's $1"
  mkdir -p "$folder" "$PORTHOLE_DEV_HOME/bin"
  cd "$folder" || exit
  quietly apt-get download "$1"
  dpkg-deb --extract "$1"_*.deb .
  rm "$1"_*.deb
  ln -sf "$folder/usr/bin/$2" "$PORTHOLE_DEV_HOME/bin/"
)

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
  JAVA_HOME=$(find_jdk)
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
  has apt-get || die "missing: promtool. It comes with Prometheus, and hack/dev gets it only with apt-get."
  apt_update
  if apt-cache show promtool 2>/dev/null | grep '^Package:' >/dev/null; then
    deb_tool promtool promtool
  else
    deb_tool prometheus promtool
  fi
}

need_shellcheck() { has shellcheck || conda_tool shellcheck shellcheck; }

# need_python_tool NAME VERSION
need_python_tool() {
  local venv=$PORTHOLE_DEV_HOME/packages/$1-$2
  if [[ ! -x $venv/bin/$1 ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
    say "Installing $1 from PyPI"
    quietly python3 -m venv --clear "$venv"
    quietly "$venv/bin/pip" install -q "$1==$2"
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

need_browser() {
  has chromium || apt_install chromium chromium-sandbox
  has ffprobe || apt_install ffmpeg
  # Without dpkg the fonts cannot be checked by name. The test that draws with them tells.
  if ! has dpkg-query && has Xvfb; then return; fi
  apt_install xvfb fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
}
