package org.tspec.semantics.calibration;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalDouble;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.trace.Numbers;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.io.table.ColumnHeading;
import org.tspec.io.table.ValueTable;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;

/**
 * A value that a file gives some name.
 *
 * @param written the name as it stands there
 * @param name the same without a unit at its end
 * @param number empty if the text is none
 * @param place the file and the row, as messages name them
 */
record NamedValue(String written, String name, Unit unit, String text, OptionalDouble number, String place) {
    static NamedValue of(ValueTable.ValueCell cell) {
        ColumnHeading heading = cell.heading();
        return new NamedValue(
                heading.text(), heading.name(), Unit.named(heading.unit()), cell.text(), cell.number(), cell.place());
    }

    /** For the name of a case: a number with a decimal point, however the file has it. */
    String spelling() {
        return number.isPresent() && Double.isFinite(number.getAsDouble()) && !Character.isLetter(text.charAt(0))
                ? BigDecimal.valueOf(number.getAsDouble()).stripTrailingZeros().toPlainString()
                : text;
    }

    InputException problem(String code, String cause, String cure) {
        return new InputException(code, place + ": " + cause, cure);
    }

    /** Its value for a variable, in that variable's unit. */
    TypedValue valueFor(Endpoint target) throws InputException {
        Variable variable = target.variable();
        if (variable.type() == Variable.Type.STRING) {
            return TypedValue.word(ValueType.TEXT, text);
        }
        Optional<EnumerationType.Item> item = variable.enumeration().named(text);
        if (item.isPresent()) {
            return TypedValue.literal(ValueType.NUMBER, item.get().value());
        }
        if (number.isEmpty() && variable.enumeration().isPresent()) {
            throw problem(
                    "no-item",
                    "'" + target.name() + "' has no item '" + text + "'",
                    "give " + variable.describeValues());
        }
        boolean unlimited = number.isPresent() && Double.isInfinite(number.getAsDouble());
        double value = unlimited ? number.getAsDouble() : in(variable.declaredUnit(), target.name());
        boolean truth = variable.type() == Variable.Type.BOOLEAN;
        if (truth ? value != 0 && value != 1 : !variable.takes(value)) {
            throw problem(
                    "type",
                    "'" + target.name() + "' cannot be " + Numbers.exact(value),
                    "give " + (truth ? "true or false" : variable.describeValues()));
        }
        return TypedValue.literal(truth ? ValueType.BOOLEAN : ValueType.NUMBER, value);
    }

    /** Its value for a constant, which is like the declared one. */
    TypedValue valueFor(String constant, TypedValue declared) throws InputException {
        if (declared.type() == ValueType.TEXT || declared.type() == ValueType.ITEM) {
            return TypedValue.word(declared.type(), text);
        }
        return TypedValue.literal(
                declared.type(), in(declared.type() == ValueType.TIME ? Unit.named("s") : Unit.NONE, constant));
    }

    private double in(Unit wanted, String target) throws InputException {
        if (number.isEmpty() || !Double.isFinite(number.getAsDouble())) {
            throw ValueTable.noNumber(text, place);
        }
        LinearTransformation conversion = unit.conversionTo(wanted)
                .orElseThrow(() -> problem(
                        "unit",
                        "the value is in " + unit.name() + ", but '" + target + "' is in " + wanted.name() + ", and "
                                + unit.obstacleTo(wanted),
                        "give it in " + wanted.name()
                                + "; a description belongs below a heading such as: name,value,description"));
        return conversion.gain() * number.getAsDouble() + conversion.offset();
    }
}
