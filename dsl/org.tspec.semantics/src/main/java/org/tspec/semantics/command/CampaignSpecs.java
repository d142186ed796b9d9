package org.tspec.semantics.command;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.JobDetails;
import org.tspec.core.spec.SpecFolder;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.io.table.Table;
import org.tspec.model.Campaign;
import org.tspec.model.Declaration;
import org.tspec.model.FmuInstance;
import org.tspec.model.Import;
import org.tspec.model.Job;
import org.tspec.model.Named;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Spec;
import org.tspec.model.Ssp;
import org.tspec.model.Statement;
import org.tspec.model.Test;
import org.tspec.semantics.Language;
import org.tspec.semantics.SpecLoader;
import org.tspec.semantics.common.PathPatterns;
import org.tspec.semantics.job.CampaignLookup;
import org.tspec.semantics.job.DeclaredJob;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.test.TestCaseTranslator;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/**
 * The specs of an export. Each is the user's own text, with only the declarations that the campaign needs, without
 * comments, with paths that stay within the export, and with the values of {@code --set}.
 */
public final class CampaignSpecs {
    /** Each test has a folder with some hundred kilobytes. */
    private static final int MOST_TESTS = 2000;

    private static final String FOLDER = "specs/";

    private static final String COMMENT = "(?>/\\*.*?\\*/|//[^\\r\\n]*)";

    /** As in the grammar: a text or a quoted name; or comments that fill or end a line; or one within a line. */
    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile(
            "(?<quoted>\"[^\"\\r\\n]*\"|`[^`\\r\\n]+`)|^[ \\t]*+" + COMMENT + "[ \\t]*+\\n|[ \\t]*+" + COMMENT
                    + "(?:[ \\t]*+$|(?<within>))",
            Pattern.DOTALL | Pattern.MULTILINE | Pattern.UNIX_LINES);

    private final Campaign campaign;
    private final SpecFolder folder;
    private final SpecRewriter rewriter;
    private final String root;
    private final SpecFiles specFiles = Language.service(SpecFiles.class);
    private final Set<Declaration> needed = new HashSet<>();
    private final Map<Resource, String> paths = new LinkedHashMap<>();
    private final Map<Resource, StringBuilder> texts = new LinkedHashMap<>();
    private final Map<Path, Path> sheetDrafts = new HashMap<>();
    private final Set<String> names = new HashSet<>();

    /** A job of the campaign. One that {@code findsTests} is run first, and the tests are exported in its place. */
    public record Member(String name, String kind, boolean findsTests) {}

    /**
     * Copies the files that the jobs of a campaign name.
     *
     * @param loaded one valid spec
     * @param name the campaign's; null if the spec has only one
     */
    public CampaignSpecs(
            SpecLoader.Loaded loaded, @Nullable String name, Map<String, String> overrides, SpecFolder folder)
            throws IOException, InputException {
        campaign = choose(loaded.specs().getFirst(), name);
        this.folder = folder;
        rewriter = new SpecRewriter(overrides, this::relocated);
        root = folder.claimSpecPath("", campaign.getName());
        List<Resource> all = specFiles.withImports(campaign.eResource());
        CampaignLookup.jobs(campaign).forEach(this::addWithReferences);
        // A requirement names its system, and then holds for every job on it.
        SpecFiles.visibleIn(campaign.eResource(), NamedRequirement.class)
                .filter(requirement -> needed.contains(requirement.getSystem()))
                .forEach(this::addWithReferences);
        for (Resource file : all) {
            SpecFiles.declarations(file, Named.class).forEach(named -> names.add(named.getName()));
            if (leadsToNeeded(specFiles.withImports(file))) {
                String stem =
                        String.valueOf(SourceText.file(file).getFileName()).replaceFirst("\\.tspec$", "");
                paths.put(file, folder.claimSpecPath(FOLDER, stem));
            }
        }
        for (Resource file : paths.keySet()) {
            texts.put(file, copy(file));
        }
    }

    /** The campaign with a name, or without one the only campaign, if it is small enough. */
    private static Campaign choose(Spec spec, @Nullable String name) throws InputException {
        List<Campaign> all =
                SpecFiles.visibleIn(spec.eResource(), Campaign.class).toList();
        List<String> names = all.stream().map(Named::getName).toList();
        Path file = SourceText.file(spec.eResource());
        if (all.isEmpty()) {
            throw new InputException(
                    "no-campaign",
                    file + " declares no campaign",
                    "add one that names the jobs to export, as in: campaign Supplier { include SpeedStep, Subtle }");
        }
        if (name == null && all.size() > 1) {
            throw new InputException(
                    "no-campaign", file + " has several campaigns", "choose with --campaign: " + Hints.list(names));
        }
        if (name != null && !names.contains(name)) {
            throw new InputException(
                    "no-campaign",
                    "--campaign " + name + ": there is no such campaign in " + file,
                    Hints.forUnknown(name, names, ""));
        }
        Campaign chosen = all.get(name == null ? 0 : names.indexOf(name));
        long cases = CampaignLookup.jobs(chosen).stream()
                .mapToLong(job -> job instanceof Test test ? TestCaseTranslator.count(test) : 0)
                .sum();
        if (cases > MOST_TESTS) {
            throw new InputException(
                    "export-too-large",
                    "'" + chosen.getName() + "' has " + cases + " test cases, and an export takes " + MOST_TESTS,
                    "sweep fewer values, or split the campaign");
        }
        return chosen;
    }

    private void addWithReferences(Declaration first) {
        Iterables.addAll(needed, Traverser.forGraph(CampaignSpecs::referredTo).breadthFirst(first));
    }

    /** The declarations at the top of a file that hold what a declaration refers to. */
    private static Iterable<Declaration> referredTo(Declaration declaration) {
        return EcoreUtil2.eAllOfType(declaration, EObject.class).stream()
                .flatMap(part -> part.eCrossReferences().stream())
                .flatMap(target ->
                        Streams.stream(Iterables.concat(List.of(target), EcoreUtil2.getAllContainers(target))))
                .filter(part -> part.eContainer() instanceof Spec)
                .map(Declaration.class::cast)
                .toList();
    }

    private boolean leadsToNeeded(List<Resource> files) {
        return files.stream()
                .flatMap(file -> SpecFiles.declarations(file, Declaration.class))
                .anyMatch(needed::contains);
    }

    /** A declaration takes along the blank lines above it, and the rest of its last line. */
    private StringBuilder copy(Resource file) throws IOException, InputException {
        var copy = new StringBuilder();
        int from = 0;
        for (Declaration declaration :
                SpecFiles.declarations(file, Declaration.class).toList()) {
            INode node = NodeModelUtils.getNode(declaration);
            String text = node.getRootNode().getText();
            int to = endOfPiece(text, node.getEndOffset());
            boolean kept = declaration instanceof Import imported
                    ? leadsToNeeded(specFiles.withImports(imported))
                    : needed.contains(declaration);
            if (kept) {
                copy.append(rewriter.textAround(declaration, from, to))
                        .append(text.startsWith("\n", to - 1) ? "" : "\n");
            }
            from = to;
        }
        return new StringBuilder(copy.toString().stripLeading());
    }

    private static String withoutComments(String text) {
        return QUOTED_OR_COMMENT
                .matcher(text)
                .replaceAll(found -> found.group("quoted") != null ? "$0" : found.group("within") != null ? " " : "")
                .stripLeading();
    }

    private static int endOfPiece(String text, int endOfDeclaration) {
        int lineEnd = text.indexOf('\n', endOfDeclaration);
        int end = lineEnd < 0 ? text.length() : lineEnd + 1;
        String rest = text.substring(endOfDeclaration, end).strip();
        return rest.isEmpty() || rest.startsWith("//") ? end : endOfDeclaration;
    }

    private String relocated(EObject holder, String path) throws IOException, InputException {
        if (holder instanceof Import imported) {
            return Objects.requireNonNull(paths.get(specFiles.load(imported))).substring(FOLDER.length());
        }
        if (PathPatterns.isPattern(holder, path)) {
            throw new InputException(
                    "export",
                    "the pattern \"" + path + "\" cannot be exported",
                    "put the cases into one table, a row for each");
        }
        Path named = SourceText.resolve(holder, path);
        if (holder instanceof FmuInstance || holder instanceof Ssp) {
            return "../" + folder.addModel(named);
        }
        Optional<String> sheet = Table.sheetAsCsv(named);
        String name = String.valueOf(named.getFileName());
        if (sheet.isEmpty()) {
            return addTable(named, name);
        }
        // The other sheets of a workbook, its formulas and its notes stay with the user.
        Path draft = sheetDrafts.computeIfAbsent(named.normalize(), _ -> folder.staged("sheet-" + sheetDrafts.size()));
        return addTable(Files.writeString(draft, sheet.get()), name.replaceFirst("(?i)\\.xls[xm]", "") + ".csv");
    }

    /** Copies a table, and returns the path by which a copied spec names it. */
    private String addTable(Path file, String name) throws IOException, InputException {
        return "../" + folder.addData(file, name);
    }

    public String name() {
        return campaign.getName();
    }

    /** The path in the export of the spec that declares the campaign. */
    public String root() {
        return root;
    }

    /** In the campaign's order. */
    public List<Member> members() {
        return CampaignLookup.jobs(campaign).stream()
                .map(job -> new Member(
                        job.getName(),
                        new DeclaredJob(job).kind(),
                        JobTranslator.of(job).findsTests()))
                .toList();
    }

    /**
     * Adds what a member has found to the copy of its spec, as plain tests.
     *
     * @param results the output folder of the run that found it
     */
    public FoundTests addFoundTests(String member, JobDetails details, Path results)
            throws IOException, InputException {
        Job job = CampaignLookup.jobs(campaign).stream()
                .filter(candidate -> candidate.getName().equals(member))
                .findFirst()
                .orElseThrow();
        FoundTests found = JobTranslator.of(job)
                .foundTests(job, details, new CopiedSpec(FoundTests.Purpose.REGRESSION, results, member, this));
        StringBuilder text = Objects.requireNonNull(texts.get(job.eResource()));
        found.tests().forEach(test -> text.append('\n').append(test.text()));
        return found;
    }

    /** Writes the copies, and the campaign with these jobs. Returns where its file is for now. */
    public Path write(List<String> jobs) throws IOException, InputException {
        for (Map.Entry<Resource, String> file : paths.entrySet()) {
            folder.addText(file.getValue(), withoutComments(String.valueOf(texts.get(file.getKey()))));
        }
        folder.addText(
                root,
                SpecPrinter.importOf(Objects.requireNonNull(paths.get(campaign.eResource())))
                        + SpecPrinter.block(
                                "campaign " + SpecPrinter.name(name()),
                                jobs.stream()
                                        .map(job -> "include " + SpecPrinter.name(job))
                                        .toList()));
        return folder.staged(root);
    }

    /** The copy of the spec that declares one job. */
    private record CopiedSpec(FoundTests.Purpose purpose, Path results, String job, CampaignSpecs specs)
            implements FoundTests.Destination {
        @Override
        public String table(String path) throws IOException, InputException {
            Path file = results.resolve(path);
            return specs.addTable(file, job + "-" + file.getFileName());
        }

        @Override
        public String claimName(String wanted) {
            return specs.names.add(wanted) ? wanted : claimName(wanted + "_");
        }

        @Override
        public String textOf(Statement statement) throws IOException, InputException {
            return specs.rewriter.textOf(statement);
        }
    }
}
