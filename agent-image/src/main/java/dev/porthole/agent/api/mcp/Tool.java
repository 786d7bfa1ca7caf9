package dev.porthole.agent.api.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.api.Registry;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.schema.Field;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a model can call. Most tools stand for an operation; one that is no route is made with the constructor.
 *
 * @param route the REST route that does the same, such as {@code GET /tabs}
 */
public record Tool(
        String name,
        String description,
        Set<Scope> scopes,
        List<Field> fields,
        @Nullable String route,
        boolean readOnly,
        Handler handler) {

    private static final String LANE = "lane";
    private static final String OBSERVE = "observe";

    /** It runs on a thread of its own, and may block for minutes: the connection and the session are kept alive. */
    public interface Handler {
        Object handle(Caller caller, String lane, ObjectNode arguments);
    }

    /** The operations that are marked as tools, and the tool that asks for a person. */
    public static List<Tool> of(Registry registry) {
        return Stream.concat(
                        registry.operations().stream()
                                .filter(operation -> operation.tool() != null)
                                .map(operation -> of(operation, registry)),
                        Stream.of(new AskHuman(registry).tool()))
                .toList();
    }

    private static Tool of(Operation<?, ?> operation, Registry registry) {
        return new Tool(
                requireNonNull(operation.tool()),
                operation.description(),
                operation.scopes(),
                operation.fields().stream()
                        .filter(field -> !field.name().equals(LANE))
                        .toList(),
                operation.route(),
                operation.method() == Operation.Method.GET,
                (caller, lane, arguments) -> {
                    if (arguments.has(LANE)) {
                        throw ProblemKind.INVALID_REQUEST.because(
                                "Leave out field 'lane'. This MCP client works in lane '" + lane + "'.");
                    }
                    if (!arguments.hasNonNull(OBSERVE)
                            && operation.fields().stream()
                                    .anyMatch(field -> field.name().equals(OBSERVE))) {
                        arguments.put(OBSERVE, "changes");
                    }
                    return requireNonNull(registry.run(
                            operation, caller, operation.onPage() ? arguments.put(LANE, lane) : arguments));
                });
    }
}
