package dev.porthole.operator.gateway.callers;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;

/** A verb on {@code browsersessions}, or on a subresource of theirs. */
public enum Right {
    CREATE("create", ""),
    LIST("list", ""),
    GET("get", ""),
    DELETE("delete", ""),
    CONNECT("create", "connect"),
    TAKEOVER("create", "takeover"),
    MCP("create", "mcp");

    final String verb;
    final String subresource;

    Right(String verb, String subresource) {
        this.verb = verb;
        this.subresource = subresource;
    }

    public Problem refusedTo(Caller caller, String namespace) {
        return ProblemKind.FORBIDDEN.because("%s may not %s browsersessions%s in namespace %s."
                .formatted(caller.name(), verb, subresource.isEmpty() ? "" : "/" + subresource, namespace));
    }
}
