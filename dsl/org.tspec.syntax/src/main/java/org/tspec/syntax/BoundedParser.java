package org.tspec.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.CharStream;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;
import org.antlr.runtime.TokenSource;
import org.eclipse.xtext.nodemodel.ICompositeNode;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.SyntaxErrorMessage;
import org.eclipse.xtext.nodemodel.impl.NodeModelBuilder;
import org.eclipse.xtext.parser.IParseResult;
import org.eclipse.xtext.parser.ParseResult;
import org.tspec.syntax.internal.parser.antlr.TSpecParser;
import org.tspec.syntax.internal.parser.antlr.internal.InternalTSpecLexer;

/** Refuses text that is nested so deeply that parsing or checking it would exhaust the stack. */
public class BoundedParser extends TSpecParser {
    /** How many brackets and prefix operators may be open at once. */
    private static final int MOST_NESTING = 50;

    /** How many operators one expression may have. A chain of them makes as deep a tree. */
    private static final int MOST_OPERATORS = 500;

    private static final Set<String> OPENING = Set.of("(", "[", "{");
    private static final Set<String> CLOSING = Set.of(")", "]", "}");
    private static final Set<String> FAR_REACHING =
            Set.of("always", "eventually", "whenever", "if", "implies", "until");
    /** These reach as far, but are names too. Counted without need, they would refuse no expression of a usual size. */
    private static final Set<String> UNRESERVED = Set.of("once", "historically", "since", "unless");

    private static final Set<String> SEPARATORS = Set.of("then", "else", ",", ":", "=");
    private static final Set<String> PREFIXES = Set.of("not", "-", "+");
    private static final Set<String> INFIXES =
            Set.of("and", "or", "<", "<=", ">", ">=", "==", "!=", "*", "/", "%", ".");

    @Override
    protected IParseResult doParse(String ruleName, CharStream in, NodeModelBuilder builder, int initialLookAhead) {
        String text = in.size() == 0 ? "" : in.substring(0, in.size() - 1);
        int offset = firstExcess(createLexer(new ANTLRStringStream(text)));
        if (offset < 0) {
            return super.doParse(ruleName, in, builder, initialLookAhead);
        }
        ICompositeNode root = builder.newRootNode(text);
        ILeafNode rest = builder.newLeafNode(
                offset,
                1,
                null,
                false,
                new SyntaxErrorMessage("this expression is too large", SyntaxErrors.CODE, new String[] {
                    "the limits are " + MOST_NESTING + " levels of nesting and " + MOST_OPERATORS
                            + " operators; split it"
                }),
                root);
        return new ParseResult(null, rest.getRootNode(), true);
    }

    /** The offset of the token that passes a limit, or -1. */
    private static int firstExcess(TokenSource lexer) {
        Deque<Integer> outer = new ArrayDeque<>();
        int depth = 0;
        int prefixes = 0;
        int operators = 0;
        boolean afterOperand = false;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            if (SyntaxErrors.isHidden(token)) {
                continue;
            }
            String text = token.getText();
            boolean operator = FAR_REACHING.contains(text) || PREFIXES.contains(text) || INFIXES.contains(text);
            prefixes = PREFIXES.contains(text) ? prefixes + 1 : 0;
            depth += UNRESERVED.contains(text) && token.getType() != InternalTSpecLexer.RULE_ID ? 1 : 0;
            if (OPENING.contains(text)) {
                outer.push(depth++);
            } else if (CLOSING.contains(text)) {
                depth = outer.isEmpty() ? 0 : outer.pop();
            } else if (operator) {
                operators++;
                depth += FAR_REACHING.contains(text) ? 1 : 0;
            } else if (afterOperand && Keywords.startsStatement(text)) {
                depth = outer.isEmpty() ? 0 : outer.getFirst() + 1;
                operators = 0;
            }
            afterOperand = !operator && !OPENING.contains(text) && !SEPARATORS.contains(text);
            if (depth + prefixes > MOST_NESTING || operators > MOST_OPERATORS) {
                return ((CommonToken) token).getStartIndex();
            }
        }
        return -1;
    }
}
