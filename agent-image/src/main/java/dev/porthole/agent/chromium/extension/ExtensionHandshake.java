package dev.porthole.agent.chromium.extension;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpConnection;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.socket.Peer;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.net.URI;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets in an extension that knows the code or its pairing's key. The reason for a refusal is shown in its popup. */
public final class ExtensionHandshake {
    /** Of the key in the extension's manifest. */
    public static final String ORIGIN = "chrome-extension://phlmmmhendmgdfpfjaabimlcgjkdppcm";

    public static final String PATH = "/extension";

    private static final Logger LOG = LoggerFactory.getLogger(ExtensionHandshake.class);
    /** The extension has the same in link.ts. */
    private static final int PROTOCOL = 1;

    private static final Pattern NAME = Pattern.compile("\\P{Cc}{1,64}");

    private final ChromeProfiles profiles;
    private final Consumer<String> tellPerson;
    private final PairingCode code = new PairingCode();
    /** What the person has allowed once lasts for one run. */
    private final String run = UUID.randomUUID().toString();

    public ExtensionHandshake(ChromeProfiles profiles, Consumer<String> tellPerson) {
        this.profiles = profiles;
        this.tellPerson = tellPerson;
    }

    public String code(int port) {
        return code.shown(port);
    }

    /** The agent's end of a socket that is about to open. */
    public Peer accept(int port) {
        CdpConnection cdp = CdpConnection.unconnected();
        Thread.ofVirtual().name("extension").start(() -> {
            try {
                meet(cdp, port, Deadline.inMillis(30_000));
            } catch (RuntimeException e) {
                LOG.debug("An extension was not let in", e);
                cdp.close(CloseStatus.POLICY_VIOLATION, Problem.of(e).detail());
            }
        });
        return cdp;
    }

    private void meet(CdpConnection cdp, int port, Deadline deadline) {
        deadline.await(cdp.opened(), "the socket to open");
        String nonce = UUID.randomUUID().toString();
        JsonNode hello = cdp.browser().call(deadline, "Porthole.hello", "nonce", nonce);
        require(
                hello.path("protocol").asInt() == PROTOCOL,
                "The extension is not this agent's version. Reload it at chrome://extensions.");
        String id = hello.path("id").asText();
        String name = hello.path("name").asText();
        boolean isNew = hello.path("pairing").asBoolean();
        String secret = isNew
                ? code.secret()
                : profiles.keyOf(id).orElseGet(() -> UUID.randomUUID().toString());
        Proofs proofs = new Proofs(secret, port, nonce, hello.path("nonce").asText());
        String wrongCode = "That code is wrong or used. Enter the last one that serve --extension has printed.";
        require(
                proofs.isExtensions(hello.path("proof").asText()),
                isNew ? wrongCode : "The agent does not know this profile. Forget this pairing, and pair again.");
        require(!id.isEmpty() && NAME.matcher(name).matches(), "A profile's name has 1 to 64 characters, on one line.");
        require(!isNew || profiles.isFree(name, id), "Another profile has that name. Choose another.");
        require(!isNew || code.spend(secret), wrongCode);

        try {
            JsonNode about = cdp.browser().call(deadline, "Porthole.welcome", "proof", proofs.agents(), "run", run);
            Pairing pairing = new Pairing(id, name, about.path("email").asText(), isNew ? proofs.key() : secret);
            profiles.connected(
                    pairing,
                    new ProfileBrowser(id, cdp, URI.create("ws://127.0.0.1:" + port + PATH)),
                    about.path("version").asText());
            if (isNew) {
                tellPerson.accept("Paired the profile " + pairing.label() + ".");
            }
        } finally {
            if (isNew) {
                tellPerson.accept("Pairing code for another profile: " + code(port));
            }
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw ProblemKind.FORBIDDEN.because(otherwise);
        }
    }
}
