package dev.porthole.operator.gateway.oidc;

import dev.porthole.common.ProblemKind;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.fabric8.kubernetes.api.model.authentication.UserInfoBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** @param prefix goes before a person's name and each of their groups, so that no provider can name Kubernetes' own */
public record OidcOptions(String issuer, String clientId, String usernameClaim, String groupsClaim, String prefix) {
    private static final String RESERVED = "system:";

    public OidcOptions {
        if (RESERVED.startsWith(prefix) || prefix.startsWith(RESERVED)) {
            throw new IllegalArgumentException(
                    "gateway.oidc.prefix may not be empty, or let a name begin with 'system:'. Use one such as 'oidc:'.");
        }
    }

    /** The person as RBAC is to know them. */
    UserInfo userOf(Map<String, Object> claims) {
        if (!(claims.get(usernameClaim) instanceof String name) || name.isEmpty()) {
            throw ProblemKind.UNAUTHORIZED.because("The identity provider sent no claim '" + usernameClaim
                    + "'. Have it send one, or change the chart's gateway.oidc.usernameClaim.");
        }
        if (usernameClaim.equals("email")
                && !String.valueOf(claims.getOrDefault("email_verified", true)).equals("true")) {
            throw ProblemKind.UNAUTHORIZED.because("The identity provider has not verified the address " + name
                    + ". Verify it there, and sign in again.");
        }
        Object groups = claims.get(groupsClaim);
        return new UserInfoBuilder()
                .withUsername(prefix + name)
                .withGroups((groups instanceof List<?> list ? list.stream() : Stream.ofNullable(groups))
                        .filter(String.class::isInstance)
                        .map(group -> prefix + group)
                        .toList())
                .build();
    }
}
