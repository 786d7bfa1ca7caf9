package dev.porthole.agent.page.dom;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.porthole.agent.page.dom.DocumentScript.Focused;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request's way to the documents of a tab.
 *
 * @param patience until when it waits for an element to appear or to become usable
 */
public record Dom(Tab tab, Deadline deadline, Deadline patience) {
    /** A model is better served by an early answer that names the obstacle than by a long wait. */
    public static final long DEFAULT_PATIENCE_MILLIS = 5_000;

    /** A frame of another process can be stuck while the rest of the page works. */
    public static final long FRAME_MILLIS = 3_000;

    /** The rank at which a name is only a suggestion. */
    private static final int NEAR = 3;

    private static final long[] PAUSES_MILLIS = {0, 0, 10, 20, 20, 50, 50, 100};

    /** Enough to scroll to an element and to let that arrive, even when finding it has used up the patience. */
    private static final int LEAST_ATTEMPTS = 4;
    /** An element that took longer to find is not looked for again while it stays in the page. */
    private static final long SLOW_FIND_NANOS = 500_000_000;

    private record Match(int rank, Element element) {}

    public Dom(Tab tab, Deadline deadline) {
        this(tab, deadline, deadline.atMost(DEFAULT_PATIENCE_MILLIS));
    }

    public World main() {
        return onCurrentPage(() -> World.of(tab, tab.id(), deadline).orElseThrow(PageChanged::new));
    }

    /** Runs work that changes nothing, and again when a navigation replaces the page under it. */
    public <T> T onCurrentPage(Supplier<T> work) {
        return retrying(deadline, PageChanged.class::isInstance, attempt -> work.get());
    }

    /** Repeats the work while its element is missing or unusable. The work is told which attempt it is, from 0. */
    public <T> T patiently(IntFunction<T> work) {
        return retrying(
                patience,
                problem -> problem.kind() == ProblemKind.NOT_FOUND
                        || problem.kind() == ProblemKind.NOT_ACTIONABLE
                        || problem.kind() == ProblemKind.STALE_REF,
                work);
    }

    /** Like {@link #patiently}, with the element found anew for each attempt. A stale ref fails at once. */
    public <T> T on(Locator locator, BiFunction<Element, Integer, T> work) {
        return retryingOn(locator, finding(locator, work));
    }

    /** Like {@link #on}, for work that makes one call to the element. Where it can, that call finds the element too. */
    public <T> T inOneCall(Locator locator, BiFunction<Findable, Integer, T> work) {
        IntFunction<T> apart = finding(locator, work::apply);
        return retryingOn(locator, attempt -> {
            if (locator.ref() != null) {
                return work.apply(Refs.sought(tab, locator.ref(), deadline), attempt);
            }
            if (locator.selector() != null && attempt == 0) {
                try {
                    return work.apply(Findable.Sought.bySelector(main(), locator.selector()), attempt);
                } catch (Problem e) {
                    if (e.kind() != ProblemKind.NOT_FOUND) {
                        throw e;
                    }
                }
            }
            return apart.apply(attempt);
        });
    }

    private <T> T retryingOn(Locator locator, IntFunction<T> work) {
        return retrying(
                patience,
                problem -> problem.kind() == ProblemKind.NOT_FOUND
                        || problem.kind() == ProblemKind.NOT_ACTIONABLE
                        || (problem.kind() == ProblemKind.STALE_REF && locator.ref() == null),
                work);
    }

    private <T> IntFunction<T> finding(Locator locator, BiFunction<Element, Integer, T> work) {
        AtomicReference<@Nullable Element> slowlyFound = new AtomicReference<>();
        return attempt -> {
            Element element = slowlyFound.getAndSet(null);
            if (element == null || !element.inPage().isStillAsFound()) {
                long began = System.nanoTime();
                element = findNow(locator);
                if (locator.name() == null || System.nanoTime() - began < SLOW_FIND_NANOS) {
                    return work.apply(element, attempt);
                }
                element.inPage().noteAsFound();
            }
            slowlyFound.set(element);
            return work.apply(element, attempt);
        };
    }

    public Element find(Locator locator) {
        return on(locator, (element, attempt) -> element);
    }

    /** What keys would reach, in whichever frame. */
    public Focused focus() {
        return onCurrentPage(() -> focusIn(main()).orElseThrow(PageChanged::new));
    }

    private Optional<Focused> focusIn(World world) {
        return Optional.ofNullable(world.inPage().focusedTarget())
                .map(own -> own.frame()
                        ? inFrame(own.element(), this::focusIn)
                                .flatMap(inner -> inner)
                                .orElse(own)
                        : own);
    }

    /** The innermost element at a point of the tab's viewport, in whichever frame. */
    public Optional<Element> elementAt(Point point) {
        return elementAt(main(), point);
    }

    private Optional<Element> elementAt(World world, Point point) {
        return Optional.ofNullable(world.inPage().hitAt(point))
                .map(hit -> Optional.ofNullable(hit.inside())
                        .flatMap(inside -> inFrame(hit.element(), inner -> elementAt(inner, inside)))
                        .flatMap(inner -> inner)
                        .orElse(hit.element()));
    }

    /** Asks each visible frame in turn, the tab's own first, until one says that it is enough. */
    public boolean anyFrame(Predicate<World> enough) {
        return anyFrame(main(), enough);
    }

    private boolean anyFrame(World world, Predicate<World> enough) {
        return enough.test(world)
                || world.inPage().frames().stream()
                        .anyMatch(frame ->
                                inFrame(frame, inner -> anyFrame(inner, enough)).orElse(false));
    }

    /** The documents that the agent has been in, whether they are visible or not, and the tab's own. */
    public List<World> allWorlds() {
        return Stream.concat(
                        Stream.of(main()), tab.frames().realms().stream().map(realm -> new World(tab, realm, deadline)))
                .distinct()
                .toList();
    }

    /** Works in an iframe's document. Empty when it has none, loses it, or does not answer. */
    public <T> Optional<T> inFrame(Element iframe, Function<World, T> work) {
        try {
            return iframe.world()
                    .within(deadline.atMost(FRAME_MILLIS))
                    .element(iframe.id())
                    .contentFrame()
                    .map(inner -> {
                        inner.inPage().viewport();
                        return work.apply(inner.within(deadline));
                    });
        } catch (Problem e) {
            if (e instanceof PageChanged || (e.kind() == ProblemKind.TIMEOUT && !deadline.passed())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The one control of that role and name, in any frame. */
    public Element named(String name, @Nullable String role) {
        List<Match> matches = new ArrayList<>();
        anyFrame(world -> {
            new HiddenStructure(world).findAll();
            add(matches, world.inPage().byName(name, role));
            return false;
        });
        List<Match> best = best(matches);
        if (best.size() == 1 && best.getFirst().rank < NEAR) {
            return best.getFirst().element;
        }
        String candidates = best.stream()
                .map(match -> match.element.world())
                .distinct()
                .map(world -> Refs.render(world, world.inPage().prepareCandidates()))
                .collect(Collectors.joining("\n"));
        if (Mask.current().hidesFromModels() && !best.isEmpty() && best.getFirst().rank == NEAR) {
            // A name that comes close to a secret would give a part of it away.
            best = List.of();
        }
        String quoted = TextNode.valueOf(name).toString();
        if (best.isEmpty() || best.getFirst().rank == NEAR) {
            throw ProblemKind.NOT_FOUND.because("No " + requireNonNullElse(role, "element") + " has the name or text "
                    + quoted + ". "
                    + (best.isEmpty() ? "Take a snapshot to see what is there." : "These come close:\n" + candidates));
        }
        throw ProblemKind.INVALID_REQUEST.because(
                "The name " + quoted + " fits " + best.size() + " elements. Choose one by its ref:\n" + candidates);
    }

    private Element findNow(Locator locator) {
        if (locator.ref() != null) {
            return Refs.sought(tab, locator.ref(), deadline).inPage().itself();
        }
        if (locator.name() != null) {
            return named(locator.name(), null);
        }
        List<Match> matches = new ArrayList<>();
        Predicate<World> search = world -> add(matches, world.inPage().bySelector(requireNonNull(locator.selector())));
        anyFrame(world -> search.test(world) || (new HiddenStructure(world).findClosedRoots() && search.test(world)));
        return best(matches).stream()
                .findFirst()
                .map(Match::element)
                .orElseThrow(() -> ProblemKind.NOT_FOUND.because("No element matches the selector "
                        + TextNode.valueOf(locator.selector()) + ". Take a snapshot to see what is there."));
    }

    /** True when no other frame can have a better match. */
    private static boolean add(List<Match> matches, DocumentScript.Matches found) {
        found.elements().forEach(element -> matches.add(new Match(found.rank(), element)));
        return found.rank() == 0;
    }

    private static List<Match> best(List<Match> matches) {
        int rank = matches.stream().mapToInt(Match::rank).min().orElse(0);
        return matches.stream().filter(match -> match.rank == rank).toList();
    }

    private <T> T retrying(Deadline until, Predicate<Problem> mayPass, IntFunction<T> work) {
        Problem last = null;
        for (int attempt = 0; ; attempt++) {
            try {
                return work.apply(attempt);
            } catch (Problem e) {
                if (last != null && e.kind() == ProblemKind.TIMEOUT) {
                    // The time ran out in the middle of an attempt. The obstacle says more than that.
                    throw last;
                }
                boolean young =
                        e.kind() == ProblemKind.NOT_ACTIONABLE && attempt + 1 < LEAST_ATTEMPTS && !deadline.passed();
                if (!mayPass.test(e)
                        || (until.passed() && !young)
                        || tab.state().closed()) {
                    throw e;
                }
                last = e;
            }
            until.pause(PAUSES_MILLIS[Math.min(attempt, PAUSES_MILLIS.length - 1)]);
        }
    }
}
