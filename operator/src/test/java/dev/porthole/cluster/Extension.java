package dev.porthole.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An extension that marks every page, packed by Chromium and served at http://extension in a tenant's namespace. */
final class Extension {
    static final String MARK = "document.documentElement.dataset.extension";

    private Extension() {}

    /** Gives its entry for the policy ExtensionInstallForcelist. */
    static String serveIn(Tenant tenant, Path folder) throws IOException {
        Path source = Files.createDirectory(folder.resolve("marker"));
        Files.writeString(source.resolve("mark.js"), MARK + " = 'here'");
        Files.writeString(source.resolve("manifest.json"), """
                {"manifest_version": 3, "name": "Marker", "version": "1", "content_scripts": [{"matches": ["<all_urls>"], "js": ["mark.js"]}]}""");
        String id = Command.run(Map.of(), "", List.of("sh", "-ec", """
                cd "$0"
                chromium --headless --no-sandbox --user-data-dir=profile --pack-extension=marker >log 2>&1
                openssl pkey -in marker.pem -pubout -outform DER | sha256sum | head -c 32 | tr 0-9a-f a-p
                """, folder.toString()))
                .succeeded();
        String base = "http://extension." + tenant.namespace() + ".svc";
        Files.writeString(folder.resolve("update.xml"), """
                <gupdate xmlns="http://www.google.com/update2/response" protocol="2.0">
                <app appid="%s"><updatecheck codebase="%s/marker.crx" version="1"/></app></gupdate>""".formatted(id, base));
        tenant.kubectl(
                "create",
                "configmap",
                "extension",
                "--from-file=" + folder.resolve("marker.crx"),
                "--from-file=" + folder.resolve("update.xml"));
        tenant.kubectl("create", "service", "clusterip", "extension", "--tcp=80:8080");
        tenant.apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: extension, labels: {app: extension}}
                spec:
                  terminationGracePeriodSeconds: 1
                  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                  volumes: [{name: files, configMap: {name: extension}}]
                  containers:
                    - name: site
                      image: "%s"
                      command:
                        - node
                        - -e
                        - http.createServer(({url}, out) => out.end(fs.readFileSync(url.endsWith('.crx') && '/files/marker.crx' || '/files/update.xml'))).listen(8080)
                      volumeMounts: [{name: files, mountPath: /files}]
                      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """.formatted(System.getenv("PORTHOLE_CLIENT_IMAGE")));
        return id + ";" + base + "/update.xml";
    }
}
