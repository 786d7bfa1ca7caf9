# shellcheck shell=bash
# The native cluster's volumes. Both nodes see the same folders, as they would a network disk.

# No provisioner runs here: claims of the default class bind to these local volumes, each used once.
volumes() {
  local i
  for i in $(seq "${PORTHOLE_DEV_VOLUMES:-100}"); do
    mkdir -p "$STATE/volumes/$i"
    volume "local-$i" local "$STATE/volumes/$i"
  done
}

# volume NAME CLASS PATH
volume() {
  cat <<YAML
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: $1}
spec:
  storageClassName: $2
  capacity: {storage: 20Gi}
  accessModes: [ReadWriteOnce]
  local: {path: $3}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: Exists}]}]}}
YAML
}

add_small_volume() {
  local name=small-$RANDOM
  nsenter -t "$(node_pid)" --mount -- sh -c "mkdir /run/$name && mount -t tmpfs -o size=96m tmpfs /run/$name"
  kubectl apply -f - <<YAML
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: small}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
$(volume "$name" small "/run/$name")
YAML
}
