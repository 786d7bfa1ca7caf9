package dev.porthole.operator.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.common.WebPage;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;
import org.jspecify.annotations.Nullable;

/** One request and its answer. */
public record Exchange(Request request, Response response, Callback callback) {
    /** The attribute of a request that the gateway itself has refused: the kind of the problem. */
    public static final String REFUSAL = "porthole.refusal";

    /** An identity provider's token can be long. */
    public static final int MAX_HEADER_BYTES = 16 << 10;

    public static final int MAX_BODY_BYTES = 8 << 20;

    private static final int RETRY_SECONDS = 5;

    /** A tree of tiny values takes thirty times the memory of its text. */
    private static final StreamReadConstraints SMALL_TREE =
            StreamReadConstraints.builder().maxTokenCount(100_000).build();

    private static final JsonMapper JSON = JsonMapper.builder(
                    JsonFactory.builder().streamReadConstraints(SMALL_TREE).build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** As it was sent, not decoded. */
    public String path() {
        return requireNonNullElse(request.getHttpURI().getPath(), "/");
    }

    public String method() {
        return request.getMethod();
    }

    public Fields query() {
        try {
            return Request.extractQueryParameters(request, UTF_8);
        } catch (RuntimeException malformed) {
            throw ProblemKind.INVALID_REQUEST.because("The query is not valid percent-encoded UTF-8.");
        }
    }

    /** The query, which is refused if it has a parameter that the route does not take. */
    public Fields queryOf(String route, String... known) {
        Fields query = query();
        for (String name : query.getNames()) {
            if (!List.of(known).contains(name)) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Unknown parameter '" + name + "'. " + route + " takes " + String.join(", ", known) + ".");
            }
        }
        return query;
    }

    /** The query's parameters that have a value. One that the route does not take, or that is repeated, is refused. */
    public Map<String, String> parameters(String route, String... known) {
        Map<String, String> given = new HashMap<>();
        for (Fields.Field field : queryOf(route, known)) {
            if (field.hasMultipleValues()) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Parameter '" + field.getName() + "' is given more than once.");
            }
            if (!field.getValue().isEmpty()) {
                given.put(field.getName(), field.getValue());
            }
        }
        return given;
    }

    public @Nullable String header(String name) {
        return request.getHeaders().get(name);
    }

    public Optional<String> cookie(String name) {
        return Request.getCookies(request).stream()
                .filter(it -> it.getName().equals(name))
                .map(HttpCookie::getValue)
                .findFirst();
    }

    /** The address that the nearest proxy saw. A caller that comes past every proxy can claim any. */
    public String source() {
        List<String> hops = request.getHeaders().getCSV(HttpHeader.X_FORWARDED_FOR, false);
        return hops.isEmpty() ? Request.getRemoteAddr(request) : hops.getLast();
    }

    public Optional<String> bearer() {
        return Optional.ofNullable(request.getHeaders().get(HttpHeader.AUTHORIZATION))
                .filter(value -> value.regionMatches(true, 0, "Bearer ", 0, 7))
                .map(value -> value.substring(7).strip());
    }

    /** The body as a JSON object. No body is an empty one. */
    public ObjectNode json(int maxBytes) {
        return parse(body(maxBytes));
    }

    public byte[] body(int maxBytes) {
        try {
            byte[] bytes = Content.Source.asInputStream(request).readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw ProblemKind.TOO_LARGE.because("A JSON body may have at most " + (maxBytes >> 10) + " KiB.");
            }
            return bytes;
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because("The body did not arrive whole.");
        }
    }

    public static ObjectNode parse(byte[] bytes) {
        try {
            if (bytes.length == 0) {
                return JSON.createObjectNode();
            }
            if (JSON.readTree(bytes) instanceof ObjectNode object) {
                return object;
            }
            throw ProblemKind.INVALID_REQUEST.because("The body must be a JSON object.");
        } catch (StreamConstraintsException e) {
            throw ProblemKind.TOO_LARGE.because("The body has too many values, or one that is too deep or too long.");
        } catch (JsonProcessingException e) {
            throw ProblemKind.INVALID_REQUEST.because("The body is not valid JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because("The body is not UTF-8.");
        }
    }

    /** Jetty does not read a connection while its request waits, so it sees no hang-up. Only for after the body. */
    public boolean callerLeft() {
        try {
            int read = request.getConnectionMetaData()
                    .getConnection()
                    .getEndPoint()
                    .fill(BufferUtil.allocate(1));
            if (read > 0) {
                // That byte was a pipelined request's, which its client sends again when the connection closes.
                response.getHeaders().put(HttpHeader.CONNECTION, HttpHeaderValue.CLOSE);
            }
            return read < 0;
        } catch (IOException e) {
            return true;
        }
    }

    public void answer(int status) {
        response.setStatus(status);
        callback.succeeded();
    }

    public void answer(int status, Object json) {
        answer(status, "application/json", Wire.write(json));
    }

    public void answer(int status, String type, byte[] body) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, type).put(HttpHeader.CONTENT_LENGTH, body.length);
        if (status == 401 && !response.getHeaders().contains(HttpHeader.WWW_AUTHENTICATE)) {
            response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
        }
        if (status == 429) {
            response.getHeaders().put(HttpHeader.RETRY_AFTER, RETRY_SECONDS);
        }
        response.write(true, ByteBuffer.wrap(body), callback);
    }

    /** Closes the stream. A failure cuts the answer off, so that it does not end like a whole one. */
    public void stream(int status, InputStream body) {
        response.setStatus(status);
        try (body) {
            OutputStream out = Content.Sink.asOutputStream(response);
            body.transferTo(out);
            out.close();
            callback.succeeded();
        } catch (IOException e) {
            callback.failed(e);
        }
    }

    /** From the gateway's own jar: no pod may supply what is rendered on an origin that sessions share. */
    public void answerPage(String name, List<String> origins) throws IOException {
        WebPage page = WebPage.named(name, request.getHeaders().contains(HttpHeader.ACCEPT_ENCODING, "gzip"), origins);
        page.headers().forEach(response.getHeaders()::put);
        answer(200, WebPage.TYPE, page.body());
    }

    public void refuse(Problem problem) {
        request.setAttribute(REFUSAL, problem.kind());
        answer(problem.body().status(), "application/problem+json", Wire.write(problem.body()));
    }

    public Problem noSuchRoute() {
        return ProblemKind.NOT_FOUND.because("There is no route " + method() + " " + path() + ".");
    }
}
