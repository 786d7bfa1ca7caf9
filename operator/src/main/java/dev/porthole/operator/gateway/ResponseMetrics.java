package dev.porthole.operator.gateway;

import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.http.GatewayOptions;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.RequestLog;
import org.eclipse.jetty.server.Response;

/** Counts the gateway's answers. Every series exists from the start, so that a rate does not miss the first. */
final class ResponseMetrics implements RequestLog {
    private final GatewayOptions options;
    private final MeterRegistry meters;

    ResponseMetrics(GatewayOptions options, MeterRegistry meters) {
        this.options = options;
        this.meters = meters;
        ProblemKind.OF_GATEWAY.forEach(this::refusals);
        for (int status : List.of(100, 200, 300, 400, 500)) {
            Stream.of(true, false).forEach(api -> requests(api, status));
        }
    }

    @Override
    public void log(Request request, Response response) {
        requests(options.isApiOrigin(request.getHttpURI()), response.getStatus())
                .increment();
        if (request.getAttribute(Exchange.REFUSAL) instanceof ProblemKind kind) {
            refusals(kind).increment();
        }
    }

    private Counter requests(boolean api, int status) {
        return meters.counter(
                "porthole.gateway.requests", "origin", api ? "api" : "sessions", "status", status / 100 + "xx");
    }

    private Counter refusals(ProblemKind kind) {
        return meters.counter("porthole.gateway.refusals", "kind", kind.slug());
    }
}
