package dev.porthole.operator.gateway.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.archive.Archive;
import dev.porthole.operator.archive.Bucket;
import dev.porthole.operator.archive.SessionArchive;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.CallerReviews;
import dev.porthole.operator.gateway.callers.Proof;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.SessionKeys;
import dev.porthole.protocol.Archiving;
import dev.porthole.protocol.SessionId;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.URIUtil;
import org.jspecify.annotations.Nullable;

/** Reads the archive for a gateway's caller. It runs in the operator, which alone has the store's key. */
record ArchiveService(Archive archive, CallerReviews callers, SessionKeys.Source sessions, KubernetesClient cluster) {
    private static final Pattern PATH =
            Pattern.compile("/([^/]+)(?:/(timeline|files|recordings)(?:/([^/]+)(/screenshot)?)?)?");
    private static final int DEFAULT_LIMIT = 200;
    private static final int MAX_LIMIT = 1_000;

    record Ended(String uid, String name, Instant createdAt) {}

    /** @param next as {@code after}, it lists the older ones */
    record Page(List<Ended> sessions, @Nullable String next) {}

    record Contents(
            String uid,
            String name,
            Instant createdAt,
            List<SessionArchive.File> files,
            List<SessionArchive.Video> recordings) {}

    void serve(Exchange exchange, TokenMessages.ReadArchive request) throws InterruptedException {
        Caller caller = callers.identify(request.proof(), exchange.source());
        Predicate<String> mayRead = namespace -> namespace.matches(SessionKey.NAME)
                && caller.proof().kind() != Proof.Kind.OAUTH
                && callers.may(caller, SessionKey.all(namespace), Right.CONNECT);
        if (request.namespace().isEmpty()) {
            exchange.answer(
                    200,
                    Map.of(
                            "namespaces",
                            archive.namespaces().stream().filter(mayRead).toList()));
        } else if (!mayRead.test(request.namespace())) {
            throw Right.CONNECT.refusedTo(caller, request.namespace());
        } else if (request.path().isEmpty()) {
            exchange.answer(200, ended(request.namespace(), request.parameters()));
        } else {
            serveSession(exchange, request);
        }
    }

    private void serveSession(Exchange exchange, TokenMessages.ReadArchive request) {
        Matcher path = PATH.matcher(request.path());
        if (!path.matches() || !Archive.isUid(path.group(1))) {
            throw ProblemKind.NOT_FOUND.because(
                    "The archive has no such route. It names a session by its uid, which GET …/archive lists.");
        }
        String uid = path.group(1);
        SessionArchive folder = archive.of(request.namespace(), uid);
        SessionArchive.Manifest manifest = folder.manifest()
                .filter(it -> !it.createdAt().isBefore(ownSince(request.namespace())))
                .orElseThrow(() -> ProblemKind.NOT_FOUND.because(
                        "The archive has no session with uid " + uid + " in namespace " + request.namespace() + "."));
        String item = requireNonNullElse(path.group(3), "");
        Map<String, String> parameters = request.parameters();
        switch (requireNonNullElse(path.group(2), "")
                + (item.isEmpty() ? "" : "/{}")
                + requireNonNullElse(path.group(4), "")) {
            case "" ->
                exchange.answer(
                        200,
                        new Contents(uid, manifest.name(), manifest.createdAt(), folder.files(), folder.recordings()));
            case "timeline" ->
                exchange.answer(
                        200,
                        Map.of(
                                "entries",
                                folder.entriesAfter(number(parameters, "after").orElse(0L), limit(parameters))));
            case "timeline/{}/screenshot" ->
                send(exchange, folder.open("screenshots/" + item + ".jpg"), "image/jpeg", item + ".jpg");
            case "recordings/{}" ->
                send(exchange, folder.open("recordings/" + item + ".webm"), "video/webm", item + ".webm");
            case "files/{}" -> {
                String name = URIUtil.decodePath(item.replace(";", "%3B"));
                send(
                        exchange,
                        latest(folder, name, parameters)
                                .flatMap(it ->
                                        folder.open(new Archiving.Download(it.seq(), it.lane(), it.name()).path())),
                        "application/octet-stream",
                        name);
            }
            default ->
                throw ProblemKind.NOT_FOUND.because(
                        "The archive has no such route. A session has timeline, files/NAME and recordings/ID.");
        }
    }

    private Page ended(String namespace, Map<String, String> parameters) throws InterruptedException {
        int limit = limit(parameters);
        Instant since = ownSince(namespace);
        List<Archive.Listed> listed = archive.sessions(namespace, parameters.getOrDefault("after", ""), limit).stream()
                .filter(it -> !it.createdAt().isBefore(since))
                .toList();
        List<Ended> ended = new ArrayList<>();
        for (Archive.Listed it : listed) {
            if (sessions.await(new SessionId(namespace, it.name(), it.uid()), Duration.ZERO)
                    .filter(keys -> !keys.session().status().because(Reason.EXPIRED))
                    .isEmpty()) {
                ended.add(new Ended(it.uid(), it.name(), it.createdAt()));
            }
        }
        return new Page(ended, listed.size() < limit ? null : listed.getLast().cursor());
    }

    /** The bucket goes by a namespace's name, which another team may have had before. */
    private Instant ownSince(String name) {
        Namespace namespace;
        try {
            namespace = cluster.namespaces().withName(name).get();
        } catch (KubernetesClientException e) {
            throw ProblemKind.UNAVAILABLE.because(
                    "The operator cannot read namespace " + name + ": " + ApiWriter.causeOf(e) + ".");
        }
        return namespace == null
                        || Boolean.parseBoolean(
                                namespace.getMetadata().getAnnotations().get(Labels.INHERIT_ARCHIVE))
                ? Instant.MIN
                : Instant.parse(namespace.getMetadata().getCreationTimestamp());
    }

    private static Optional<SessionArchive.File> latest(
            SessionArchive folder, String name, Map<String, String> parameters) {
        Optional<Long> seq = number(parameters, "seq");
        return folder.files().reversed().stream()
                .filter(it -> it.name().equals(name)
                        && it.lane().equals(parameters.getOrDefault("lane", it.lane()))
                        && it.seq() == seq.orElse(it.seq()))
                .findFirst();
    }

    private static void send(Exchange exchange, Optional<Bucket.Content> found, String type, String name) {
        Bucket.Content content =
                found.orElseThrow(() -> ProblemKind.NOT_FOUND.because("This session's archive has no '" + name + "'."));
        exchange.response()
                .getHeaders()
                .put(HttpHeader.CONTENT_TYPE, type)
                .put(HttpHeader.CONTENT_LENGTH, content.sizeBytes())
                .put(
                        "Content-Disposition",
                        "attachment; filename*=UTF-8''"
                                + URLEncoder.encode(name, UTF_8)
                                        .replace("+", "%20")
                                        .replace("*", "%2A"));
        exchange.stream(200, content.bytes());
    }

    private static int limit(Map<String, String> parameters) {
        long limit = number(parameters, "limit").orElse((long) DEFAULT_LIMIT);
        if (limit < 1 || limit > MAX_LIMIT) {
            throw ProblemKind.INVALID_REQUEST.because("Parameter 'limit' must be from 1 to " + MAX_LIMIT + ".");
        }
        return (int) limit;
    }

    private static Optional<Long> number(Map<String, String> parameters, String name) {
        return Optional.ofNullable(parameters.get(name)).map(text -> {
            if (!text.matches("\\d{1,16}")) {
                throw ProblemKind.INVALID_REQUEST.because("Parameter '" + name + "' must be a whole number.");
            }
            return Long.parseLong(text);
        });
    }
}
