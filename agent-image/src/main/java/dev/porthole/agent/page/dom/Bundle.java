package dev.porthole.agent.page.dom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Code for pages, built from {@code web/bundles/NAME.ts}.
 *
 * @param api declares what the agent may call. {@code web/bridge.ts} is generated from it, and holds the bundle to it.
 */
public record Bundle<T>(String name, Class<T> api) {
    static final Bundle<DocumentScript> CORE = new Bundle<>("core", DocumentScript.class);

    private static final Map<String, String> INSTALLERS = new ConcurrentHashMap<>();

    /** A script that puts the bundle's exports where they are called. Installing twice would lose what they know. */
    public String installer() {
        return INSTALLERS.computeIfAbsent(name, _ -> read());
    }

    /** A script that makes one call with plain values, in whatever world it is run. */
    public String expression(Consumer<T> call) {
        StringBuilder script = new StringBuilder(global());
        call.accept(Bridge.proxy(api, (method, arguments) -> {
            script.append(".%s(...%s)".formatted(method.getName(), Bridge.json(arguments)));
            return null;
        }));
        return script.toString();
    }

    /** As {@link #expression}, for a world that may lack the bundle. */
    public String installAndCall(Consumer<T> call) {
        return installer() + ";" + expression(call);
    }

    String global() {
        return "globalThis[Symbol.for('porthole." + name + "')]";
    }

    private String read() {
        try (InputStream source = requireNonNull(Bundle.class.getResourceAsStream("/bundles/" + name + ".js"), name)) {
            return global() + " ??= (() => {" + new String(source.readAllBytes(), UTF_8) + "\nreturn bundle})()";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
