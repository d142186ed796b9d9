package org.tspec.syntax;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.common.notify.Adapter;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.resource.XtextResource;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;

/** Where in its file a part of the model stands. */
public final class SourceText {
    private SourceText() {}

    /** The file of a resource, as the user or the import spelt it. */
    public static Path file(Resource resource) {
        if (!resource.getURI().isFile()) {
            return Path.of(resource.getURI().lastSegment());
        }
        return ModelCache.get(
                resource, Path.class, () -> Path.of(resource.getURI().toFileString()));
    }

    /** Gives a resource that was just read the path by which the user would name its file. */
    static void setFile(Resource resource, Path file) {
        ModelCache.get(resource, Path.class, () -> file);
    }

    /** The text of a file as it was read, with what the parser could not use. */
    public static String textOf(Resource resource) {
        return ModelCache.get(
                resource,
                SourceText.class,
                () -> ((XtextResource) resource).getParseResult().getRootNode().getText());
    }

    /** Keeps the text of a file whose model will be made of a part of it. */
    static void setText(Resource resource, String text) {
        ModelCache.get(resource, SourceText.class, () -> text);
    }

    /** Says that a part has no text of its own, as it is a copy of another. */
    public static void markCopy(EObject copy, EObject of) {
        copy.eAdapters().add(new CopyMark(original(of)));
    }

    /** The part that is written in a file: this one, or the one that it is a copy of. */
    @SuppressWarnings("unchecked")
    public static <T extends EObject> T original(T part) {
        for (Adapter attached : part.eAdapters()) {
            if (attached instanceof CopyMark mark) {
                return (T) mark.original;
            }
        }
        return part;
    }

    private static final class CopyMark extends AdapterImpl {
        private final EObject original;

        CopyMark(EObject original) {
            this.original = original;
        }
    }

    /** A path as written in a spec, which is relative to that spec. Backslashes separate folders on every system. */
    public static Path resolve(EObject holder, String path) throws InputException {
        try {
            Path spec = file(original(holder).eResource());
            Path asWritten = spec.resolveSibling(path);
            return Files.exists(asWritten) ? asWritten : spec.resolveSibling(path.replace('\\', '/'));
        } catch (InvalidPathException failure) {
            throw new InputException(
                    "missing-file", "this is not a usable path: " + failure.getReason(), "rename the file");
        }
    }

    /** The path that a part holds, as it is written. Whatever names a file has it in a feature called path. */
    public static Optional<String> pathIn(EObject part) {
        return Optional.ofNullable(part.eClass().getEStructuralFeature("path")).map(path -> (String) part.eGet(path));
    }

    /** The position of a declaration's name. */
    public static SourcePosition position(Named named) {
        return position(named, ModelPackage.Literals.NAMED__NAME);
    }

    /** The position of a feature of a part, or else of the part. One that has no text is placed at what holds it. */
    public static SourcePosition position(EObject part, @Nullable EStructuralFeature feature) {
        INode whole = NodeModelUtils.getNode(part);
        if (whole == null) {
            return position(part.eContainer(), part.eContainingFeature());
        }
        List<INode> nodes = feature == null ? List.of() : NodeModelUtils.findNodesForFeature(part, feature);
        INode node = nodes.isEmpty() ? whole : nodes.getFirst();
        return position(part.eResource(), node.getOffset(), node.getLength());
    }

    /** The position of a stretch of a file's text, cut off at the end of its first line. */
    public static SourcePosition position(Resource resource, int offset, int length) {
        LineIndex lines = lines(resource);
        int start = Math.min(offset, lines.endOfText());
        int number = lines.lineAt(start);
        String line = lines.text(number);
        int column = Math.min(start - lines.start(number), line.length());
        return new SourcePosition(
                file(resource), number + 1, column + 1, Math.max(1, Math.min(length, line.length() - column)), line);
    }

    /** Where in the text of its file a position is. */
    public static int offset(Resource resource, SourcePosition position) {
        return lines(resource).start(position.line() - 1) + position.column() - 1;
    }

    private static LineIndex lines(Resource resource) {
        return ModelCache.get(resource, LineIndex.class, () -> new LineIndex(textOf(resource)));
    }

    /** The text of a part of the model on one line, without comments. */
    public static String text(EObject part) {
        return NodeModelUtils.getTokenText(NodeModelUtils.getNode(original(part)));
    }
}
