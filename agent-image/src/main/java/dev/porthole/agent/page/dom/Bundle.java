package dev.porthole.agent.page.dom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Code for pages, built from {@code web/bundles/NAME.ts}. */
public record Bundle(String name) {
    static final Bundle CORE = new Bundle("core");
    private static final Map<Bundle, String> INSTALLERS = new ConcurrentHashMap<>();

    /** A script that puts the bundle's exports where {@link World} calls them. */
    public String installer() {
        return INSTALLERS.computeIfAbsent(this, Bundle::read);
    }

    private String read() {
        try (InputStream source = requireNonNull(Bundle.class.getResourceAsStream("/bundles/" + name + ".js"), name)) {
            return "(() => {" + new String(source.readAllBytes(), UTF_8) + "\n" + global() + " = bundle})()";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A script that calls one of the bundle's exports, in whatever world it is run. */
    public String calling(String function) {
        return installer() + ";" + global() + "." + function + "()";
    }

    public String global() {
        return "globalThis[Symbol.for('porthole." + name + "')]";
    }
}
