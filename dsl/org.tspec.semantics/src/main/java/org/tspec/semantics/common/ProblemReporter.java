package org.tspec.semantics.common;

import java.util.HashSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;

/** Where checks report to. */
public interface ProblemReporter {
    /** Runs one check, and reports the {@link SpecException} that it throws as an error. */
    void attempt(Runnable check);

    void warn(SpecException problem);

    /** Reports a declaration that is incomplete. {@code lack} follows its name, as in "has no data". */
    default void require(boolean complete, Named declaration, String lack, String hint) {
        attempt(() -> {
            if (!complete) {
                throw SpecException.incomplete(declaration, "'" + declaration.getName() + "' " + lack, hint);
            }
        });
    }

    /** A reporter that changes each problem before it passes it on to this one. */
    default ProblemReporter changing(UnaryOperator<SpecException> change) {
        ProblemReporter outer = this;
        return new ProblemReporter() {
            @Override
            public void attempt(Runnable check) {
                outer.attempt(() -> {
                    try {
                        check.run();
                    } catch (SpecException problem) {
                        throw change.apply(problem);
                    }
                });
            }

            @Override
            public void warn(SpecException problem) {
                outer.warn(change.apply(problem));
            }
        };
    }

    /** Reports each element whose key an earlier one has. {@code what} names an element, as in "the input 'u'". */
    default <T extends EObject> void requireUnique(Stream<T> elements, Function<T, String> what, String hint) {
        var seen = new HashSet<String>();
        elements.forEach(element -> attempt(() -> {
            if (!seen.add(what.apply(element))) {
                throw new SpecException(
                        element,
                        element instanceof Named ? ModelPackage.Literals.NAMED__NAME : null,
                        "duplicate",
                        what.apply(element) + " is given twice",
                        hint);
            }
        }));
    }
}
