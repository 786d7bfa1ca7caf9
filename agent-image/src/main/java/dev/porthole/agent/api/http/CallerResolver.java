package dev.porthole.agent.api.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.security.Access;
import dev.porthole.agent.security.Caller;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Grant;
import io.javalin.http.Context;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells from a request who is calling, and at which URL. */
public record CallerResolver(Access access) {
    static final String PROFILE = "profile";

    /** The caller of a route that takes its token only in the header, where logs and histories do not keep it. */
    public Caller of(Context context) {
        Caller caller = of(context::header, null, context.attribute(PrefixHandler.PREFIX));
        for (String profile : context.queryParams(PROFILE)) {
            caller = caller.inProfile(profile);
        }
        return caller;
    }

    public Caller ofHeaderOrQuery(Context context) {
        return of(context::header, context.queryParam("token"), context.attribute(PrefixHandler.PREFIX));
    }

    /** For a route that takes no token. */
    String baseUrl(Context context) {
        return baseUrl(context::header, context.attribute(PrefixHandler.PREFIX));
    }

    private String baseUrl(Function<String, @Nullable String> headers, @Nullable String prefix) {
        return BaseUrls.of(
                headers, requireNonNullElse(prefix, ""), access.publicUrl().orElse(null));
    }

    Caller of(Function<String, @Nullable String> headers, @Nullable String queryToken, @Nullable String prefix) {
        String authorization = headers.apply("Authorization");
        String token = authorization != null && authorization.regionMatches(true, 0, "Bearer ", 0, 7)
                ? authorization.substring(7).strip()
                : queryToken;
        Grant grant = access.check(token);
        return new Caller(grant, requireNonNull(token), baseUrl(headers, prefix));
    }

    /** Takes the profile out of a request's fields. It belongs to no one operation. */
    static Caller withProfileOf(ObjectNode fields, Caller caller) {
        JsonNode named = fields.remove(PROFILE);
        if (named != null && !named.isNull() && !named.isTextual()) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'profile' must be a string.");
        }
        return caller.inProfile(named == null ? null : named.textValue());
    }
}
