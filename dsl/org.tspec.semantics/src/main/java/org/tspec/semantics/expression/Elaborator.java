package org.tspec.semantics.expression;

import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.expression.Expr;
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
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.Elaboration;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.syntax.SourceText;

/**
 * Checks the types of an expression and lowers it to the core's form, in one pass. It knows literals, records,
 * operators and the functions of numbers; a {@link LanguageFeature} lowers all else.
 *
 * <p>Records and the operands of rules have no lowered form. An expression over them is lowered once for each field,
 * in which a record stands for that field's value and a plain number for itself.
 */
public final class Elaborator implements Elaboration {

    private final ExpressionContext context;
    private final @Nullable Job job;

    private final @Nullable SystemDeclaration peer;

    private final IdentityHashMap<Expr, Expression> origins = new IdentityHashMap<>();

    public Elaborator(ExpressionContext context, @Nullable Job job) {
        this(context, job, null);
    }

    private Elaborator(ExpressionContext context, @Nullable Job job, @Nullable SystemDeclaration peer) {
        this.context = context;
        this.job = job;
        this.peer = peer;
    }

    @Override
    public ExpressionContext context() {
        return context;
    }

    @Override
    public @Nullable Job job() {
        return job;
    }

    @Override
    public @Nullable SystemDeclaration peer() {
        return peer;
    }

    @Override
    public Elaboration on(SystemDeclaration other) {
        return new Elaborator(context, job, other);
    }

    /** How the spec spells a part of what this elaborator has made, if it does. */
    public Optional<String> spelling(Expr part) {
        return Optional.ofNullable(origins.get(part)).map(SourceText::text);
    }

    /** For values that must be known before the run, in the job around them if there is one. */
    public static Elaborator forConstantsAt(EObject where) {
        boolean definesDuration = EcoreUtil2.getContainerOfType(where, Duration.class) != null;
        return new Elaborator(ExpressionContext.CONSTANT, definesDuration ? null : Bindings.jobAt(where));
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
        Expression resolved = SpecException.resolved(expression);
        if (resolved instanceof Reference use) {
            SpecException.resolved(use.getTarget());
        }
        Optional<TypedValue> ofFeature = LanguageFeatures.first(feature -> feature.lower(resolved, field, this));
        TypedValue typed = ofFeature.isPresent() ? ofFeature.get() : lower(resolved, field);
        if (context.readsSignals()) {
            origins.putIfAbsent(typed.expr(), resolved);
        }
        return typed;
    }

    private TypedValue lower(Expression expression, @Nullable String field) {
        return switch (expression) {
            case NumberLiteral literal -> number(literal);
            case BooleanLiteral literal -> TypedValue.literal(ValueType.BOOLEAN, literal.isTruth() ? 1 : 0);
            case TextLiteral literal ->
                new TypedValue(ValueType.TEXT, new Expr.Literal(Double.NaN), true, literal.getText());
            case RecordLiteral record -> scalar(Shapes.pick(record, field));
            case Member member -> member(member);
            case Reference call when call.isCall() -> call(call, field);
            case Unary unary -> Operators.unary(unary, field(unary.getOperand(), field));
            case Binary binary ->
                Operators.binary(binary, field(binary.getLeft(), field), field(binary.getRight(), field));
            case Conditional choice ->
                Operators.choice(
                        choice,
                        field(choice.getCondition(), field),
                        field(choice.getWhenTrue(), field),
                        field(choice.getWhenFalse(), field));
            default -> throw new IllegalStateException("no feature lowers " + expression);
        };
    }

    private static TypedValue number(NumberLiteral literal) {
        String digits = literal.getDigits();
        double value = Double.parseDouble(digits);
        if (Double.isInfinite(value)) {
            throw new SpecException(literal, "out-of-range", "this number is too large", "numbers reach up to 1.7e308");
        }
        if ("ms".equals(literal.getUnit()) && value != 0) {
            value = new BigDecimal(digits).scaleByPowerOfTen(-3).doubleValue();
        }
        return TypedValue.literal(literal.getUnit() == null ? ValueType.NUMBER : ValueType.TIME, value);
    }

    private TypedValue member(Member member) {
        if (Shapes.fields(member.getOwner()).isEmpty()) {
            throw new SpecException(
                    member,
                    TypeRules.CODE,
                    "expected a record before '." + member.getKey() + "', but this is "
                            + scalar(member.getOwner()).type().phrase(),
                    "only records and the operands of rules have fields");
        }
        return field(member.getOwner(), member.getKey());
    }

    private TypedValue call(Reference call, @Nullable String field) {
        Builtins builtin = Builtins.usedBy(call).orElseThrow();
        TypeRules.requireArity(call, builtin);
        if (!builtin.function().isTimeless()) {
            context.requireTime(call, builtin.word());
        }
        return Operators.call(
                call,
                builtin,
                call.getArguments().stream()
                        .map(argument -> field(argument, field))
                        .toList());
    }
}
