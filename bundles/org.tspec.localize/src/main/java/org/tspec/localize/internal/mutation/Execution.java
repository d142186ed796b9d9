package org.tspec.localize.internal.mutation;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.tspec.core.job.Progress;
import org.tspec.localize.internal.data.TestSet;
import org.tspec.localize.internal.scoring.Element;
import org.tspec.localize.internal.scoring.ExecutionMatrix;
import org.tspec.localize.internal.scoring.Row;

/**
 * Runs every mutant on every test, one block of tests after the other. The threads share out the mutants, and a block
 * does not depend on their number, so no result does.
 */
public final class Execution {
    private static final Row NON_VIABLE = new Row.NonViable();

    private final TestSet tests;
    private final List<Mutant> mutants;
    private final int parallelism;
    private final Progress progress;

    /** The mutants that are viable as far as is known. */
    private final BitSet viable = new BitSet();

    /** Those that proved not to be only after the first block. */
    private final BitSet lostLate = new BitSet();

    /** {@code progress} is called on the caller's thread, and may throw to cancel. */
    public Execution(TestSet tests, List<Mutant> mutants, int parallelism, Progress progress) {
        this.tests = tests;
        this.mutants = mutants;
        this.parallelism = parallelism;
        this.progress = progress;
    }

    public ExecutionMatrix run(List<Element> elements) {
        for (int mutant = 0; mutant < mutants.size(); mutant++) {
            viable.set(mutant, mutants.get(mutant).fits(tests.network()));
        }
        ExecutionMatrix matrix = fill(elements, _ -> true, "mutants");
        // What a mutant flipped before it failed is mixed into its elements' distinct tests, so those are counted anew.
        List<Element> tainted = elements.stream()
                .filter(element -> element.mutants().stream().anyMatch(lostLate::get))
                .toList();
        if (!tainted.isEmpty()) {
            var theirs = new BitSet();
            tainted.forEach(element -> element.mutants().forEach(theirs::set));
            matrix.takeTurned(fill(tainted, theirs::get, "recounting"));
        }
        return matrix;
    }

    private ExecutionMatrix fill(List<Element> elements, IntPredicate wanted, String note) {
        var matrix = new ExecutionMatrix(mutants.size(), elements);
        long total = Math.max((long) tests.blocks() * mutants.size(), 1);
        try (var crew = new Crew(parallelism)) {
            Supplier<Trial> coming = () -> trial(0);
            for (int block = 0; block < tests.blocks(); block++) {
                int index = block;
                Trial trial = coming.get();
                if (block + 1 < tests.blocks()) {
                    coming = crew.ahead(() -> trial(index + 1));
                }
                IntPredicate due = wanted.and(viable::get);
                List<Row> rows = crew.map(
                        mutants.size(),
                        mutant -> due.test(mutant) ? trial.run(mutants.get(mutant)) : NON_VIABLE,
                        done -> progress.report((long) index * mutants.size() + done, total, note));
                matrix.add(trial.tests(), trial.failing(), rows);
                for (int mutant = 0; mutant < rows.size(); mutant++) {
                    if (due.test(mutant) && rows.get(mutant) instanceof Row.NonViable) {
                        viable.clear(mutant);
                        lostLate.set(mutant, block > 0);
                    }
                }
            }
        }
        return matrix;
    }

    private Trial trial(int block) {
        return new Trial(tests.network(), tests.judge(), tests.block(block));
    }
}
