package org.tspec.ide.internal.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.ide.Span;
import org.tspec.ide.Token;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.roles.GrammarSlot;
import org.tspec.syntax.roles.LexemeRoles;

/** Decides the colour of each lexeme. */
public final class TokenClassifier {
    private TokenClassifier() {}

    public static List<Token> of(String text) {
        LexemeRoles roles = LexemeRoles.of(text);
        var tokens = new ArrayList<Token>();
        for (int index = 0; index < roles.lexemes().size(); index++) {
            Token.Kind kind = kind(roles, index);
            if (kind != null) {
                tokens.add(new Token(Span.of(roles.lexemes().get(index)), kind));
            }
        }
        return tokens;
    }

    private static Token.@Nullable Kind kind(LexemeRoles roles, int index) {
        List<Lexeme> lexemes = roles.lexemes();
        Lexeme lexeme = lexemes.get(index);
        if (!lexeme.isWord()) {
            return lexeme.isComment()
                    ? Token.Kind.COMMENT
                    : lexeme.isString() ? Token.Kind.STRING : lexeme.isNumber() ? Token.Kind.NUMBER : null;
        }
        GrammarSlot role = roles.role(index).orElse(null);
        if (role == null) {
            boolean afterDot = index > 0 && lexemes.get(index - 1).is(".") && lexeme.breaks() == 0;
            return lexeme.isKeyword() && !afterDot ? Token.Kind.KEYWORD : null;
        }
        if (role.keyword().isPresent()) {
            return role.feature().equals("unit") ? Token.Kind.NUMBER : Token.Kind.KEYWORD;
        }
        if (role.isReference()) {
            return index + 1 < lexemes.size() && lexemes.get(index + 1).is("(") ? Token.Kind.FUNCTION : null;
        }
        return role.feature().equals("name") ? Token.Kind.DECLARATION : null;
    }
}
