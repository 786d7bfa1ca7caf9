package dev.porthole.agent.chromium.extension;

import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.cdp.CdpConnection;
import java.net.URI;

/** A profile while its extension is connected. */
record ProfileBrowser(String profileId, CdpConnection cdp, URI endpoint) implements Browser.OfSomebodyElse {

    @Override
    public String lossReport() {
        return "The extension ended the connection.";
    }
}
