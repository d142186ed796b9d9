package org.tspec.forecast.internal.correlation;

import static org.tspec.expression.ComparisonOperator.EQUAL;
import static org.tspec.forecast.internal.relation.CheckResult.format;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.tspec.core.trace.Numbers;
import org.tspec.expression.ComparisonOperator;
import org.tspec.forecast.UserRelation;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.forecast.internal.program.ProgramFailure;
import org.tspec.forecast.internal.relation.CheckResult;
import org.tspec.forecast.internal.relation.RelationRun;
import org.tspec.io.table.NumericColumns;

/** The paper's ten relations for Pearson's coefficient, and a user's own. */
final class CorrelationChecks {
    private static final String SAME = "the same coefficients";

    /** One more row moves any threshold for outliers a little, and so may move a real point across it. */
    private static final double OUTLIER_BAND = 0.02;

    private static final double OUTLIER_FACTOR = 1000;

    /** Like the paper's 1, 0, -1, 0 and 0, 1, 0, -1, but with no value that a rule for outliers could take for one. */
    private static final double[] WAVE = {2, 1, -1, -2, -2, -1, 1, 2};

    private final RelationRun run;
    private final NumericColumns table;
    private final String target;
    private final List<String> features;
    private final String first;
    private final double tolerance;

    CorrelationChecks(RelationRun run, NumericColumns table, String target, double tolerance) {
        this.run = run;
        this.table = table;
        this.target = target;
        this.tolerance = tolerance;
        features = table.names().stream().filter(name -> !name.equals(target)).toList();
        first = features.getFirst();
    }

    void bounds() {
        String expected = "a coefficient from -1 to 1 for every column";
        run.check("the unchanged table", expected, () -> bounded(table));
        double[] values = table.column(target);
        NumericColumns extreme = table.with(table.unused("along"), row -> 1000 * values[row])
                .with(table.unused("against"), row -> -1000 * values[row]);
        run.check("columns of 1000 and -1000 times the target", expected, () -> bounded(extreme));
        if (run.offers(Capability.RANKING)) {
            run.check("those columns, as a ranking", "the strongest correlation first", () -> ranked(extreme));
        }
    }

    private CheckResult bounded(NumericColumns changed) throws ProgramFailure {
        Coefficients found = correlate(changed);
        String largest = changed.names().stream()
                .filter(name -> !name.equals(target))
                .max(Comparator.comparingDouble(name -> Math.abs(found.of(name))))
                .orElseThrow();
        return CheckResult.of(Math.abs(found.of(largest)) <= 1 + tolerance, has(largest, found))
                .within(tolerance);
    }

    private CheckResult ranked(NumericColumns changed) throws ProgramFailure {
        Coefficients found = correlate(changed);
        List<String> names = found.names();
        return IntStream.range(1, names.size())
                .filter(rank ->
                        Math.abs(found.of(names.get(rank))) > Math.abs(found.of(names.get(rank - 1))) + tolerance)
                .mapToObj(rank -> CheckResult.of(
                        false, has(names.get(rank), found) + ", and comes after '" + names.get(rank - 1) + "'"))
                .findFirst()
                .orElse(CheckResult.of(true, "they are in order"));
    }

    void columnOrder() {
        run.check(
                "the columns in reverse order",
                SAME,
                () -> unchanged(table.select(table.names().reversed())));
        List<String> names = table.names();
        NumericColumns rotated = table.select(IntStream.rangeClosed(1, names.size())
                .mapToObj(column -> names.get(column % names.size()))
                .toList());
        run.check("the first column moved to the end", SAME, () -> unchanged(rotated));
        run.check("'" + first + "' as the target", "the same coefficient between the two", () -> {
            double before = correlate(table).of(first);
            return compare(correlate(table, first), List.of(target), _ -> before);
        });
    }

    void rowOrder() {
        NumericColumns shuffled = run.shuffled(table);
        run.check("the rows shuffled", SAME, () -> unchanged(shuffled));
        // Of all rows, this one is missed most if a program drops the first or the last.
        int furthest = IntStream.range(0, table.rows())
                .boxed()
                .max(Comparator.comparingDouble(row -> table.column(target)[row]))
                .orElseThrow();
        for (int place = 0; place < 2; place++) {
            int start = furthest + place;
            NumericColumns rotated =
                    table.pick(IntStream.range(0, table.rows()).map(row -> (start + row) % table.rows()));
            run.check(
                    "the row of the largest target at the " + (place == 0 ? "top" : "bottom"),
                    SAME,
                    () -> unchanged(rotated));
        }
    }

    void copies(int sign, String what) {
        String name = table.unused("copy");
        for (String source : List.of(target, first)) {
            double[] values = table.column(source);
            NumericColumns wider = table.with(name, row -> sign * values[row]);
            boolean ofTarget = source.equals(target);
            run.check(
                    what + " of '" + source + "' as a new column",
                    (ofTarget ? String.valueOf(sign) : what + " of its coefficient") + ", and the others as before",
                    () -> {
                        double expected =
                                sign * (ofTarget ? 1 : correlate(table).of(source));
                        return CheckResult.all(
                                compare(correlate(wider), List.of(name), _ -> expected), unchanged(wider));
                    });
        }
    }

    /** The paper claims no change for a negative factor too, but that flips the sign. */
    void scaling() {
        for (String column : List.of(first, target)) {
            double offset = Numbers.rounded(10 * table.range(column), 2);
            for (int factor : new int[] {3, -3}) {
                NumericColumns scaled = table.mapping(column, value -> factor * value + offset);
                run.check(
                        "'" + column + "' times " + factor + ", plus " + Numbers.exact(offset),
                        factor > 0 ? SAME : "its coefficients with the other sign",
                        () -> {
                            Coefficients before = correlate(table);
                            return compare(
                                    correlate(scaled),
                                    features,
                                    name -> before.of(name)
                                            * (column.equals(target) || column.equals(name) ? Math.signum(factor) : 1));
                        });
            }
        }
    }

    void zeroCorrelation() {
        var columns = new LinkedHashMap<String, double[]>();
        int rows = 5 * WAVE.length;
        columns.put(
                target, IntStream.range(0, rows).mapToDouble(row -> wave(row)).toArray());
        String mixed = features.get(1);
        NumericColumns waves = new NumericColumns(columns)
                .with(first, row -> wave(row + 2))
                .with(mixed, row -> wave(row) + wave(row + 2));
        run.check(
                "two waves a quarter period apart as the target and '" + first + "', and their sum as '" + mixed + "'",
                "0, and 0.7071 for the sum",
                () -> CheckResult.all(
                        compare(correlate(waves), List.of(first), _ -> 0),
                        compare(correlate(waves), List.of(mixed), _ -> Math.sqrt(0.5))));
    }

    private static double wave(int row) {
        return WAVE[row % WAVE.length];
    }

    void zeroVariance() {
        String name = table.unused("constant");
        NumericColumns wider = table.with(name, _ -> 1);
        run.checkOrRefusal(
                "a new column that is 1 in every row",
                "no coefficient for it, and the others as before; or a refusal",
                () -> CheckResult.all(undefined(correlate(wider), List.of(name)), unchanged(wider)));
        run.checkOrRefusal(
                "a target that is 1 in every row",
                "no coefficient, or a refusal",
                () -> undefined(correlate(table.with(target, _ -> 1)), features));
    }

    /** A zero in place of no coefficient misleads, unless the program warns of it. */
    private static CheckResult undefined(Coefficients found, List<String> names) {
        boolean warned = !found.reply().remark().isEmpty();
        return names.stream()
                .filter(name -> !(Double.isNaN(found.of(name)) || (warned && found.of(name) == 0)))
                .map(name -> CheckResult.of(false, has(name, found) + (warned ? "" : ", with no warning")))
                .findFirst()
                .orElse(CheckResult.of(true, has(names.getFirst(), found) + (warned ? ", with a warning" : "")));
    }

    /** The outlier pulls against each coefficient, so that one which it dominates has the wrong sign. */
    void outlier() {
        run.check("one more row, " + Numbers.exact(OUTLIER_FACTOR) + " times as far out as any other", SAME, () -> {
            Coefficients before = correlate(table);
            NumericColumns longer = table.pick(IntStream.concat(IntStream.range(0, table.rows()), IntStream.of(0)));
            for (String name : table.names()) {
                double[] values = longer.column(name);
                double size = Math.max(
                        table.range(name),
                        table.mapping(name, Math::abs).statistics(name).getMax());
                double far = OUTLIER_FACTOR * size * (!name.equals(target) && before.of(name) > 0 ? -1 : 1);
                longer = longer.with(name, row -> row < table.rows() ? values[row] : far);
            }
            return compare(correlate(longer), features, before::of, EQUAL, Math.max(tolerance, OUTLIER_BAND));
        });
    }

    /** A new row lacks the target or all else, so that it is right to drop it by pairs of cells and as a whole. */
    void missingValues() {
        int added = Math.max(2, table.rows() / 50);
        for (List<String> emptied : List.of(List.of(target), features)) {
            NumericColumns longer = table.pick(IntStream.concat(
                    IntStream.range(0, table.rows()), run.random().ints(added, 0, table.rows())));
            for (String name : emptied) {
                double[] values = longer.column(name);
                longer = longer.with(name, row -> row < table.rows() ? values[row] : Double.NaN);
            }
            NumericColumns withGaps = longer;
            run.check(
                    added + " more rows, with " + (emptied.contains(target) ? "no target" : "nothing but the target"),
                    SAME,
                    () -> unchanged(withGaps));
        }
    }

    /** The claim is on the coefficients that the changes touch. The others must stay. */
    void userRelation(UserRelation relation) {
        NumericColumns changed = relation.change(table, UserRelation.Part.ALL, 0);
        List<String> touched = features.stream()
                .filter(name -> List.of(name, target).stream()
                        .anyMatch(column -> !Arrays.equals(changed.column(column), table.column(column))))
                .toList();
        List<String> others =
                features.stream().filter(name -> !touched.contains(name)).toList();
        run.check(relation.changesAsText(), relation.claim(), () -> {
            if (touched.isEmpty()) {
                return CheckResult.untested("the table stays as it is");
            }
            Coefficients before = correlate(table);
            CheckResult claimed = compare(
                    correlate(changed),
                    touched,
                    name -> relation.expect(new double[] {before.of(name)})[0],
                    relation.operator(),
                    tolerance);
            return others.isEmpty()
                    ? claimed
                    : CheckResult.all(claimed, compare(correlate(changed), others, before::of));
        });
    }

    private CheckResult unchanged(NumericColumns changed) throws ProgramFailure {
        Coefficients before = correlate(table);
        return compare(correlate(changed), features, before::of);
    }

    private CheckResult compare(Coefficients found, List<String> names, ToDoubleFunction<String> expected) {
        return compare(found, names, expected, EQUAL, tolerance);
    }

    private static CheckResult compare(
            Coefficients found,
            List<String> names,
            ToDoubleFunction<String> expected,
            ComparisonOperator operator,
            double band) {
        ToDoubleFunction<String> excess =
                name -> CheckResult.excess(found.of(name) - expected.applyAsDouble(name), operator, band);
        String worst = names.stream().max(Comparator.comparingDouble(excess)).orElseThrow();
        boolean holds = excess.applyAsDouble(worst) <= 0;
        return CheckResult.of(
                        holds,
                        (holds && names.size() > 1 ? "at worst, " : "") + has(worst, found) + ", against "
                                + format(expected.applyAsDouble(worst)))
                .within(band);
    }

    private static String has(String name, Coefficients found) {
        return "'" + name + "' has " + (Double.isNaN(found.of(name)) ? "no coefficient" : format(found.of(name)));
    }

    private Coefficients correlate(NumericColumns data) throws ProgramFailure {
        return correlate(data, target);
    }

    private Coefficients correlate(NumericColumns data, String with) throws ProgramFailure {
        return new Coefficients(run.call(Coefficients.call(data, with)));
    }
}
