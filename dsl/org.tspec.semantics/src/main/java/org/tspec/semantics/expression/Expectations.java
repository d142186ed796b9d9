package org.tspec.semantics.expression;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Reference;
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.SpecException;
import org.tspec.syntax.ValueConverters;

/** The {@code expect} statements of jobs, and the named requirements that they may stand for. */
public final class Expectations {
    private Expectations() {}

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
        return requirement(expect).map(Expectations::name).or(() -> Optional.ofNullable(expect.getLabel()));
    }

    public static String name(NamedRequirement requirement) {
        return Objects.requireNonNullElse(requirement.getLabel(), requirement.getName());
    }

    /** Elaborates a requirement for a job. It may be right by itself and wrong there, so its use takes the blame. */
    static TypedValue use(Reference use, NamedRequirement requirement, @Nullable Job job, Elaborator elaborator) {
        if (job == null || !(use.eContainer() instanceof Expect expect) || expect.getLabel() != null) {
            throw new SpecException(
                    use,
                    "misplaced",
                    "'" + requirement.getName() + "' is a requirement, which is expected whole and under its own name",
                    "write in a job: expect " + ValueConverters.quoteIfNeeded(requirement.getName()));
        }
        try {
            return Bindings.inJob(job, () -> elaborator.formula(requirement.getCondition()));
        } catch (SpecException problem) {
            throw problem.place() == null || isWrongByItself(requirement)
                    ? SpecException.elsewhere()
                    : blame(expect, problem);
        }
    }

    private static boolean isWrongByItself(NamedRequirement requirement) {
        try {
            new Elaborator(ExpressionContext.TEST_EXPECTATION, null).formula(requirement.getCondition());
            return false;
        } catch (SpecException problem) {
            return problem.place() != null && Bindings.constants().isEmpty();
        }
    }

    /** Moves a problem from inside a requirement to the statement that expects it. */
    public static SpecException blame(Expect expect, SpecException problem) {
        return requirement(expect)
                .filter(_ -> problem.place() != null)
                .map(named -> new SpecException(
                        expect.getCondition(),
                        problem.code(),
                        "in the requirement '" + named.getName() + "', " + problem.message(),
                        problem.hintAtAnotherPlace()))
                .orElse(problem);
    }
}
