package dev.porthole.operator.gateway.callers;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;

/** A verb on {@code browsersessions}, or on a subresource of theirs. */
public enum Right {
    CREATE("create", "", "porthole-editor"),
    LIST("list", "", "porthole-viewer"),
    GET("get", "", "porthole-viewer"),
    DELETE("delete", "", "porthole-editor"),
    CONNECT("create", "connect", "porthole-connect"),
    TAKEOVER("create", "takeover", "porthole-helper"),
    MCP("create", "mcp", "porthole-agent");

    final String verb;
    final String subresource;

    /** The least of the chart's roles that has it. */
    private final String role;

    Right(String verb, String subresource, String role) {
        this.verb = verb;
        this.subresource = subresource;
        this.role = role;
    }

    public Problem refusedTo(Caller caller, String namespace) {
        return ProblemKind.FORBIDDEN.because(
                "%s may not %s browsersessions%s in namespace %s. A RoleBinding to the ClusterRole %s allows it."
                        .formatted(
                                caller.name(), verb, subresource.isEmpty() ? "" : "/" + subresource, namespace, role));
    }
}
