package org.tspec.ui.internal.plot;

import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ui.internal.TSpecPlugin;
import org.tspec.ui.internal.results.PlotRequest;

/** A plot of the traces behind a result, with zoom and a cursor. */
public final class TracePlot {
    private static final String HELP =
            "Drag, or Ctrl+wheel, or + and -: zoom. Arrows: move the cursor. Double-click, or 0: all.";

    private static final int LEAST_DRAG = 4;
    private static final double ZOOM_STEP = 1.5;

    private final ScrolledComposite scroller;
    private final Canvas canvas;
    private @Nullable TraceChart chart;
    private @Nullable Job loading;
    private String notice = "";

    /** The samples in sight. */
    private int from;

    private int to;
    private int cursor = -1;
    private int dragStart = -1;
    private int mouse;

    public TracePlot(Composite parent) {
        scroller = new ScrolledComposite(parent, SWT.V_SCROLL);
        canvas = new Canvas(scroller, SWT.DOUBLE_BUFFERED);
        scroller.setContent(canvas);
        scroller.setExpandHorizontal(true);
        scroller.setExpandVertical(true);
        canvas.setBackground(parent.getDisplay().getSystemColor(SWT.COLOR_LIST_BACKGROUND));
        canvas.getAccessible()
                .addAccessibleListener(
                        AccessibleListener.getNameAdapter(event -> event.result = "Trace plot. " + HELP));
        canvas.addPaintListener(event -> paint(event.gc));
        on(SWT.MouseDown, (_, event) -> {
            canvas.setFocus();
            dragStart = event.button == 1 && event.count == 1 ? event.x : -1;
        });
        on(SWT.MouseMove, (shown, event) -> {
            mouse = event.x;
            cursor = sampleAt(shown, event.x);
        });
        on(SWT.MouseUp, this::endDrag);
        on(SWT.MouseDoubleClick, (shown, _) -> view(shown, 0, shown.time().length - 1));
        on(SWT.MouseVerticalWheel, (shown, event) -> {
            if ((event.stateMask & SWT.MOD1) != 0) {
                event.doit = false;
                zoom(shown, event.count > 0 ? 1 / ZOOM_STEP : ZOOM_STEP);
            }
        });
        on(SWT.KeyDown, this::key);
        on(
                SWT.Traverse,
                (_, event) -> event.doit =
                        event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
    }

    /** Shows a sentence in place of a plot. */
    public void showNotice(String text) {
        loading = null;
        notice = text;
        setChart(null);
    }

    /** Reads the traces in the background, and then shows them. */
    public void show(Path folder, PlotRequest request) {
        Job job = Job.createSystem("Reading a trace", _ -> {
            Job self = Job.getJobManager().currentJob();
            try {
                TraceChart read = TraceChart.read(folder, request);
                deliver(self, () -> setChart(read));
            } catch (InputException failure) {
                deliver(self, () -> showNotice("No plot: " + failure.getMessage()));
            }
        });
        showNotice("");
        loading = job;
        job.schedule();
    }

    /** What comes too late, after another result was selected, is dropped. */
    private void deliver(Job job, Runnable result) {
        TSpecPlugin.later(() -> {
            if (job.equals(loading) && !canvas.isDisposed()) {
                result.run();
            }
        });
    }

    private void setChart(@Nullable TraceChart next) {
        chart = next;
        cursor = -1;
        from = 0;
        to = next == null ? 0 : next.time().length - 1;
        scroller.setMinHeight(next == null ? 0 : ChartPainter.leastHeight(next));
        scroller.setToolTipText(next == null ? null : HELP);
        canvas.redraw();
    }

    private void on(int type, BiConsumer<TraceChart, Event> action) {
        canvas.addListener(type, event -> {
            if (chart != null) {
                action.accept(chart, event);
                canvas.redraw();
            }
        });
    }

    private void endDrag(TraceChart shown, Event event) {
        if (dragStart >= 0 && Math.abs(event.x - dragStart) >= LEAST_DRAG) {
            view(shown, sampleAt(shown, Math.min(dragStart, event.x)), sampleAt(shown, Math.max(dragStart, event.x)));
        }
        dragStart = -1;
    }

    private void key(TraceChart shown, Event event) {
        int stride = (event.stateMask & SWT.SHIFT) == 0 ? 1 : Math.max(1, (to - from) / 10);
        if (event.keyCode == SWT.ARROW_LEFT || event.keyCode == SWT.ARROW_RIGHT) {
            cursor = Math.clamp(
                    (long) Math.max(cursor, from) + (event.keyCode == SWT.ARROW_LEFT ? -stride : stride),
                    0,
                    shown.time().length - 1);
            int pan = Math.min(0, cursor - from) + Math.max(0, cursor - to);
            view(shown, from + pan, to + pan);
        } else if (event.character == '+' || event.character == '-') {
            zoom(shown, event.character == '+' ? 1 / ZOOM_STEP : ZOOM_STEP);
        } else if (event.character == '0') {
            view(shown, 0, shown.time().length - 1);
        }
    }

    /** Zooms about the cursor. */
    private void zoom(TraceChart shown, double factor) {
        int centre = cursor < 0 ? from + (to - from) / 2 : cursor;
        view(shown, (long) Math.floor(centre - (centre - from) * factor), (long)
                Math.ceil(centre + (to - centre) * factor));
    }

    private void view(TraceChart shown, long first, long last) {
        if (last > first) {
            from = Math.clamp(first, 0, shown.time().length - 1);
            to = Math.clamp(last, from, shown.time().length - 1);
        }
    }

    private int sampleAt(TraceChart shown, int x) {
        return Math.clamp(shown.sampleAt(timeAxis(shown).value(x)), from, to);
    }

    private Axis timeAxis(TraceChart shown) {
        double start = shown.time()[from];
        int left = ChartPainter.left(shown);
        return new Axis(
                start,
                from == to ? start + 1 : shown.time()[to],
                left,
                Math.max(left + 1, canvas.getSize().x - ChartPainter.RIGHT));
    }

    private void paint(GC gc) {
        if (chart == null) {
            gc.drawText(notice, 12, 12, true);
            return;
        }
        new ChartPainter(gc, chart, timeAxis(chart)).paint(canvas.getSize().y, cursor);
        if (dragStart >= 0) {
            gc.setBackground(canvas.getDisplay().getSystemColor(SWT.COLOR_LIST_SELECTION));
            gc.setAlpha(60);
            gc.fillRectangle(Math.min(dragStart, mouse), 0, Math.abs(mouse - dragStart), canvas.getSize().y);
        }
    }
}
