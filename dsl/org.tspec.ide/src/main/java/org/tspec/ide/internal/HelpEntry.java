package org.tspec.ide.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.Variable;
import org.tspec.io.table.ColumnHeading;
import org.tspec.io.text.TextFiles;
import org.tspec.model.Builtin;
import org.tspec.model.EnumerationItem;
import org.tspec.model.FmuInstance;
import org.tspec.model.LogOutput;
import org.tspec.model.Named;
import org.tspec.model.Option;
import org.tspec.model.Port;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Value;
import org.tspec.model.With;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.log.LogLookup;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.syntax.SourceText;

/**
 * What completion and hover say of one thing.
 *
 * @param detail one line
 */
record HelpEntry(String detail, String text) {
    private static final int LONGEST_DETAIL = 100;

    static HelpEntry of(Variable variable) {
        String causality = variable.causality().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        var facts = new ArrayList<>(List.of(
                variable.storage().fmi3Name(), variable.variability().name().toLowerCase(Locale.ROOT)));
        if (variable.settable() && variable.type() != Variable.Type.STRING) {
            facts.add("start "
                    + (variable.type() == Variable.Type.BOOLEAN
                            ? String.valueOf(variable.start() != 0)
                            : Numbers.exact(variable.start())));
        }
        if (variable.enumeration().isPresent()) {
            facts.add("items " + variable.enumeration().describe());
        }
        if (Double.isFinite(variable.min())) {
            facts.add("min " + Numbers.exact(variable.min()));
        }
        if (Double.isFinite(variable.max())) {
            facts.add("max " + Numbers.exact(variable.max()));
        }
        return new HelpEntry(
                variable.unit().isEmpty() ? causality : causality + ", " + variable.unit(),
                lines(variable.description(), String.join(", ", facts)));
    }

    static HelpEntry of(ColumnHeading column) {
        return new HelpEntry("column " + column.name() + (column.unit().isEmpty() ? "" : ", " + column.unit()), "");
    }

    static HelpEntry of(OptionDefinition option) {
        return new HelpEntry(
                option.kind().phrase() + "; default " + option.fallback().phrase(), option.help());
    }

    /** The options that could stand where one does. */
    static List<OptionDefinition> optionsAt(Option option) {
        return Options.knownTo(ownerOf(option));
    }

    /** The block or the expression that an option is for. */
    static EObject ownerOf(Option option) {
        return option.eContainer() instanceof With with ? with.eContainer() : option.eContainer();
    }

    static HelpEntry of(FmuArchive archive) {
        ModelDescription model = archive.description();
        return new HelpEntry(
                model.modelName() + ", FMI " + model.fmiVersion() + " "
                        + archive.interfaceType().phrase(),
                lines(model.description(), model.variables().size() + " variables"));
    }

    /** A declaration's first line and its comments, and what the FMU says of the thing behind it. */
    static HelpEntry of(Named named, LoadedSpecs loaded) {
        if (named instanceof Builtin element) {
            BuiltinName builtin = LanguageFeatures.builtin(element);
            return new HelpEntry(builtin.signature(), builtin.help());
        }
        if (named instanceof EnumerationItem) {
            return new HelpEntry("item " + named.getName(), "An item of an enumeration, which the FMU names.");
        }
        Optional<HelpEntry> behind = SpecException.unlessBroken(() -> switch (named) {
            case Port port -> of(FmuLookup.variable(port.getBinding()));
            case LogOutput output ->
                of(LogLookup.heading(output, (SystemDeclaration) output.eContainer())
                        .orElseThrow(SpecException::elsewhere));
            case FmuInstance instance -> of(FmuLookup.archive(instance));
            default -> throw SpecException.elsewhere();
        });
        String more = behind.map(found -> lines(found.detail, found.text)).orElse("");
        INode node = NodeModelUtils.getNode(SourceText.original(named));
        if (node == null) {
            return new HelpEntry("component " + named.getName(), more);
        }
        String text = loaded.text(SourceText.original(named).eResource());
        int end = Math.min(node.getEndOffset(), text.length());
        String head = text.substring(node.getOffset(), Math.min(end, node.getOffset() + LONGEST_DETAIL))
                .lines()
                .findFirst()
                .orElse("");
        int block = named instanceof Value ? -1 : head.indexOf('{');
        return new HelpEntry(
                (block < 0 ? head : head.substring(0, block)).strip(),
                lines(lines(commentsAbove(text, node.getOffset()), commentBehind(text, end)), more));
    }

    private static String commentsAbove(String text, int offset) {
        Deque<String> comments = new ArrayDeque<>();
        int start = text.lastIndexOf('\n', offset - 1) + 1;
        if (!text.substring(start, offset).isBlank()) {
            return "";
        }
        while (start > 0) {
            int above = text.lastIndexOf('\n', start - 2) + 1;
            String line = TextFiles.withoutMark(text.substring(above, start)).strip();
            if (!line.startsWith("//")) {
                break;
            }
            comments.push(line.substring(2).strip());
            start = above;
        }
        return String.join(" ", comments);
    }

    private static String commentBehind(String text, int offset) {
        Matcher comment = Pattern.compile("[ \\t]*//(.*)").matcher(text).region(offset, text.length());
        return comment.lookingAt() ? comment.group(1).strip() : "";
    }

    private static String lines(String first, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + "\n" + second;
    }
}
