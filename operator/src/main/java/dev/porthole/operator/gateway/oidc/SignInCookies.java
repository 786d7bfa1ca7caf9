package dev.porthole.operator.gateway.oidc;

import com.nimbusds.jose.CompressionAlgorithm;
import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.crypto.DirectDecrypter;
import com.nimbusds.jose.crypto.DirectEncrypter;
import com.nimbusds.jwt.EncryptedJWT;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.fabric8.kubernetes.api.model.authentication.UserInfoBuilder;
import java.security.PrivateKey;
import java.text.ParseException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Date;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * Seals who has signed in into a cookie's value, so that no server keeps a list. The provider's own token would not do:
 * it often lasts five minutes, and would end in the middle of a hand-off.
 */
public final class SignInCookies {
    public static final Duration LIFE = Duration.ofHours(8);

    /** Browsers drop a cookie of more than 4,096 bytes, and nginx a response with more than that in all its headers. */
    private static final int MAX_CHARS = 3_400;

    private static final String GROUPS = "groups";

    private final byte[] key;
    private final InstantSource clock;

    /** Another key, or other options, sign everybody out. */
    public SignInCookies(PrivateKey operatorKey, OidcOptions options, InstantSource clock) {
        this.key = new HmacUtils(HmacAlgorithms.HMAC_SHA_256, operatorKey.getEncoded()).hmac(Wire.write(options));
        this.clock = clock;
    }

    String seal(UserInfo user) {
        EncryptedJWT sealed = new EncryptedJWT(
                new JWEHeader.Builder(JWEAlgorithm.DIR, EncryptionMethod.A256GCM)
                        .compressionAlgorithm(CompressionAlgorithm.DEF)
                        .build(),
                new JWTClaimsSet.Builder()
                        .subject(user.getUsername())
                        .claim(GROUPS, user.getGroups())
                        .expirationTime(Date.from(clock.instant().plus(LIFE)))
                        .build());
        try {
            sealed.encrypt(new DirectEncrypter(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        String value = sealed.serialize();
        if (value.length() > MAX_CHARS) {
            throw ProblemKind.TOO_LARGE.because(
                    "The identity provider names " + user.getGroups().size()
                            + " groups, which do not fit in a cookie. Have it send Porthole only the groups that RBAC uses.");
        }
        return value;
    }

    UserInfo open(String value) {
        try {
            EncryptedJWT sealed = EncryptedJWT.parse(value);
            sealed.decrypt(new DirectDecrypter(key));
            JWTClaimsSet claims = sealed.getJWTClaimsSet();
            if (clock.instant().isBefore(claims.getExpirationTime().toInstant())) {
                return new UserInfoBuilder()
                        .withUsername(claims.getSubject())
                        .withGroups(claims.getStringListClaim(GROUPS))
                        .build();
            }
        } catch (ParseException | JOSEException notOurs) {
            // Refused below.
        }
        throw ProblemKind.UNAUTHORIZED.because("Your sign-in has ended. Sign in again.");
    }
}
