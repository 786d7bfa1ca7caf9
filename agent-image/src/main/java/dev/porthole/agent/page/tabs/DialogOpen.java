package dev.porthole.agent.page.tabs;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;

/** A tab cannot answer while a dialog is open. The request that caused the dialog reports it; others fail. */
public final class DialogOpen extends Problem {
    DialogOpen(Dialog dialog) {
        super(
                ProblemKind.DIALOG_OPEN,
                "The tab is held up by a dialog (" + dialog.type() + ": " + TextNode.valueOf(dialog.message())
                        + "). Answer it with POST /dialog.");
    }
}
