package dev.porthole.operator.gateway.oidc;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoResponse;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.callers.Proof;
import dev.porthole.operator.gateway.http.ApiOrigin;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Signs people in by OIDC's code flow with PKCE, and checks the provider's tokens for MCP hosts. It runs in the
 * operator, so the gateway holds neither the client's secret nor a key.
 *
 * @param clientSecret null for a public client
 */
public record SingleSignOn(
        OidcOptions options,
        @Nullable Secret clientSecret,
        ApiOrigin origin,
        ProviderClient provider,
        SignInCookies cookies) {
    /** Asked for only where the provider lists them, since some refuse a scope that they do not know. */
    private static final List<String> SCOPES = List.of("email", "profile", "groups");

    /** What the person's browser keeps until it is back from the provider. */
    public record Attempt(String nonce, String verifier) {}

    public record Begun(String url, String state, Attempt attempt) {}

    public record Returned(String code, Attempt attempt) {}

    public record SignedIn(String user, String cookie) {}

    public Begun begin() {
        OIDCProviderMetadata metadata = provider.discovery().metadata();
        Scope scope = new Scope("openid");
        SCOPES.stream()
                .filter(requireNonNullElse(metadata.getScopes(), new Scope())::contains)
                .forEach(scope::add);
        CodeVerifier verifier = new CodeVerifier();
        AuthenticationRequest request = new AuthenticationRequest.Builder(
                        ResponseType.CODE, scope, clientId(), callback())
                .endpointURI(metadata.getAuthorizationEndpointURI())
                .state(new State(16))
                .nonce(new Nonce())
                .codeChallenge(verifier, CodeChallengeMethod.S256)
                .build();
        return new Begun(
                request.toURI().toString(),
                request.getState().getValue(),
                new Attempt(request.getNonce().getValue(), verifier.getValue()));
    }

    public SignedIn finish(Returned returned) {
        try {
            OIDCTokens tokens = redeem(returned);
            Map<String, Object> claims = new IDTokenValidator(
                            new Issuer(options.issuer()),
                            clientId(),
                            provider.discovery().keys(),
                            null)
                    .validate(tokens.getIDToken(), new Nonce(returned.attempt.nonce))
                    .toJSONObject();
            if (!claims.containsKey(options.usernameClaim()) || !claims.containsKey(options.groupsClaim())) {
                userInfo(tokens, claims.get("sub")).forEach(claims::putIfAbsent);
            }
            UserInfo user = options.userOf(claims);
            return new SignedIn(user.getUsername(), cookies.seal(user));
        } catch (BadJOSEException | IllegalArgumentException e) {
            throw ProblemKind.UNAUTHORIZED.because("The identity provider's answer is not valid: " + e.getMessage());
        } catch (IOException | ParseException | JOSEException e) {
            throw provider.unavailable(e);
        }
    }

    public UserInfo userOf(Proof proof) {
        return proof.kind() == Proof.Kind.SIGN_IN ? cookies.open(proof.token()) : options.userOf(accessClaims(proof));
    }

    private Map<String, Object> accessClaims(Proof proof) {
        DefaultJWTProcessor<SecurityContext> checks = new DefaultJWTProcessor<>();
        checks.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(
                new JOSEObjectType("at+jwt"), new JOSEObjectType("application/at+jwt"), JOSEObjectType.JWT, null));
        checks.setJWSKeySelector(provider.discovery().keys());
        checks.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                origin.mcpUrl(proof.namespace()),
                new JWTClaimsSet.Builder().issuer(options.issuer()).build(),
                Set.of("exp")));
        try {
            return checks.process(proof.token(), null).getClaims();
        } catch (java.text.ParseException | BadJOSEException e) {
            throw ProblemKind.UNAUTHORIZED.because(
                    "The identity provider's token is not valid here: " + e.getMessage());
        } catch (JOSEException e) {
            throw provider.unavailable(e);
        }
    }

    private OIDCTokens redeem(Returned returned) throws IOException, ParseException {
        OIDCProviderMetadata metadata = provider.discovery().metadata();
        var grant = new AuthorizationCodeGrant(
                new AuthorizationCode(returned.code), callback(), new CodeVerifier(returned.attempt.verifier));
        List<ClientAuthenticationMethod> methods = metadata.getTokenEndpointAuthMethods();
        boolean basic = methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
        TokenRequest.Builder request = clientSecret == null
                ? new TokenRequest.Builder(metadata.getTokenEndpointURI(), clientId(), grant)
                : new TokenRequest.Builder(
                        metadata.getTokenEndpointURI(),
                        basic
                                ? new ClientSecretBasic(clientId(), clientSecret)
                                : new ClientSecretPost(clientId(), clientSecret),
                        grant);
        TokenResponse response =
                OIDCTokenResponseParser.parse(provider.send(request.build().toHTTPRequest()));
        if (!response.indicatesSuccess()) {
            ErrorObject error = response.toErrorResponse().getErrorObject();
            throw ProblemKind.UNAUTHORIZED.because("The identity provider refused the sign-in (" + error.getCode()
                    + "). " + requireNonNullElse(error.getDescription(), ""));
        }
        OIDCTokens tokens = response.toSuccessResponse().getTokens().toOIDCTokens();
        if (tokens.getIDToken() == null) {
            throw ProblemKind.UNAUTHORIZED.because("The identity provider sent no ID token.");
        }
        return tokens;
    }

    /** Some providers keep their ID tokens thin, and tell the rest only here. */
    private Map<String, Object> userInfo(OIDCTokens tokens, @Nullable Object subject)
            throws IOException, ParseException {
        URI endpoint = provider.discovery().metadata().getUserInfoEndpointURI();
        if (endpoint == null) {
            return Map.of();
        }
        UserInfoResponse response = UserInfoResponse.parse(
                provider.send(new UserInfoRequest(endpoint, tokens.getAccessToken()).toHTTPRequest()));
        var told = response.indicatesSuccess() ? response.toSuccessResponse().getUserInfo() : null;
        return told != null && told.getSubject().getValue().equals(subject) ? told.toJSONObject() : Map.of();
    }

    private ClientID clientId() {
        return new ClientID(options.clientId());
    }

    private URI callback() {
        return URI.create(origin.text() + ApiOrigin.CALLBACK);
    }
}
