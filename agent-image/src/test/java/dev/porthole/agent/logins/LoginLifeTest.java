package dev.porthole.agent.logins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.porthole.agent.logins.StorageState.Item;
import dev.porthole.agent.logins.StorageState.Origin;
import dev.porthole.protocol.LoginChoice;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Agents, volumes and Secrets as plain values, under seeded faults in any order, on nodes whose clocks disagree. */
class LoginLifeTest {
    private static final int SIGNED_OUT = 0;

    /** A login state is known by the number of the change that made it. */
    private static SavedLogins state(int change, LoginOwner owner, Instant time) {
        Origin origin = new Origin("https://a.test", List.of(new Item("change", "" + change)), null);
        return new SavedLogins(
                time,
                owner,
                List.of(),
                new SavedLogins.Sites(List.of(origin), List.of(), Map.of()),
                List.of(),
                List.of());
    }

    private static int changeOf(SavedLogins saved) {
        return saved == null
                ? SIGNED_OUT
                : Integer.parseInt(saved.sites()
                        .origins()
                        .getFirst()
                        .localStorage()
                        .getFirst()
                        .value());
    }

    /** A file or a Secret. */
    private static final class Shelf {
        SavedLogins content;
    }

    private static final class World {
        final Random random;
        final Shelf contextSecret = new Shelf();
        Shelf volume = new Shelf();
        Instant now = Instant.parse("2026-01-01T00:00:00Z");
        int changes;
        int pods;

        World(long seed) {
            random = new Random(seed);
        }

        final class Session {
            final LoginChoice.Role role;
            final String uid = "session-" + ++pods;
            final Shelf ownSecret = new Shelf();
            Shelf folder;
            LoginOwner owner;
            Duration skew;
            LoginLife life;
            int inBrowser;
            /** What each failure may go back to, by the manual's table. */
            int lastSaved;

            int lastCopied = -1;

            Session(LoginChoice.Role role, int expected) {
                this.role = role;
                newPod(expected);
            }

            void newPod(int expected) {
                owner = new LoginOwner(uid, "pod-" + ++pods);
                skew = Duration.ofHours(random.nextInt(-48, 48));
                folder = role == LoginChoice.Role.HOLDER ? volume : new Shelf();
                newAgent(expected);
            }

            void newAgent(int expected) {
                Shelf source = shelf(LoginChoice.source(role, ownSecret.content != null));
                life = LoginLife.UNASSIGNED.opened(folder.content);
                assertThat(life.seen(state(-1, LoginOwner.NOBODY, now))).isEqualTo(life);
                life = life.assigned(owner, source.content);
                while (life.phase() == LoginLife.Phase.RESTORING && random.nextBoolean()) {
                    life = life.restoreFailed("slow").opened(folder.content).seen(state(-1, owner, now));
                    assertThat(life.offered()).isEmpty();
                    assertThat(life.troubles()).isNotEmpty();
                }
                life = life.restored();
                assertThat(life.troubles()).isEmpty();
                newBrowser(expected);
            }

            void newBrowser(int expected) {
                life = life.opened(folder.content);
                inBrowser = changeOf(life.latest());
                lastSaved = inBrowser;
                assertThat(inBrowser).isEqualTo(expected);
            }

            void save(boolean diskHasRoom) {
                life = life.seen(state(inBrowser, owner, now.plus(skew)));
                lastSaved = inBrowser;
                if (diskHasRoom) {
                    folder.content = life.latest();
                }
            }

            void copy() {
                life.offered().ifPresent(offered -> {
                    shelf(LoginChoice.destination(role)).content = offered;
                    lastCopied = lastSaved;
                });
            }

            Shelf shelf(LoginChoice.Source source) {
                return source == LoginChoice.Source.CONTEXT ? contextSecret : ownSecret;
            }

            /** What the Secrets give a pod of this session. */
            int inSecrets() {
                return role == LoginChoice.Role.HOLDER || (role == LoginChoice.Role.FORK && lastCopied < 0)
                        ? changeOf(contextSecret.content)
                        : Math.max(lastCopied, SIGNED_OUT);
            }

            /** Changes are numbered in their order, so the later of two has the larger number. */
            int afterPodLoss() {
                return role == LoginChoice.Role.HOLDER ? Math.max(changeOf(volume.content), inSecrets()) : inSecrets();
            }

            void step() {
                now = now.plusMillis(random.nextInt(3));
                switch (random.nextInt(9)) {
                    case 0, 1 -> inBrowser = ++changes;
                    case 2, 3 -> save(true);
                    case 4 -> copy();
                    case 5 -> newBrowser(lastSaved);
                    case 6 -> {
                        boolean ownFile =
                                folder.content != null && folder.content.owner().equals(owner);
                        newAgent(ownFile ? changeOf(folder.content) : afterPodLoss());
                    }
                    case 7 -> newPod(afterPodLoss());
                    default -> {
                        // A suspension loses nothing, even on a full disk.
                        save(random.nextBoolean());
                        copy();
                        newPod(inBrowser);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachStartFindsTheLatestStateThatCouldReachIt(long seed) {
        World world = new World(seed);
        World.Session holder = world.new Session(LoginChoice.Role.HOLDER, SIGNED_OUT);
        List<World.Session> others = new ArrayList<>(List.of(world.new Session(LoginChoice.Role.ALONE, SIGNED_OUT)));
        for (int step = 0; step < 2_000; step++) {
            switch (world.random.nextInt(40)) {
                case 0 -> others.add(world.new Session(LoginChoice.Role.FORK, changeOf(world.contextSecret.content)));
                case 1 -> holder = world.new Session(LoginChoice.Role.HOLDER, holder.afterPodLoss());
                case 2 -> {
                    world.volume = new Shelf();
                    holder.newPod(changeOf(world.contextSecret.content));
                }
                default ->
                    (world.random.nextBoolean() ? holder : others.get(world.random.nextInt(others.size()))).step();
            }
        }
    }

    static LongStream seeds() {
        return LongStream.range(0, 25);
    }

    @Test
    void aLaterReleasesCopyIsNeverReplacedAndADamagedOneIs() {
        LoginOwner owner = new LoginOwner("session", "pod");
        Function<String, Optional<SavedLogins>> offeredAfter = copy -> LoginLife.UNASSIGNED
                .assignedUnreadable(
                        owner,
                        catchThrowableOfType(
                                StoredFormat.Unreadable.class, () -> StoredFormat.parse(copy.getBytes(UTF_8))))
                .seen(state(1, owner, Instant.EPOCH))
                .offered();

        assertThat(offeredAfter.apply("{\"version\": 2}")).isEmpty();
        assertThat(offeredAfter.apply("{")).isPresent();
    }
}
