package org.tspec.cli.internal;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressState;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.Progress;
import org.tspec.core.text.Printable;

/** One job's progress on standard error: a bar on a terminal, and elsewhere a line for each tenth. */
final class ProgressDisplay implements Progress, AutoCloseable {
    private static final int DEFAULT_COLUMNS = 80;
    private static final int WIDEST = 110;
    private static final int REFRESH_MILLIS = 200;
    private static final String CLEAR_LINE = "\r\033[K";

    /** A line that wrapped, in a window that was narrowed meanwhile, could not be drawn over. */
    private static final String WRAP_OFF = "\033[?7l";

    private static final String WRAP_ON = "\033[?7h";
    private static final int LONGEST_NAME = 16;

    private final Terminal terminal;
    private final String jobName;
    private final long startNanos = System.nanoTime();
    private @Nullable ProgressBar bar;
    private long tenthsPrinted;
    private boolean closed;

    ProgressDisplay(Terminal terminal, String jobName) {
        this.terminal = terminal;
        this.jobName = Printable.of(jobName);
    }

    @Override
    public void report(long done, long total, String note) {
        if (terminal.isInteractive()) {
            if (bar == null) {
                bar = createBar();
            }
            bar.maxHint(total).stepTo(done).setExtraMessage(note);
        } else if (10 * done / total > tenthsPrinted) {
            tenthsPrinted = 10 * done / total;
            terminal.err().println(jobName + ": " + 100 * done / total + "%, " + note + timeLeft(done, total));
        }
    }

    private String timeLeft(long done, long total) {
        if (done == 0 || done == total) {
            return "";
        }
        long seconds = Math.round(Math.ceil((System.nanoTime() - startNanos) / 1e9 * (total - done) / done));
        return ", " + (seconds < 120 ? seconds + " s" : seconds / 60 + " min") + " left";
    }

    private ProgressBar createBar() {
        int width = Math.min(WIDEST, terminal.columns() > 0 ? terminal.columns() : DEFAULT_COLUMNS) - 1;
        return new ProgressBarBuilder()
                .setTaskName(jobName)
                .setInitialMax(1)
                .continuousUpdate()
                .setUpdateIntervalMillis(REFRESH_MILLIS)
                .setMaxRenderedLength(width)
                .setRenderer(this::render)
                .setConsumer(new DelegatingProgressBarConsumer(this::show, width))
                .build();
    }

    /** The library's own layout cuts the note off at 80 columns, and the note is what users watch. */
    private String render(ProgressState state, int width) {
        String name = jobName.length() <= LONGEST_NAME ? jobName : jobName.substring(0, LONGEST_NAME - 3) + "...";
        String head = name + " " + (int) (100 * state.getNormalizedProgress()) + "% ";
        String tail = " " + state.getExtraMessage() + timeLeft(state.getCurrent(), state.getMax());
        int room = Math.max(0, width - head.length() - tail.length() - 2);
        int filled = (int) (room * state.getNormalizedProgress());
        String line = head + "[" + "=".repeat(filled) + " ".repeat(room - filled) + "]" + tail;
        return line.substring(0, Math.min(line.length(), width));
    }

    private synchronized void show(String line) {
        if (!closed) {
            terminal.err().print(CLEAR_LINE + WRAP_OFF + line + WRAP_ON);
            terminal.err().flush();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            synchronized (this) {
                show("");
                closed = true;
            }
        }
    }
}
