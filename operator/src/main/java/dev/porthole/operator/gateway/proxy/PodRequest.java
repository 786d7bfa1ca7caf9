package dev.porthole.operator.gateway.proxy;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.directory.SessionEntry;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * What is sent to a pod for one request.
 *
 * @param target the path and the query
 * @param body what is sent in place of the request's own body
 */
public record PodRequest(
        SessionEntry.Upstream pod,
        String target,
        HttpFields headers,
        @Nullable ByteBuffer body) {
    /** Other headers may hold the credentials of a proxy in front, or cookies of the origin. No pod gets those. */
    private static final Pattern PASSED = Pattern.compile("host|origin|user-agent|accept.*|content-.*|range|if-.*"
            + "|expect|transfer-encoding|forwarded|x-forwarded-(host|proto|prefix)|mcp-.*|last-event-id|traceparent");

    /** The request as it came, with no credential but the token that is given. */
    static PodRequest of(Request request, SessionEntry.Upstream pod, String target, Optional<String> token) {
        HttpFields.Mutable headers = HttpFields.build();
        request.getHeaders().stream()
                .filter(field -> PASSED.matcher(field.getLowerCaseName()).matches())
                .forEach(headers::add);
        token.ifPresent(it -> headers.put(HttpHeader.AUTHORIZATION, "Bearer " + it));
        return new PodRequest(pod, target, headers, null);
    }

    /** A request of the gateway's own, with a token that was made for the caller and nothing else of theirs. */
    public static PodRequest own(SessionEntry serving, String token, String path, @Nullable ByteBuffer json) {
        HttpFields.Mutable headers = HttpFields.build().put(HttpHeader.AUTHORIZATION, "Bearer " + token);
        return new PodRequest(serving.serving().orElseThrow(), path, headers, json);
    }

    /** With these headers too. */
    public PodRequest with(HttpFields more) {
        return new PodRequest(pod, target, HttpFields.build(headers).add(more), body);
    }

    Problem unreachable(Throwable failure) {
        // A failure's message may quote the URL, with its token.
        return ProblemKind.UNAVAILABLE.because("The pod of session " + pod.session() + " did not answer ("
                + failure.getClass().getSimpleName() + "). Try again in a moment.");
    }

    @Override
    public String toString() {
        return "PodRequest[" + pod + "]";
    }
}
