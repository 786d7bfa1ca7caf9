package dev.porthole.agent.human.timeline;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.security.mask.UrlSecrets;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.SchemaName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One thing that happened. */
@SchemaName("BrowserTimelineEntry")
public record Entry(
        @Doc("Grows with each entry. Numbers may be left out.")
        long seq,

        Instant at,

        @Doc(
                "The name of the person or the service account, else the token's name or id. 'page' and 'porthole' stand for no caller.")
        String by,

        @Doc("Empty for what concerns the whole browser.") String lane,
        Kind kind,
        @Doc("The route, such as POST /click.") @Nullable String operation,

        @Doc("Its fields. Text that could be secret is replaced by its length.") @Nullable
        JsonNode args,

        @Doc("ok, the kind of an error, or a hand-off's state.")
        String outcome,

        @Doc("Why it failed.") @Nullable String detail,
        @Doc("How long an operation took.") @Nullable Long ms,

        @Doc("The tab's page afterwards, or the address that was denied. Empty where there is none.")
        String url,

        @Doc("True when GET /timeline/{seq}/screenshot has a picture.") @Nullable
        Boolean screenshot) {
    public static final String OK = "ok";

    public enum Kind {
        @JsonProperty("operation")
        OPERATION,
        @JsonProperty("navigation")
        NAVIGATION,
        @JsonProperty("handoff")
        HANDOFF,
        @JsonProperty("download")
        DOWNLOAD,
        @JsonProperty("egress-denied")
        EGRESS_DENIED,
        @JsonProperty("connect")
        CONNECT;

        boolean comesFromPages() {
            return this == NAVIGATION || this == DOWNLOAD || this == EGRESS_DENIED;
        }
    }

    /** Who did what, on which site, and how it went are not masked. So nobody can blank them out by typing them. */
    Entry masked(Mask mask) {
        String origin = WebUrl.originOf(url);
        int site = url.startsWith(origin) ? origin.length() : 0;
        return new Entry(
                seq,
                at,
                by,
                lane,
                kind,
                operation,
                args == null ? null : mask.applyToData(args),
                outcome,
                detail == null ? null : UrlSecrets.masked(mask.apply(detail, at)),
                ms,
                url.substring(0, site) + UrlSecrets.masked(mask.apply(url.substring(site), at)),
                screenshot);
    }

    Entry pictured(boolean has) {
        return new Entry(seq, at, by, lane, kind, operation, args, outcome, detail, ms, url, has ? true : null);
    }
}
