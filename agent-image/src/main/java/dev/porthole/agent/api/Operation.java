package dev.porthole.agent.api;

import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.schema.Field;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the agent can do, declared once.
 *
 * @param name its identifier, as the SDK spells it
 * @param path below {@code /v1/browser}; a {@code {name}} in it is a field of the input
 * @param onPage whether it takes the fields of {@link TabChoice} too
 * @param duringHandoff whether an {@code agent} token may call it in a lane that a person has
 * @param passive whether a call leaves the session idle
 * @param typing whether it sends keys, so that what a field gets meanwhile is the caller's
 * @param revoking whether it may revoke its own caller, who must still get the answer
 * @param tool its name as an MCP tool, if it is one
 * @param step its work on a tab whose turn the caller has, if it can be a step of a batch
 */
public record Operation<I, O>(
        String name,
        Method method,
        String path,
        Class<I> input,
        Class<O> output,
        Set<Scope> scopes,
        String description,
        int status,
        boolean onPage,
        boolean duringHandoff,
        boolean passive,
        boolean typing,
        boolean revoking,
        @Nullable String tool,
        BiFunction<Call, I, O> handler,
        @Nullable TabHandler<I, O> step) {

    public static final String BASE_PATH = "/v1/browser";

    public enum Method {
        GET,
        POST,
        PUT,
        DELETE
    }

    /** The input of an operation that takes no fields of its own. */
    public record Nothing() {}

    /** The answer of an operation that has nothing more to say. */
    public record Ok(boolean ok) {
        public static final Ok OK = new Ok(true);
    }

    public interface TabHandler<I, O> {
        O handle(Tab tab, I input, Call call);
    }

    public static <I, O> Builder<I, O> get(String path, Class<I> input, Class<O> output) {
        return new Builder<>(Method.GET, path, input, output);
    }

    public static <I, O> Builder<I, O> post(String path, Class<I> input, Class<O> output) {
        return new Builder<>(Method.POST, path, input, output);
    }

    public static <I, O> Builder<I, O> put(String path, Class<I> input, Class<O> output) {
        return new Builder<>(Method.PUT, path, input, output);
    }

    public static <I, O> Builder<I, O> delete(String path, Class<I> input, Class<O> output) {
        return new Builder<>(Method.DELETE, path, input, output);
    }

    /** The same operation in the API's description, for an agent that cannot serve it. */
    public Operation<I, O> refused(String why) {
        BiFunction<Call, I, O> refusal = (_, _) -> {
            throw ProblemKind.FORBIDDEN.because(why);
        };
        return new Operation<>(
                name,
                method,
                path,
                input,
                output,
                scopes,
                description,
                status,
                onPage,
                duringHandoff,
                passive,
                typing,
                revoking,
                tool,
                refusal,
                null);
    }

    /** Such as {@code GET /tabs}. */
    public String route() {
        return method + " " + path;
    }

    /** Every field that a request may have. */
    public List<Field> fields() {
        return Stream.concat(
                        Field.flattened(input).stream(),
                        onPage ? Field.flattened(TabChoice.class).stream() : Stream.empty())
                .toList();
    }

    public static final class Builder<I, O> {
        private final Method method;
        private final String path;
        private final Class<I> input;
        private final Class<O> output;
        private final Set<Scope> scopes = EnumSet.of(Scope.FULL);
        private String name = "";
        private String description = "";
        private int status = 200;
        private boolean duringHandoff;
        private boolean passive;
        private boolean typing;
        private boolean revoking;
        private @Nullable String tool;
        private @Nullable TabHandler<I, O> step;

        private Builder(Method method, String path, Class<I> input, Class<O> output) {
            this.method = method;
            this.path = path;
            this.input = input;
            this.output = output;
        }

        public Builder<I, O> named(String name, String description) {
            this.name = name;
            this.description = description;
            return this;
        }

        /** Offers it to models too, who choose it by its description. */
        public Builder<I, O> asTool(String tool) {
            this.tool = tool;
            return this;
        }

        /** Answers 201. */
        public Builder<I, O> creating() {
            this.status = 201;
            return this;
        }

        /** Closed by default: without this, only scope {@code full} may call it. */
        public Builder<I, O> alsoFor(Scope... others) {
            scopes.addAll(List.of(others));
            return this;
        }

        /** Closed by default: without this, an {@code agent} token gets 423 in a lane that a person has. */
        public Builder<I, O> evenDuringHandoff() {
            this.duringHandoff = true;
            return this;
        }

        /** For what is polled by those who only look on, and who must not keep a session awake. */
        public Builder<I, O> passive() {
            this.passive = true;
            return this;
        }

        /** Without this, what it puts into a secret field after a hand-off is taken for a person's, and masked. */
        public Builder<I, O> typing() {
            this.typing = true;
            return this;
        }

        /** Without this, a request is stopped when its token is revoked. */
        public Builder<I, O> revoking() {
            this.revoking = true;
            return this;
        }

        /** Runs on the chosen tab, after all earlier work on that tab. */
        public Operation<I, O> onTab(TabHandler<I, O> handler) {
            TabHandler<I, O> unhindered = (tab, input, call) -> {
                tab.requireNoDialog();
                return handler.handle(tab, input, call);
            };
            step = output == Binary.class ? null : unhindered;
            return build(true, (call, input) -> call.inTurn(tab -> unhindered.handle(tab, input, call)));
        }

        /** Runs on the chosen tab at once, for work that frees a tab which is held up. */
        public Operation<I, O> onTabAtOnce(TabHandler<I, O> handler) {
            step = handler;
            return build(true, (call, input) -> handler.handle(call.tab(), input, call));
        }

        /** Takes a lane and a tab, but waits for no other work. */
        public Operation<I, O> onLane(BiFunction<Call, I, O> handler) {
            return build(true, handler);
        }

        /** Concerns no lane or tab. */
        public Operation<I, O> onAgent(BiFunction<Call, I, O> handler) {
            return build(false, handler);
        }

        private Operation<I, O> build(boolean onPage, BiFunction<Call, I, O> handler) {
            return new Operation<>(
                    name,
                    method,
                    path,
                    input,
                    output,
                    Set.copyOf(scopes),
                    description,
                    status,
                    onPage,
                    duringHandoff,
                    passive,
                    typing,
                    revoking,
                    tool,
                    handler,
                    step);
        }
    }
}
