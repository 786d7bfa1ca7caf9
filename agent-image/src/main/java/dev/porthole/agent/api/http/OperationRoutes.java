package dev.porthole.agent.api.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.api.Binary;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.api.Registry;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.support.schema.Binder;
import dev.porthole.agent.support.schema.Field;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** A REST route for each operation. */
public record OperationRoutes(Registry registry, CallerResolver callers) implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        for (Operation<?, ?> operation : registry.operations()) {
            routes.addHttpHandler(
                    HandlerType.findOrCreate(operation.method().name()),
                    Operation.BASE_PATH + operation.path(),
                    context -> serve(operation, context));
        }
    }

    private void serve(Operation<?, ?> operation, Context context) throws IOException {
        Caller byUrl = callers.of(context);
        ObjectNode arguments = arguments(operation, context);
        Caller caller = CallerResolver.withProfileOf(arguments, byUrl);
        Object answer = Hangups.cancelling(context, () -> registry.run(operation, caller, arguments));
        context.status(operation.status());
        // Written in pieces: a file may be larger than the heap, and a crawl's JSON would be held three times over.
        try {
            if (answer instanceof Binary binary) {
                send(binary, context);
            } else {
                Json.write(answer, context.contentType("application/json").res().getOutputStream());
            }
        } catch (IOException callerLeft) {
            // Nobody is there to be told.
        }
    }

    static void send(Binary binary, Context context) throws IOException {
        if (binary.contentType().equals(Binary.OPAQUE)) {
            context.header("Content-Disposition", "attachment");
        }
        ByteBuffer bytes = binary.bytes().duplicate();
        context.contentType(binary.contentType()).res().setContentLengthLong(bytes.remaining());
        Channels.newChannel(context.res().getOutputStream()).write(bytes);
    }

    /** The body is JSON, unless the input has an {@link InputStream}, which then gets it unread. */
    private static ObjectNode body(Operation<?, ?> operation, Context context) throws IOException {
        for (Field field : operation.fields()) {
            if (field.rawType() == InputStream.class) {
                Range size = field.range();
                if (size != null && context.req().getContentLengthLong() > size.max()) {
                    throw ProblemKind.TOO_LARGE.because(
                            "The body may have at most " + ((long) size.max() >> 20) + " MiB.");
                }
                return Json.object().putPOJO(field.name(), context.req().getInputStream());
            }
        }
        return Json.parseObject(Server.body(context));
    }

    /** Fields may come in the body, the query or the path, but each only once. */
    private static ObjectNode arguments(Operation<?, ?> operation, Context context) throws IOException {
        ObjectNode arguments = body(operation, context);
        Map<String, Class<?>> types = new HashMap<>();
        operation.fields().forEach(field -> types.put(field.name(), field.rawType()));
        BiConsumer<String, String> add = (name, text) -> {
            if (arguments.replace(name, Binder.fromText(text, types.getOrDefault(name, String.class))) != null) {
                throw ProblemKind.INVALID_REQUEST.because("Field '" + name + "' is given more than once.");
            }
        };
        context.queryParamMap().forEach((name, values) -> {
            if (!name.equals(CallerResolver.PROFILE)) {
                values.forEach(text -> add.accept(name, text));
            }
        });
        context.pathParamMap().forEach(add);
        return arguments;
    }
}
