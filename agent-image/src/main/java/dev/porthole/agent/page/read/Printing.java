package dev.porthole.agent.page.read;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** How a page is put on paper. */
public record Printing(
        @Doc("The paper. Default: letter.") @Nullable Paper format,
        @Doc("Turn the paper on its side.") @Nullable Boolean landscape,

        @Doc("Print backgrounds too.") @Nullable Boolean printBackground,

        @Doc("How much to enlarge the page. Default: 1.") @Range(min = 0.1, max = 2) @Nullable
        Double scale) {

    public enum Paper {
        A4(210 / 25.4, 297 / 25.4),
        LETTER(8.5, 11),
        LEGAL(8.5, 14);

        private final double widthInches;
        private final double heightInches;

        Paper(double widthInches, double heightInches) {
            this.widthInches = widthInches;
            this.heightInches = heightInches;
        }
    }

    public byte[] pdfOf(Tab tab, Deadline deadline) {
        Paper paper = requireNonNullElse(format, Paper.LETTER);
        JsonNode printed = tab.call(
                deadline,
                "Page.printToPDF",
                "paperWidth",
                paper.widthInches,
                "paperHeight",
                paper.heightInches,
                "landscape",
                landscape,
                "printBackground",
                printBackground,
                "scale",
                scale);
        return Base64.getDecoder().decode(printed.path("data").asText());
    }
}
