package dev.porthole.agent.chromium;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chromium's command line. Every switch has its reason. */
final class ChromiumSwitches {
    /** Nothing listens on the discard port, so a service sent here never leaves the machine. */
    private static final String NOWHERE = "http://127.0.0.1:9/";

    private static final List<String> ENABLED_FEATURES = List.of(
            // Screenshots of a background tab stall without it.
            "CDPScreenshotNewSurface",
            // Sites would otherwise share most of the disk, which in a pod is the node's.
            "StorageQuotaSettings:PoolSizeBytes/" + Launch.SITE_STORAGE_BYTES);

    private static final List<String> DISABLED_FEATURES = List.of(
            // Closing the last tab must not unload the profile.
            "DestroyProfileOnBrowserClose",
            // These call home despite --disable-background-networking.
            "NetworkTimeServiceQuerying",
            "AutofillServerCommunication",
            "OptimizationHints",
            "MediaRouter",
            // Nobody sees the toolbar, and its popups cost a renderer each.
            "Translate",
            "WebUIOmniboxPopup",
            "WebUIOmniboxAimPopup",
            "WebUIOmniboxFullPopup",
            // A URL is opened as it was given.
            "HttpsUpgrades",
            // After a key or a click, a page's timers would wait for its next frame, and so would the action.
            "DeferRendererTasksAfterInput",
            // A new frame host and compositor for each page of one site make a navigation a sixth slower.
            "RenderDocument",
            // While the previous page's pixels are held, the new page drops input.
            "PaintHolding");

    private static final List<String> FIXED = List.of(
            // The port is read from Chromium's output, so two browsers never race for one.
            "--remote-debugging-port=0",
            // The agent opens the first tab. This also keeps the browser up when the last one closes.
            "--no-startup-window",
            // Cookies stay readable whatever desktop the profile is opened under.
            "--password-store=basic",
            "--use-mock-keychain",
            // No prompts, bubbles or warning bars over the page.
            "--no-first-run",
            "--no-default-browser-check",
            "--hide-crash-restore-bubble",
            "--disable-search-engine-choice-screen",
            "--disable-infobars",
            "--test-type",
            "--disable-prompt-on-repost",
            "--disable-hang-monitor",
            "--deny-permission-prompts",
            "--auto-reject-capture",
            // Background tabs work as fast as the one in front.
            "--disable-background-timer-throttling",
            "--disable-backgrounding-occluded-windows",
            "--disable-renderer-backgrounding",
            "--disable-ipc-flooding-protection",
            // Input that arrives before a page's first frame is not dropped.
            "--allow-pre-commit-input",
            // Going back loads the page, so it reports the same events as any other navigation.
            "--disable-back-forward-cache",
            // A scroll has ended when its input has been handled.
            "--disable-smooth-scrolling",
            // No traffic of Chromium's own.
            "--disable-component-update",
            "--component-updater=url-source=" + NOWHERE,
            "--gaia-url=" + NOWHERE,
            "--disable-sync",
            "--disable-breakpad",
            "--disable-default-apps",
            "--disable-component-extensions-with-background-pages",
            "--no-pings",
            "--disable-domain-reliability",
            "--disable-field-trial-config",
            // Pods have no GPU: compositing in software is quicker than emulating one, which is kept for WebGL.
            "--disable-gpu-compositing",
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader");

    /** What closes the ways around the forwarder. */
    private static final List<String> FORWARDED = List.of(
            // Chromium would go to loopback and link-local addresses directly.
            "--proxy-bypass-list=<-loopback>",
            // WebRTC would send UDP to any address that a page names.
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
            // A name that Chromium looked up by itself would carry data out.
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            // The error page would ask for a refused URL again and again.
            "--disable-auto-reload");

    private ChromiumSwitches() {}

    static List<String> of(Launch launch, boolean headless, Path profile, @Nullable Integer forwarderPort) {
        List<String> switches = new ArrayList<>(FIXED);
        switches.add("--user-data-dir=" + profile);
        switches.add("--window-position=0,0");
        switches.add("--window-size=" + launch.width() + "," + launch.height());
        switches.add("--force-device-scale-factor=" + launch.scale());
        if (headless) {
            switches.add("--headless");
            switches.add("--screen-info={" + launch.displayWidth() + "x" + launch.displayHeight() + "}");
        } else {
            // Otherwise it would open on the user's Wayland desktop, not on the private display.
            switches.add("--ozone-platform=x11");
        }
        if (!launch.sandbox()) {
            switches.add("--no-sandbox");
        }
        if (!launch.extensions()) {
            // More traffic of Chromium's own, of which fetching a policy's extensions is part.
            switches.add("--disable-background-networking");
        }
        if (launch.locale() != null) {
            switches.add("--lang=" + launch.locale());
            switches.add("--accept-lang=" + launch.locale());
        }
        if (forwarderPort != null) {
            switches.add("--proxy-server=http://127.0.0.1:" + forwarderPort);
            switches.addAll(FORWARDED);
        }
        switches.addAll(launch.args());
        merge(switches, "--enable-features=", ENABLED_FEATURES);
        merge(switches, "--disable-features=", DISABLED_FEATURES);
        return switches;
    }

    /** Chromium reads only the last of a repeated switch, so a user's list is joined with ours. */
    private static void merge(List<String> switches, String name, List<String> ours) {
        Stream<String> theirs =
                switches.stream().filter(it -> it.startsWith(name)).map(it -> it.substring(name.length()));
        String merged = Stream.concat(ours.stream(), theirs).collect(Collectors.joining(",", name, ""));
        switches.removeIf(it -> it.startsWith(name));
        switches.add(merged);
    }
}
