package dev.porthole.agent.api.mcp;

import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStreamableServerSession;
import io.modelcontextprotocol.spec.McpStreamableServerTransport;
import io.modelcontextprotocol.spec.McpStreamableServerTransportProvider;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The SDK's transport, as plain calls. The SDK's own servlet keeps its sessions to itself, so they could not be bound
 * to a token or tied to a lane.
 */
final class SdkTransport implements McpStreamableServerTransportProvider {
    private final McpJsonMapper mapper;
    private volatile McpStreamableServerSession.@Nullable Factory factory;

    SdkTransport(McpJsonMapper mapper) {
        this.mapper = mapper;
    }

    McpStreamableServerSession.McpStreamableServerSessionInit start(McpSchema.InitializeRequest request) {
        return requireNonNull(factory).startSession(request);
    }

    /** Blocks until the SDK has answered. */
    McpSchema.JSONRPCResponse ask(
            McpStreamableServerSession session, McpSchema.JSONRPCRequest request, McpTransportContext context) {
        Exchange exchange = new Exchange();
        try {
            session.responseStream(exchange)
                    .handle(request)
                    .contextWrite(reactor -> reactor.put(McpTransportContext.KEY, context))
                    .block();
        } catch (IllegalArgumentException | NullPointerException unreadable) {
            // The SDK answers a handler's failure, but throws when it cannot read the parameters.
            return McpSchema.JSONRPCResponse.error(
                    request.id(),
                    new McpSchema.JSONRPCResponse.JSONRPCError(
                            McpSchema.ErrorCodes.INVALID_PARAMS,
                            "Field 'params' is not what this method takes.",
                            null));
        }
        return requireNonNull(exchange.response);
    }

    @Override
    public void setSessionFactory(McpStreamableServerSession.Factory factory) {
        this.factory = factory;
    }

    /** The tools never change, so there is nothing to announce. */
    @Override
    public Mono<Void> notifyClients(String method, Object params) {
        return Mono.empty();
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }

    private final class Exchange implements McpStreamableServerTransport {
        private volatile McpSchema.@Nullable JSONRPCResponse response;

        @Override
        public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
            if (message instanceof McpSchema.JSONRPCResponse answer) {
                response = answer;
            }
            return Mono.empty();
        }

        @Override
        public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message, @Nullable String id) {
            return sendMessage(message);
        }

        @Override
        public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
            return mapper.convertValue(data, type);
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
