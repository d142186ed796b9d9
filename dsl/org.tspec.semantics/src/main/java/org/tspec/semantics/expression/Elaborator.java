package org.tspec.semantics.expression;

import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.trace.Times;
import org.tspec.expression.Expr;
import org.tspec.model.Binary;
import org.tspec.model.BooleanLiteral;
import org.tspec.model.Builtin;
import org.tspec.model.Conditional;
import org.tspec.model.Constant;
import org.tspec.model.Duration;
import org.tspec.model.Expression;
import org.tspec.model.Field;
import org.tspec.model.GameValue;
import org.tspec.model.Job;
import org.tspec.model.Matches;
import org.tspec.model.Member;
import org.tspec.model.NamedRequirement;
import org.tspec.model.NumberLiteral;
import org.tspec.model.Parameter;
import org.tspec.model.Port;
import org.tspec.model.RecordLiteral;
import org.tspec.model.Reference;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Temporal;
import org.tspec.model.TextLiteral;
import org.tspec.model.Unary;
import org.tspec.model.Until;
import org.tspec.model.Value;
import org.tspec.model.Whenever;
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.game.GameValues;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Systems;
import org.tspec.semantics.table.Baselines;
import org.tspec.semantics.table.OutputsUnder;
import org.tspec.syntax.SourceText;

/**
 * Checks the types of an expression and lowers it to the core's form, in one pass. The first mistake is thrown as a
 * {@link SpecException}.
 *
 * <p>Records and the operands of rules have no lowered form. An expression over them is lowered once for each field,
 * in which a record stands for that field's value and a plain number for itself.
 */
public final class Elaborator {
    /** Stands for any channel where a rule is checked apart from a system. */
    public static final String ANY_CHANNEL = "";

    private final ExpressionContext place;
    private final @Nullable Job job;

    /** The system whose signals are meant, where that is not the job's. */
    private final @Nullable SystemDeclaration peer;

    private final IdentityHashMap<Expr, Expression> origins = new IdentityHashMap<>();

    /** {@code job} gives {@code duration} its value; a rule and a requirement are checked without one too. */
    public Elaborator(ExpressionContext place, @Nullable Job job) {
        this(place, job, null);
    }

    private Elaborator(ExpressionContext place, @Nullable Job job, @Nullable SystemDeclaration peer) {
        this.place = place;
        this.job = job;
        this.peer = peer;
    }

    /** An elaborator that reads the signals of the same names in another system. */
    public Elaborator on(SystemDeclaration other) {
        return new Elaborator(place, job, other);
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

    /** Elaborates a number, a condition or text. */
    public TypedValue scalar(Expression expression) {
        return field(expression, null);
    }

    public TypedValue number(Expression expression, @Nullable String field) {
        return TypeRules.number(expression, field(expression, field));
    }

    /** Elaborates a condition, which only a test may make temporal. */
    public TypedValue formula(Expression expression) {
        return TypeRules.formula(expression, scalar(expression));
    }

    /** Elaborates one field of an expression; with null, a record is a mistake. */
    public TypedValue field(@Nullable Expression expression, @Nullable String field) {
        Expression resolved = SpecException.resolved(expression);
        TypedValue typed = lower(resolved, field);
        if (place == ExpressionContext.TEST_EXPECTATION) {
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
            case RecordLiteral record -> scalarOrField(pick(record, field), field);
            case Member member -> member(member);
            case Reference reference -> reference.isCall() ? call(reference, field) : name(reference, field);
            case Unary unary -> Operators.unary(unary, field(unary.getOperand(), field));
            case Binary binary ->
                Operators.binary(binary, field(binary.getLeft(), field), field(binary.getRight(), field));
            case Conditional choice ->
                Operators.choice(
                        choice,
                        field(choice.getCondition(), field),
                        field(choice.getWhenTrue(), field),
                        field(choice.getWhenFalse(), field));
            case Matches matches -> {
                place.require(matches, "matches", ExpressionContext.TEST_EXPECTATION);
                yield TypedValue.varying(ValueType.FORMULA, Baselines.lower(matches, this, job));
            }
            case Expression temporal -> TypedValue.varying(ValueType.FORMULA, temporal(temporal));
        };
    }

    /** In a rule, <code>{x: a}</code> takes channel x of a. Elsewhere records do not nest. */
    private TypedValue scalarOrField(Expression value, @Nullable String field) {
        return field(value, place == ExpressionContext.RULE_CLAUSE ? field : null);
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

    private static Expression pick(RecordLiteral record, @Nullable String field) {
        List<String> keys = record.getFields().stream().map(Field::getKey).toList();
        if (field == null) {
            throw new SpecException(
                    record,
                    TypeRules.CODE,
                    "expected one value, but this is a record",
                    "pick a field, as in ." + keys.getFirst());
        }
        if (!keys.contains(field)) {
            throw new SpecException(
                    record,
                    "unknown-field",
                    "this record has no field '" + field + "'",
                    "its fields are " + Hints.list(keys));
        }
        return record.getFields().get(keys.indexOf(field)).getValue();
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

    private TypedValue name(Reference reference, @Nullable String field) {
        return switch (SpecException.resolved(reference.getTarget())) {
            case Constant constant -> Constants.value(reference, constant, field);
            case Port port -> signal(reference, port.getName(), port);
            case NamedRequirement requirement -> Expectations.use(reference, requirement, job, this);
            case Parameter parameter -> parameter(reference, parameter, field);
            case GameValue value -> GameValues.use(reference, value, field, place);
            case Builtin builtin when Builtins.of(builtin) == Builtins.TURN -> GameValues.turn(reference, place);
            case Value builtin -> builtinName(reference, Builtins.of((Builtin) builtin));
        };
    }

    /** A requirement may be expected on any system that has signals of the names which it uses. */
    private TypedValue signal(Reference reference, String name, Port declared) {
        place.require(reference, name, ExpressionContext.TEST_EXPECTATION);
        SystemDeclaration system =
                peer != null ? peer : job instanceof SystemJob run ? SpecException.resolved(run.getSystem()) : null;
        Port port = system == null
                ? declared
                : Systems.port(system, name)
                        .orElseThrow(() -> new SpecException(
                                reference,
                                "unknown-name",
                                "'" + system.getName() + "' has no signal '" + name + "'",
                                "declare an input or an output of that name there"));
        return TypedValue.varying(
                SpecException.quietly(() -> Fmus.typeOf(Fmus.variable(port.getBinding()))),
                new Expr.Signal(peer == null ? name : Expr.Matches.signalOf(peer.getName(), name)));
    }

    private TypedValue parameter(Reference reference, Parameter parameter, @Nullable String field) {
        place.require(reference, parameter.getName(), ExpressionContext.RULE_CLAUSE);
        if (parameter.getRange() != null) {
            return TypedValue.varying(
                    SpecException.quietly(() -> Values.typeOf(parameter.getRange())),
                    new Expr.Signal(parameter.getName()));
        }
        return TypedValue.varying(
                ValueType.UNITLESS, new Expr.Channel(parameter.getName(), Objects.requireNonNull(field)));
    }

    private TypedValue builtinName(Reference reference, Builtins builtin) {
        if (builtin == Builtins.TIME) {
            place.require(
                    reference,
                    builtin.word(),
                    ExpressionContext.DRIVE,
                    ExpressionContext.TEST_EXPECTATION,
                    ExpressionContext.RULE_CLAUSE);
            return TypedValue.varying(ValueType.TIMED, new Expr.Time());
        }
        if (builtin != Builtins.DURATION) {
            ExpressionContext allowed = switch (builtin) {
                case CELL, ROW -> ExpressionContext.CHANGE;
                case BEFORE, AFTER -> ExpressionContext.CLAIM;
                default -> ExpressionContext.SEARCH_EXPECTATION;
            };
            place.require(reference, builtin.word(), allowed);
            return TypedValue.varying(ValueType.NUMBER, new Expr.Signal(builtin.word()));
        }
        if (job != null) {
            Job known = job;
            return TypedValue.literal(
                    ValueType.TIME, Times.seconds(SpecException.quietly(() -> Values.durationNanos(known))));
        }
        if (Bindings.isInRequirement(reference)) {
            throw SpecException.elsewhere(); // It is checked in each job that expects it.
        }
        place.require(reference, builtin.word(), ExpressionContext.RULE_CLAUSE);
        return TypedValue.varying(ValueType.TIME, new Expr.Signal(builtin.word()));
    }

    private TypedValue call(Reference call, @Nullable String field) {
        Builtins builtin = Builtins.of((Builtin) SpecException.resolved(call.getTarget()));
        if (Measures.includes(builtin)) {
            place.require(call, builtin.word(), ExpressionContext.TEST_EXPECTATION);
            return Measures.call(call, builtin, this);
        }
        Operators.requireArity(call, builtin);
        if (builtin == Builtins.OUTPUT_UNDER) {
            return OutputsUnder.call(call, this);
        }
        if (builtin == Builtins.HEADROOM) {
            place.require(call, builtin.word(), ExpressionContext.RULE_CLAUSE);
            if (call.getArguments().getFirst() instanceof Reference argument
                    && SpecException.resolved(argument.getTarget()) instanceof Parameter operand
                    && operand.getRange() == null) {
                return TypedValue.varying(ValueType.NUMBER, new Expr.Headroom(operand.getName()));
            }
            throw new SpecException(
                    call,
                    TypeRules.CODE,
                    "'headroom' takes an operand of the rule",
                    "write headroom(a), where a is a parameter without a range");
        }
        if (!builtin.function().isTimeless()) {
            place.require(
                    call,
                    builtin.word(),
                    ExpressionContext.DRIVE,
                    ExpressionContext.TEST_EXPECTATION,
                    ExpressionContext.RULE_CLAUSE);
        }
        return Operators.call(
                call,
                builtin,
                call.getArguments().stream()
                        .map(argument -> field(argument, field))
                        .toList());
    }

    private Expr temporal(Expression expression) {
        String word = expression instanceof Temporal temporal
                ? temporal.getOperator()
                : expression instanceof Until ? "until" : "whenever";
        place.require(expression, word, ExpressionContext.TEST_EXPECTATION);
        return switch (expression) {
            case Temporal temporal
            when word.equals("always") ->
                new Expr.Always(
                        Values.window(temporal.getWindow()),
                        formula(temporal.getOperand()).expr());
            case Temporal temporal ->
                new Expr.Eventually(
                        Values.window(temporal.getWindow()),
                        formula(temporal.getOperand()).expr());
            case Until until ->
                new Expr.Until(
                        Values.window(until.getWindow()),
                        formula(until.getLeft()).expr(),
                        formula(until.getRight()).expr());
            case Whenever whenever ->
                new Expr.Whenever(
                        formula(whenever.getTrigger()).expr(),
                        formula(whenever.getResponse()).expr());
            default -> throw new IllegalArgumentException(expression.eClass().getName());
        };
    }
}
