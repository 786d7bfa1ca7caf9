package dev.porthole.cluster;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A site at https://tls in a tenant's namespace, whose certificate comes from an authority made for the occasion. */
record TlsSite(Path folder) {
    static TlsSite issue(Path folder, String otherName) {
        Command.run(Map.of(), "", List.of("sh", "-ec", """
                cd "$0"
                issue='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
                $issue -subj /CN=authority -keyout ca.key -out ca.crt
                $issue -subj /CN=tls -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key \\
                  -addext "subjectAltName=DNS:tls,DNS:$1" -addext basicConstraints=CA:FALSE
                """, folder.toString(), otherName))
                .succeeded();
        return new TlsSite(folder);
    }

    Path authority() {
        return folder.resolve("ca.crt");
    }

    void serveIn(Tenant tenant) {
        serveIn(tenant, 443, 8443, "https.createServer(process.env, (_, out) => out.end('over TLS')).listen(8443)");
    }

    /** @param script has the variables cert and key, and the files of the ConfigMap tls, if there is one, in /files */
    void serveIn(Tenant tenant, int port, int podPort, String script) {
        tenant.kubectl(
                "create",
                "secret",
                "tls",
                "tls",
                "--cert=" + folder.resolve("tls.crt"),
                "--key=" + folder.resolve("tls.key"));
        tenant.kubectl("create", "service", "clusterip", "tls", "--tcp=%d:%d".formatted(port, podPort));
        tenant.apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: tls, labels: {app: tls}}
                spec:
                  terminationGracePeriodSeconds: 1
                  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                  containers:
                    - name: site
                      image: "%s"
                      resources: {requests: {cpu: 100m}}
                      command:
                        - node
                        - -e
                        - %s
                      env:
                        - {name: cert, valueFrom: {secretKeyRef: {name: tls, key: tls.crt}}}
                        - {name: key, valueFrom: {secretKeyRef: {name: tls, key: tls.key}}}
                      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                      readinessProbe: {tcpSocket: {port: %d}, periodSeconds: 1}
                      volumeMounts: [{name: files, mountPath: /files}]
                  volumes: [{name: files, configMap: {name: tls, optional: true}}]
                """.formatted(System.getenv("PORTHOLE_CLIENT_IMAGE"), script, podPort));
    }
}
