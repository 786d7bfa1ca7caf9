package dev.porthole.agent.human.view;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.human.handoff.Handoff;
import dev.porthole.agent.page.files.StoredFile;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.socket.MessagePeer;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.jspecify.annotations.Nullable;

/** One person's socket. A thread of its own keeps it on its lane's current tab, and tells it each new state. */
public final class Viewer extends MessagePeer {
    private static final int MAX_MESSAGE_BYTES = 512 << 10;

    private static final String[] TYPES = ("ack ping frames tab mouse wheel touch key text compose"
                    + " paste pick fit sync file bytes choose drop download")
            .split(" ");

    /** A crash and a new title are not always signalled. */
    private static final long LOOK_AGAIN_MILLIS = 1_000;

    private final Grant grant;
    private final @Nullable String namedLane;
    private final LiveView view;
    private final LaneWatcher watcher;
    private final FrameSender frames = new FrameSender(this);
    private final EventSender events;
    private final Person person;
    private final ChangeSignal wakeUps = new ChangeSignal();
    private final AtomicBoolean stale = new AtomicBoolean();
    private final AtomicBoolean pinged = new AtomicBoolean();
    private final Hold watching = new Hold();
    private final Hold controlling = new Hold();

    private volatile String lane;
    private volatile @Nullable Tab tab;
    private volatile boolean wantsFrames = true;
    private volatile boolean refused;

    /** Whether the person has sent any input, and any beyond moving the mouse, since the last hand-off ended. */
    private volatile boolean present;

    private volatile boolean working;

    /** Something that the viewer has on one tab at a time. */
    private static final class Hold {
        private @Nullable Tab held;
        private Runnable release = () -> {};

        synchronized void moveTo(@Nullable Tab wanted, Function<Tab, Runnable> take) {
            if (!Objects.equals(held, wanted)) {
                release.run();
                held = wanted;
                release = wanted == null ? () -> {} : take.apply(wanted);
            }
        }
    }

    /** @param takesEvents whether it knows other messages than states */
    public Viewer(Grant grant, @Nullable String namedLane, boolean takesEvents, LiveView view) {
        super(MAX_MESSAGE_BYTES);
        this.grant = grant;
        this.namedLane = namedLane;
        this.lane = requireNonNullElse(namedLane, Tabs.DEFAULT_LANE);
        this.view = view;
        this.watcher = view.watcher;
        this.events = new EventSender(this, takesEvents);
        this.person = new Person(view, events);
    }

    public void followOnceOpen() {
        var _ = opened().thenRun(() -> Thread.ofVirtual().name("viewer").start(this::follow));
    }

    @Override
    protected void onMessage(byte[] bytes) {
        if (refused) {
            return;
        }
        try {
            ViewerMessage message = new ViewerMessage(Json.parseObject(bytes));
            String type = message.oneOf("type", TYPES);
            switch (type) {
                case "ack" -> frames.acknowledged();
                case "ping" -> {
                    pinged.set(true);
                    wake();
                }
                case "frames" -> {
                    wantsFrames = message.flag("wanted");
                    wake();
                }
                default -> act(type, message);
            }
        } catch (Problem problem) {
            refused = true;
            close(
                    problem.kind() == ProblemKind.TOO_LARGE
                            ? CloseStatus.TRY_AGAIN_LATER
                            : CloseStatus.POLICY_VIOLATION,
                    problem.detail());
        }
    }

    private void act(String type, ViewerMessage message) {
        if (grant.scope() == Scope.VIEW) {
            throw ProblemKind.FORBIDDEN.because("A token of scope 'view' may only watch.");
        }
        switch (type) {
            case "tab" -> changeTab(message.oneOf("action", "activate", "close"), message.text("id", 64));
            case "fit" -> {
                person.fit().read(message);
                wake();
            }
            case "sync", "file", "bytes", "choose", "download" -> person.request(type, tab, message);
            case "drop" -> {
                present = true;
                takeControl();
                person.request(type, tab, message);
            }
            case "paste" -> inControl(true, target -> person.paste(target, message));
            case "pick" -> inControl(true, target -> person.pick(target, message.text("value", 1_000)));
            default -> {
                InputEvent event = InputEvent.of(message);
                inControl(!event.isMove(), target -> person.input(target, event));
            }
        }
    }

    private void inControl(boolean isWork, Consumer<Tab> input) {
        present = true;
        working |= isWork;
        Tab target = tab;
        if (target != null) {
            takeControl();
            input.accept(target);
        }
    }

    /** A tab that is not in the lane may have just closed, so it is no error. */
    private void changeTab(String action, String id) {
        watcher.tabsOf(lane).stream()
                .filter(it -> it.id().equals(id))
                .findFirst()
                .ifPresent(chosen -> watcher.pages().ofLane(lane).ifPresent(tabs -> {
                    if (action.equals("activate")) {
                        tabs.activate(chosen);
                    } else if (chosen.openerId() != null) {
                        tabs.browser().tell("Target.closeTarget", "targetId", id);
                    }
                }));
    }

    private void wake() {
        stale.set(true);
        wakeUps.signal();
    }

    private void follow() {
        Runnable stopListening = watcher.listen(this::wake);
        Runnable stopOffering = view.files.downloads().listen(this::downloadBegan);
        Runnable stopHandingBack = watcher.handoffs().beforeEnd(this::handBack);
        whenClosed(status -> wake());
        try {
            events.send(new ViewerEvent.Hello(Instant.now()));
            LaneWatcher.State told = null;
            while (!closed().isDone()) {
                stale.set(false);
                LaneWatcher.State state = look(told);
                if (pinged.getAndSet(false) || !state.equals(told)) {
                    tell(state);
                    told = state;
                }
                watching.moveTo(wantsFrames ? tab : null, this::watch);
                wakeUps.await(Deadline.inMillis(LOOK_AGAIN_MILLIS), stale::get);
            }
        } finally {
            stopListening.run();
            stopOffering.run();
            tab = null;
            takeControl();
            watching.moveTo(null, this::watch);
            person.leave(stopHandingBack);
            close(CloseStatus.SERVER_ERROR, "The live view failed. The agent's log has the details.");
        }
    }

    private LaneWatcher.State look(LaneWatcher.@Nullable State before) {
        if (before != null
                && before.handoff() != null
                && watcher.handoffs().pending(lane).isEmpty()) {
            present = false;
            working = false;
        }
        // A link that names no lane leads to whoever needs a person, but never away from under one who is typing.
        if (namedLane == null && !working) {
            lane = watcher.whereNeeded(lane);
        }
        Tab current = watcher.current(lane).orElse(null);
        tab = current;
        if (current != null) {
            current.refreshTitle(this::wake);
        }
        takeControl();
        var _ = person.fit()
                .moveTo(
                        current,
                        watcher.handoffs().pending(lane).map(Handoff::id).orElse(null));
        return watcher.state(grant, lane, current);
    }

    /** Controls change a page's layout, so a person who could act but only watches does not get them. */
    private void takeControl() {
        synchronized (controlling) {
            boolean inControl = grant.scope() != Scope.VIEW
                    && (present || watcher.handoffs().pending(lane).isPresent());
            controlling.moveTo(
                    inControl ? tab : null,
                    taken -> view.controls.take(taken, request -> person.heard(taken, request)));
        }
    }

    private void downloadBegan(String in, CompletableFuture<StoredFile> download) {
        if (grant.scope() != Scope.VIEW && in.equals(lane)) {
            person.downloadBegan(download, watcher.handoffs().pending(in).isPresent());
        }
    }

    private void handBack(Handoff handoff, Handoff.State how) {
        if (handoff.lane().equals(lane)) {
            person.handBack(handoff, how, watcher.current(lane).orElse(null));
        }
    }

    private Runnable watch(Tab watched) {
        Runnable leave = view.screencasts.watch(watched, frames::offer);
        return () -> {
            leave.run();
            frames.forget();
        };
    }

    /** Waits until it is written, so that states do not pile up for a viewer that does not read. */
    private void tell(LaneWatcher.State state) {
        CompletableFuture<Boolean> written = new CompletableFuture<>();
        sendText(Json.write(state), Callback.from(() -> written.complete(true), failure -> written.complete(false)));
        written.join();
    }
}
