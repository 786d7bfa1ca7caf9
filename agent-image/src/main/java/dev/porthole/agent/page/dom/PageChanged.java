package dev.porthole.agent.page.dom;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;

/** The document that a request was working in has been replaced. */
public final class PageChanged extends Problem {
    PageChanged() {
        super(ProblemKind.STALE_REF, "The page or its frame was replaced during the request. Take a new snapshot.");
    }
}
