package dev.porthole.agent.page.read;

import dev.porthole.agent.page.dom.DocumentScript;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.HiddenStructure;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.Refs;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.page.tabs.PageState;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a person can read and use in all of a tab's frames, as indented text. */
public record Snapshots(Dom dom, boolean interactive) {
    /** Ends the line of a frame, before its element's id. */
    private static final char FRAME_MARK = '\u0001';

    private static final Pattern ROW = Pattern.compile(" *- (row|listitem)\\b");

    public String take(@Nullable Locator root) {
        if (root == null) {
            return dom.onCurrentPage(() -> of(dom.main(), null));
        }
        Element element = dom.find(root);
        return of(element.world(), element);
    }

    /** For a tab whose snapshot has no line. */
    public String whyEmpty() {
        PageState.Moment now = dom.tab().state().now();
        if (now.failure() != null) {
            return "The page could not be opened: " + dom.tab().failures().explainWithCure(now.url(), now.failure())
                    + ".";
        }
        if (interactive && !new Snapshots(dom, false).take(null).isEmpty()) {
            return "The page has text, but nothing to act on.";
        }
        DocumentScript.LoadState page =
                dom.onCurrentPage(() -> dom.main().inPage().loadState());
        String type = page.type();
        if (type.equals("application/pdf")) {
            return "The tab shows a PDF. Read it with GET /markdown.";
        }
        if (!type.contains("html")) {
            return "The tab shows a file of type " + type + ", which has no text.";
        }
        if (page.loading() || page.scripted() || dom.tab().traffic().isFetching(0)) {
            return "The page shows nothing yet. It may still be loading or starting: wait for a text or selector with POST /wait.";
        }
        return now.url().equals("about:blank")
                ? "The tab is blank. Open a page with POST /navigate."
                : "The page has no text and no controls.";
    }

    /** The lines that hold the text, in any case, with their ancestors and the rest of their row. */
    public static String matching(String snapshot, String query) {
        String wanted = query.strip().toLowerCase(Locale.ROOT);
        List<String> lines = snapshot.lines().toList();
        BitSet kept = new BitSet();
        BitSet wholeRows = new BitSet();
        Deque<Integer> lineage = new ArrayDeque<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).toLowerCase(Locale.ROOT);
            while (!lineage.isEmpty() && depthOf(lines.get(lineage.getFirst())) >= depthOf(line)) {
                lineage.removeFirst();
            }
            lineage.addFirst(i);
            if (line.contains(wanted) || line.replace("\\\"", "\"").contains(wanted)) {
                lineage.forEach(kept::set);
                lineage.stream()
                        .filter(at -> ROW.matcher(lines.get(at)).lookingAt())
                        .findFirst()
                        .ifPresent(wholeRows::set);
            }
        }
        wholeRows.stream().forEach(row -> {
            for (int i = row + 1; i < lines.size() && depthOf(lines.get(i)) > depthOf(lines.get(row)); i++) {
                kept.set(i);
            }
        });
        return kept.stream().mapToObj(lines::get).collect(Collectors.joining("\n"));
    }

    private static int depthOf(String line) {
        return line.indexOf('-');
    }

    private String of(World world, @Nullable Element root) {
        new HiddenStructure(world).findAll();
        String text = Refs.render(world, world.inPage().prepareSnapshot(root, interactive));
        return text.indexOf(FRAME_MARK) < 0
                ? text
                : text.lines().map(line -> withFrame(world, line)).collect(Collectors.joining("\n"));
    }

    private String withFrame(World world, String line) {
        int mark = line.indexOf(FRAME_MARK);
        if (mark < 0) {
            return line;
        }
        String own = line.substring(0, mark);
        return dom.inFrame(world.element(Integer.parseInt(line.substring(mark + 1))), inner -> of(inner, null))
                .map(content -> (own + "\n" + content.indent(line.indexOf('-') + 2)).stripTrailing())
                .orElse(own + " [not answering]");
    }
}
