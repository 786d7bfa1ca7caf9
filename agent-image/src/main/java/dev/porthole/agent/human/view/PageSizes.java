package dev.porthole.agent.human.view;

import dev.porthole.agent.human.view.PersonScript.Viewport;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Lays a tab's page out at the size of a person's screen, and puts its own size back afterwards. */
final class PageSizes {
    private static final long PATIENCE_MILLIS = 2_000;

    record Size(int width, int height) {}

    private final Map<Tab, Sizing> tabs = new HashMap<>();

    /** Of several people, the last to ask for a new size decides. The result completes when the page has the size that is due. */
    synchronized CompletableFuture<?> ask(Tab tab, Object person, @Nullable Size size) {
        return tabs.computeIfAbsent(tab, this::follow).ask(person, size);
    }

    private Sizing follow(Tab tab) {
        tab.session().whenEnded(() -> forget(tab));
        return new Sizing(tab);
    }

    private synchronized void forget(Tab tab) {
        tabs.remove(tab);
    }

    private static final class Sizing {
        private final Tab tab;
        private final LinkedHashMap<Object, Size> wanted = new LinkedHashMap<>();
        private CompletableFuture<?> changing = CompletableFuture.completedFuture(true);
        private volatile @Nullable Size applied;
        private volatile @Nullable Viewport own;

        Sizing(Tab tab) {
            this.tab = tab;
        }

        synchronized CompletableFuture<?> ask(Object person, @Nullable Size size) {
            boolean changed = size == null ? wanted.remove(person) != null : !size.equals(wanted.get(person));
            if (changed && size != null) {
                wanted.putLast(person, size);
            }
            // A page that a dialog held up could not be measured, and is tried again.
            if (changed || (changing.isDone() && applied == null && size != null)) {
                changing = changing.whenCompleteAsync((before, failure) -> change(), Thread::startVirtualThread);
            } else if (changing.isDone() && size != null && size.equals(applied)) {
                // A tab that comes to the front is stretched to its window again, and its pictures get a blank margin.
                tab.session().tell("Emulation.setVisibleSize", "width", size.width, "height", size.height);
            }
            return changing;
        }

        private synchronized @Nullable Size due() {
            return wanted.isEmpty() ? null : wanted.lastEntry().getValue();
        }

        private void change() {
            Size size = due();
            if (size == null) {
                restore();
            } else if (!size.equals(applied)) {
                apply(size);
            }
        }

        private void apply(Size size) {
            own = own == null ? measure().orElse(null) : own;
            if (own != null) {
                applied = size;
                override(size.width, size.height, 0);
                tab.frames().realms().forEach(realm -> {
                    var _ = ControlScript.call(realm, PersonScript::revealField);
                });
            }
        }

        private void restore() {
            Viewport before = own;
            own = null;
            applied = null;
            if (before != null) {
                await(tab.session().send("Emulation.clearDeviceMetricsOverride"));
                // A tab has one emulated size, so clearing ours also clears one that a CDP client has set.
                if (!measure().equals(Optional.of(before))) {
                    override(before.width(), before.height(), before.pixelRatio());
                }
            }
        }

        /** It is no mobile device, which would shrink a page that was made for wide screens. */
        private void override(int width, int height, double pixelRatio) {
            // spotless:off
            await(tab.session().send("Emulation.setDeviceMetricsOverride",
                    "width", width, "height", height, "deviceScaleFactor", pixelRatio, "mobile", false));
            // spotless:on
        }

        private Optional<Viewport> measure() {
            try {
                return tab.frames()
                        .realm(tab, tab.id(), Deadline.inMillis(PATIENCE_MILLIS))
                        .flatMap(realm -> await(ControlScript.call(realm, PersonScript::measure)))
                        .filter(answer -> answer.has("width"))
                        .map(answer -> Json.MAPPER.convertValue(answer, Viewport.class));
            } catch (Problem heldUp) {
                return Optional.empty();
            }
        }

        /** A page that is held up takes its size when it goes on. */
        private <T> Optional<T> await(CompletableFuture<T> answer) {
            try {
                return Optional.of(tab.await(answer, Deadline.inMillis(PATIENCE_MILLIS), "the page's size"));
            } catch (Problem heldUp) {
                return Optional.empty();
            }
        }
    }
}
