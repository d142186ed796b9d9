package org.tspec.dsl.internal.semantics;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.expression.Expr;
import org.tspec.core.expression.GameSignals;
import org.tspec.model.Expression;
import org.tspec.model.GameValue;
import org.tspec.model.GameVariable;
import org.tspec.model.Let;
import org.tspec.model.ModelPackage;
import org.tspec.model.Reference;

/** Lowers the variables and the {@code let}s of games. A {@code let} is written out wherever it is used. */
public final class GameValues {
    private static final int MOST_PARTS = 5000;
    private static final int LONGEST_CHAIN = 50;

    private GameValues() {}

    /** Checks a {@code let}, and throws its own first mistake. */
    public static void check(Let let) {
        parts(let, new ArrayList<>());
        var elaborator = new Elaborator(Place.OBJECTIVE, null);
        Set<String> fields = Shapes.fields(let.getValue());
        if (fields.isEmpty()) {
            elaborator.scalar(let.getValue());
        }
        fields.forEach(field -> elaborator.field(let.getValue(), field));
    }

    static Set<String> fields(Let let) {
        return Shapes.fields(definition(let));
    }

    static Typed use(Reference use, GameValue value, @Nullable String field, Place place) {
        place.require(use, value.getName(), Place.GAME, Place.OBJECTIVE, Place.TEST_EXPECTATION);
        if (value instanceof GameVariable variable) {
            return Typed.varying(
                    variable.getLow() == null ? Type.BOOLEAN : Type.NUMBER,
                    new Expr.Signal(GameSignals.variable(variable.getName())));
        }
        Expression definition = definition((Let) value);
        Set<String> fields = fields((Let) value);
        if (!fields.isEmpty() && (field == null || !fields.contains(field))) {
            throw new Problem(
                    use,
                    TypeRules.CODE,
                    "'" + value.getName() + "' is a record",
                    "pick one of its fields: " + Hints.list(fields));
        }
        Typed typed = Problem.quietly(() -> new Elaborator(Place.OBJECTIVE, null).field(definition, field));
        if (place != Place.OBJECTIVE && typed.expr().flatten().contains(new Expr.Signal(GameSignals.TURN))) {
            throw new Problem(
                    use,
                    "misplaced",
                    "'" + value.getName() + "' cannot be used here",
                    "it reads 'turn', which only an objective may");
        }
        return typed;
    }

    static Typed turn(Reference use, Place place) {
        place.require(use, Builtins.TURN.word(), Place.OBJECTIVE);
        return Typed.varying(Type.NUMBER, new Expr.Signal(GameSignals.TURN));
    }

    private static Expression definition(Let let) {
        Problem.quietly(() -> parts(let, new ArrayList<>()));
        return let.getValue();
    }

    /** The size of a {@code let} when it is written out. It runs before lowering, which thus cannot loop or explode. */
    private static int parts(Let let, List<Let> path) {
        if (path.indexOf(let) > 0) {
            throw Problem.elsewhere();
        }
        if (path.contains(let)) {
            throw new Problem(
                    let,
                    ModelPackage.Literals.NAMED__NAME,
                    "cycle",
                    "'" + let.getName() + "' depends on itself",
                    "define it by the variables");
        }
        path.add(let);
        int parts = 0;
        for (Expression part : EcoreUtil2.eAllOfType(Problem.resolved(let.getValue()), Expression.class)) {
            parts += part instanceof Reference use && use.getTarget() instanceof Let used ? parts(used, path) + 1 : 1;
            if (parts > MOST_PARTS || path.size() >= LONGEST_CHAIN) {
                throw new Problem(
                        path.getFirst(),
                        ModelPackage.Literals.NAMED__NAME,
                        "too-large",
                        "written out, this has more than " + MOST_PARTS + " parts, or a chain of " + LONGEST_CHAIN
                                + " lets",
                        "simplify it");
            }
        }
        path.removeLast();
        return parts;
    }
}
