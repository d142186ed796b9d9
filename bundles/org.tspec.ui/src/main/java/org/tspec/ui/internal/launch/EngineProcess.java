package org.tspec.ui.internal.launch;

import java.util.Map;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.core.model.RuntimeProcess;
import org.tspec.ui.internal.BundledCommand;

/** The engine as Eclipse's Console knows it. Its Terminate button lets the engine end its workers and clean up. */
final class EngineProcess extends RuntimeProcess {
    private final Process process;
    private volatile boolean stopped;

    EngineProcess(ILaunch launch, Process process) {
        super(launch, process, "tspec run", Map.of(IProcess.ATTR_PROCESS_TYPE, "tspec"));
        this.process = process;
    }

    Process process() {
        return process;
    }

    boolean wasStopped() {
        return stopped;
    }

    @Override
    public void terminate() {
        if (process.isAlive()) {
            stopped = true;
            BundledCommand.stop(process);
        }
    }
}
