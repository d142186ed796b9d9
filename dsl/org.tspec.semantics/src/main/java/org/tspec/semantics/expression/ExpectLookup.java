package org.tspec.semantics.expression;

import java.util.Objects;
import java.util.Optional;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Reference;
import org.tspec.semantics.common.SpecException;

/** The {@code expect} statements of jobs, and the named requirements that they may stand for. */
public final class ExpectLookup {
    private ExpectLookup() {}

    /** The requirement that it names, if that is all it does. */
    public static Optional<NamedRequirement> requirement(Expect expect) {
        return expect.getCondition() instanceof Reference use && use.getTarget() instanceof NamedRequirement named
                ? Optional.of(named)
                : Optional.empty();
    }

    /** Its own formula, or that of its requirement. */
    public static Expression condition(Expect expect) {
        return requirement(expect).map(NamedRequirement::getCondition).orElse(expect.getCondition());
    }

    /** The name that results show, if it has one. */
    public static Optional<String> name(Expect expect) {
        return requirement(expect).map(ExpectLookup::name).or(() -> Optional.ofNullable(expect.getLabel()));
    }

    public static String name(NamedRequirement requirement) {
        return Objects.requireNonNullElse(requirement.getLabel(), requirement.getName());
    }

    /** Moves a problem from inside a requirement to the statement that expects it. */
    public static SpecException atUse(Expect expect, SpecException problem) {
        return requirement(expect)
                .filter(_ -> problem.place() != null)
                .map(named -> problem.movedTo(expect.getCondition(), "in the requirement '" + named.getName() + "', "))
                .orElse(problem);
    }
}
