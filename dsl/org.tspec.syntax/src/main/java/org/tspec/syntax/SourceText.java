package org.tspec.syntax;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.eclipse.emf.common.notify.impl.AdapterImpl;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.resource.XtextResource;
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
        return ModelCache.find(resource, GivenName.class)
                .map(name -> name.path)
                .orElseGet(() -> Path.of(resource.getURI().toFileString()));
    }

    /** Remembers a file's path as the user would spell it. */
    static final class GivenName extends AdapterImpl {
        private final Path path;

        GivenName(Path path) {
            this.path = path;
        }
    }

    /** A path as written in a spec, which is relative to that spec. Backslashes separate folders on every system. */
    public static Path resolve(EObject holder, String path) throws InputException {
        try {
            Path asWritten = file(holder.eResource()).resolveSibling(path);
            return Files.exists(asWritten)
                    ? asWritten
                    : file(holder.eResource()).resolveSibling(path.replace('\\', '/'));
        } catch (InvalidPathException failure) {
            throw new InputException(
                    "missing-file", "this is not a usable path: " + failure.getReason(), "rename the file");
        }
    }

    /** The position of a declaration's name. */
    public static SourcePosition position(Named named) {
        INode node = NodeModelUtils.findNodesForFeature(named, ModelPackage.Literals.NAMED__NAME)
                .getFirst();
        return position(named.eResource(), node.getOffset(), node.getLength());
    }

    /** The position of a stretch of a file's text, cut off at the end of its first line. */
    public static SourcePosition position(Resource resource, int offset, int length) {
        Layout layout = ModelCache.of(resource, Layout.class, () -> new Layout((XtextResource) resource));
        int start = Math.min(offset, layout.endOfText);
        int number = layout.lines.lineAt(start);
        String line = layout.lines.text(number);
        int column = Math.min(start - layout.lines.start(number), line.length());
        return new SourcePosition(
                file(resource), number + 1, column + 1, Math.max(1, Math.min(length, line.length() - column)), line);
    }

    /** The lines of a file, found once for all its positions. */
    private static final class Layout extends AdapterImpl {
        private final LineIndex lines;
        private final int endOfText;

        Layout(XtextResource resource) {
            String text = resource.getParseResult().getRootNode().getText();
            lines = new LineIndex(text);
            endOfText = text.stripTrailing().length();
        }
    }

    /** The text of a part of the model on one line, without comments. */
    public static String text(EObject part) {
        return NodeModelUtils.getTokenText(NodeModelUtils.getNode(part));
    }
}
