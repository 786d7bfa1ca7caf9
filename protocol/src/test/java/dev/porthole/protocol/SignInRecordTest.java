package dev.porthole.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.protocol.SignInTurn.Result;
import dev.porthole.protocol.SignInTurn.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SignInRecordTest {
    private SignInRecord record = SignInRecord.UNUSED;
    private Instant now = Instant.parse("2026-01-01T00:00:00Z");

    private Verdict tell(SignInTurn turn) {
        return record.decide(turn, now)
                .map(it -> {
                    record = it.next();
                    return it.verdict();
                })
                .orElse(null);
    }

    private static SignInTurn turn(String id, String revision) {
        return new SignInTurn(id, "robot", revision, 60_000, null, null);
    }

    private Verdict attempt(String revision, Result result) {
        SignInTurn turn = turn(UUID.randomUUID().toString(), revision);
        Verdict verdict = tell(turn);
        tell(turn.ended(result, null));
        return verdict;
    }

    @Test
    void twoRejectionsInARowRefuseACredentialUntilItChanges() {
        assertThat(Stream.of(Result.REJECTED, Result.ACCEPTED, Result.REJECTED, Result.UNTRIED, Result.REJECTED)
                        .map(it -> attempt("1", it)))
                .containsOnly(Verdict.GRANTED);

        assertThat(attempt("1", Result.ACCEPTED)).isEqualTo(Verdict.REFUSED);
        assertThat(attempt("1", Result.ACCEPTED)).isEqualTo(Verdict.REFUSED);
        assertThat(attempt("2", Result.ACCEPTED)).isEqualTo(Verdict.GRANTED);
    }

    @Test
    void turnsDoNotOverlapAndAMessageMayBeRepeated() {
        SignInTurn first = turn("a", "1");
        assertThat(List.of(tell(first), tell(first))).containsOnly(Verdict.GRANTED);
        assertThat(tell(turn("b", "1"))).isNull();

        tell(first.ended(Result.REJECTED, now.plusSeconds(30)));
        tell(first.ended(Result.REJECTED, now.plusSeconds(30)));

        assertThat(record.rejections()).isOne();
        assertThat(tell(turn("b", "2"))).isEqualTo(Verdict.GRANTED);
        assertThat(record.codesUsedUntil()).isEqualTo(now.plusSeconds(30));
    }

    @Test
    void aTurnThatNeverReportsCountsAsARejectionThatUsedEveryCode() {
        tell(turn("a", "1"));
        now = now.plusSeconds(60);

        assertThat(tell(turn("b", "1"))).isEqualTo(Verdict.GRANTED);
        assertThat(record.codesUsedUntil()).isEqualTo(now);
        now = now.plusSeconds(60);
        assertThat(tell(turn("c", "1"))).isEqualTo(Verdict.REFUSED);
    }
}
