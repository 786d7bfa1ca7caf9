package dev.porthole.agent.human.timeline;

import static java.util.Objects.requireNonNullElseGet;

import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.security.Caller;
import dev.porthole.common.Audit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Who is at work in a lane. The browser does not say who made a page load, so its entry names whoever was driving then. */
public final class Drivers {
    static final String PAGE = "page";
    static final String PORTHOLE = "porthole";

    private static final ScopedValue<String> CALLER = ScopedValue.newInstance();

    /** The most direct way first. */
    public enum Way {
        REQUEST,
        LIVE_VIEW,
        CDP
    }

    /** @param lane null for every lane */
    private record Driver(String name, Way way, @Nullable String lane, BooleanSupplier busy) {}

    private final List<Driver> atWork = new CopyOnWriteArrayList<>();
    private final Handoffs handoffs;

    public Drivers(Handoffs handoffs) {
        this.handoffs = handoffs;
    }

    public static String nameOf(Caller caller) {
        return requireNonNullElseGet(caller.grant().name(), () -> Audit.idOf(caller.token(), caller.grant()));
    }

    /** Whose request this thread serves. */
    public static String current() {
        return CALLER.orElse(PORTHOLE);
    }

    public static <T> T serving(String name, Supplier<T> request) {
        return ScopedValue.where(CALLER, name).call(request::get);
    }

    /** Gives what ends it. */
    public Runnable begin(String name, Way way, @Nullable String lane) {
        return begin(name, way, lane, () -> true);
    }

    /** @param busy false while it is there, and does nothing */
    Runnable begin(String name, Way way, @Nullable String lane, BooleanSupplier busy) {
        Driver driver = new Driver(name, way, lane, busy);
        atWork.add(driver);
        return () -> atWork.remove(driver);
    }

    /** Where several could have been driving, nobody is named. Outside a hand-off, a person may be only watching. */
    String of(String lane) {
        boolean personHasIt = handoffs.pending(lane).isPresent();
        for (Way way : Way.values()) {
            List<String> names = atWork.stream()
                    .filter(it -> it.way == way && (it.lane == null || it.lane.equals(lane)) && it.busy.getAsBoolean())
                    .map(Driver::name)
                    .distinct()
                    .toList();
            if (!names.isEmpty() && (way != Way.LIVE_VIEW || personHasIt)) {
                return names.size() == 1 ? names.getFirst() : PAGE;
            }
        }
        return PAGE;
    }
}
