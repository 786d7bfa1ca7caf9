# shellcheck shell=bash
# What only the first native node runs: the control plane, DNS, a registry and the proxies.

write_control_plane_config() {
  local token outside=$'template ANY ANY {\n    rcode NXDOMAIN\n  }'
  # slirp4netns answers DNS at this address, with the host's resolver.
  [[ ! -e internet ]] || outside="forward . 10.0.2.3"
  token=$(openssl rand -hex 24)
  (umask 077; openssl genrsa -out sa.key 2048; echo "$token,admin,admin,system:masters" >tokens.csv
  cat >kubeconfig <<YAML
apiVersion: v1
kind: Config
current-context: porthole
contexts: [{name: porthole, context: {cluster: porthole, user: admin}}]
clusters: [{name: porthole, cluster: {server: "https://127.0.0.1:16443", certificate-authority: $STATE/apiserver.crt}}]
users: [{name: admin, user: {token: "$token"}}]
YAML
  )
  cat >registry.yaml <<YAML
version: 0.1
log: {level: warn, accesslog: {disabled: true}}
storage: {filesystem: {rootdirectory: $PORTHOLE_DEV_HOME/registry}}
http: {addr: "127.0.0.1:5000"}
YAML
  openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj /CN=apiserver -keyout kubelet-client.key -out kubelet-client.crt
  openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj /CN=kubernetes -keyout apiserver.key -out apiserver.crt \
    -addext "subjectAltName=IP:127.0.0.1,IP:$NODE_IP,IP:10.96.0.1,DNS:localhost,DNS:kubernetes.default.svc"
  cat >Corefile <<CONF
cluster.local:53 {
  bind $NODE_IP
  kubernetes cluster.local {
    kubeconfig $STATE/kubeconfig porthole
  }
}
.:53 {
  bind $NODE_IP
  $outside
}
CONF
}

# The certificate of both proxies, from an authority that only the tests trust.
issue_certificate() {
  local issue=(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 365)
  "${issue[@]}" -subj /CN=authority -keyout ca.key -out ca.crt
  "${issue[@]}" -subj /CN=localhost -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key \
    -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -addext basicConstraints=CA:FALSE
}

start_control_plane() {
  local port
  write_control_plane_config
  issue_certificate
  spawn docker-registry serve registry.yaml
  spawn etcd --data-dir /run/etcd
  supervise kube-apiserver --etcd-servers=http://127.0.0.1:2379 --tls-cert-file=apiserver.crt --tls-private-key-file=apiserver.key \
    --secure-port=16443 --advertise-address="$NODE_IP" \
    --service-cluster-ip-range="$SERVICE_CIDR" --token-auth-file=tokens.csv --authorization-mode=RBAC --allow-privileged \
    --enable-admission-plugins=OwnerReferencesPermissionEnforcement --kubelet-preferred-address-types=InternalIP \
    --kubelet-client-certificate=kubelet-client.crt --kubelet-client-key=kubelet-client.key \
    --service-account-issuer=https://kubernetes.default.svc --service-account-key-file=sa.key --service-account-signing-key-file=sa.key
  for port in 5000 $PUBLISHED_PORTS; do
    socat -b 262144 "UNIX-LISTEN:$port.sock,fork,backlog=512" "TCP:127.0.0.1:$port,nodelay" 2>>log/publish.log &
  done
}

start_cluster_services() {
  local gateway_provider=false
  spawn kube-controller-manager --kubeconfig=kubeconfig --leader-elect=false --secure-port=0 \
    --service-account-private-key-file=sa.key --root-ca-file=apiserver.crt
  spawn kube-scheduler --kubeconfig=kubeconfig --leader-elect=false --secure-port=0
  spawn coredns -conf Corefile
  [[ -z ${GATEWAY_API_CRDS:-} ]] || gateway_provider=true
  spawn traefik --providers.kubernetesgateway=$gateway_provider --entrypoints.web.address=:18080 \
    --entrypoints.websecure.address=:18443 --entrypoints.websecure.http.tls \
    --providers.kubernetesingress --providers.kubernetesingress.ingressendpoint.ip="$NODE_IP" \
    --global.checknewversion=false --global.sendanonymoususage=false
  cp "$HERE/nginx.conf" .
  spawn nginx -p "$STATE" -c nginx.conf -e stderr
}
