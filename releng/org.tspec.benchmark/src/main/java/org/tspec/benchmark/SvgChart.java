package org.tspec.benchmark;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tspec.core.trace.Numbers;

/** A line chart as SVG. The ticks of x are evenly spaced, whatever their values. */
record SvgChart(String xLabel, List<Double> xTicks, String yLabel, List<Double> yTicks, boolean logarithmic) {
    private static final List<String> COLOURS = List.of("#0b62b3", "#d97706", "#12804a");

    /** Each series has a value for each tick of x. */
    void write(Path file, Map<String, List<Double>> series) throws IOException {
        var svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 560 310" width="560" font-family="sans-serif" font-size="12">
                <rect width="560" height="310" fill="#fff"/>
                """);
        for (double tick : yTicks) {
            svg.append(format("<path d=\"M70 %.1f H540\" stroke=\"#dde2e8\"/>%n", y(tick)));
            svg.append(format(
                    "<text x=\"62\" y=\"%.1f\" text-anchor=\"end\">%s</text>%n", y(tick) + 4, Numbers.exact(tick)));
        }
        for (int index = 0; index < xTicks.size(); index++) {
            svg.append(format(
                    "<text x=\"%.1f\" y=\"278\" text-anchor=\"middle\">%s</text>%n",
                    x(index), Numbers.exact(xTicks.get(index))));
        }
        svg.append(format("<text x=\"305\" y=\"300\" text-anchor=\"middle\">%s</text>%n", xLabel));
        svg.append(
                format("<text transform=\"translate(16 150) rotate(-90)\" text-anchor=\"middle\">%s</text>%n", yLabel));
        int line = 0;
        for (Map.Entry<String, List<Double>> entry : series.entrySet()) {
            String points = IntStream.range(0, xTicks.size())
                    .mapToObj(index ->
                            format("%.1f,%.1f", x(index), y(entry.getValue().get(index))))
                    .collect(Collectors.joining(" "));
            svg.append(format(
                    "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>%n",
                    points, COLOURS.get(line)));
            svg.append(format(
                    "<text x=\"%d\" y=\"20\" fill=\"%s\">%s</text>%n",
                    70 + 150 * line, COLOURS.get(line), entry.getKey()));
            line++;
        }
        Files.writeString(file, svg + "</svg>\n");
    }

    private double x(int index) {
        return 70 + 470.0 * index / (xTicks.size() - 1);
    }

    private double y(double value) {
        return 260
                - 220
                        * (scaled(value) - scaled(yTicks.getFirst()))
                        / (scaled(yTicks.getLast()) - scaled(yTicks.getFirst()));
    }

    private double scaled(double value) {
        return logarithmic ? Math.log(value) : value;
    }

    @FormatMethod
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
