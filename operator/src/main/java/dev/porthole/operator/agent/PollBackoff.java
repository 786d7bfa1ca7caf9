package dev.porthole.operator.agent;

import java.time.Duration;

/** The pauses between one agent's polls. A starting agent is asked often; one that stays down, or keeps changing its story, ever less. */
final class PollBackoff {
    private static final long LONGEST_PAUSE_MILLIS = 2_000;
    private static final Duration CALM = Duration.ofSeconds(5);

    /** An assignment and its acknowledgement, for which a client is waiting. */
    private static final int HURRIED_ANSWERS = 3;

    private long roundStart = System.nanoTime();
    private long quickRounds;
    private long answers;

    void pauseAfter(AgentReport report) throws InterruptedException {
        quickRounds = System.nanoTime() - roundStart > CALM.toNanos() ? 0 : quickRounds + 1;
        if (!(report instanceof AgentReport.Answered) || ++answers > HURRIED_ANSWERS) {
            Thread.sleep(Math.min(LONGEST_PAUSE_MILLIS, 50 + quickRounds * quickRounds / 25));
        }
        roundStart = System.nanoTime();
    }
}
