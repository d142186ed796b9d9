package org.tspec.ide.internal;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.scoping.IScope;
import org.eclipse.xtext.scoping.IScopeProvider;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.fmi.Variable;
import org.tspec.ide.Completion.Kind;
import org.tspec.ide.internal.ProposalCollector.Typing;
import org.tspec.model.Assignment;
import org.tspec.model.Builtin;
import org.tspec.model.Connect;
import org.tspec.model.Constant;
import org.tspec.model.Expect;
import org.tspec.model.Fault;
import org.tspec.model.FmuInstance;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.FunctionParameter;
import org.tspec.model.Input;
import org.tspec.model.Job;
import org.tspec.model.Member;
import org.tspec.model.ModelFactory;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;
import org.tspec.model.NamedRequirement;
import org.tspec.model.NumberLiteral;
import org.tspec.model.Option;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.Value;
import org.tspec.model.VariableReference;
import org.tspec.semantics.Language;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.LanguageFeature.Words;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.RecordShape;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SspLookup;
import org.tspec.semantics.system.SystemLookup;

/** Proposes what the model and the FMUs know: declarations, functions, options, fields and variables. */
record NameProposals(LoadedSpecs loaded, Typing typing) {
    /** {@code standIn} is the name that stands in for the one being typed. */
    void names(NameOccurrence standIn, boolean beforeArguments) {
        switch (standIn.owner()) {
            case Option option ->
                HelpEntry.optionsAt(option).stream()
                        .filter(known -> EcoreUtil2.eAllOfType(HelpEntry.ownerOf(option), Option.class).stream()
                                .noneMatch(given -> known.key().equals(given.getKey())))
                        .forEach(known ->
                                typing.offer(Kind.OPTION, known.key(), SpecPrinter::name, () -> HelpEntry.of(known)));
            case Reference word
            when !Options.wordsFor(word).isEmpty() -> words(() -> new Words(Options.wordsFor(word), "value", true));
            case Reference reference -> values(reference, beforeArguments);
            case Member member ->
                words(() -> new Words(List.copyOf(RecordShape.fields(member.getOwner())), "field", true));
            case EObject owner
            when standIn.feature() instanceof EReference feature ->
                inScope(owner, feature).forEach(this::declaration);
            case EObject owner ->
                words(() ->
                        LanguageFeatures.first(feature -> feature.words(owner)).orElseThrow(SpecException::elsewhere));
        }
    }

    private void words(Supplier<Words> lookup) {
        SpecException.unlessBroken(lookup)
                .ifPresent(words -> words.labels().stream()
                        .filter(label -> !label.equals(RecordShape.ANY_FIELD))
                        .forEach(label -> typing.offer(
                                Kind.DECLARATION,
                                label,
                                words.names() ? SpecPrinter::name : same -> same,
                                () -> new HelpEntry(words.detail(), ""))));
    }

    /** What is in reach, the nearest first, without the declaration that is being written. */
    private static List<Named> inScope(EObject user, EReference feature) {
        IScope scope = Language.service(IScopeProvider.class).getScope(user, feature);
        return Streams.stream(scope.getAllElements())
                .map(candidate -> (Named) candidate.getEObjectOrProxy())
                .filter(candidate -> !EcoreUtil.isAncestor(candidate, user))
                .toList();
    }

    private void declaration(Named named) {
        typing.offer(Kind.DECLARATION, named.getName(), SpecPrinter::name, () -> HelpEntry.of(named, loaded));
    }

    private void values(Reference standIn, boolean beforeArguments) {
        var candidates = new ArrayList<Named>();
        for (boolean call : beforeArguments ? List.of(true) : List.of(false, true)) {
            standIn.setCall(call);
            candidates.addAll(inScope(standIn, ModelPackage.Literals.REFERENCE__TARGET));
        }
        for (Named candidate : candidates) {
            if (!(candidate instanceof Constant || candidate instanceof FunctionParameter)
                    && isMisplaced((Value) candidate, standIn)) {
                continue;
            }
            if (isFunction(candidate)) {
                function(candidate, beforeArguments);
            } else {
                declaration(candidate);
            }
        }
    }

    /** A scope holds more than a place may use, so the type check is asked. */
    private static boolean isMisplaced(Value candidate, Reference standIn) {
        if (candidate instanceof NamedRequirement) {
            return !(standIn.eContainer() instanceof Expect);
        }
        Reference use = ModelFactory.eINSTANCE.createReference();
        use.setTarget(candidate);
        if (isFunction(candidate)) {
            use.setCall(true);
            for (String _ : parameters(candidate)) {
                NumberLiteral zero = ModelFactory.eINSTANCE.createNumberLiteral();
                zero.setDigits("0");
                use.getArguments().add(zero);
            }
        }
        ExpressionContext context = LanguageFeatures.contextOf(standIn);
        try {
            (context.equals(ExpressionContext.CONSTANT)
                            ? Elaborator.forConstantsAt(standIn)
                            : new Elaborator(context, EcoreUtil2.getContainerOfType(standIn, Job.class)))
                    .field(use, RecordShape.ANY_FIELD);
            return false;
        } catch (SpecException problem) {
            return problem.code().equals("misplaced");
        }
    }

    private static boolean isFunction(Named named) {
        return named instanceof FunctionDeclaration
                || (named instanceof Builtin element
                        && LanguageFeatures.builtin(element).isFunction());
    }

    private static List<String> parameters(Named function) {
        if (function instanceof FunctionDeclaration own) {
            return own.getParameters().stream().map(Named::getName).toList();
        }
        return LanguageFeatures.builtin((Builtin) function).parameters().stream()
                .filter(parameter -> !parameter.equals("..."))
                .toList();
    }

    private void function(Named element, boolean beforeArguments) {
        String arguments = parameters(element).stream()
                .map(parameter -> "${" + parameter + "}")
                .collect(Collectors.joining(", ", "(", ")"));
        typing.offer(
                Kind.FUNCTION,
                element.getName(),
                name -> SpecPrinter.name(name) + (beforeArguments ? "" : arguments),
                () -> HelpEntry.of(element, loaded));
    }

    /** The variables that fit the statement, the likeliest causality first. */
    void variables(VariableReference standIn) {
        INode written = NodeModelUtils.findNodesForFeature(standIn, ModelPackage.Literals.VARIABLE_REFERENCE__INSTANCE)
                .getFirst();
        String head = NodeModelUtils.getTokenText(written).replace("`", "") + ".";
        for (Predicate<Variable> fit : fits(standIn)) {
            for (FmuInstance instance : SystemLookup.around(standIn).stream()
                    .flatMap(system -> Stream.<FmuInstance>concat(
                            SystemLookup.instances(system),
                            SspLookup.topSystems(system).filter(_ -> standIn.eContainer() instanceof Port)))
                    .toList()) {
                // The rest of a nested component's path is written like the start of the variable.
                if ((instance.getName() + ".").startsWith(head)) {
                    String path = (instance.getName() + ".").substring(head.length());
                    SpecException.unlessBroken(() -> FmuLookup.variables(instance)).stream()
                            .flatMap(variables -> variables.values().stream())
                            .filter(fit)
                            .forEach(variable -> typing.offer(
                                    Kind.VARIABLE,
                                    path + variable.name(),
                                    SpecPrinter::afterDot,
                                    () -> HelpEntry.of(variable)));
                }
            }
        }
    }

    private static List<Predicate<Variable>> fits(VariableReference reference) {
        Predicate<Variable> input = signal(Variable.Causality.INPUT)
                .or(signal(Variable.Causality.PARAMETER).and(Variable::drivable));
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

            default ->
                LanguageFeatures.first(feature -> feature.fittingVariables(reference))
                        .orElse(List.of(parameter, Variable::settable, _ -> true));
        };
    }

    private static Predicate<Variable> signal(Variable.Causality causality) {
        return variable -> variable.causality() == causality && variable.type() != Variable.Type.STRING;
    }
}
