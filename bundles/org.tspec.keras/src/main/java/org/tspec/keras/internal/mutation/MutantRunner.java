package org.tspec.keras.internal.mutation;

import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntPredicate;
import org.tspec.core.job.Progress;
import org.tspec.keras.internal.data.TestSet;
import org.tspec.localize.scoring.ExecutionMatrix;
import org.tspec.localize.scoring.MutantImpact;
import org.tspec.localize.scoring.SuspectElement;

/**
 * Runs every mutant on every test, one block of tests after the other. The mutants are run in parallel, and a block
 * does not depend on their number, so no result does.
 */
public final class MutantRunner {
    private static final MutantImpact NON_VIABLE = new MutantImpact.NonViable();

    private final TestSet tests;
    private final List<NetworkMutant> mutants;
    private final int parallelism;
    private final Progress progress;

    /** The mutants that are viable as far as is known. */
    private final BitSet viable = new BitSet();

    /** Those that proved not to be only after the first block. */
    private final BitSet failedLate = new BitSet();

    /** {@code progress} is called on the caller's thread, and may throw to cancel. */
    public MutantRunner(TestSet tests, List<NetworkMutant> mutants, int parallelism, Progress progress) {
        this.tests = tests;
        this.mutants = mutants;
        this.parallelism = parallelism;
        this.progress = progress;
    }

    public ExecutionMatrix run(List<SuspectElement> elements) {
        for (int mutant = 0; mutant < mutants.size(); mutant++) {
            viable.set(mutant, mutants.get(mutant).fits(tests.network()));
        }
        ExecutionMatrix matrix = fill(elements, _ -> true, "mutants");
        // What a mutant flipped before it failed is mixed into its elements' distinct tests, so those are counted anew.
        List<SuspectElement> affected = elements.stream()
                .filter(element -> element.mutants().stream().anyMatch(failedLate::get))
                .toList();
        if (!affected.isEmpty()) {
            var affectedMutants = new BitSet();
            affected.forEach(element -> element.mutants().forEach(affectedMutants::set));
            matrix.takeFlippedTests(fill(affected, affectedMutants::get, "recounting"));
        }
        return matrix;
    }

    private ExecutionMatrix fill(List<SuspectElement> elements, IntPredicate wanted, String note) {
        var matrix = new ExecutionMatrix(mutants.size(), elements);
        long total = Math.max((long) tests.blocks() * mutants.size(), 1);
        try (ExecutorService executor = Executors.newFixedThreadPool(parallelism)) {
            Future<TestBlock> next = executor.submit(() -> testBlock(0));
            for (int block = 0; block < tests.blocks(); block++) {
                int index = block;
                TestBlock testBlock = ExecutorTasks.await(next, () -> {});
                if (block + 1 < tests.blocks()) {
                    next = executor.submit(() -> testBlock(index + 1));
                }
                IntPredicate selected = wanted.and(viable::get);
                List<MutantImpact> rows = ExecutorTasks.map(
                        executor,
                        mutants.size(),
                        mutant -> selected.test(mutant) ? testBlock.run(mutants.get(mutant)) : NON_VIABLE,
                        done -> progress.report((long) index * mutants.size() + done, total, note));
                matrix.add(testBlock.tests(), testBlock.failing(), rows);
                for (int mutant = 0; mutant < rows.size(); mutant++) {
                    if (selected.test(mutant) && rows.get(mutant) instanceof MutantImpact.NonViable) {
                        viable.clear(mutant);
                        failedLate.set(mutant, block > 0);
                    }
                }
            }
        }
        return matrix;
    }

    private TestBlock testBlock(int block) {
        return new TestBlock(tests.network(), tests.comparator(), tests.block(block));
    }
}
