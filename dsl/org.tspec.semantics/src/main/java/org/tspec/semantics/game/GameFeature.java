package org.tspec.semantics.game;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;
import org.tspec.model.Block;
import org.tspec.model.Declaration;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Drive;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.FmuInstance;
import org.tspec.model.GameCondition;
import org.tspec.model.GameDeclaration;
import org.tspec.model.GameValue;
import org.tspec.model.GameVariable;
import org.tspec.model.Let;
import org.tspec.model.MergeDeclaration;
import org.tspec.model.ModelPackage;
import org.tspec.model.Move;
import org.tspec.model.Named;
import org.tspec.model.Objective;
import org.tspec.model.Observe;
import org.tspec.model.Piece;
import org.tspec.model.PlayDeclaration;
import org.tspec.model.Reference;
import org.tspec.model.ScenarioDeclaration;
import org.tspec.model.Statement;
import org.tspec.model.Value;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.system.SystemLookup;

/** Games and scenarios, and the names that a game gives to its scenarios, to their merges and to the plays of those. */
public final class GameFeature implements LanguageFeature {
    private static final BuiltinName TURN =
            new BuiltinName.Global("turn", "In an objective, the number of turns that were taken.");

    @Override
    public void checkDeclaration(Declaration declaration, ProblemReporter reporter) {
        if (declaration instanceof GameDeclaration game) {
            new GameChecks(reporter).check(game);
        } else if (declaration instanceof ScenarioDeclaration scenario) {
            new GameChecks(reporter).check(scenario);
        }
    }

    @Override
    public List<BuiltinName> builtins() {
        return List.of(TURN);
    }

    @Override
    public Stream<? extends Named> localNames(EObject user, Class<? extends Named> kind) {
        if (kind == Move.class) {
            return GameLookup.around(user).stream()
                    .flatMap(game -> GameLookup.players(game, GameLookup.SUBJECT))
                    .flatMap(subject -> subject.getMoves().stream());
        }
        if (kind == GameVariable.class) {
            return GameLookup.around(user).stream().flatMap(game -> Body.all(game, GameVariable.class));
        }
        if (kind != Value.class || (user instanceof Reference use && use.isCall())) {
            return Stream.empty();
        }
        // What observes or judges a system means its signal, where the game has a variable of the same name.
        Statement statement = EcoreUtil2.getContainerOfType(user, Statement.class);
        return GameLookup.around(user).stream()
                .flatMap(game -> Stream.concat(
                        SystemLookup.around(user).stream()
                                .filter(_ -> statement instanceof Observe
                                        || statement instanceof Expect
                                        || statement instanceof DerivedSignal)
                                .flatMap(system -> Body.all(system, Value.class))
                                .filter(signal -> !(signal instanceof FmuInstance)),
                        Body.all(game, Value.class)));
    }

    @Override
    public boolean lacksLocalNames(EObject user) {
        Block block = EcoreUtil2.getContainerOfType(user, Block.class);
        return !(user instanceof Block)
                && (block instanceof ScenarioDeclaration
                        || block instanceof MergeDeclaration
                        || block instanceof PlayDeclaration)
                && GameLookup.around(user).isEmpty();
    }

    @Override
    public boolean excludes(EObject user, BuiltinName builtin) {
        Block block = EcoreUtil2.getContainerOfType(user, Block.class);
        return !builtin.isFunction()
                && GameLookup.around(user).isPresent()
                && builtin != Builtins.PI
                && !(builtin.equals(TURN)
                        ? block instanceof MergeDeclaration
                        : builtin instanceof Builtins && block instanceof PlayDeclaration);
    }

    @Override
    public Optional<String> noun(EClass kind) {
        return kind.equals(ModelPackage.Literals.MOVE)
                ? Optional.of("move of the subject")
                : Optional.of("variable").filter(_ -> kind.equals(ModelPackage.Literals.GAME_VARIABLE));
    }

    @Override
    public Optional<TypedValue> lower(Expression expression, @Nullable String field, ExpressionSite site) {
        if (TURN.isUsedBy(expression)) {
            site.context().require(expression, TURN.word(), GameValueRules.OBJECTIVE);
            return Optional.of(TypedValue.varying(ValueType.NUMBER, new Expr.Signal(GameSignals.TURN)));
        }
        return expression instanceof Reference use && use.getTarget() instanceof GameValue value
                ? Optional.of(GameValueRules.use(use, value, field, site.context()))
                : Optional.empty();
    }

    @Override
    public Optional<Set<String>> fields(Expression expression) {
        return expression instanceof Reference use && use.getTarget() instanceof Let let
                ? Optional.of(GameValueRules.fields(let))
                : Optional.empty();
    }

    @Override
    public Optional<ExpressionContext> contextIn(EObject part) {
        return switch (part) {
            case Move _, GameCondition _, Piece _ -> Optional.of(GameValueRules.GAME);
            case Let _, Objective _ -> Optional.of(GameValueRules.OBJECTIVE);
            case Drive _, Observe _
            when part.eContainer() instanceof PlayDeclaration -> Optional.of(ExpressionContext.TEST_EXPECTATION);
            default -> Optional.empty();
        };
    }
}
