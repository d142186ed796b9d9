package org.tspec.semantics.common;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.model.Constant;
import org.tspec.model.Job;
import org.tspec.model.NamedRequirement;

/** What holds while a piece of work is elaborated: one case's values of the swept constants, and a requirement's job. */
public final class Bindings {
    /** The swept constants, and the others as far as they were computed from them. */
    private static final ScopedValue<Map<Constant, Map<String, TypedValue>>> CONSTANTS = ScopedValue.newInstance();

    private static final ScopedValue<Job> JOB = ScopedValue.newInstance();

    private Bindings() {}

    /** Does work in which some constants have other values, given by field. */
    public static <T, X extends Throwable> T with(
            Map<Constant, Map<String, TypedValue>> values, ScopedValue.CallableOp<T, X> work) throws X {
        return ScopedValue.where(CONSTANTS, new HashMap<>(values)).call(work);
    }

    /** Whether the constants have the values of one case of a sweep, and not those that are declared. */
    public static boolean isInCase() {
        return CONSTANTS.isBound();
    }

    public static Optional<Map<Constant, Map<String, TypedValue>>> constants() {
        return CONSTANTS.isBound() ? Optional.of(CONSTANTS.get()) : Optional.empty();
    }

    /** Does work on a requirement for one of the jobs that expect it. */
    public static <T> T inJob(Job job, Supplier<T> work) {
        return ScopedValue.where(JOB, job).call(work::get);
    }

    /** The job that holds an element, or that expects the requirement which does. */
    public static @Nullable Job jobAt(EObject where) {
        Job around = EcoreUtil2.getContainerOfType(where, Job.class);
        return around == null && isInRequirement(where) && JOB.isBound() ? JOB.get() : around;
    }

    public static boolean isInRequirement(EObject element) {
        return EcoreUtil2.getContainerOfType(element, NamedRequirement.class) != null;
    }
}
