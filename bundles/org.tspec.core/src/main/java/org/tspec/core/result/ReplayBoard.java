package org.tspec.core.result;

import java.util.List;

/** The grid on which a play of a game is shown. */
public interface ReplayBoard {
    /** The first column and the last. */
    List<Long> columns();

    /** The first row and the last. */
    List<Long> rows();

    List<? extends Token> pieces();

    /** A piece on the board, and the names of the signals that say where it stands. */
    interface Token {
        String name();

        String x();

        String y();
    }
}
