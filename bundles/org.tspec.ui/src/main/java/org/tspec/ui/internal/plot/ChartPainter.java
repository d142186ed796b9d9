package org.tspec.ui.internal.plot;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.tspec.core.result.ResultItem;
import org.tspec.core.trace.Numbers;

/** Draws a chart once. */
final class ChartPainter {
    static final int RIGHT = 14;

    private static final int LEAST_LEFT = 72;
    private static final int CHARACTER_WIDTH = 10;

    /** In characters. The legend shows the whole name. */
    private static final int LONGEST_TICK = 20;

    private static final int AXIS_HEIGHT = 22;
    private static final int LEAST_LANE_HEIGHT = 90;

    private static final int VALUE_SPACING = 20;
    private static final int TIME_SPACING = 80;
    private static final int TICK_DIGITS = 10;
    private static final int LEGEND_DIGITS = 6;
    private static final Color VIOLATION = new Color(220, 50, 47);

    private final GC gc;
    private final TraceChart chart;
    private final Axis time;
    private final Color foreground;
    private final boolean dark;
    private final int firstSample;
    private final int lastSample;

    ChartPainter(GC gc, TraceChart chart, Axis time) {
        this.gc = gc;
        this.chart = chart;
        this.time = time;
        foreground = gc.getForeground();
        dark = gc.getBackground().getRGB().getHSB()[2] < 0.5;
        firstSample = Math.max(0, chart.sampleAt(time.low()) - 1);
        lastSample = Math.min(chart.time().length - 1, chart.sampleAt(time.high()) + 1);
    }

    /** The room for the labels of the value axes, in pixels. */
    static int left(TraceChart chart) {
        return chart.lanes().stream()
                .flatMap(lane -> levelLabels(lane.levels()).stream())
                .mapToInt(label -> (label.length() + 1) * CHARACTER_WIDTH)
                .reduce(LEAST_LEFT, Math::max);
    }

    private static List<String> levelLabels(Levels levels) {
        return levels.values().stream()
                .map(value -> levels.label(value, TICK_DIGITS))
                .map(name -> name.length() <= LONGEST_TICK
                        ? name
                        : name.substring(0, LONGEST_TICK / 2) + "\u2026"
                                + name.substring(name.length() + 1 - LONGEST_TICK / 2))
                .toList();
    }

    static int leastHeight(TraceChart chart) {
        int laneHeight = chart.lanes().stream()
                .mapToInt(lane -> (lane.levels().values().size() + 1) * VALUE_SPACING)
                .reduce(LEAST_LANE_HEIGHT, Math::max);
        return chart.lanes().size() * laneHeight + AXIS_HEIGHT + ReplayPainter.height(chart.request());
    }

    /** {@code cursor} is the sample whose values the legends show, or negative for none. */
    void paint(int height, int cursor) {
        gc.setAntialias(SWT.ON);
        Rectangle damaged = gc.getClipping();
        new ReplayPainter(gc, chart).paint(Math.max(0, cursor), time.first(), time.last());
        int replayHeight = ReplayPainter.height(chart.request());
        int laneHeight = (height - replayHeight - AXIS_HEIGHT)
                / Math.max(1, chart.lanes().size());
        int lineHeight = gc.getFontMetrics().getHeight() + 4;
        for (int index = 0; index < chart.lanes().size(); index++) {
            int top = replayHeight + index * laneHeight;
            if (damaged.intersects(0, top, time.last(), laneHeight)) {
                var area = new Rectangle(
                        time.first(), top + lineHeight, time.last() - time.first(), laneHeight - lineHeight - 2);
                legend(chart.lanes().get(index), top + 2, cursor);
                lane(chart.lanes().get(index), area, cursor);
                gc.setClipping(damaged);
            }
        }
        gc.setForeground(foreground);
        for (double tick : time.ticks(TIME_SPACING)) {
            String label = number(tick, TICK_DIGITS) + " s";
            int width = gc.stringExtent(label).x;
            int x = Math.min(time.pixel(tick) - width / 2, time.last() + RIGHT - width);
            gc.drawString(label, x, height - AXIS_HEIGHT + 2, true);
        }
    }

    private void legend(TraceChart.Lane lane, int top, int cursor) {
        int x = time.first();
        if (cursor >= 0) {
            x += write(number(chart.time()[cursor], TICK_DIGITS) + " s", foreground, x, top);
        }
        for (TraceChart.Curve curve : lane.curves()) {
            String value = cursor < 0 ? "" : " " + lane.levels().label(curve.values()[cursor], LEGEND_DIGITS);
            x += write(curve.name() + value, colour(curve.role()), x, top);
        }
        write(lane.unit().isEmpty() ? "" : "[" + lane.unit() + "]", foreground, x, top);
    }

    private int write(String text, Color colour, int x, int y) {
        gc.setForeground(colour);
        gc.drawString(text, x, y, true);
        return gc.stringExtent(text).x + 16;
    }

    private void lane(TraceChart.Lane lane, Rectangle area, int cursor) {
        DoubleSummaryStatistics range = lane.curves().stream()
                .flatMapToDouble(curve -> Arrays.stream(curve.values(), firstSample, lastSample + 1))
                .filter(Double::isFinite)
                .summaryStatistics();
        Levels levels = lane.levels();
        List<String> names = levelLabels(levels);
        Axis values = levels.isPresent()
                ? new Axis(-0.5, names.size() - 0.5, area.y + area.height, area.y)
                : Axis.around(range.getMin(), range.getMax(), area.y + area.height, area.y);
        double[] ticks = levels.isPresent()
                ? IntStream.range(0, names.size()).asDoubleStream().toArray()
                : values.ticks(VALUE_SPACING);
        gc.setForeground(foreground);
        for (double tick : ticks) {
            String label = levels.isPresent() ? names.get((int) tick) : number(tick, TICK_DIGITS);
            Point size = gc.stringExtent(label);
            gc.drawString(label, Math.max(0, area.x - size.x - 6), values.pixel(tick) - size.y / 2, true);
        }
        gc.setAlpha(35);
        Arrays.stream(ticks).mapToInt(values::pixel).forEach(y -> gc.drawLine(area.x, y, area.x + area.width, y));
        Arrays.stream(time.ticks(TIME_SPACING))
                .mapToInt(time::pixel)
                .forEach(x -> gc.drawLine(x, area.y, x, area.y + area.height));
        gc.drawRectangle(area);
        gc.setClipping(area.intersection(gc.getClipping()));
        gc.setAlpha(60);
        gc.setBackground(VIOLATION);
        for (ResultItem.Violation violation : chart.request().violations()) {
            int from = time.pixel(violation.start());
            gc.fillRectangle(from - 1, area.y, time.pixel(violation.end()) - from + 3, area.height);
        }

        gc.setAlpha(255);
        lane.curves().reversed().forEach(curve -> curve(curve, levels, values));
        if (cursor >= 0) {
            gc.setForeground(foreground);
            int x = time.pixel(chart.time()[cursor]);
            gc.drawLine(x, area.y, x, area.y + area.height);
        }
    }

    /** Of the samples on one column of pixels it draws the whole span, so no spike is lost. A NaN leaves a gap. */
    private void curve(TraceChart.Curve curve, Levels levels, Axis values) {
        gc.setForeground(colour(curve.role()));
        gc.setLineWidth(curve.role() == TraceChart.Role.ACTUAL ? 2 : 1);
        double[] samples = curve.values();
        IntUnaryOperator height = index -> values.pixel(levels.position(samples[index]));
        var points = IntStream.builder();
        int sample = firstSample;
        while (sample <= lastSample) {
            int x = time.pixel(chart.time()[sample]);
            // A value with a name holds until the next sample.
            boolean held = levels.isPresent() && sample > firstSample && !Double.isNaN(samples[sample - 1]);
            int entry = height.applyAsInt(held ? sample - 1 : sample);
            var span = new IntSummaryStatistics();
            while (sample <= lastSample && time.pixel(chart.time()[sample]) == x && !Double.isNaN(samples[sample])) {
                span.accept(height.applyAsInt(sample++));
            }
            if (span.getCount() == 0) {
                gc.drawPolyline(points.build().toArray());
                points = IntStream.builder();
                sample++;
            } else {
                for (int y : new int[] {entry, span.getMin(), span.getMax(), height.applyAsInt(sample - 1)}) {
                    points.add(x).add(y);
                }
            }
        }
        gc.drawPolyline(points.build().toArray());
        gc.setLineWidth(0);
    }

    private Color colour(TraceChart.Role role) {

        return switch (role) {
            case ACTUAL -> dark ? new Color(100, 170, 255) : new Color(0, 98, 190);
            case REFERENCE -> dark ? new Color(170, 170, 170) : new Color(105, 105, 105);
            case EXPECTED -> dark ? new Color(255, 175, 80) : new Color(200, 100, 0);
            case LOWER, UPPER -> dark ? new Color(110, 205, 140) : new Color(20, 135, 75);
        };
    }

    private static String number(double value, int digits) {
        return Numbers.exact(Numbers.rounded(value, digits));
    }
}
