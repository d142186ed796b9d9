package org.tspec.semantics.game;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;
import org.tspec.fmi.Variable;
import org.tspec.model.Block;
import org.tspec.model.Drive;
import org.tspec.model.Expression;
import org.tspec.model.GameCondition;
import org.tspec.model.GameDeclaration;
import org.tspec.model.GameVariable;
import org.tspec.model.MergeDeclaration;
import org.tspec.model.Objective;
import org.tspec.model.Observe;
import org.tspec.model.PlayDeclaration;
import org.tspec.model.Player;
import org.tspec.model.ScenarioDeclaration;
import org.tspec.model.Update;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Systems;

/** Finds the parts of games, and elaborates their expressions. */
final class Games {
    static final String SUBJECT = "subject";
    static final String TESTER = "tester";

    private static final int LARGEST_BOUND = 1_000_000_000;

    /** The values of a variable, inclusive; a Boolean has 0 and 1. */
    record Domain(int low, int high, int start) {}

    private Games() {}

    /** The game that holds an element, or that its scenario, merge or play is about. */
    static Optional<GameDeclaration> around(EObject element) {
        return element.eIsProxy()
                ? Optional.empty()
                : switch (EcoreUtil2.getContainerOfType(element, Block.class)) {
                    case GameDeclaration game -> Optional.of(game);
                    case ScenarioDeclaration scenario ->
                        Optional.ofNullable(scenario.getGame()).flatMap(Games::around);
                    case MergeDeclaration merge ->
                        merge.getScenarios().stream()
                                .flatMap(scenario -> around(scenario).stream())
                                .findFirst();
                    case PlayDeclaration play ->
                        Optional.ofNullable(play.getMerge()).flatMap(Games::around);
                    case null, default -> Optional.empty();
                };
    }

    static Stream<Player> players(GameDeclaration game, String role) {
        return Blocks.all(game, Player.class).filter(player -> role.equals(player.getRole()));
    }

    /** The conditions of the statements of a game or a scenario that start with a keyword. */
    static List<Expression> conditions(Block block, String keyword) {
        return Blocks.all(block, GameCondition.class)
                .filter(statement -> keyword.equals(statement.getKind()))
                .map(GameCondition::getCondition)
                .toList();
    }

    static Domain domain(GameVariable variable) {
        if (variable.getLow() == null) {
            if (Elaborator.forConstantsAt(variable)
                    .scalar(variable.getStart())
                    .type()
                    .isNumeric()) {
                throw SpecException.atName(
                        variable,
                        "missing-range",
                        "'" + variable.getName() + "' is a number, and has no range",
                        "give one, as in: var " + variable.getName() + " in 0..9 = 0");
            }
            return new Domain(0, 1, Values.truth(variable.getStart()) ? 1 : 0);
        }
        var domain = new Domain(whole(variable.getLow()), whole(variable.getHigh()), whole(variable.getStart()));
        if (domain.high() < domain.low()) {
            throw new SpecException(
                    variable.getHigh(),
                    "empty-range",
                    "this range is empty: " + domain.low() + " is above " + domain.high(),
                    "give the lower bound first");
        }
        if (domain.start() < domain.low() || domain.start() > domain.high()) {
            throw new SpecException(
                    variable.getStart(),
                    "out-of-range",
                    "'" + variable.getName() + "' cannot start at " + domain.start(),
                    "give a value from " + domain.low() + " to " + domain.high());
        }
        return domain;
    }

    private static int whole(Expression expression) {
        double value = Values.plainNumber(expression, null);
        if (value != Math.rint(value) || Math.abs(value) > LARGEST_BOUND) {
            throw new SpecException(
                    expression,
                    "out-of-range",
                    "a variable of a game cannot be " + Numbers.exact(value),
                    "give a whole number of at most " + LARGEST_BOUND + " either way");
        }
        return (int) value;
    }

    static Expr condition(Expression expression) {
        return TypeRules.condition(expression, new Elaborator(GameValues.GAME, null).scalar(expression))
                .expr();
    }

    static Expr number(Expression expression) {
        return new Elaborator(GameValues.GAME, null).number(expression, null).expr();
    }

    static Expr objective(Objective objective) {
        return new Elaborator(GameValues.OBJECTIVE, null)
                .number(objective.getValue(), null)
                .expr();
    }

    static Expr value(Update update) {
        return valueFor(update.getVariable(), update.getValue(), new Elaborator(GameValues.GAME, null));
    }

    static Expr value(PlayDeclaration play, Observe observe) {
        return momentary(
                play,
                observe.getValue(),
                valueFor(
                        observe.getVariable(),
                        observe.getValue(),
                        new Elaborator(ExpressionContext.TEST_EXPECTATION, play)));
    }

    static Expr value(PlayDeclaration play, Drive drive) {
        Variable variable = Fmus.variableOf(drive.getInput());
        return momentary(
                play,
                drive.getValue(),
                Fmus.valueFor(variable, drive.getValue(), new Elaborator(ExpressionContext.TEST_EXPECTATION, play))
                        .expr());
    }

    private static Expr valueFor(GameVariable variable, Expression value, Elaborator elaborator) {
        return SpecException.resolved(variable).getLow() == null
                ? TypeRules.condition(value, elaborator.scalar(value)).expr()
                : elaborator.number(value, null).expr();
    }

    /** An agent decides on what is now. */
    private static Expr momentary(PlayDeclaration play, Expression place, Expr value) {
        boolean looksAround = value.flatten().stream().anyMatch(part -> switch (part) {
            case Expr.TemporalFormula _, Expr.Measure _, Expr.Recorded _ -> true;
            case Expr.Call call -> call.function().readsOtherRows();
            case Expr.Literal _, Expr.Time _, Expr.Variable _, Expr.Arithmetic _, Expr.Comparison _ -> false;
            case Expr.Not _, Expr.And _, Expr.Or _, Expr.Choice _ -> false;
        });
        if (looksAround) {
            throw new SpecException(
                    place,
                    "misplaced",
                    "this looks at other moments, which an agent cannot do",
                    "use only the values of now");
        }
        requireOwnSignals(play, place, value);
        return value;
    }

    /** Refuses what needs another simulation, as that would have no agent. */
    static void requireOwnSignals(PlayDeclaration play, Expression place, Expr value) {
        for (Expr part : value.flatten()) {
            if (part instanceof Expr.Signal(String name)
                    && !name.startsWith(GameSignals.variable(""))
                    && Systems.port(play.getSystem(), name).isEmpty()) {
                throw new SpecException(
                        place,
                        "misplaced",
                        "a play cannot read another simulation",
                        "compare with a recorded table instead");
            }
        }
    }

    /** Whether a condition is false where each variable has its first value. */
    static boolean failsAtStart(GameDeclaration game, Expression condition) {
        Map<String, double[]> starts = new HashMap<>();
        Blocks.all(game, GameVariable.class)
                .forEach(variable -> starts.put(GameSignals.variable(variable.getName()), new double[] {
                    SpecException.quietly(() -> domain(variable)).start()
                }));
        return Evaluator.over(new Trace(new Grid(StepSize.NANOSECOND, 1), starts))
                        .values(condition(condition))[0]
                == 0;
    }
}
