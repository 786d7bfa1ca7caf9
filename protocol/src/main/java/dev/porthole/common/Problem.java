package dev.porthole.common;

import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A failure that the caller is told about. Its detail says what to do. */
public class Problem extends RuntimeException {
    private static final Logger LOG = LoggerFactory.getLogger(Problem.class);
    private static final int MAX_LISTED = 20;

    /** The body of an {@code application/problem+json} answer. */
    public record Body(String type, String title, int status, String detail) {
        /** Another server's refusal, to be passed on. */
        public Problem problem() {
            return Stream.of(ProblemKind.values())
                    .filter(it -> it.slug().equals(title))
                    .findFirst()
                    .orElse(ProblemKind.UNAVAILABLE)
                    .because(detail);
        }
    }

    private final ProblemKind kind;
    private final String detail;

    public Problem(ProblemKind kind, String detail) {
        super(detail, null, false, false);
        this.kind = kind;
        this.detail = detail;
    }

    /** Anything that is not already a problem is our own fault, and is logged. */
    public static Problem of(Throwable failure) {
        if (failure instanceof Problem problem) {
            return problem;
        }
        if (failure.getCause() instanceof Problem problem) {
            return problem;
        }
        LOG.error("Unexpected failure", failure);
        return ProblemKind.INTERNAL.because("Porthole failed unexpectedly (" + failure + "). Its log has the details.");
    }

    /** The end of a detail that names what was refused: the first of them, and how many more there are. */
    public static String listing(List<String> refused) {
        int more = refused.size() - MAX_LISTED;
        return more > 0
                ? String.join("; ", refused.subList(0, MAX_LISTED)) + "; and " + more + " more."
                : String.join("; ", refused) + ".";
    }

    public ProblemKind kind() {
        return kind;
    }

    public String detail() {
        return detail;
    }

    public Problem and(String more) {
        return kind.because(detail + " " + more);
    }

    public Body body() {
        return new Body(kind.type(), kind.slug(), kind.status(), detail);
    }
}
