package dev.porthole.agent.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.human.handoff.LaneUse;
import dev.porthole.agent.human.handoff.SecretWatch;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.security.Access;
import dev.porthole.agent.security.Caller;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.Activity;
import dev.porthole.agent.support.schema.Binder;
import dev.porthole.agent.support.schema.Field;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** All operations, and the one path by which each is run: check the scope and the lane, read the input, run, mask, measure, record. */
public final class Registry {

    private static final Duration[] BUCKETS = LongStream.of(10, 25, 100, 250, 1_000, 2_500, 10_000, 30_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private static final Pattern NEEDS_FILES = Pattern.compile("(GET|DELETE) /(files|recordings)|POST /upload");

    private final List<Operation<?, ?>> operations;
    private final Access access;
    private final Pages pages;
    private final Handoffs handoffs;
    private final SecretWatch secrets;
    private final Activity activity;
    private final StepRecorder recorder;
    private final Runnable awaitRestoredFiles;
    private final MeterRegistry meters;

    public Registry(
            List<Operation<?, ?>> operations,
            Access access,
            Pages pages,
            Handoffs handoffs,
            SecretWatch secrets,
            Activity activity,
            StepRecorder recorder,
            Runnable awaitRestoredFiles,
            MeterRegistry meters) {
        this.recorder = recorder;
        this.awaitRestoredFiles = awaitRestoredFiles;
        this.activity = activity;
        this.secrets = secrets;
        this.handoffs = handoffs;
        this.operations = List.copyOf(operations);
        this.access = access;
        this.pages = pages;
        this.meters = meters;
    }

    public List<Operation<?, ?>> operations() {
        return operations;
    }

    /** The operation behind a route such as {@code GET /tabs}. */
    public Operation<?, ?> route(String route) {
        return operations.stream()
                .filter(operation -> route.equals(operation.route()))
                .findFirst()
                .orElseThrow(() -> ProblemKind.NOT_FOUND.because("There is no route " + route + "."));
    }

    public Object run(Operation<?, ?> operation, Caller caller, ObjectNode arguments) {
        return recorder.record(operation, caller, arguments, step -> run(operation, caller, arguments, step));
    }

    private <I, O> Object run(Operation<I, O> operation, Caller caller, ObjectNode arguments, StepRecorder.Step step) {
        Timer.Sample sample = Timer.start(meters);
        String outcome = "ok";
        Runnable ended = operation.passive() ? () -> {} : activity.begin();
        try {
            caller.require(operation.scopes(), operation.route());
            ObjectNode own = arguments.deepCopy();
            TabChoice where = operation.onPage() ? takeWhere(own) : TabChoice.ANYWHERE;
            LaneUse laneUse = handoffs.laneUse(caller.isModel() && !operation.duringHandoff());
            Call call = new Call(caller, where, pages, laneUse, step);
            if (operation.onPage()) {
                step.in(requireNonNullElse(call.namedLane(), where.tabId() == null ? Tabs.DEFAULT_LANE : ""));
            }
            if (needsFiles(operation, own)) {
                awaitRestoredFiles.run();
            }
            return laneUse.run(() -> {
                // A request that names only a tab works in that tab's lane, which is checked when the tab is found.
                if (call.namedLane() != null || where.tabId() == null) {
                    laneUse.enter(call.lane());
                }
                I input = Binder.bind(own, operation.input());
                Mask mask = caller.isModel() ? secrets.mask() : Mask.NONE;
                Supplier<Object> handle =
                        () -> requireNonNull(operation.handler().apply(call, input));
                Supplier<Object> work = operation.revoking() ? handle : () -> access.unlessRevoked(caller, handle);
                return Masking.run(
                        mask,
                        own,
                        operation.typing() ? () -> secrets.whileTyping(call.tab(), caller.isModel(), work) : work);
            });
        } catch (RuntimeException e) {
            Problem problem = Problem.of(e);
            outcome = problem.kind().slug();
            throw problem;
        } finally {
            ended.run();
            sample.stop(Timer.builder("porthole.agent.operation")
                    .tags("operation", operation.name(), "outcome", outcome)
                    .serviceLevelObjectives(BUCKETS)
                    .register(meters));
        }
    }

    private static boolean needsFiles(Operation<?, ?> operation, ObjectNode arguments) {
        return NEEDS_FILES.matcher(operation.route()).lookingAt()
                || arguments
                        .path("steps")
                        .valueStream()
                        .anyMatch(step -> step.path("action").asText().equals("upload"));
    }

    private static TabChoice takeWhere(ObjectNode arguments) {
        ObjectNode where = Json.object();
        for (Field field : Field.declaredBy(TabChoice.class)) {
            if (arguments.has(field.name())) {
                where.set(field.name(), arguments.remove(field.name()));
            }
        }
        return Binder.bind(where, TabChoice.class);
    }
}
