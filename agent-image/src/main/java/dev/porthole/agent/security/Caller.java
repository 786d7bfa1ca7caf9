package dev.porthole.agent.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import java.net.URLEncoder;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Who sent a request.
 *
 * @param baseUrl what {@code /v1/browser} follows, as the caller reaches this agent
 * @param isModel whether a model reads the answers, which then hold no secret and nothing of a hand-off
 * @param patienceMillis the longest that a request takes, unless it asks for longer
 * @param profile the name or e-mail address of the Chrome profile to work in
 */
public record Caller(
        Grant grant,
        String token,
        String baseUrl,
        boolean isModel,
        int patienceMillis,
        @Nullable String profile) {

    public Caller(Grant grant, String token, String baseUrl) {
        this(grant, token, baseUrl, grant.scope() == Scope.AGENT, Integer.MAX_VALUE, null);
    }

    /** The same caller, on a route that is there for models. */
    public Caller asModel(int patienceMillis) {
        return new Caller(grant, token, baseUrl, true, patienceMillis, profile);
    }

    /** The same caller, in that profile if one is named. A request can name only one. */
    public Caller inProfile(@Nullable String named) {
        if (named == null || named.isEmpty()) {
            return this;
        }
        if (profile != null && !profile.equalsIgnoreCase(named)) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'profile' is given more than once.");
        }
        return new Caller(grant, token, baseUrl, isModel, patienceMillis, named);
    }

    public void require(Set<Scope> scopes, String what) {
        if (!scopes.contains(grant.scope())) {
            throw ProblemKind.FORBIDDEN.because("A token of scope '" + Json.nameOf(grant.scope()) + "' may not use "
                    + what + ". Use a token with one of these scopes: "
                    + scopes.stream().sorted().map(Json::nameOf).collect(Collectors.joining(", ")) + ".");
        }
    }

    /** For what cannot be narrowed to one lane. The reason begins the refusal's sentence. */
    public void requireAllLanes(String reason) {
        if (grant.lane() != null) {
            throw ProblemKind.FORBIDDEN.because(
                    reason + ", and this token sees only one lane. Use a token that is not limited to a lane.");
        }
    }

    /** The lane that the token or else the request names. A request may not name another than its token does. */
    public @Nullable String laneFor(@Nullable String asked) {
        String confinedTo = grant.lane();
        if (confinedTo != null && asked != null && !confinedTo.equals(asked)) {
            throw ProblemKind.FORBIDDEN.because(
                    "This token works only in lane '" + confinedTo + "'. Leave 'lane' out, or use another token.");
        }
        return confinedTo != null ? confinedTo : asked;
    }

    /** The CDP socket, with the caller's own credential. */
    public String cdpUrl() {
        return baseUrl.replaceFirst("^http", "ws") + "/v1/browser/cdp?token=" + URLEncoder.encode(token, UTF_8);
    }

    @Override
    public String toString() {
        return "Caller[" + grant + "]";
    }
}
