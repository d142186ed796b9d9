package org.tspec.syntax;

import org.antlr.runtime.CharStream;
import org.antlr.runtime.RecognitionException;
import org.tspec.syntax.internal.parser.antlr.internal.InternalTSpecLexer;

/** Reads {@code 1..2} as a range. The generated lexer takes any point after digits for that of a decimal. */
public class RangeLexer extends InternalTSpecLexer {
    public RangeLexer() {}

    RangeLexer(CharStream input) {
        super(input);
    }

    @Override
    public void mTokens() throws RecognitionException {
        int digits = 0;
        while (input.LA(digits + 1) >= '0' && input.LA(digits + 1) <= '9') {
            digits++;
        }
        if (digits > 0 && input.LA(digits + 1) == '.' && input.LA(digits + 2) == '.') {
            mRULE_INT();
        } else {
            super.mTokens();
        }
    }
}
