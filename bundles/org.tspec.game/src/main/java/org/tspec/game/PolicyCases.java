package org.tspec.game;

import org.tspec.core.job.JobPlan;
import org.tspec.core.job.Progress;
import org.tspec.core.simulation.SystemDefinition;

/** A plan whose cases are simulations in which a policy reacts to the system. Each can be exported as a tester. */
public interface PolicyCases extends JobPlan {
    SystemDefinition system();

    /** Solves the game, and gives each case that a run would report. Nothing is simulated. */
    PreparedPlay.Staging prepare(Progress progress);
}
