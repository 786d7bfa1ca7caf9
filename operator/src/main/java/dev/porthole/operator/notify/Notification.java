package dev.porthole.operator.notify;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.Condition;
import dev.porthole.protocol.HandoffNotice;
import dev.porthole.protocol.SessionId;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.commons.codec.digest.DigestUtils;

/** @param id the same in every try, so that a receiver can drop a repeat */
public record Notification(String id, ObjectNode body) {
    /** A hand-off's start, and its end if it has one. */
    public static List<Notification> of(HandoffNotice handoff, SessionId session, Optional<String> link) {
        String where = "%s/%s, lane %s".formatted(session.namespace(), session.name(), handoff.lane());
        BiFunction<String, String, Notification> tell = (stage, text) -> {
            Notification notification = of("handoff." + stage, session.uid() + handoff.id(), session.namespace(), text);
            notification
                    .body
                    .put("session", session.name())
                    .put("lane", handoff.lane())
                    .put("handoff", handoff.id())
                    .put("instruction", handoff.instruction());
            link.ifPresent(url -> notification.body.put("url", url));
            return notification;
        };
        Notification start = tell.apply(
                "started",
                "An agent needs a person in " + where + "."
                        + link.map(url -> " Take over: " + url).orElse("") + "\nThe agent wrote: "
                        + handoff.instruction());
        if (handoff.state().equals(HandoffNotice.PENDING)) {
            return List.of(start);
        }
        Optional<String> by =
                Optional.ofNullable(handoff.by()).filter(_ -> !handoff.state().equals("expired"));
        Notification end = tell.apply(
                "ended",
                "The hand-off in " + where + " has ended: " + handoff.state()
                        + by.map(name -> ", by " + name).orElse("") + ".");
        end.body.put("state", handoff.state());
        by.ifPresent(name -> end.body.put("by", name));
        return List.of(start, end);
    }

    public static Notification of(BrowserContext context, Condition signedIn) {
        ObjectMeta meta = context.getMetadata();
        Notification notification = of(
                "context.signed-out",
                meta.getUid() + signedIn.reason() + signedIn.lastTransitionTime(),
                meta.getNamespace(),
                "The context %s/%s cannot sign in (%s).\n%s"
                        .formatted(meta.getNamespace(), meta.getName(), signedIn.reason(), signedIn.message()));
        notification
                .body
                .put("context", meta.getName())
                .put("reason", signedIn.reason())
                .put("message", signedIn.message());
        return notification;
    }

    /** A model or a page wrote part of the text, and must not mention a channel or disguise a link. */
    private static Notification of(String type, String about, String namespace, String text) {
        String id = "msg_" + DigestUtils.sha256Hex(type + about).substring(0, 24);
        return new Notification(
                id,
                JsonNodeFactory.instance
                        .objectNode()
                        .put("id", id)
                        .put("type", type)
                        .put(
                                "text",
                                text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
                        .put("mrkdwn", false)
                        .put("unfurl_links", false)
                        .put("namespace", namespace));
    }
}
