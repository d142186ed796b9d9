package org.tspec.semantics.game;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

import java.util.HashMap;
import java.util.List;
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
import org.tspec.game.Game;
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
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;

/** Finds the parts of games, and elaborates their expressions. */
final class GameLookup {
    static final String SUBJECT = "subject";
    static final String TESTER = "tester";

    private static final int LARGEST_BOUND = 1_000_000_000;

    private GameLookup() {}

    /** The game that holds an element, or that its scenario, merge or play is about. */
    static Optional<GameDeclaration> around(EObject element) {
        return element.eIsProxy()
                ? Optional.empty()
                : switch (EcoreUtil2.getContainerOfType(element, Block.class)) {
                    case GameDeclaration game -> Optional.of(game);
                    case ScenarioDeclaration scenario ->
                        Optional.ofNullable(scenario.getGame()).flatMap(GameLookup::around);
                    case MergeDeclaration merge ->
                        merge.getScenarios().stream()
                                .flatMap(scenario -> around(scenario).stream())
                                .findFirst();
                    case PlayDeclaration play ->
                        Optional.ofNullable(play.getMerge()).flatMap(GameLookup::around);
                    case null, default -> Optional.empty();
                };
    }

    static Stream<Player> players(GameDeclaration game, String role) {
        return Body.all(game, Player.class).filter(player -> role.equals(player.getRole()));
    }

    /** The conditions of the statements of a game or a scenario that start with a keyword. */
    static List<Expression> conditions(Block block, String keyword) {
        return Body.all(block, GameCondition.class)
                .filter(statement -> keyword.equals(statement.getKind()))
                .map(GameCondition::getCondition)
                .toList();
    }

    /** Its values, inclusive; a Boolean has 0 and 1. */
    static Game.Variable domain(GameVariable variable) {
        if (variable.getLow() == null) {
            TypedValue start = Elaborator.forConstantsAt(variable).scalar(variable.getStart());
            if (start.type().isNumeric()) {
                throw Problem.MISSING_RANGE.atName(
                        variable,
                        "'" + variable.getName() + "' is a number, and has no range",
                        "give one, as in: var " + variable.getName() + " in 0..9 = 0");
            }
            return new Game.Variable(variable.getName(), 0, 1, StaticValue.truth(variable.getStart()) ? 1 : 0, true);
        }
        var domain = new Game.Variable(
                variable.getName(),
                whole(variable.getLow()),
                whole(variable.getHigh()),
                whole(variable.getStart()),
                false);
        if (domain.high() < domain.low()) {
            throw StaticValue.empty(variable.getHigh(), String.valueOf(domain.low()), String.valueOf(domain.high()));
        }
        if (domain.start() < domain.low() || domain.start() > domain.high()) {
            throw Problem.OUT_OF_RANGE.at(
                    variable.getStart(),
                    "'" + variable.getName() + "' cannot start at " + domain.start(),
                    "give a value from " + domain.low() + " to " + domain.high());
        }
        return domain;
    }

    private static int whole(Expression expression) {
        double value = StaticValue.plainNumber(expression, null);
        if (value != Math.rint(value) || Math.abs(value) > LARGEST_BOUND) {
            throw Problem.OUT_OF_RANGE.at(
                    expression,
                    "a variable of a game cannot be " + Numbers.exact(value),
                    "give a whole number of at most " + LARGEST_BOUND + " either way");
        }
        return (int) value;
    }

    static Expr condition(Expression expression) {
        return TypeRules.condition(expression, new Elaborator(GameValueRules.GAME, null).scalar(expression))
                .expr();
    }

    static Expr number(Expression expression) {
        return new Elaborator(GameValueRules.GAME, null)
                .number(expression, null)
                .expr();
    }

    static Expr objective(Objective objective) {
        var elaborator = new Elaborator(GameValueRules.OBJECTIVE, null);
        return elaborator.number(objective.getValue(), null).expr();
    }

    static Expr value(Update update) {
        return valueFor(update.getVariable(), update.getValue(), new Elaborator(GameValueRules.GAME, null));
    }

    static Expr value(PlayDeclaration play, Observe observe) {
        Expr value = valueFor(observe.getVariable(), observe.getValue(), Elaborator.forSignals(play));
        return momentary(play, observe.getValue(), value);
    }

    static Expr value(PlayDeclaration play, Drive drive) {
        Variable variable = FmuLookup.variableOf(drive.getInput());
        TypedValue value = FmuLookup.valueFor(variable, drive.getValue(), Elaborator.forSignals(play));
        return momentary(play, drive.getValue(), value.expr());
    }

    private static Expr valueFor(GameVariable variable, Expression value, Elaborator elaborator) {
        return resolved(variable).getLow() == null
                ? TypeRules.condition(value, elaborator.scalar(value)).expr()
                : elaborator.number(value, null).expr();
    }

    /** An agent decides on what is now. */
    private static Expr momentary(PlayDeclaration play, Expression place, Expr value) {
        if (!value.isPointwise() || !value.parts(Expr.Recorded.class).isEmpty()) {
            throw Problem.MISPLACED.at(
                    place, "this looks at other moments, which an agent cannot do", "use only the values of now");
        }
        requireOwnSignals(play, place, value);
        return value;
    }

    /** Refuses what needs another simulation, as that would have no agent. */
    static void requireOwnSignals(PlayDeclaration play, Expression place, Expr value) {
        for (Expr part : value.flatten()) {
            if (part instanceof Expr.Signal(String name)
                    && !name.startsWith(GameSignals.variable(""))
                    && SystemLookup.port(play.getSystem(), name).isEmpty()) {
                throw Problem.MISPLACED.at(
                        place, "a play cannot read another simulation", "compare with a recorded table instead");
            }
        }
    }

    /** Whether a condition is false where each variable has its first value. */
    static boolean failsAtStart(GameDeclaration game, Expression condition) {
        var starts = new HashMap<String, double[]>();
        for (GameVariable variable : Body.all(game, GameVariable.class).toList()) {
            double start = quietly(() -> domain(variable)).start();
            starts.put(GameSignals.variable(variable.getName()), new double[] {start});
        }
        var trace = new Trace(new Grid(StepSize.NANOSECOND, 1), starts);
        return Evaluator.over(trace).values(condition(condition))[0] == 0;
    }
}
