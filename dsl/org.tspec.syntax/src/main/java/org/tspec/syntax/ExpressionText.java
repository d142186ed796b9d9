package org.tspec.syntax;

import java.util.List;
import java.util.stream.StreamSupport;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.model.Expression;

/** The tokens of a statement's expression, which show the parentheses that the model does not keep. */
public final class ExpressionText {
    private final List<ILeafNode> tokens;

    /** Text to put in at an offset of the file. */
    public record Insertion(int offset, String text) {}

    public ExpressionText(Expression whole) {
        tokens = StreamSupport.stream(
                        NodeModelUtils.getNode(whole.eContainer())
                                .getLeafNodes()
                                .spliterator(),
                        false)
                .filter(leaf -> !leaf.isHidden())
                .toList();
    }

    public boolean isParenthesised(Expression part) {
        return layers(part) > 0;
    }

    /** The offset of a part in its file, with its parentheses. */
    public int start(Expression part) {
        return tokens.get(first(part) - layers(part)).getOffset();
    }

    /** The offset just past a part, with its parentheses. */
    public int end(Expression part) {
        return tokens.get(last(part) + layers(part)).getEndOffset();
    }

    /** A part on one line and without comments, as it is after insertions at the edges of its tokens. */
    public String with(Expression part, List<Insertion> insertions) {
        var text = new StringBuilder();
        int done = start(part);
        int next = 0;
        for (ILeafNode token : tokens.subList(first(part) - layers(part), last(part) + layers(part) + 1)) {
            text.append(token.getOffset() > done ? " " : "");
            while (next < insertions.size() && insertions.get(next).offset() == token.getOffset()) {
                text.append(insertions.get(next++).text());
            }
            text.append(token.getText());
            done = token.getEndOffset();
            while (next < insertions.size() && insertions.get(next).offset() == done) {
                text.append(insertions.get(next++).text());
            }
        }
        return text.toString();
    }

    private int layers(Expression part) {
        int first = first(part);
        int last = last(part);
        int layers = 0;
        while (is(first - layers - 1, "(") && is(last + layers + 1, ")")) {
            layers++;
        }
        return layers;
    }

    private boolean is(int index, String text) {
        return index >= 0
                && index < tokens.size()
                && tokens.get(index).getText().equals(text);
    }

    private int first(Expression part) {
        return countBefore(NodeModelUtils.getNode(part).getOffset());
    }

    private int last(Expression part) {
        INode node = NodeModelUtils.getNode(part);
        return countBefore(node.getEndOffset()) - 1;
    }

    private int countBefore(int offset) {
        return (int)
                tokens.stream().takeWhile(token -> token.getOffset() < offset).count();
    }
}
