package org.tspec.ide.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.ide.Completion.Kind;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ide.internal.ProposalCollector.Typing;
import org.tspec.io.requirement.RequirementDocument;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.roles.GrammarSlot;
import org.tspec.syntax.roles.LexemeRoles;

/** Proposes the files and folders for a path. */
final class FileProposals {
    /** By the rule that holds the path. Any other takes every file that is of none of these kinds. */
    private static final Map<String, String> EXTENSIONS =
            Map.of("Import", ".tspec", "FmuInstance", ".fmu", "Ssp", ".ssp");

    private FileProposals() {}

    /** Completes the part of {@code string} between the separators around the cursor. */
    static void offer(SpecText spec, Lexeme string, int cursor, ProposalCollector proposals) {
        GrammarSlot slot = LexemeRoles.upToCursor(spec.text().substring(0, string.offset())).expected().stream()
                .filter(GrammarSlot::takesPath)
                .findFirst()
                .orElse(null);
        if (slot == null || (!string.isOpen() && cursor == string.end())) {
            return;
        }
        String typed = spec.text().substring(string.offset() + 1, cursor).replace('\\', '/');
        int nameStart = typed.lastIndexOf('/') + 1;
        String rest = string.isOpen()
                ? ""
                : spec.text().substring(cursor, string.end() - 1).replaceFirst("[/\\\\].*", "");
        String prefix = typed.substring(nameStart);
        var typing = new Typing(Span.between(cursor - prefix.length(), cursor + rest.length()), prefix, proposals);
        Path own = spec.file().toAbsolutePath().normalize();
        for (Path entry : entries(own, typed.substring(0, nameStart))) {
            String name = String.valueOf(entry.getFileName());
            if ((name.startsWith(".") && !prefix.startsWith("."))
                    || name.contains("\"")
                    || entry.normalize().equals(own)) {
                continue;
            }
            if (Files.isDirectory(entry)) {
                typing.offer(Kind.FILE, name + "/", same -> same, () -> new HelpEntry("folder", ""));
            } else if (fits(name.toLowerCase(Locale.ROOT), slot)) {
                typing.offer(
                        Kind.FILE, name, file -> string.isOpen() ? file + '"' : file, () -> new HelpEntry("file", ""));
            }
        }
    }

    private static boolean fits(String name, GrammarSlot slot) {
        String wanted = EXTENSIONS.get(slot.rule());
        if (slot.rule().equals("Import") && RequirementDocument.isNamedBy(name)) {
            return true;
        }
        return wanted == null ? EXTENSIONS.values().stream().noneMatch(name::endsWith) : name.endsWith(wanted);
    }

    /** Files before folders, each by name. */
    private static List<Path> entries(Path spec, String folder) {
        try (Stream<Path> entries = Files.list(spec.resolveSibling(folder.isEmpty() ? "." : folder))) {
            Map<Boolean, List<Path>> byKind = entries.sorted().collect(Collectors.partitioningBy(Files::isDirectory));
            return Stream.of(false, true).map(byKind::get).flatMap(List::stream).toList();
        } catch (IOException | UncheckedIOException | InvalidPathException _) {
            return List.of();
        }
    }
}
