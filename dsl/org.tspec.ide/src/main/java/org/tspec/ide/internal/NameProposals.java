package org.tspec.ide.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.scoping.IScope;
import org.eclipse.xtext.scoping.IScopeProvider;
import org.jspecify.annotations.Nullable;
import org.tspec.fmi.Variable;
import org.tspec.ide.Completion;
import org.tspec.ide.internal.text.NameSpelling;
import org.tspec.model.Assignment;
import org.tspec.model.Builtin;
import org.tspec.model.Connect;
import org.tspec.model.Constant;
import org.tspec.model.Fault;
import org.tspec.model.Field;
import org.tspec.model.FmuInstance;
import org.tspec.model.Focus;
import org.tspec.model.Input;
import org.tspec.model.Job;
import org.tspec.model.Member;
import org.tspec.model.Metamorphic;
import org.tspec.model.ModelFactory;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;
import org.tspec.model.NumberLiteral;
import org.tspec.model.Option;
import org.tspec.model.Output;
import org.tspec.model.Reference;
import org.tspec.model.Skipped;
import org.tspec.model.Value;
import org.tspec.model.VariableReference;
import org.tspec.semantics.Language;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.ExpressionContext;
import org.tspec.semantics.expression.Shapes;
import org.tspec.semantics.forecast.Metamorphics;
import org.tspec.semantics.option.OptionTexts;
import org.tspec.semantics.scoping.Scopes;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Systems;

/** Proposes what the model and the FMUs know: declarations, functions, options, fields and variables. */
record NameProposals(LoadedSpecs project, ProposalCollector.Typing typing, ProposalCollector proposals) {
    /** {@code stand} is the name that stands in for the one being typed. */
    void names(NameOccurrence stand, @Nullable ExpressionContext place, boolean beforeArguments) {
        switch (stand.owner()) {
            case Option option ->
                HelpEntry.optionsAt(option).stream()
                        .filter(known -> EcoreUtil2.eAllOfType(HelpEntry.ownerOf(option), Option.class).stream()
                                .noneMatch(given -> known.key().equals(given.getKey())))
                        .forEach(known -> proposals.offer(
                                typing,
                                Completion.Kind.OPTION,
                                known.key(),
                                NameSpelling::spell,
                                () -> HelpEntry.of(known)));
            case Reference word
            when !OptionTexts.wordsFor(word).isEmpty() -> keys(() -> OptionTexts.wordsFor(word), "value");
            case Reference reference -> values(reference, place, beforeArguments);
            case Metamorphic _ -> keys(() -> Metamorphics.SUITES, "suite of relations");
            case Skipped skipped ->
                Metamorphics.builtIn((Metamorphic) skipped.eContainer().eContainer())
                        .forEach(id -> proposals.offer(
                                typing,
                                Completion.Kind.DECLARATION,
                                id,
                                same -> same,
                                () -> new HelpEntry("relation", "")));
            case Member member -> keys(() -> Shapes.fields(member.getOwner()), "field");
            case Field field ->
                Scopes.systemAround(field)
                        .ifPresent(system -> keys(
                                () -> Systems.channels(system).stream()
                                        .map(Systems.Channel::name)
                                        .toList(),
                                "channel"));
            default -> {
                if (stand.feature() instanceof EReference feature) {
                    inScope(stand.owner(), feature).forEach(this::declaration);
                }
            }
        }
    }

    private void keys(Supplier<Collection<String>> keys, String detail) {
        HelpEntry.unlessBroken(keys).orElse(List.of()).stream()
                .filter(key -> !key.equals(Elaborator.ANY_CHANNEL))
                .forEach(key -> proposals.offer(
                        typing,
                        Completion.Kind.DECLARATION,
                        key,
                        NameSpelling::spell,
                        () -> new HelpEntry(detail, "")));
    }

    /** What is in reach, the nearest first, without the declaration that is being written. */
    private static List<Named> inScope(EObject user, EReference feature) {
        IScope scope = Language.service(IScopeProvider.class).getScope(user, feature);
        return StreamSupport.stream(scope.getAllElements().spliterator(), false)
                .map(candidate -> (Named) candidate.getEObjectOrProxy())
                .filter(candidate -> !EcoreUtil.isAncestor(candidate, user))
                .toList();
    }

    private void declaration(Named named) {
        proposals.offer(
                typing,
                Completion.Kind.DECLARATION,
                named.getName(),
                NameSpelling::spell,
                () -> HelpEntry.of(named, project));
    }

    private void values(Reference stand, @Nullable ExpressionContext place, boolean beforeArguments) {
        var candidates = new ArrayList<Named>();
        for (boolean call : beforeArguments ? List.of(true) : List.of(false, true)) {
            stand.setCall(call);
            candidates.addAll(inScope(stand, ModelPackage.Literals.REFERENCE__TARGET));
        }
        for (Named candidate : candidates) {
            if (place != null && !(candidate instanceof Constant) && isMisplaced((Value) candidate, stand, place)) {
                continue;
            }
            if (candidate instanceof Builtin element && Builtins.of(element).isFunction()) {
                function(element, beforeArguments);
            } else {
                declaration(candidate);
            }
        }
    }

    /** A scope holds more than a place may use, so the type check is asked. */
    private static boolean isMisplaced(Value candidate, Reference stand, ExpressionContext place) {
        Reference use = ModelFactory.eINSTANCE.createReference();
        use.setTarget(candidate);
        if (candidate instanceof Builtin element && Builtins.of(element).isFunction()) {
            use.setCall(true);
            for (String _ : parameters(Builtins.of(element))) {
                NumberLiteral zero = ModelFactory.eINSTANCE.createNumberLiteral();
                zero.setDigits("0");
                use.getArguments().add(zero);
            }
        }
        try {
            (place == ExpressionContext.CONSTANT
                            ? Elaborator.forConstantsAt(stand)
                            : new Elaborator(place, EcoreUtil2.getContainerOfType(stand, Job.class)))
                    .field(use, Elaborator.ANY_CHANNEL);
            return false;
        } catch (SpecException problem) {
            return problem.code().equals("misplaced");
        }
    }

    private static List<String> parameters(Builtins function) {
        String signature = function.signature();
        return Stream.of(signature
                        .substring(signature.indexOf('(') + 1, signature.length() - 1)
                        .split(", "))
                .filter(parameter -> !parameter.isEmpty() && !parameter.equals("..."))
                .toList();
    }

    private void function(Builtin element, boolean beforeArguments) {
        String arguments = parameters(Builtins.of(element)).stream()
                .map(parameter -> "${" + parameter + "}")
                .collect(Collectors.joining(", ", "(", ")"));
        proposals.offer(
                typing,
                Completion.Kind.FUNCTION,
                element.getName(),
                () -> ProposalCollector.withPlaceholders(
                        Completion.Kind.FUNCTION,
                        element.getName(),
                        HelpEntry.of(element, project),
                        typing.replaced(),
                        element.getName() + (beforeArguments ? "" : arguments)));
    }

    /** The variables that fit the statement, the likeliest causality first. */
    void variables(VariableReference stand) {
        INode written = NodeModelUtils.findNodesForFeature(stand, ModelPackage.Literals.VARIABLE_REFERENCE__INSTANCE)
                .getFirst();
        String head = NodeModelUtils.getTokenText(written).replace("`", "") + ".";
        for (Predicate<Variable> fit : fits(stand)) {
            for (FmuInstance instance : Scopes.systemAround(stand).stream()
                    .flatMap(Systems::instances)
                    .toList()) {
                // The rest of a nested component's path is written like the start of the variable.
                if ((instance.getName() + ".").startsWith(head)) {
                    String path = (instance.getName() + ".").substring(head.length());
                    HelpEntry.unlessBroken(() -> Fmus.archive(instance)).stream()
                            .flatMap(archive -> archive.description().variables().values().stream())
                            .filter(fit)
                            .forEach(variable -> proposals.offer(
                                    typing,
                                    Completion.Kind.VARIABLE,
                                    path + variable.name(),
                                    NameSpelling::spellAfterDot,
                                    () -> HelpEntry.of(variable)));
                }
            }
        }
    }

    private static List<Predicate<Variable>> fits(VariableReference reference) {
        Predicate<Variable> input = signal(Variable.Causality.INPUT);
        Predicate<Variable> output = signal(Variable.Causality.OUTPUT);
        Predicate<Variable> parameter =
                variable -> variable.settable() && variable.causality() == Variable.Causality.PARAMETER;
        return switch (reference.eContainer()) {
            case Input _, Fault _ -> List.of(input);
            case Connect connect -> List.of(reference.equals(connect.getSource()) ? output : input);
            case Output _ ->
                List.of(
                        output,
                        signal(Variable.Causality.LOCAL)
                                .or(signal(Variable.Causality.CALCULATED_PARAMETER))
                                .or(signal(Variable.Causality.INDEPENDENT)));
            case Assignment _ -> List.of(parameter, Variable::settable);
            case Focus _ -> List.of(parameter, input);
            default -> List.of(parameter, Variable::settable, _ -> true);
        };
    }

    private static Predicate<Variable> signal(Variable.Causality causality) {
        return variable -> variable.causality() == causality && variable.type() != Variable.Type.STRING;
    }
}
