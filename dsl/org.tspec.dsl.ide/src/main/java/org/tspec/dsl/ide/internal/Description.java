package org.tspec.dsl.ide.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.core.trace.Numbers;
import org.tspec.dsl.internal.semantics.Builtins;
import org.tspec.dsl.internal.semantics.Fmus;
import org.tspec.dsl.internal.semantics.Options;
import org.tspec.dsl.internal.semantics.Problem;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.Variable;
import org.tspec.model.Builtin;
import org.tspec.model.FmuInstance;
import org.tspec.model.Named;
import org.tspec.model.Option;
import org.tspec.model.Port;
import org.tspec.model.Value;
import org.tspec.model.With;

/**
 * What completion and hover say of one thing.
 *
 * @param detail one line
 */
record Description(String detail, String text) {
    private static final int LONGEST_DETAIL = 100;

    static Description of(Variable variable) {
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
        return new Description(
                variable.unit().isEmpty() ? causality : causality + ", " + variable.unit(),
                lines(variable.description(), String.join(", ", facts)));
    }

    /** From its row of the manual: name, values, default and meaning. */
    static Description of(Options option) {
        List<String> cells =
                List.of(option.manualRow().replaceAll("^\\| | \\|$", "").split(" \\| ", 4));
        return new Description(cells.get(1) + "; default " + cells.get(2), cells.get(3));
    }

    /** The options that could stand where one does. */
    static List<Options> optionsAt(Option option) {
        return Options.of(ownerOf(option));
    }

    /** The block or the expression that an option is for. */
    static EObject ownerOf(Option option) {
        return option.eContainer() instanceof With with ? with.eContainer() : option.eContainer();
    }

    static Description of(FmuArchive archive) {
        ModelDescription model = archive.description();
        return new Description(
                model.modelName() + ", FMI " + model.fmiVersion() + " "
                        + archive.interfaceType().phrase(),
                lines(model.description(), model.variables().size() + " variables"));
    }

    /** A declaration's first line and its comments, and what the FMU says of the thing behind it. */
    static Description of(Named named, Project project) {
        if (named instanceof Builtin element) {
            Builtins builtin = Builtins.of(element);
            return new Description(builtin.signature(), Help.builtin(builtin));
        }
        Optional<Description> behind = unlessBroken(() -> switch (named) {
            case Port port -> of(Fmus.variable(port.getBinding()));
            case FmuInstance instance -> of(Fmus.archive(instance));
            default -> throw Problem.elsewhere();
        });
        String more = behind.map(found -> lines(found.detail, found.text)).orElse("");
        INode node = NodeModelUtils.getNode(named);
        if (node == null) {
            return new Description("component " + named.getName(), more);
        }
        String text = project.text(named.eResource());
        int end = Math.min(node.getEndOffset(), text.length());
        String head = text.substring(node.getOffset(), Math.min(end, node.getOffset() + LONGEST_DETAIL))
                .lines()
                .findFirst()
                .orElse("");
        int block = named instanceof Value ? -1 : head.indexOf('{');
        return new Description(
                (block < 0 ? head : head.substring(0, block)).strip(),
                lines(lines(commentsAbove(text, node.getOffset()), commentBehind(text, end)), more));
    }

    /** Looks something up that a mistake in the spec may hide. */
    static <T> Optional<T> unlessBroken(Supplier<T> lookup) {
        try {
            return Optional.of(lookup.get());
        } catch (Problem _) {
            return Optional.empty();
        }
    }

    private static String commentsAbove(String text, int offset) {
        Deque<String> comments = new ArrayDeque<>();
        int start = text.lastIndexOf('\n', offset - 1) + 1;
        if (!text.substring(start, offset).isBlank()) {
            return "";
        }
        while (start > 0) {
            int above = text.lastIndexOf('\n', start - 2) + 1;
            String line = text.substring(above, start).replace('\uFEFF', ' ').strip();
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
