# shellcheck shell=bash
# The cgroups of a native node, on cgroup v1 and v2.

has_cgroup_v2() { [[ -f /sys/fs/cgroup/cgroup.controllers ]]; }

# node_cgroups NAME: on v1 they nest under the caller's, whose limits then hold for every pod. On v2 a cgroup that has
# processes can have no limited children, so the node's is at the top.
node_cgroups() {
  local controllers path
  if has_cgroup_v2; then
    echo "/sys/fs/cgroup/$1"
    return
  fi
  while IFS=: read -r _ controllers path; do
    controllers=${controllers#name=}
    echo "/sys/fs/cgroup/${controllers:-unified}${path%/}/$1"
  done </proc/self/cgroup
}

# Only the kernel's own root may have both processes and controllers, and the root of a container or a node is not that.
offer_controllers() {
  local root=/sys/fs/cgroup
  if [[ -e $root/cgroup.type ]]; then
    mkdir -p $root/init
    xargs -r -n 1 <$root/cgroup.procs >$root/init/cgroup.procs 2>/dev/null || true
  fi
  sed 's/[^ ]*/+&/g' $root/cgroup.controllers >$root/cgroup.subtree_control
}

# Moves this process into each cgroup that standard input lists.
join_cgroups() {
  local group
  while read -r group; do
    mkdir -p "$group"
    if ! has_cgroup_v2 && [[ -e $group/cpuset.cpus ]]; then
      cat "$group/../cpuset.cpus" >"$group/cpuset.cpus"
      cat "$group/../cpuset.mems" >"$group/cpuset.mems"
    fi
    echo $$ >"$group/cgroup.procs"
  done
}

# Mounts /sys anew, so that it shows the node's network, and the node's cgroups as the roots.
mount_sys() {
  local controllers
  if has_cgroup_v2; then
    mount -t sysfs sysfs /sys
    mount -t cgroup2 cgroup2 /sys/fs/cgroup
    within 10 offer_controllers
    return
  fi
  mount -t sysfs sysfs /sys
  mount -t tmpfs tmpfs /sys/fs/cgroup
  while IFS=: read -r _ controllers _; do
    case $controllers in
      "") mount --mkdir -t cgroup2 cgroup2 /sys/fs/cgroup/unified ;;
      name=*) mount --mkdir -t cgroup -o "none,$controllers" cgroup "/sys/fs/cgroup/${controllers#name=}" ;;
      *) mount --mkdir -t cgroup -o "$controllers" cgroup "/sys/fs/cgroup/$controllers" ;;
    esac
  done </proc/self/cgroup
}

remove_cgroup() { [[ ! -d $1 ]] || find "$1" -depth -type d -exec rmdir {} +; }
