package dev.porthole.cluster;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A site at https://tls in a tenant's namespace, whose certificate comes from an authority made for the occasion. */
record TlsSite(Path folder) {
    static TlsSite issue(Path folder) {
        Command.run(Map.of(), "", List.of("sh", "-ec", """
                cd "$0"
                issue='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
                $issue -subj /CN=authority -keyout ca.key -out ca.crt
                $issue -subj /CN=tls -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key \\
                  -addext subjectAltName=DNS:tls -addext basicConstraints=CA:FALSE
                """, folder.toString())).succeeded();
        return new TlsSite(folder);
    }

    Path authority() {
        return folder.resolve("ca.crt");
    }

    void serveIn(Tenant tenant) {
        tenant.kubectl(
                "create",
                "secret",
                "tls",
                "tls",
                "--cert=" + folder.resolve("tls.crt"),
                "--key=" + folder.resolve("tls.key"));
        tenant.kubectl("create", "service", "clusterip", "tls", "--tcp=443:8443");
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
                        - https.createServer(process.env, (_, out) => out.end('over TLS')).listen(8443)
                      env:
                        - {name: cert, valueFrom: {secretKeyRef: {name: tls, key: tls.crt}}}
                        - {name: key, valueFrom: {secretKeyRef: {name: tls, key: tls.key}}}
                      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """.formatted(System.getenv("PORTHOLE_CLIENT_IMAGE")));
    }
}
