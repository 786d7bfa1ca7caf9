package dev.porthole.agent.support.process;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapReturnTest {
    private static final long MB = 1 << 20;

    private final HeapReturn watch = new HeapReturn(16 * MB);

    @Test
    void duringWorkTheHeapIsCollectedEachTimeItHasGrownByAQuarter() {
        assertThat(watch.isDue(80 * MB, 40 * MB)).isTrue();
        watch.collected(80 * MB);
        assertThat(watch.isDue(95 * MB, 70 * MB)).isFalse();
        assertThat(watch.isDue(100 * MB, 90 * MB)).isTrue();
    }

    @Test
    void whatTheWorkHeldIsCollectedWhenItIsOver() {
        watch.isDue(80 * MB, 40 * MB);
        watch.collected(60 * MB);
        assertThat(watch.isDue(60 * MB, 45 * MB)).isFalse();
        assertThat(watch.isDue(60 * MB, 45 * MB + 1000)).isTrue();
    }

    @Test
    void aHeapThatCannotShrinkIsTriedAgainOnlyNowAndThen() {
        watch.isDue(80 * MB, 70 * MB);
        int collections = 0;
        for (int period = 0; period < 3 * HeapReturn.PERIODS_UNTIL_RETRY; period++) {
            if (watch.isDue(80 * MB, 70 * MB)) {
                watch.collected(80 * MB);
                collections++;
            }
        }
        assertThat(collections).isEqualTo(4);
    }

    @Test
    void aHeapThatHasNotGrownIsLeftAlone() {
        watch.isDue(18 * MB, 9 * MB);
        assertThat(watch.isDue(18 * MB, 9 * MB)).isFalse();
    }
}
