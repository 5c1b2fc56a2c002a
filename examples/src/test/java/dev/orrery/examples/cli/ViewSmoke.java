package dev.orrery.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs a display, so its name keeps it out of the ordinary tests. The script .ci/view-smoke runs it. */
class ViewSmoke {
    @TempDir
    Path folder;

    @Test
    void openGlDrawsWhatTheSoftwareRendererDoes() throws IOException {
        assertSamePicture("--copies=100");
        assertSamePicture(Pictures.cube(folder, -1), "--copies=4");
    }

    private void assertSamePicture(Object... arguments) throws IOException {
        BufferedImage expected = Pictures.of(folder, "run", arguments);
        BufferedImage shown = Pictures.of(folder, "view", arguments);
        assertThat(shown.getWidth()).isEqualTo(expected.getWidth());
        assertThat(shown.getHeight()).isEqualTo(expected.getHeight());
        double coverage = Pictures.coverage(shown);
        assertThat(coverage).isGreaterThan(0.03);
        // The two smooth edges and lines differently.
        assertThat(Pictures.difference(expected, shown)).isLessThan(coverage / 5);
    }
}
