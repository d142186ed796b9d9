package org.tspec.semantics.expression;

import static org.tspec.semantics.common.SpecException.resolved;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.model.Binary;
import org.tspec.model.BooleanLiteral;
import org.tspec.model.Conditional;
import org.tspec.model.Duration;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.Member;
import org.tspec.model.NumberLiteral;
import org.tspec.model.RecordLiteral;
import org.tspec.model.Reference;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.TextLiteral;
import org.tspec.model.Unary;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.Expansion;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;

/**
 * Checks the types of an expression and lowers it to the core's form, in one pass. It knows literals, records,
 * operators and the functions of numbers; a {@link LanguageFeature} lowers all else.
 *
 * <p>Records and the operands of rules have no lowered form. An expression over them is lowered once for each field,
 * in which a record stands for that field's value and a plain number for itself.
 *
 * @param signals gives the value of a signal by its name
 * @param condition whether this is the condition of an implication
 * @param enumeration the one whose items have their numbers here
 */
public record Elaborator(
        ExpressionContext context,
        @Nullable Job job,
        @Nullable SystemDeclaration peer,
        PartOrigins origins,
        Function<String, Expr> signals,
        boolean condition,
        EnumerationType enumeration)
        implements ExpressionSite {
    private static final Map<String, String> SECONDS =
            Map.of("us", "1e-6", "ms", "1e-3", "s", "1", "min", "60", "h", "3600");

    public Elaborator(ExpressionContext context, @Nullable Job job) {
        this(context, job, Expr.Signal::new);
    }

    public Elaborator(ExpressionContext context, @Nullable Job job, Function<String, Expr> signals) {
        this(context, job, null, new PartOrigins(), signals, false, EnumerationType.NONE);
    }

    /** For a formula on the signals of a run. A requirement is checked without a job too. */
    public static Elaborator forSignals(@Nullable Job job) {
        return new Elaborator(ExpressionContext.TEST_EXPECTATION, job);
    }

    @Override
    public ExpressionSite on(SystemDeclaration other) {
        return new Elaborator(context, job, other, new PartOrigins(), signals, condition, enumeration);
    }

    @Override
    public Elaborator inCondition() {
        return new Elaborator(context, job, peer, origins, signals, true, enumeration);
    }

    @Override
    public Elaborator meeting(EnumerationType other) {
        return other.equals(enumeration)
                ? this
                : new Elaborator(context, job, peer, origins, signals, condition, other);
    }

    @Override
    public Expr signal(String name) {
        return signals.apply(name);
    }

    /** For values that must be known before the run, in the job around them if there is one. */
    public static Elaborator forConstantsAt(EObject where) {
        boolean definesDuration = EcoreUtil2.getContainerOfType(where, Duration.class) != null;
        return new Elaborator(ExpressionContext.CONSTANT, definesDuration ? null : Environment.jobAt(where));
    }

    public TypedValue number(Expression expression, @Nullable String field) {
        return TypeRules.number(expression, field(expression, field));
    }

    /** Elaborates a condition, which only a test may make temporal. */
    public TypedValue formula(Expression expression) {
        return TypeRules.formula(expression, scalar(expression));
    }

    @Override
    public TypedValue field(@Nullable Expression expression, @Nullable String field) {
        Expression resolved = resolved(expression);
        if (resolved instanceof Reference use) {
            resolved(use.getTarget());
        }
        Expansion.countPart();
        TypedValue typed = LanguageFeatures.first(feature -> feature.lower(resolved, field, this))
                .orElseGet(() -> lower(resolved, field));
        if (typed.type() == ValueType.ITEM && typed.constant() && enumeration.isPresent()) {
            typed = EnumerationRules.numbered(resolved, typed.text(), enumeration);
        }
        if (condition && onlyDecides(typed)) {
            typed = new TypedValue(typed.type(), typed.expr().withoutMargin(), typed.constant(), "", typed.quantity());
        }
        if (context.readsSignals()) {
            origins.add(typed, resolved);
        }
        return typed;
    }

    /**
     * Where an equality, an edge or a comparison of whole numbers holds, its margin is always about the same and small. It
     * would hide the margin of the conclusion.
     */
    private static boolean onlyDecides(TypedValue typed) {
        return typed.expr() instanceof Expr.Comparison(var operator, var _, var _)
                ? typed.quantity().whole()
                        || operator == ComparisonOperator.EQUAL
                        || operator == ComparisonOperator.NOT_EQUAL
                : typed.expr() instanceof Expr.Call call && call.function() == MathFunction.RISES;
    }

    private TypedValue lower(Expression expression, @Nullable String field) {
        return switch (expression) {
            case NumberLiteral literal -> number(literal);
            case BooleanLiteral literal -> TypedValue.literal(ValueType.BOOLEAN, literal.isTruth() ? 1 : 0);
            case TextLiteral literal -> TypedValue.word(ValueType.TEXT, literal.getText());
            case RecordLiteral record -> scalar(RecordShape.pick(record, field));
            case Member member -> member(member);
            case Reference call when call.isCall() -> call(call, field);
            case Unary unary ->
                OperatorRules.unary(
                        unary, (isCondition(unary) ? inCondition() : this).field(unary.getOperand(), field));
            case Binary binary -> binary(binary, field);
            case Conditional choice -> {
                TypedValue test = meeting(EnumerationType.NONE).field(choice.getCondition(), field);
                List<TypedValue> branches = pair(choice.getWhenTrue(), choice.getWhenFalse(), field);
                yield OperatorRules.choice(choice, test, branches.getFirst(), branches.getLast());
            }
            default -> throw new IllegalStateException("no feature lowers " + expression);
        };
    }

    /** {@code not (A and B)} and {@code not A or B} are implications too. */
    private static boolean isCondition(Unary unary) {
        return unary.getOperator().equals("not")
                && ((unary.getOperand() instanceof Binary inner
                                && inner.getOperator().equals("and"))
                        || (unary.eContainer() instanceof Binary outer
                                && outer.getOperator().equals("or")));
    }

    private TypedValue binary(Binary binary, @Nullable String field) {
        List<TypedValue> operands = binary.getOperator().equals("implies")
                ? List.of(inCondition().field(binary.getLeft(), field), field(binary.getRight(), field))
                : meeting(EnumerationType.NONE).pair(binary.getLeft(), binary.getRight(), field);
        return OperatorRules.binary(binary, operands.getFirst(), operands.getLast());
    }

    /** Two values that meet, so that an item in one takes its number from the enumeration of the other. */
    private List<TypedValue> pair(Expression left, Expression right, @Nullable String field) {
        TypedValue first = field(left, field);
        TypedValue second = field(right, field);
        return List.of(
                first.type() == ValueType.ITEM
                                && second.quantity().enumeration().isPresent()
                        ? meeting(second.quantity().enumeration()).field(left, field)
                        : first,
                second.type() == ValueType.ITEM
                                && first.quantity().enumeration().isPresent()
                        ? meeting(first.quantity().enumeration()).field(right, field)
                        : second);
    }

    private static TypedValue number(NumberLiteral literal) {
        String digits = literal.getDigits();
        double value = Double.parseDouble(digits);
        if (Double.isInfinite(value)) {
            throw Problem.OUT_OF_RANGE.at(literal, "this number is too large", "numbers reach up to 1.7e308");
        }
        if (literal.getUnit() != null && value != 0) {
            value = new BigDecimal(digits)
                    .multiply(new BigDecimal(SECONDS.get(literal.getUnit())))
                    .doubleValue();
        }
        return TypedValue.literal(literal.getUnit() == null ? ValueType.NUMBER : ValueType.TIME, value);
    }

    private TypedValue member(Member member) {
        if (RecordShape.fields(member.getOwner()).isEmpty()) {
            throw Problem.TYPE.at(
                    member,
                    "expected a record before '." + member.getKey() + "', but this is "
                            + scalar(member.getOwner()).type().phrase(),
                    "only records and the operands of rules have fields");
        }
        return field(member.getOwner(), member.getKey());
    }

    private TypedValue call(Reference call, @Nullable String field) {
        Builtins builtin = Builtins.usedBy(call).orElseThrow();
        TypeRules.requireArity(call, builtin);
        if (!builtin.isTimeless()) {
            context.requireTime(call, builtin.word());
        }
        TypedValue value = FunctionRules.call(
                call,
                builtin,
                call.getArguments().stream()
                        .map(argument -> field(argument, field))
                        .toList());
        if (builtin != Builtins.RATE || !context.equals(ExpressionContext.WAIT)) {
            return value;
        }
        // The rate of sample 0 is that of sample 1, which a wait cannot know yet.
        var started = new Expr.Comparison(ComparisonOperator.GREATER, new Expr.Time(), new Expr.Literal(0));
        return TypedValue.varying(value.type(), new Expr.Choice(started, value.expr(), new Expr.Literal(0)))
                .as(value.quantity());
    }
}
