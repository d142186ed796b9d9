package org.tspec.semantics.common;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.resource.XtextResource;
import org.jspecify.annotations.Nullable;
import org.tspec.model.Constant;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Job;
import org.tspec.model.NamedRequirement;

/** What holds while a piece of work is elaborated: one case's values of the swept constants, and a requirement's job. */
public final class Environment {

    /** The values of the swept constants by {@link Constant}, and what was computed from them. */
    private static final ScopedValue<Map<Object, Object>> CASE = ScopedValue.newInstance();

    private static final ScopedValue<Job> JOB = ScopedValue.newInstance();

    private Environment() {}

    /** Does work in which some constants have other values, given by field. */
    public static <T> T with(Map<Constant, Map<String, TypedValue>> values, Supplier<T> work) {
        return values.isEmpty()
                ? work.get()
                : ScopedValue.where(CASE, new HashMap<>(values)).call(work::get);
    }

    /** Whether the constants have the values of one case of a sweep, and not those that are declared. */
    public static boolean isInCase() {
        return CASE.isBound();
    }

    /** Computes what depends on constants once for their present values. All the values of one key must have one type. */
    @SuppressWarnings("unchecked")
    public static <T> T cached(Object key, EObject owner, Supplier<T> computation) {
        if (!isInCase()) {
            var file = (XtextResource) owner.eResource();
            return file.getCache().get(key, file, computation::get);
        }
        // Not computeIfAbsent, as the computation may ask for other values.
        Object value = CASE.get().get(key);
        if (value == null) {
            value = computation.get();
            CASE.get().put(key, value);
        }
        return (T) value;
    }

    /** Does work on a requirement or on a system's signal, for one of the jobs that use it, or for none. */
    public static <T> T inJob(@Nullable Job job, Supplier<T> work) {
        return job == null ? work.get() : ScopedValue.where(JOB, job).call(work::get);
    }

    /** The job that holds an element, or that uses the requirement, the function or the signal which does. */
    public static @Nullable Job jobAt(EObject where) {
        Optional<Expansion> expansion =
                Expansion.current().filter(use -> EcoreUtil.isAncestor(use.definition(), where));
        if (expansion.isPresent()) {
            return expansion.get().job();
        }
        Job around = EcoreUtil2.getContainerOfType(where, Job.class);
        return around == null && isShared(where) && JOB.isBound() ? JOB.get() : around;
    }

    /** Whether an element is part of what has a meaning of its own in each job: a requirement or a derived signal. */
    public static boolean isShared(EObject element) {
        return isInRequirement(element) || EcoreUtil2.getContainerOfType(element, DerivedSignal.class) != null;
    }

    public static boolean isInRequirement(EObject element) {
        return EcoreUtil2.getContainerOfType(element, NamedRequirement.class) != null;
    }
}
