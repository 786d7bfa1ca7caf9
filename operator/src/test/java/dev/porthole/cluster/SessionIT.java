package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.kube.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One session's life. The tests share its pod, so those that disturb it come last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SessionIT {
    private static final String SPEC = """
            {url: "http://sample-site.default.svc/login", pod: {labels: {team: qa}},
              browser: {width: 1280, height: 720, locale: de-DE, timezone: Asia/Tokyo,
                args: ["--user-agent=$(PORTHOLE_POD_UID) $$"]}}""";

    private static Tenant tenant;
    private static Session session;

    @BeforeAll
    static void start() {
        Cluster.install();
        tenant = Tenant.create();
        tenant.kubectl("create", "service", "clusterip", "porthole", "--tcp=80");
        session = tenant.session("shop", SPEC).awaitReady();
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Test
    @Order(1)
    void readyMeansThatTheFirstPageAnswersThroughTheIngress() throws Exception {
        assertThat(session.execute("document.title").asText()).isEqualTo("Sign in");
        assertThat(session.resource().status().browserVersion()).containsPattern("\\d+\\.\\d+");
        assertThat(tenant.kubectl("get", "bs", "shop", "-o", "yaml"))
                .doesNotContain(session.secret().get("PORTHOLE_TOKEN"));
    }

    @Test
    @Order(2)
    void theBrowserStartsAsTheSpecSays() throws Exception {
        assertThat(session.execute(
                                "[screen.width, navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, navigator.userAgent].join()")
                        .asText())
                .isEqualTo("1280,de-DE,Asia/Tokyo,$(PORTHOLE_POD_UID) $$");
    }

    @Test
    @Order(2)
    void chineseThaiArabicAndEmojiHaveGlyphs() throws Exception {
        String boxes = session.execute("""
                (() => {
                  const draw = (text) => {
                    const pen = Object.assign(document.createElement('canvas'), {width: 64, height: 64}).getContext('2d');
                    pen.font = '40px sans-serif';
                    pen.fillText(text, 4, 48);
                    return pen.canvas.toDataURL();
                  };
                  const box = draw('\\u{10FFFD}');
                  return ['汉', 'ก', 'ع', '🦊', '\\u{10FFFC}'].map((text) => draw(text) === box || draw(text) === draw('')).join();
                })()""").asText();

        assertThat(boxes).as("only the last, which no font has, is a box").isEqualTo("false,false,false,false,true");
    }

    @Test
    @Order(2)
    void webGlDrawsThoughTheImageHasNoGraphicsDriver() throws Exception {
        String pixel = session.execute("""
                (() => {
                  const gl = document.createElement('canvas').getContext('webgl2');
                  const pixel = new Uint8Array(4);
                  gl.clearColor(1, 0, 0, 1);
                  gl.clear(gl.COLOR_BUFFER_BIT);
                  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
                  return pixel.join();
                })()""").asText();

        assertThat(pixel).isEqualTo("255,0,0,255");
    }

    @Test
    @Order(2)
    void thePodHasAnArbitraryUidAReadOnlyRootAndNoCredentialOrServiceVariable() {
        String inside = tenant.kubectl(
                "exec",
                session.pod().getMetadata().getName(),
                "--",
                "sh",
                "-c",
                "id -u; cat /proc/1/comm; grep ' / ' /proc/mounts | cut -d' ' -f4 | cut -c1-2; ls /var/run/secrets 2>/dev/null; env | grep ^PORTHOLE_PORT; true");

        assertThat(inside.lines()).containsExactly("54321", "tini", "ro");
        assertThat(Cluster.CLIENT.getKubernetesSerialization().asJson(session.pod()))
                .doesNotContain(session.secret().get("PORTHOLE_TOKEN"));
    }

    @Test
    @Order(3)
    void playwrightAndPuppeteerDriveItThroughTheIngressOnlyWithTheToken() {
        assertThat(session.drive()).isEqualTo(Session.DRIVEN);
    }

    @Test
    @Order(3)
    void aJobDrivesItThroughTheServiceOnlyWithTheToken() {
        tenant.kubectl("create", "configmap", "driver", "--from-file=" + Session.DRIVER);
        tenant.apply("""
                apiVersion: batch/v1
                kind: Job
                metadata: {name: driver}
                spec:
                  backoffLimit: 0
                  template:
                    spec:
                      restartPolicy: Never
                      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                      volumes: [{name: driver, configMap: {name: driver}}]
                      containers:
                        - name: driver
                          image: "%s"
                          command: [node, /app/driver/drive.mjs]
                          # Without a request, a pod gets only the CPU that busy browsers on its node leave over.
                          resources: {requests: {cpu: 100m}}
                          env: [{name: VIA, value: service}]
                          envFrom: [{secretRef: {name: shop-browser}}]
                          volumeMounts: [{name: driver, mountPath: /app/driver}]
                          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """.formatted(System.getenv("PORTHOLE_CLIENT_IMAGE")));
        var job = Cluster.CLIENT
                .batch()
                .v1()
                .jobs()
                .inNamespace(tenant.namespace())
                .withName("driver");
        Cluster.eventually()
                .until(() -> !job.require().getStatus().getConditions().isEmpty());

        assertThat(tenant.kubectl("logs", "job/driver").lines()).isEqualTo(Session.DRIVEN);
    }

    @Test
    @Order(4)
    void metricsCountSessionsWithoutNamingThem() {
        assertThat(Cluster.metrics(Cluster.operatorPods().getFirst()))
                .containsPattern("porthole_sessions\\{namespace=\"[-\\w]+\",phase=\"ready\"} [1-9]")
                .contains("porthole_session_time_to_ready_seconds_count", "operator_sdk_reconciliations_success_total")
                .doesNotContain("retries_number")
                .contains(tenant.namespace())
                .doesNotContain("shop");
    }

    @Test
    @Order(5)
    void aStoppedBrowserIsReportedAndCanBeStartedThroughTheSameRoute() throws Exception {
        session.post("/stop", Map.of());
        session.awaitReason("BrowserStopped");
        session.post("/start", Map.of());
        session.awaitReady();
    }

    @Test
    @Order(6)
    void deletingTheSecretRevokesItsToken() throws Exception {
        String old = session.secret().get("PORTHOLE_TOKEN");
        tenant.kubectl("delete", "secret", "shop-browser");

        Cluster.eventually()
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(session.execute("1 + 1").asInt()).isEqualTo(2));
        assertThat(session.post("/execute", Map.of("expression", "1"), old).statusCode())
                .isEqualTo(401);
    }

    @Test
    @Order(7)
    void aLostPodIsReplacedBehindTheSameUrls() throws Exception {
        Map<String, String> urls = session.awaitReady().secret();
        tenant.kubectl("delete", "pod", session.pod().getMetadata().getName());
        Cluster.eventually().until(() -> session.resource().status().restarts() == 1);

        assertThat(session.awaitReady().execute("location.pathname").asText()).isEqualTo("/login");
        assertThat(session.secret()).isEqualTo(urls);
    }

    @Test
    @Order(8)
    void aSessionMadeAgainUnderItsNameHasANewPodAndToken() throws Exception {
        String oldPod = session.pod().getMetadata().getUid();
        String oldToken = session.secret().get("PORTHOLE_TOKEN");
        // Orphans stand for a garbage collector that is late.
        tenant.kubectl("delete", "bs", "shop", "--cascade=orphan");
        tenant.session("shop", SPEC).awaitReady();

        assertThat(session.pod().getMetadata().getUid()).isNotEqualTo(oldPod);
        assertThat(session.post("/execute", Map.of("expression", "1"), oldToken).statusCode())
                .isEqualTo(401);
        tenant.kubectl(
                "delete",
                "pods",
                "--selector=team=qa," + Labels.SESSION_UID + "!="
                        + session.resource().getMetadata().getUid());
        assertThat(tenant.children()).filteredOn(Pod.class::isInstance).hasSize(1);
    }

    @Test
    @Order(9)
    void deletingItTellsClientsWhyAndLeavesNothingBehind() throws Exception {
        CompletableFuture<String> closed = session.connect();

        session.delete();

        assertThat(closed).succeedsWithin(Cluster.PATIENCE).asString().matches("1001 .+");
        Cluster.eventually().untilAsserted(() -> assertThat(tenant.children()).isEmpty());
    }

    @Test
    @Order(4)
    void theImagesHoldNoCodeThatWasCompiledForTheProcessorThatBuiltThem() {
        Map<String, Pod> pods = Map.of(
                "agent", session.pod(), "operator", Pods.ofSystem("operator").getFirst());
        pods.forEach((name, pod) -> assertThat(Pods.shell(
                                pod,
                                "cd /opt/porthole && java @/opt/java/jvm.options -XX:AOTMode=on -XX:AOTCache=%1$s.aot -XX:+AOTAdapterCaching -Xlog:aot+codecache*=debug -jar /opt/porthole/porthole-%1$s.jar --help"
                                        .formatted(name))
                        .succeeded())
                .contains("AOT Code Cache is empty"));
    }
}
