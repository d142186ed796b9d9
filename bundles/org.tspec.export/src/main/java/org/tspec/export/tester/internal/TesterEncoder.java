package org.tspec.export.tester.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.tspec.core.trace.Trace;
import org.tspec.export.tester.Tester;
import org.tspec.export.tester.TimingSensitivity;
import org.tspec.expression.Equation;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;
import org.tspec.expression.SequenceAgent;
import org.tspec.expression.monitor.EndOfRunRule;
import org.tspec.expression.monitor.Precondition;
import org.tspec.game.Game;
import org.tspec.game.Policy;
import org.tspec.game.PreparedPlay;

/** Writes a test, as {@code test.c} reads it. */
public final class TesterEncoder {
    /** Tells the runtime which behaviour follows. */
    private static final int TESTER = 0;

    private final RuntimeDataWriter body = new RuntimeDataWriter();
    private final List<String> inputs;
    /** Those of a game, or the states of a sequence. */
    private final List<String> variables;

    private final FormulaEncoder formulas;

    private TesterEncoder(Tester tester) {
        PreparedPlay play = tester.play();
        inputs = tester.inputNames();
        SequenceAgent sequence = tester.sequence();
        if (play != null) {
            variables = play.policy().variables().stream()
                    .map(GameSignals::variable)
                    .toList();
        } else {
            variables = sequence == null
                    ? List.of()
                    : sequence.states().stream().map(Equation::name).toList();
        }
        var signals = new ArrayList<>(inputs);
        signals.addAll(tester.outputNames());
        signals.addAll(variables);
        Trace given = sequence == null ? tester.given() : tester.given().with(sequence.given(tester.inputs()));
        formulas = new FormulaEncoder(body, tester.inputs().grid(), signals, given);
        body.list(tester.requirements(), requirement -> {
            body.text(requirement.name());
            formulas.overRun(requirement.formula());
            body.list(
                    Precondition.of(requirement.formula(), tester.inputs().grid()),
                    precondition -> formulas.overRun(precondition.formula()));
            Optional<Expr> relaxed = EndOfRunRule.alternative(requirement.formula());
            body.flag(relaxed.isPresent());
            relaxed.ifPresent(formulas::overRun);
        });
        body.flag(play != null);
        if (play != null) {
            writePolicy(play.policy(), play.laps());
            writeRules(play.game());
        } else {
            body.flag(sequence != null);
        }
        if (sequence != null) {
            body.list(sequence.states(), state -> formulas.overRun(state.value()));
            body.list(sequence.inputs(), input -> {
                body.integer(inputs.indexOf(input.name()));
                formulas.overRun(input.value());
            });
        }
    }

    /** {@code opening} has the tester's inputs, with an agent's opening move at sample 0. */
    public static byte[] of(Tester tester, Trace opening) {
        var test = new TesterEncoder(tester);
        var data = new RuntimeDataWriter().integer(TESTER);
        writeTiming(data, tester);
        data.list(test.inputs, input -> data.column(opening.column(input)));
        data.integer(test.variables.size());
        data.list(test.formulas.columns(), data::column);
        return data.raw(test.body.bytes()).bytes();
    }

    /** As {@code timing.c} reads it. */
    private static void writeTiming(RuntimeDataWriter data, Tester tester) {
        TimingSensitivity timing = tester.timing();
        List<String> outputs = tester.outputNames();
        data.integer(
                switch (timing.verdict()) {
                    case PASSED -> 1;
                    case FAILED -> 0;
                    case COMPLETED, UNTESTED, ERROR -> -1;
                });
        data.integer(Math.min(timing.mostDelay(), tester.inputs().grid().rows()))
                .integer(outputs.size());
        data.list(
                Stream.concat(Stream.of(timing.exact()), timing.shifted().stream())
                        .toList(),
                region -> {
                    for (String output : outputs) {
                        data.number(Objects.requireNonNull(region.radii().get(output)));
                        data.column(region.centre().column(output));
                    }
                });
    }

    private void writePolicy(Policy policy, int laps) {
        body.integer(policy.tickRows()).integer(laps);
        body.list(policy.observations(), observation -> {
            body.flag(observation.ofSubject()).integer(observation.variable());
            formulas.atPoint(observation.value());
        });
        body.list(policy.drives(), drive -> {
            body.integer(inputs.indexOf(drive.input()));
            formulas.atPoint(drive.value());
        });
        body.list(policy.states(), this::writeState);
    }

    private void writeState(Policy.State state) {
        state.values().forEach(body::integer);
        body.flag(state.subjectToMove()).flag(state.goal()).list(state.moves(), move -> body.integer(move.next()));
    }

    private void writeRules(Game game) {
        body.list(game.subject().moves(), move -> {
            formulas.atPoint(move.guard().expr());
            body.list(move.updates(), update -> {
                body.integer(update.variable());
                formulas.atPoint(update.value());
            });
        });
        body.list(game.invariants(), invariant -> formulas.atPoint(invariant.expr()));
    }
}
