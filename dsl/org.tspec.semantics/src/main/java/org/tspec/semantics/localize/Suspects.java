package org.tspec.semantics.localize;

import java.util.List;
import java.util.stream.Stream;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Focus;
import org.tspec.model.Input;
import org.tspec.model.LocalizeSystem;
import org.tspec.model.SystemDeclaration;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.system.Wiring;

/** Which variables of a system a {@code localize} mutates. A connection goes by the input that it feeds. */
final class Suspects {
    private Suspects() {}

    /** Whether it is a parameter or an input that takes a number. */
    static boolean isMutable(Variable variable) {
        return variable.type() != Variable.Type.STRING
                && (variable.causality() == Variable.Causality.INPUT
                        || (variable.causality() == Variable.Causality.PARAMETER && variable.settable()));
    }

    /** Whether it is an input of the system. */
    static boolean isDriven(Endpoint part, SystemDeclaration system) {
        return Blocks.all(system, Input.class).anyMatch(input -> Wiring.isSame(input.getBinding(), part));
    }

    /** Whether {@code suspect} and {@code trust} leave a parameter, or a connection from {@code owner}, to be mutated. */
    static boolean admits(LocalizeSystem localize, Endpoint part, String owner) {
        List<Focus> suspected = focus(localize, "suspect").toList();
        List<Focus> trusted = focus(localize, "trust").toList();
        // What is said of the part itself overrides what is said of its FMU.
        if (isNamed(localize, part)) {
            return trusted.stream().noneMatch(focus -> names(focus, part));
        }
        return (suspected.isEmpty() || suspected.stream().anyMatch(focus -> names(focus, owner)))
                && trusted.stream().noneMatch(focus -> names(focus, owner));
    }

    /** Whether {@code suspect} or {@code trust} names the part itself. */
    static boolean isNamed(LocalizeSystem localize, Endpoint part) {
        return Blocks.all(localize, Focus.class).anyMatch(focus -> names(focus, part));
    }

    private static Stream<Focus> focus(LocalizeSystem localize, String kind) {
        return Blocks.all(localize, Focus.class).filter(focus -> focus.getKind().equals(kind));
    }

    private static boolean names(Focus focus, Endpoint part) {
        return focus.getVariables().stream().anyMatch(reference -> Wiring.isSame(reference, part));
    }

    private static boolean names(Focus focus, String instance) {
        return focus.getInstances().stream()
                .anyMatch(reference -> reference.getInstance().getName().equals(instance));
    }
}
