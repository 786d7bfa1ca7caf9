package dev.porthole.operator.gateway.http;

import java.util.Locale;
import java.util.stream.Stream;

/** A refusal, in the form of the agent's errors. Its detail says what to do. */
public final class Problem extends RuntimeException {
    public enum Kind {
        INVALID_REQUEST(400),
        UNAUTHORIZED(401),
        FORBIDDEN(403),
        NOT_FOUND(404),
        ALREADY_ACTIVE(409),
        SUSPENDED(409),
        EXPIRED(410),
        TOO_LARGE(413),
        INTERNAL(500),
        UNAVAILABLE(503);

        private final int status;

        Kind(int status) {
            this.status = status;
        }

        public String slug() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        public Problem because(String detail) {
            return new Problem(this, detail);
        }
    }

    public record Body(String type, String title, int status, String detail) {}

    private final Kind kind;
    private final String detail;

    private Problem(Kind kind, String detail) {
        super(detail, null, false, false);
        this.kind = kind;
        this.detail = detail;
    }

    /** Another's refusal, to be passed on. */
    public static Problem of(Body body) {
        return Stream.of(Kind.values())
                .filter(it -> it.slug().equals(body.title()))
                .findFirst()
                .orElse(Kind.UNAVAILABLE)
                .because(body.detail());
    }

    public Kind kind() {
        return kind;
    }

    public Problem and(String more) {
        return new Problem(kind, detail + " " + more);
    }

    public Body body() {
        String slug = kind.slug();
        return new Body("tag:sandboxagent.dev,2025:browser/" + slug, slug, kind.status, detail);
    }
}
