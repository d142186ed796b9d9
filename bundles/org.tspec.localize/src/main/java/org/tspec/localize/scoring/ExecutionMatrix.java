package org.tspec.localize.scoring;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * Which mutant impacts which test. It is filled a block of tests at a time and keeps only the sums that the formulas
 * need, so its size does not depend on the number of tests.
 */
public final class ExecutionMatrix {
    private final ImpactCounts[] tallies;
    private final IdentityHashMap<SuspectElement, TestCounts> turned = new IdentityHashMap<>();
    private TestCounts split = TestCounts.NONE;

    /** Only these very {@code elements} can be scored later. */
    public ExecutionMatrix(int mutants, List<SuspectElement> elements) {
        tallies = new ImpactCounts[mutants];
        Arrays.fill(tallies, ImpactCounts.EMPTY);
        elements.forEach(element -> turned.put(element, TestCounts.NONE));
    }

    /**
     * Adds a block of further tests.
     *
     * @param failing those of them that fail on the original
     * @param rows one for each mutant; if one is viable in some blocks only, see {@link #takeTurned}
     */
    public void add(int tests, BitSet failing, List<? extends MutantImpact> rows) {
        if (rows.size() != tallies.length) {
            throw new IllegalArgumentException(rows.size() + " rows for " + tallies.length + " mutants");
        }
        split = split.plus(new TestCounts(failing.cardinality(), tests - failing.cardinality()));
        Arrays.setAll(tallies, mutant -> tallies[mutant].plus(rows.get(mutant), failing));
        turned.replaceAll((element, earlier) -> {
            var union = new BitSet();
            for (int mutant : element.mutants()) {
                if (rows.get(mutant) instanceof MutantImpact.Viable row) {
                    union.or(row.flipped());
                }
            }
            return earlier.plus(TestCounts.of(union, failing));
        });
    }

    /**
     * Takes over the distinct flipped tests of another matrix's elements. This puts right the elements of a mutant that
     * was viable only in the first blocks, if the other matrix was filled without it.
     */
    public void takeTurned(ExecutionMatrix recounted) {
        turned.putAll(recounted.turned);
    }

    /** All tests so far. */
    public TestCounts split() {
        return split;
    }

    public List<ImpactCounts> tallies() {
        return Collections.unmodifiableList(Arrays.asList(tallies));
    }

    /** The distinct tests that at least one mutant of an element flips. */
    TestCounts turned(SuspectElement element) {
        return Objects.requireNonNull(turned.get(element), element.name());
    }
}
