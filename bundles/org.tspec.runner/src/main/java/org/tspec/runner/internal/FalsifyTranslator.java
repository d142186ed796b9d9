package org.tspec.runner.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.job.Job;
import org.tspec.core.trace.Numbers;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.FalsifyOptions;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.semantics.Values;
import org.tspec.dsl.internal.semantics.Variations;
import org.tspec.dsl.internal.semantics.Wiring;
import org.tspec.dsl.internal.syntax.Sources;
import org.tspec.dsl.internal.syntax.ValueConverters;
import org.tspec.fmi.Variable;
import org.tspec.model.Assignment;
import org.tspec.model.Duration;
import org.tspec.model.Expect;
import org.tspec.model.Falsify;
import org.tspec.model.Fault;
import org.tspec.model.Input;
import org.tspec.model.VaryInput;
import org.tspec.model.VaryParameter;
import org.tspec.search.falsify.Falsification;
import org.tspec.search.falsify.FalsifyJob;
import org.tspec.search.falsify.Variation;

/** Translates a {@code falsify}. */
final class FalsifyTranslator implements Translator<Falsify> {
    @Override
    public String keyword() {
        return "falsify";
    }

    @Override
    public Class<Falsify> declarationType() {
        return Falsify.class;
    }

    @Override
    public Job translate(Falsify falsify, Stage stage) throws IOException {
        var task = new Falsification(
                falsify.getName(),
                Values.durationNanos(falsify),
                Drives.of(falsify),
                Stream.concat(
                                Blocks.all(falsify, VaryInput.class).map(FalsifyTranslator::variation),
                                Blocks.all(falsify, VaryParameter.class).map(FalsifyTranslator::variation))
                        .toList(),
                Requirements.of(falsify, Place.TEST_EXPECTATION),
                Requirements.declaredOn(falsify.getSystem()),
                (int) FalsifyOptions.BUDGET.number(falsify),
                FalsifyOptions.UNIFORM.isOn(falsify),
                (trace, parameters) -> replay(falsify, trace.substring(trace.lastIndexOf('/') + 1), parameters));
        return new FalsifyJob(task, stage.workers().simulator(SystemTranslation.of(falsify, stage.seed())));
    }

    private static Variation variation(VaryInput vary) {
        return new Variation.Input(
                vary.getInput().getName(),
                Variations.range(vary),
                Variations.variable(vary).type() != Variable.Type.REAL,
                Variations.period(vary),
                vary.isLinear(),
                Variations.rate(vary),
                Variations.variable(vary).enumeration().valuesIn(Variations.range(vary)));
    }

    private static Variation variation(VaryParameter vary) {
        return new Variation.Parameter(
                Wiring.endpoint(vary.getTarget()).name(),
                Variations.range(vary),
                Variations.variable(vary).type() != Variable.Type.REAL,
                Variations.variable(vary).enumeration().valuesIn(Variations.range(vary)));
    }

    /** A test for the same spec, which takes its inputs from a trace. */
    static String replay(Falsify falsify, String trace, Map<String, Double> parameters) {
        return replay(falsify.getName() + "Replay", falsify, trace, parameters, texts(falsify, List.of(Expect.class)));
    }

    /** The same under another name, with the texts of its {@code expect} statements. */
    static String replay(
            String name, Falsify falsify, String trace, Map<String, Double> parameters, List<String> expectations) {
        var lines = new ArrayList<String>(texts(falsify, List.of(Duration.class, Assignment.class, Fault.class)));
        Blocks.all(falsify, VaryParameter.class).forEach(vary -> {
            double value = Objects.requireNonNull(
                    parameters.get(Wiring.endpoint(vary.getTarget()).name()));
            boolean truth = Variations.variable(vary).type() == Variable.Type.BOOLEAN;
            lines.add("set " + Sources.text(vary.getTarget()) + " = "
                    + (truth ? String.valueOf(value != 0) : Numbers.exact(value)));
        });
        if (Blocks.all(falsify.getSystem(), Input.class).findAny().isPresent()) {
            lines.add("drive from \"" + trace + "\"");
        }
        lines.addAll(expectations);
        return "test " + ValueConverters.quoteIfNeeded(name) + " on "
                + ValueConverters.quoteIfNeeded(falsify.getSystem().getName()) + " {\n"
                + lines.stream().map(line -> "    " + line + "\n").collect(Collectors.joining()) + "}\n";
    }

    private static List<String> texts(Falsify falsify, List<Class<?>> kinds) {
        return falsify.getStatements().stream()
                .filter(statement -> kinds.stream().anyMatch(kind -> kind.isInstance(statement)))
                .map(Sources::text)
                .toList();
    }
}
