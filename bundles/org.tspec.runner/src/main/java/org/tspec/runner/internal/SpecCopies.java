package org.tspec.runner.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.core.diagnostic.InputException;
import org.tspec.export.CampaignFolder;
import org.tspec.io.output.FileNames;
import org.tspec.io.table.Table;
import org.tspec.model.Campaign;
import org.tspec.model.Constant;
import org.tspec.model.Declaration;
import org.tspec.model.FmuInstance;
import org.tspec.model.Import;
import org.tspec.model.Named;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Ssp;
import org.tspec.model.TextLiteral;
import org.tspec.semantics.Language;
import org.tspec.semantics.campaign.Campaigns;
import org.tspec.semantics.table.OutputsUnder;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;
import org.tspec.syntax.ValueConverters;

/**
 * The specs of an export. Each is the user's own text, with only the declarations that the campaign needs, without
 * comments, with paths that stay within the export, and with the values of {@code --set}.
 */
final class SpecCopies {
    private static final String FOLDER = "specs/";

    private static final String COMMENT = "(?>/\\*.*?\\*/|//[^\\r\\n]*)";

    /** As in the grammar: a text or a quoted name; or comments that fill or end a line; or one within a line. */
    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile(
            "(?<quoted>\"[^\"\\r\\n]*\"|`[^`\\r\\n]+`)|^[ \\t]*+" + COMMENT + "[ \\t]*+\\n|[ \\t]*+" + COMMENT
                    + "(?:[ \\t]*+$|(?<within>))",
            Pattern.DOTALL | Pattern.MULTILINE | Pattern.UNIX_LINES);

    private final Campaign campaign;
    private final CampaignFolder folder;
    private final Map<String, String> overrides;
    private final SpecFiles specFiles = Language.service(SpecFiles.class);
    private final Set<Declaration> needed = new HashSet<>();
    private final Map<Resource, String> paths = new LinkedHashMap<>();
    private final Map<Resource, StringBuilder> texts = new LinkedHashMap<>();
    private final Map<Path, Path> sheetDrafts = new HashMap<>();
    private final Set<String> names = new HashSet<>();

    private record Edit(int from, int to, String text) {
        Edit(INode node, String text) {
            this(node.getOffset(), node.getEndOffset(), text);
        }
    }

    /** Copies the files that the campaign's jobs name. */
    SpecCopies(Campaign campaign, Map<String, String> overrides, CampaignFolder folder)
            throws IOException, InputException {
        this.campaign = campaign;
        this.folder = folder;
        this.overrides = overrides;
        List<Resource> all = specFiles.withImports(campaign.eResource());
        Campaigns.jobs(campaign).forEach(this::need);
        // A requirement names its system, and then holds for every job on it.
        all.stream()
                .flatMap(file -> SpecFiles.declarations(file, NamedRequirement.class))
                .filter(requirement -> needed.contains(requirement.getSystem()))
                .forEach(this::need);
        var fileNames = new FileNames();
        for (Resource file : all) {
            SpecFiles.declarations(file, Named.class).forEach(named -> names.add(named.getName()));
            if (leadsToNeeded(specFiles.withImports(file))) {
                String name =
                        String.valueOf(SourceText.file(file).getFileName()).replaceFirst("\\.tspec$", "");
                paths.put(file, fileNames.claim(FOLDER, CampaignFolder.plainName(name), ".tspec", _ -> true));
            }
        }
        for (Resource file : paths.keySet()) {
            texts.put(file, copy(file));
        }
    }

    private void need(Declaration first) {
        var open = new ArrayDeque<>(List.of(first));
        while (!open.isEmpty()) {
            Declaration next = open.pop();
            if (needed.add(next)) {
                withContents(next).stream()
                        .flatMap(part -> part.eCrossReferences().stream())
                        .map(SpecCopies::declarationOf)
                        .flatMap(List::stream)
                        .forEach(open::add);
            }
        }
    }

    /** The declaration at the top of a file that holds a part; none for what is built in. */
    private static List<Declaration> declarationOf(EObject part) {
        EObject top = part;
        while (top.eContainer() != null && top.eContainer().eContainer() != null) {
            top = top.eContainer();
        }
        return top instanceof Declaration declaration ? List.of(declaration) : List.of();
    }

    private static List<EObject> withContents(EObject part) {
        var all = new ArrayList<>(List.of(part));
        part.eAllContents().forEachRemaining(all::add);
        return all;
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
                copy.append(edited(text, from, to, edits(declaration)))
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

    /** The text of a statement, as it must read in a copied spec. */
    String textOf(EObject statement) throws IOException, InputException {
        INode node = NodeModelUtils.getNode(statement);
        return edited(node.getRootNode().getText(), node.getOffset(), node.getEndOffset(), edits(statement));
    }

    private static String edited(String text, int from, int to, List<Edit> edits) {
        var result = new StringBuilder();
        int done = from;
        for (Edit edit : edits) {
            result.append(text, done, edit.from()).append(edit.text());
            done = edit.to();
        }
        return result.append(text, done, to).toString().replace("\r\n", "\n");
    }

    private List<Edit> edits(EObject whole) throws IOException, InputException {
        var edits = new ArrayList<Edit>();
        for (EObject part : withContents(whole)) {
            if (part instanceof Constant constant && overrides.containsKey(constant.getName())) {
                String value = overridden(constant);
                nodes(constant, "value").forEach(node -> edits.add(new Edit(node, value)));
            }
            for (INode node : nodes(part, "path")) {
                String path = (String) part.eGet(part.eClass().getEStructuralFeature("path"));
                edits.add(new Edit(node, '"' + relocated(part, path) + '"'));
            }
        }
        for (OutputsUnder.Use use : OutputsUnder.in(whole)) {
            INode node = NodeModelUtils.getNode(use.call().getArguments().getLast());
            edits.add(new Edit(node, '"' + relocated(use.call(), use.table()) + '"'));
        }
        edits.sort(Comparator.comparingInt(Edit::from));
        return edits;
    }

    private String overridden(Constant constant) throws InputException {
        if (!(constant.getValue() instanceof TextLiteral literal)) {
            String value = Objects.requireNonNull(overrides.get(constant.getName()));
            return value.strip() + (value.contains("//") ? "\n" : "");
        }
        if (!literal.getText().matches("[^\"\r\n]*")) {
            throw new InputException(
                    "bad-override",
                    "--set " + constant.getName() + ": a spec cannot hold text with a quote or a line break",
                    "leave those out");
        }
        return '"' + literal.getText() + '"';
    }

    private static List<INode> nodes(EObject part, String featureName) {
        EStructuralFeature feature = part.eClass().getEStructuralFeature(featureName);
        return feature == null ? List.of() : NodeModelUtils.findNodesForFeature(part, feature);
    }

    private String relocated(EObject holder, String path) throws IOException, InputException {
        if (holder instanceof Import imported) {
            return Objects.requireNonNull(paths.get(specFiles.load(imported))).substring(FOLDER.length());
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
    String addTable(Path file, String name) throws IOException, InputException {
        return "../" + folder.addData(file, name);
    }

    /** A name like the wanted one that no declaration has. */
    String claimName(String wanted) {
        String name = wanted;
        while (!names.add(name)) {
            name += "_";
        }
        return name;
    }

    /** Adds a declaration to the copy of the file that holds {@code beside}. */
    void append(Declaration beside, String text) {
        Objects.requireNonNull(texts.get(beside.eResource())).append('\n').append(text);
    }

    /** The path in the export of the spec that declares the campaign. */
    String root() {
        return new FileNames().claim("", CampaignFolder.plainName(campaign.getName()), ".tspec", _ -> true);
    }

    /** Writes the copies, and the campaign with these jobs. Returns where its file is for now. */
    Path write(List<String> jobs) throws IOException, InputException {
        for (Map.Entry<Resource, String> file : paths.entrySet()) {
            folder.addText(file.getValue(), withoutComments(String.valueOf(texts.get(file.getKey()))));
        }
        folder.addText(
                root(),
                "import \"" + paths.get(campaign.eResource()) + "\"\n\ncampaign "
                        + ValueConverters.quoteIfNeeded(campaign.getName()) + " {\n"
                        + jobs.stream()
                                .map(job -> "    include " + ValueConverters.quoteIfNeeded(job) + "\n")
                                .collect(Collectors.joining())
                        + "}\n");
        return folder.staged(root());
    }
}
