package org.tspec.results;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;

class TracePageTest {
    @Test
    void aUsersTextStaysText() {
        var trace = new Trace(new Grid(new StepSize(1_000_000, 1), 2), Map.of("</script>y", new double[] {1, 2}));
        String page = TracePage.html("<b>{{scripts}}", List.of(new TracePage.Source("a", trace, List.of())), List.of());

        assertThat(page).contains("\\u003cb>{{scripts}}", "\\u003c/script>y").doesNotContain("</script>y");
    }
}
