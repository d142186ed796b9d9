package org.tspec.acceptance;

import com.sun.source.tree.CaseLabelTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.DefaultCaseLabelTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.PatternCaseLabelTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The main Java sources of the command, the plug-in and the add-ons. Generated code is not among them. */
final class MainSources {
    private static final String FOLDER = "src/main/java";

    static final List<Path> FILES = Stream.of("bundles", "dsl", "addons")
            .flatMap(folder -> below(Shell.ROOT.resolve(folder), 1))
            .filter(module -> !module.endsWith("org.tspec.ui.tests"))
            .map(module -> module.resolve(FOLDER))
            .filter(Files::isDirectory)
            .flatMap(folder -> below(folder, Integer.MAX_VALUE))
            .filter(file -> file.toString().endsWith(".java") && !file.endsWith("package-info.java"))
            .sorted()
            .toList();

    private MainSources() {}

    private static Stream<Path> below(Path folder, int depth) {
        try (Stream<Path> entries = Files.walk(folder, depth)) {
            return entries.toList().stream();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The qualified name of a file's top-level class. */
    static String className(Path file) {
        return file.toString()
                .replaceFirst(".*/" + FOLDER + "/(.*)\\.java", "$1")
                .replace('/', '.');
    }

    /**
     * The places where a switch over an enum or a sealed type of TSpec has a case for all the rest that does not just
     * throw. There the compiler would not point at a new constant or subtype.
     */
    static List<String> silentDefaults(List<Path> files) throws IOException {
        // Finding the types is slow, so only files that may have such a case are compiled.
        Pattern candidate = Pattern.compile("\\bdefault\\s*(->|:)|\\bcase [^>]*[A-Z]\\w* \\w+ *(->|:)");
        var compiled = new ArrayList<Path>();
        for (Path file : files) {
            if (candidate.matcher(Files.readString(file)).find()) {
                compiled.add(file);
            }
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            // Eclipse and the libraries of the add-ons are missing from the class path, so errors must not stop it.
            List<String> options = List.of("-proc:none", "--should-stop=ifError=FLOW");
            var task = (JavacTask) compiler.getTask(
                    null, manager, _ -> {}, options, null, manager.getJavaFileObjectsFromPaths(compiled));
            Iterable<? extends CompilationUnitTree> units = task.parse();
            task.analyze();
            var scanner = new SwitchScanner(Trees.instance(task), task.getTypes());
            units.forEach(unit -> scanner.scan(unit, null));
            return scanner.places;
        }
    }

    private static final class SwitchScanner extends TreePathScanner<Void, Void> {
        private final Trees trees;
        private final Types types;
        private final List<String> places = new ArrayList<>();

        SwitchScanner(Trees trees, Types types) {
            this.trees = trees;
            this.types = types;
        }

        @Override
        public Void visitSwitch(SwitchTree tree, Void unused) {
            check(tree.getExpression(), tree.getCases());
            return super.visitSwitch(tree, unused);
        }

        @Override
        public Void visitSwitchExpression(SwitchExpressionTree tree, Void unused) {
            check(tree.getExpression(), tree.getCases());
            return super.visitSwitchExpression(tree, unused);
        }

        private void check(ExpressionTree selector, List<? extends CaseTree> cases) {
            TypeMirror type = typeOf(selector);
            if (type == null || !(types.asElement(type) instanceof TypeElement element) || !isClosed(element)) {
                return;
            }
            CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
            for (CaseTree each : cases) {
                boolean takesTheRest =
                        each.getGuard() == null && each.getLabels().stream().anyMatch(label -> matchesAll(label, type));
                if (takesTheRest && !onlyThrows(each)) {
                    long position = trees.getSourcePositions().getStartPosition(unit, each);
                    places.add("%s:%d switches over %s"
                            .formatted(
                                    Path.of(unit.getSourceFile().toUri()).getFileName(),
                                    unit.getLineMap().getLineNumber(position),
                                    element.getSimpleName()));
                }
            }
        }

        private static boolean isClosed(TypeElement type) {
            return type.getQualifiedName().toString().startsWith("org.tspec.")
                    && (type.getKind() == ElementKind.ENUM
                            || type.getModifiers().contains(Modifier.SEALED));
        }

        private boolean matchesAll(CaseLabelTree label, TypeMirror type) {
            return label instanceof DefaultCaseLabelTree
                    || label instanceof PatternCaseLabelTree pattern
                            && pattern.getPattern().getKind() == Tree.Kind.BINDING_PATTERN
                            && types.isSubtype(types.erasure(type), types.erasure(typeOf(pattern.getPattern())));
        }

        private static boolean onlyThrows(CaseTree tree) {
            List<? extends Tree> body = tree.getBody() == null ? tree.getStatements() : List.of(tree.getBody());
            return body.size() == 1 && body.getFirst().getKind() == Tree.Kind.THROW;
        }

        private TypeMirror typeOf(Tree tree) {
            return trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
        }
    }
}
