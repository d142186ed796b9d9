package org.tspec.ui.internal.plot;

import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.tspec.core.result.ReplayBoard;
import org.tspec.ui.internal.results.PlotRequest;

/** Draws one step of a play above its plot: who moved how, and where the pieces then stand. */
record ReplayPainter(GC gc, TraceChart chart) {
    private static final int TEXT_HEIGHT = 26;
    private static final int LARGEST_CELL = 34;
    private static final int TALLEST_BOARD = 150;
    private static final int LEAST_RULED_CELL = 6;
    private static final List<Color> PIECES = List.of(
            new Color(42, 114, 195),
            new Color(200, 100, 0),
            new Color(40, 140, 80),
            new Color(132, 85, 184),
            new Color(190, 60, 110));

    /** The room that the replay takes; none if there is no play. */
    static int height(PlotRequest.Replay replay) {
        return (replay.steps().isEmpty() ? 0 : TEXT_HEIGHT)
                + (replay.pieces().isEmpty()
                        ? 0
                        : TEXT_HEIGHT + Math.min(TALLEST_BOARD, replay.rows().count() * LARGEST_CELL));
    }

    void paint(int sample, int left, int right) {
        PlotRequest.Replay replay = chart.request().replay();
        Color foreground = gc.getForeground();
        Color background = gc.getBackground();
        int top = 4;
        if (sample < replay.steps().size()) {
            gc.drawString(
                    "Step " + sample + " of " + (replay.steps().size() - 1) + ": "
                            + replay.steps().get(sample),
                    left,
                    top,
                    true);
            top += TEXT_HEIGHT;
        }
        if (!replay.pieces().isEmpty()) {
            int width = Math.min(right - left, replay.columns().count() * LARGEST_CELL);
            int height = Math.min(TALLEST_BOARD, replay.rows().count() * LARGEST_CELL);
            // The lowest row is at the bottom, as in a plot.
            var across =
                    new Axis(replay.columns().first() - 0.5, replay.columns().last() + 0.5, left, left + width);
            var up = new Axis(replay.rows().first() - 0.5, replay.rows().last() + 0.5, top + height, top);
            rule(across, up, replay);
            pieces(across, up, sample);
        }
        gc.setForeground(foreground);
        gc.setBackground(background);
    }

    private void rule(Axis across, Axis up, PlotRequest.Replay replay) {
        gc.setAlpha(70);
        gc.drawRectangle(across.first(), up.last(), across.last() - across.first(), up.first() - up.last());
        borders(across, replay.columns()).forEach(x -> gc.drawLine(x, up.first(), x, up.last()));
        borders(up, replay.rows()).forEach(y -> gc.drawLine(across.first(), y, across.last(), y));
        gc.setAlpha(255);
    }

    private static IntStream borders(Axis axis, PlotRequest.Cells cells) {
        return Math.abs(axis.last() - axis.first()) / cells.count() < LEAST_RULED_CELL
                ? IntStream.empty()
                : IntStream.range(1, cells.count()).map(cell -> axis.pixel(axis.low() + cell));
    }

    private void pieces(Axis across, Axis up, int sample) {
        int legend = across.first();
        List<? extends ReplayBoard.Token> pieces = chart.request().replay().pieces();
        for (int index = 0; index < pieces.size(); index++) {
            ReplayBoard.Token piece = pieces.get(index);
            Color colour = PIECES.get(index % PIECES.size());
            // Each piece is smaller than the one before, so that two on one cell both show.
            int radius = Math.max(4, LARGEST_CELL / 2 - 4 - index);
            gc.setBackground(colour);
            gc.fillOval(
                    across.pixel(chart.value(piece.x(), sample)) - radius,
                    up.pixel(chart.value(piece.y(), sample)) - radius,
                    2 * radius,
                    2 * radius);
            gc.setForeground(colour);
            gc.drawString(piece.name(), legend, up.first() + 2, true);
            legend += gc.stringExtent(piece.name()).x + 16;
        }
    }
}
