package org.tspec.benchmark;

/** How long to measure. */
enum Effort {
    FULL(5, 400, 100_000, 20_000, 10_000_000),
    QUICK(1, 16, 5_000, 400, 200_000);

    /** How often each figure is measured; the median counts. */
    final int rounds;

    final int simulationsPerRound;
    final int stepsOfTrivialRun;
    final int simulationsForMemory;
    final int stepsOfLongRun;

    Effort(int rounds, int simulationsPerRound, int stepsOfTrivialRun, int simulationsForMemory, int stepsOfLongRun) {
        this.rounds = rounds;
        this.simulationsPerRound = simulationsPerRound;
        this.stepsOfTrivialRun = stepsOfTrivialRun;
        this.simulationsForMemory = simulationsForMemory;
        this.stepsOfLongRun = stepsOfLongRun;
    }
}
