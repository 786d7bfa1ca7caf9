package dev.porthole.cluster;

import io.fabric8.kubernetes.client.LocalPortForward;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** SeaweedFS in a tenant's namespace, with one bucket. It checks the signature of each request. */
record Store(Tenant tenant) {
    static final String BUCKET = "records";
    static final String KEY_ID = "porthole";
    static final String KEY = "the-stores-key";
    private static final int PORT = 8333;

    static Store startIn(Tenant tenant) {
        tenant.kubectl("create", "service", "clusterip", "store", "--tcp=%1$d:%1$d".formatted(PORT));
        tenant.apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: store, labels: {app: away}}
                spec:
                  terminationGracePeriodSeconds: 1
                  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                  volumes: [{name: data, emptyDir: {}}]
                  containers:
                    - name: store
                      image: "%s"
                      args: [mini, -dir=/tmp, -ip=127.0.0.1, -admin.ui=false, -webdav=false]
                      env: [{name: AWS_ACCESS_KEY_ID, value: %s}, {name: AWS_SECRET_ACCESS_KEY, value: %s}]
                      resources: {requests: {cpu: 100m}}
                      readinessProbe: {tcpSocket: {port: %d}, periodSeconds: 1}
                      volumeMounts: [{name: data, mountPath: /tmp}]
                      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """.formatted(System.getenv("PORTHOLE_STORE_IMAGE"), KEY_ID, KEY, PORT));
        return new Store(tenant);
    }

    String endpoint() {
        return "http://store.%s.svc:%d".formatted(tenant.namespace(), PORT);
    }

    void makeBucket() throws IOException {
        tenant.kubectl("wait", "--for=condition=Ready", "pod/store", "--timeout=120s");
        try (LocalPortForward forward = forward()) {
            Cluster.eventually().until(() -> request(forward, "PUT", "").exitCode() == 0);
        }
    }

    /** Until this, its Service has no pod. */
    void open() {
        tenant.kubectl("label", "pod", "store", "--overwrite", "app=store");
    }

    void put(String key, String text) throws IOException {
        try (LocalPortForward forward = forward()) {
            request(forward, "PUT", "/" + key, "-H 'Content-Type: text/plain' --data-binary '" + text + "'")
                    .succeeded();
        }
    }

    /** Every object, by its key, with a character for each byte. */
    Map<String, String> objects() throws IOException {
        try (LocalPortForward forward = forward()) {
            return Pattern.compile("<Key>(.*?)</Key>")
                    .matcher(request(forward, "GET", "?list-type=2").succeeded())
                    .results()
                    .map(found -> found.group(1))
                    .collect(Collectors.toMap(
                            key -> key,
                            key -> new String(
                                    Base64.getMimeDecoder()
                                            .decode(request(forward, "GET", "/" + key.replace("%", "%25"), "| base64")
                                                    .succeeded()),
                                    StandardCharsets.ISO_8859_1)));
        }
    }

    private LocalPortForward forward() {
        return Cluster.CLIENT
                .pods()
                .inNamespace(tenant.namespace())
                .withName("store")
                .portForward(PORT, InetAddress.getLoopbackAddress(), 0);
    }

    private static Command request(LocalPortForward forward, String method, String path, String... pipe) {
        return Cluster.run(
                "bash",
                "-o",
                "pipefail",
                "-c",
                "curl -sS --fail-with-body --noproxy '*' --aws-sigv4 aws:amz:us-east-1:s3 -u %s:%s -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD' -X %s \"$0\" %s"
                        .formatted(KEY_ID, KEY, method, String.join(" ", pipe)),
                "http://127.0.0.1:" + forward.getLocalPort() + "/" + BUCKET + path);
    }
}
