package org.tspec.export.internal;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.cosim.StartValue;
import org.tspec.fmi.Variable;

/** How an SSP spells the types, the sizes and the values of variables. */
final class SspValues {
    private SspValues() {}

    /** Version 2.0 names each size, but its Real and Integer are the common ones, which readers of 1.0 know too. */
    static String typeName(Variable.Storage storage) {
        return switch (storage) {
            case FLOAT64 -> "Real";
            case INT32 -> "Integer";
            case FLOAT32, INT8, UINT8, INT16, UINT16, UINT32, INT64, UINT64, BOOLEAN, STRING, BINARY ->
                storage.fmi3Name();
        };
    }

    static void addDimensions(XmlBuilder holder, Variable variable) {
        variable.dimensions().forEach(size -> holder.child("ssc:Dimension").with("size", String.valueOf(size)));
    }

    /** Adds a parameter with the values of a scalar, or of all elements of an array. An item is given by its name. */
    static void addParameter(XmlBuilder list, String name, List<StartValue> values) {
        Variable variable = values.getFirst().variable();
        List<String> items = values.stream()
                .flatMap(value -> value instanceof StartValue.Numeric(var _, double number)
                        ? variable.enumeration().numbered(number).stream()
                        : List.<EnumerationType.Item>of().stream())
                .map(EnumerationType.Item::name)
                .toList();
        boolean named = items.size() == values.size();
        List<String> texts =
                named ? items : values.stream().map(SspValues::text).toList();
        XmlBuilder parameter = list.child("ssv:Parameter").with("name", name);
        XmlBuilder typed = parameter.child("ssv:" + (named ? "Enumeration" : typeName(variable.storage())));
        if (texts.size() > 1 && (named || variable.type() == Variable.Type.STRING)) {
            texts.forEach(text -> typed.child("ssv:Value").with("value", text));
        } else {
            typed.with("value", String.join(" ", texts));
        }
        addDimensions(parameter, variable);
    }

    private static String text(StartValue value) {
        return switch (value) {
            case StartValue.Text(var _, String text) -> text;
            case StartValue.Numeric(var variable, double number) -> text(variable.storage(), number);
        };
    }

    static String text(Variable.Storage storage, double number) {
        return switch (storage) {
            case BOOLEAN -> String.valueOf(number != 0);
            case FLOAT32, FLOAT64, STRING, BINARY -> XmlBuilder.number(number);
            case INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64 -> String.valueOf((long) number);
            // As a double, the largest value is one more than the type holds.
            case UINT64 ->
                new BigDecimal(number)
                        .toBigInteger()
                        .min(BigInteger.TWO.pow(Long.SIZE).subtract(BigInteger.ONE))
                        .toString();
        };
    }
}
