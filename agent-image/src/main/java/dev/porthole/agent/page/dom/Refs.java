package dev.porthole.agent.page.dom;

import dev.porthole.agent.page.tabs.Realm;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.ProblemKind;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Numbers refs across every page of the agent, so that none is ever used again or means something in another tab. */
public final class Refs {
    private static final AtomicInteger NEXT = new AtomicInteger(1);

    /** The refs of one document: from each first number to the one after its last. */
    private record Given(NavigableMap<Integer, Integer> ranges) {
        static NavigableMap<Integer, Integer> in(Realm realm) {
            return realm.remembered(Given.class, () -> new Given(new ConcurrentSkipListMap<>())).ranges;
        }
    }

    private Refs() {}

    /** The text of what the page has prepared, with a ref for each element that needs one. */
    public static String render(World world, int needed) {
        return world.inPage().render(reserve(world, needed));
    }

    /** Gives the first of that many new refs, for the elements that the page has just counted. */
    public static int reserve(World world, int needed) {
        int first = NEXT.getAndAdd(needed);
        if (needed > 0) {
            Given.in(world.realm()).put(first, first + needed);
        }
        return first;
    }

    static Findable.Sought sought(Tab tab, String ref, Deadline deadline) {
        int number = Integer.parseInt(ref.substring(ref.indexOf('e') + 1));
        for (Realm realm : tab.frames().realms()) {
            Map.Entry<Integer, Integer> range = Given.in(realm).floorEntry(number);
            if (range != null && number < range.getValue()) {
                return Findable.Sought.byRef(new World(tab, realm, deadline), number);
            }
        }
        throw ProblemKind.STALE_REF.because(
                number < NEXT.get()
                        ? "Ref e" + number + " is from a page that has gone, or from another tab. Take a new snapshot."
                        : "No snapshot has given ref e" + number + ". Take a new snapshot.");
    }
}
