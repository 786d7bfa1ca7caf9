package dev.porthole.agent.support.socket;

import org.eclipse.jetty.util.ssl.SslContextFactory;

/** For a client that speaks no TLS itself. Jetty would load every trusted certificate at its start all the same. */
public final class NoTls extends SslContextFactory.Client {
    @Override
    protected void doStart() {}
}
