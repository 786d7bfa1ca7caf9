package dev.porthole.agent.page.logs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.tabs.PageListener;
import dev.porthole.agent.page.tabs.ProfileLane;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.LongText;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a person would see in the console: the page's messages, uncaught errors, and the browser's complaints. */
public final class ConsoleLog implements PageListener {
    public enum Level {
        DEBUG,
        LOG,
        INFO,
        WARNING,
        ERROR
    }

    /** One line of the console. */
    public record BrowserConsoleMessage(
            Level level,
            String text,

            @Doc("The script or resource that it is about.") @Nullable
            String url,

            @Doc("Counted from 1.") @Nullable Integer line,
            Instant timestamp,
            String tabId) {}

    private final LaneLog<BrowserConsoleMessage> log = new LaneLog<>();

    @Override
    public void sessionAttached(Tab tab, CdpSession session) {
        session.on("Runtime.consoleAPICalled", event -> {
            String type = event.path("type").asText();
            if (!type.equals("endGroup")) {
                add(tab, levelOf(type), ConsoleText.of(event.path("args")), event.at("/stackTrace/callFrames/0"));
            }
        });
        session.on("Runtime.exceptionThrown", event -> {
            JsonNode details = event.path("exceptionDetails");
            String thrown = details.has("exception") ? " " + ConsoleText.describe(details.path("exception")) : "";
            add(tab, Level.ERROR, details.path("text").asText() + thrown, details);
        });
        session.on("Log.entryAdded", event -> {
            JsonNode entry = event.path("entry");
            add(tab, levelOf(entry.path("level").asText()), entry.path("text").asText(), entry);
        });
        session.tell("Log.enable");
    }

    public List<BrowserConsoleMessage> last(int limit, Predicate<ProfileLane> inLane, @Nullable Level level) {
        return log.last(limit, inLane, message -> level == null || message.level == level);
    }

    public void clear(Predicate<ProfileLane> inLane) {
        log.clear(inLane);
    }

    private void add(Tab tab, Level level, String whole, JsonNode source) {
        ProfileLane lane = tab.profileLane();
        if (lane == null) {
            return;
        }
        String text = LongText.shortened(whole, LaneLog.MAX_TEXT_CHARS);
        String url = LongText.shortened(source.path("url").asText(), LaneLog.MAX_URL_CHARS);
        Integer line = source.has("lineNumber") ? source.path("lineNumber").asInt() + 1 : null;
        log.add(
                lane,
                new BrowserConsoleMessage(level, text, url.isEmpty() ? null : url, line, Instant.now(), tab.id()),
                text.length() + url.length());
    }

    private static Level levelOf(String type) {
        return switch (type) {
            case "debug", "verbose" -> Level.DEBUG;
            case "info" -> Level.INFO;
            case "warning" -> Level.WARNING;
            case "error", "assert" -> Level.ERROR;
            default -> Level.LOG;
        };
    }
}
