package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Map;
import org.junit.jupiter.api.Test;

class NekoIT {
    private static final String PAGE = """
        document.documentElement.innerHTML = '<body style="background: blue; height: 100vh">';
        document.body.onclick = () => document.body.style.background = 'lime';
        'ready'""";

    /** The strongest colour in the middle of the video, once the viewer shows one. */
    private static final String SEEN = """
        (video => {
          if (!video) return 'no video';
          const pen = new OffscreenCanvas(1, 1).getContext('2d');
          pen.drawImage(video, -video.videoWidth / 2, -video.videoHeight / 2);
          const pixel = [...pen.getImageData(0, 0, 1, 1).data];
          return ['red', 'green', 'blue'].filter((_, i) => pixel[i] > 200).join();
        })(document.querySelector('video[data-shown=true]'))""";

    /** The person's browser is a second session that may use UDP, since only the cluster's network reaches a pod's media port. */
    @Test
    void aBrowserPlaysAPodsVideoAndItsClickChangesThePage() throws Exception {
        assumeTrue(Command.exists("neko"), "neko is not on the PATH: see docs/platform/neko.md");
        Cluster.install("neko.iceServersSecret=ice");
        try (Tenant tenant = Tenant.create()) {
            tenant.kubectl("create", "secret", "generic", "ice", "--from-literal=iceServers=[]");
            Session watched = tenant.session("watched", "{stream: {mode: Neko}, browser: {width: 640, height: 400}}");
            Session person = tenant.session(
                    "person", "{browser: {width: 800, height: 600, args: [--webrtc-ip-handling-policy=default]}}");
            watched.awaitReady().execute(PAGE);
            Map<String, String> urls = watched.secret();
            String view = urls.get("PORTHOLE_VIEW_URL")
                    .replace(urls.get("PORTHOLE_API_URL"), urls.get("PORTHOLE_SERVICE_URL"));

            person.awaitReady().post("/navigate", Map.of("url", view));
            Cluster.eventually()
                    .untilAsserted(
                            () -> assertThat(person.execute(SEEN).asText()).isEqualTo("blue"));
            person.post("/click", Map.of("selector", ".ph-input"));
            Cluster.eventually()
                    .untilAsserted(
                            () -> assertThat(person.execute(SEEN).asText()).isEqualTo("green"));
        }
    }
}
