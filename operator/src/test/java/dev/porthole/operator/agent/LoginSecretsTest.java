package dev.porthole.operator.agent;

import static dev.porthole.protocol.LoginsSection.BULK;
import static dev.porthole.protocol.LoginsSection.LOGINS;
import static dev.porthole.protocol.LoginsSection.TABS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.porthole.operator.Gzip;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.kube.Digest;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.LoginSecret;
import dev.porthole.operator.session.Fixtures;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.LoginsSection;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginSecretsTest {
    private static final String HOLDER = "{context: {name: acme, mode: ReadWrite}}";
    private static final String FORK = "{context: {name: acme, mode: Fork}}";

    private final FakeSecrets api = new FakeSecrets();

    /** Each section is words, and each word a part. */
    private record Words(Map<LoginsSection, String> text) implements LoginStore.Copy {
        @Override
        public Map<LoginsSection, LoginStore.Section> sections() {
            return text.entrySet().stream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey,
                            it -> new LoginStore.Section(it.getValue().split(" ").length, Digest.of(it.getValue()))));
        }

        @Override
        public byte[] part(LoginsSection section, int index) throws IOException {
            if (text.get(section).split(" ")[index].equals("withheld")) {
                throw new IOException();
            }
            return Gzip.of("{\"version\": 1, \"word\": \"%s\"}"
                    .formatted(text.get(section).split(" ")[index]));
        }
    }

    private static final class Killed extends RuntimeException {}

    @BeforeEach
    void aContext() {
        api.store(LoginSecret.empty(new ObjectMetaBuilder()
                .withName("acme-context")
                .addToLabels(Labels.CONTEXT, "acme")
                .addToAnnotations(Labels.CONTEXT, "acme")));
        api.written.clear();
    }

    private LoginSecrets store(String name, String spec, String annotations) {
        BrowserSession session = Fixtures.YAML.unmarshal(
                "metadata: {name: %s, annotations: %s}\nspec: %s\nstatus: {phase: Ready}"
                        .formatted(name, annotations, spec),
                BrowserSession.class);
        return new LoginSecrets(
                api,
                Clock.systemUTC(),
                session,
                new ObjectMetaBuilder().withName(name).withNamespace("shop"));
    }

    private LoginSecrets store(String name, String spec) {
        return store(name, spec, "{}");
    }

    private static Map<LoginsSection, String> load(LoginStore store) throws Exception {
        Map<LoginsSection, String> sent = new EnumMap<>(LoginsSection.class);
        Assignment.Logins given = store.load((section, index, part) ->
                        sent.put(section, (index == 0 ? "" : sent.get(section) + " ") + word(part)))
                .orElse(new Assignment.Logins(null, Map.of()));
        sent.keySet().retainAll(given.parts().keySet());
        Optional.ofNullable(given.gzip()).ifPresent(inline -> sent.put(LOGINS, word(inline)));
        return sent;
    }

    private static String word(byte[] part) {
        try {
            return Gzip.text(part).split("\"")[5];
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aHoldersLoginsGoToItsContextAndItsTabsToNobodyElse() throws Exception {
        Map<LoginsSection, String> copy = Map.of(LOGINS, "ada", BULK, "b1 b2", TABS, "tabs");
        store("holder", HOLDER).save(new Words(copy), null);

        assertThat(load(store("holder", HOLDER))).isEqualTo(copy);
        assertThat(load(store("fork", FORK))).isEqualTo(Map.of(LOGINS, "ada", BULK, "b1 b2"));

        store("fork", FORK).save(new Words(Map.of(LOGINS, "bob", TABS, "own")), null);
        store("next", HOLDER).save(new Words(Map.of(LOGINS, "cyd", TABS, "next")), null);

        assertThat(load(store("fork", FORK))).isEqualTo(Map.of(LOGINS, "bob", TABS, "own"));
        assertThat(load(store("holder", HOLDER))).isEqualTo(Map.of(LOGINS, "cyd", TABS, "tabs"));
        assertThat(api.all).containsOnlyKeys("acme-context", "holder", "fork", "next");
    }

    @ParameterizedTest
    @ValueSource(strings = {HOLDER, FORK, "{}"})
    void theFirstReleasesCopyGivesTheTabsToo(String spec) throws Exception {
        store("old", spec).save(new Words(Map.of(LOGINS, "whole")), null);

        assertThat(load(store("old", spec))).isEqualTo(Map.of(LOGINS, "whole", TABS, "whole"));
    }

    @Test
    void onlyWhatHasChangedIsWritten() throws Exception {
        LoginSecrets holder = store("holder", HOLDER);
        holder.save(new Words(Map.of(LOGINS, "ada", BULK, "b1 b2", TABS, "one")), null);
        api.written.clear();

        holder.save(new Words(Map.of(LOGINS, "bob", BULK, "b1 b2", TABS, "one")), null);
        holder.save(new Words(Map.of(LOGINS, "bob", BULK, "b1 b2", TABS, "two")), null);

        assertThat(api.written).containsExactly("acme-context", "holder");
    }

    @Test
    void cookiesAreStoredWhenThereIsNoRoomForTheBulk() throws Exception {
        LoginSecrets holder = store("holder", HOLDER);
        holder.save(new Words(Map.of(LOGINS, "ada", BULK, "b1 b2", TABS, "one")), null);
        api.quota = api.all.size() + 1;

        assertThatThrownBy(() -> holder.save(new Words(Map.of(LOGINS, "bob", BULK, "c1 c2", TABS, "two")), null))
                .hasMessageContaining("exceeded quota");

        assertThat(load(holder)).isEqualTo(Map.of(LOGINS, "bob", BULK, "b1 b2", TABS, "two"));
        assertThat(LoginSecret.problem(api.all.get("acme-context")).orElseThrow())
                .contains("largest items");
        assertThat(api.all).hasSize(api.quota - 1);
    }

    @Test
    void aPodThatDiesDuringACopyLeavesTheLastWholeOneAndOneThatKeepsFailingItsCookies() throws Exception {
        LoginSecrets alone = store("alone", "{}");
        Words whole = new Words(Map.of(LOGINS, "ada", TABS, "one"));
        Words cut = new Words(Map.of(LOGINS, "bob", BULK, "b1 withheld", TABS, "one"));
        alone.save(whole, null);

        assertThatThrownBy(() -> alone.save(cut, null)).isInstanceOf(IOException.class);
        assertThat(load(alone)).isEqualTo(whole.text);
        assertThatThrownBy(() -> alone.save(cut, null)).isInstanceOf(IOException.class);
        assertThat(load(alone)).containsEntry(LOGINS, "bob");
        assertThat(api.all).containsOnlyKeys("acme-context", "alone");
    }

    @Test
    void aDeletedPartCostsOnlyTheBulkUntilTheNextCopy() throws Exception {
        Words copy = new Words(Map.of(LOGINS, "ada", BULK, "b1 b2", TABS, "one"));
        store("alone", "{}").save(copy, null);
        api.all.remove("alone-bulk-a-1");

        assertThat(load(store("alone", "{}"))).containsOnlyKeys(LOGINS, TABS);
        store("alone", "{}").save(copy, null);
        assertThat(load(store("alone", "{}"))).isEqualTo(copy.text);
    }

    /** An operator dies at a seeded request, and a holder writes between the requests of a fork that reads. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void aTornCopyIsNeverRead(long seed) throws Exception {
        Random random = new Random(seed);
        List<Map<LoginsSection, String>> whole = new ArrayList<>(List.of(Map.of()));
        Runnable write = () -> {
            Function<Integer, String> words = most -> IntStream.rangeClosed(0, random.nextInt(most))
                    .mapToObj(n -> whole.size() + "." + n)
                    .collect(Collectors.joining(" "));
            Map<LoginsSection, String> copy = random.nextInt(4) == 0
                    ? Map.of(LOGINS, words.apply(2))
                    : Map.of(LOGINS, words.apply(2), BULK, words.apply(4));
            AtomicInteger requests = new AtomicInteger(random.nextInt(25));
            api.beforeRequest = () -> {
                if (requests.decrementAndGet() < 0) {
                    throw new Killed();
                }
            };
            Throwable end = catchThrowable(() -> store("holder", HOLDER).save(new Words(copy), null));
            if (end == null) {
                whole.replaceAll(_ -> copy);
            } else {
                assertThat(end).isInstanceOf(Killed.class);
            }
            whole.add(copy);
            api.beforeRequest = () -> {};
        };
        for (int round = 0; round < 100; round++) {
            write.run();
            List<Map<LoginsSection, String>> allowed = new ArrayList<>(whole);
            AtomicInteger requests = new AtomicInteger(random.nextInt(8));
            api.beforeRequest = () -> {
                if (requests.decrementAndGet() == 0) {
                    IntStream.range(0, 2).forEach(_ -> {
                        write.run();
                        allowed.add(whole.getLast());
                    });
                }
            };
            assertThat(load(store("fork", FORK))).isIn(allowed);
        }
    }

    @Test
    void stateThatNobodyCanResumeIsNotWorthCopying() {
        assertThat(store("socket", FORK, "{porthole.dev/one-shot: 'true'}").worthCopying())
                .isFalse();

        assertThat(store("fork", FORK).worthCopying()).isTrue();
        assertThat(store("holder", HOLDER, "{porthole.dev/one-shot: 'true'}").worthCopying())
                .isTrue();
    }
}
