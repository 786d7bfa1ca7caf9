package dev.porthole.operator.cli;

import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;

/** Serves the probes and the metrics. A replica that waits for the lease is ready too. */
final class HealthServer extends Handler.Abstract {
    private final BooleanSupplier watching;
    private final Supplier<String> metrics;

    private HealthServer(BooleanSupplier watching, Supplier<String> metrics) {
        this.watching = watching;
        this.metrics = metrics;
    }

    static PrometheusMeterRegistry meters() {
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        // Passes are retried without end, so this tag of the operator SDK would have ever more values.
        meters.config().meterFilter(MeterFilter.ignoreTags("reconciliations.retries.number"));
        new JvmMemoryMetrics().bindTo(meters);
        new JvmThreadMetrics().bindTo(meters);
        new FileDescriptorMetrics().bindTo(meters);
        return meters;
    }

    static Server start(InetSocketAddress address, BooleanSupplier watching, Supplier<String> metrics)
            throws Exception {
        Server server = new Server(address);
        server.setHandler(new HealthServer(watching, metrics));
        server.start();
        return server;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        return switch (Request.getPathInContext(request)) {
            case "/healthz" -> answer(response, 200, "ok\n", callback);
            case "/readyz" ->
                watching.getAsBoolean()
                        ? answer(response, 200, "ok\n", callback)
                        : answer(response, 503, "a watch is down, or the process is ending\n", callback);
            case "/metrics" -> answer(response, 200, metrics.get(), callback);
            default -> false;
        };
    }

    private static boolean answer(Response response, int status, String text, Callback callback) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8");
        Content.Sink.write(response, true, text, callback);
        return true;
    }
}
