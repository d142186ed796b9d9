package org.tspec.cli.internal;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code tspec completion}. */
@Command(name = "completion", description = "Print a script that makes bash and zsh complete commands and options.")
final class CompletionCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() {
        CommandLine top = Objects.requireNonNull(spec).root().commandLine();
        top.getOut().print(AutoComplete.bash(top.getCommandName(), top));
        return ExitStatus.OK;
    }
}
