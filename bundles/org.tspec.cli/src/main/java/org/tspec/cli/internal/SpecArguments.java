package org.tspec.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of every subcommand that reads specs. */
final class SpecArguments {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "The .tspec files.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Override a constant; may be repeated.")
    Map<String, String> overrides = new LinkedHashMap<>();
}
