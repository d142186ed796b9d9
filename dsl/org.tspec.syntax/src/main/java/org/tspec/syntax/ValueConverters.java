package org.tspec.syntax;

import com.google.inject.Singleton;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.eclipse.xtext.conversion.IValueConverter;
import org.eclipse.xtext.conversion.ValueConverter;
import org.eclipse.xtext.conversion.impl.AbstractDeclarativeValueConverterService;
import org.eclipse.xtext.nodemodel.INode;
import org.jspecify.annotations.Nullable;
import org.tspec.core.spec.SpecPrinter;

/** Takes the quotes off strings and names. Neither has escapes: a backslash is itself. */
@Singleton
public class ValueConverters extends AbstractDeclarativeValueConverterService {

    /** Outside backticks, a dotted name may have spaces around its dots. */
    private static final Pattern QUOTED_OR_SPACE = Pattern.compile("`([^`]*)`|\\s+");

    private static final Converter NAME =
            new Converter(text -> QUOTED_OR_SPACE.matcher(text).replaceAll("$1"), SpecPrinter::afterDot);

    @ValueConverter(rule = "STRING")
    public IValueConverter<String> string() {
        return new Converter(text -> text.substring(1, text.length() - 1), value -> '"' + value + '"');
    }

    @ValueConverter(rule = "Name")
    public IValueConverter<String> name() {
        return NAME;
    }

    @ValueConverter(rule = "Word")
    public IValueConverter<String> word() {
        return NAME;
    }

    @ValueConverter(rule = "VariableName")
    public IValueConverter<String> variableName() {
        return NAME;
    }

    private record Converter(UnaryOperator<String> read, UnaryOperator<String> write)
            implements IValueConverter<String> {
        @Override
        public String toValue(@Nullable String text, INode node) {
            return text == null ? "" : read.apply(text);
        }

        @Override
        public String toString(String value) {
            return write.apply(value);
        }
    }
}
