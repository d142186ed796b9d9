package org.tspec.ui.internal.results;

import java.util.Optional;
import org.eclipse.debug.core.ILaunch;
import org.jspecify.annotations.Nullable;

/** A run that the workbench knows: one that it launched, or one that it loaded. */
public final class RunRecord {
    private final String name;
    private final @Nullable ILaunch launch;
    private volatile RunState state;

    /** {@code launch} is null for a run that was loaded. */
    public RunRecord(String name, @Nullable ILaunch launch, RunState state) {
        this.name = name;
        this.launch = launch;
        this.state = state;
    }

    public String name() {
        return name;
    }

    public Optional<ILaunch> launch() {
        return Optional.ofNullable(launch);
    }

    public RunState state() {
        return state;
    }

    void setState(RunState state) {
        this.state = state;
    }
}
