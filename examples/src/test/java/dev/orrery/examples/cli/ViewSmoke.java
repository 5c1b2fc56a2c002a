package dev.orrery.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.examples.gltf.ExpectedSample;
import dev.orrery.examples.gltf.Models;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs a display, so its name keeps it out of the ordinary tests. The script .ci/view-smoke runs it. */
class ViewSmoke {
    /** The share of pixels by which quantised vertices may change a picture. */
    private static final double SAME = 0.003;

    @TempDir
    Path folder;

    @Test
    void openGlDrawsWhatTheSoftwareRendererDoes() throws IOException {
        assertSamePicture("--copies=100");
        assertSamePicture(Pictures.cube(folder, -1), "--copies=4");
    }

    @Test
    void aCharacterIsTexturedSkinnedAndTintedAndLooksTheSamePacked() throws IOException {
        BufferedImage one = Pictures.of(folder, "view", Models.ROBOT);
        assertThat(heightOfHue(one, 0.07)).as("the orange chest").isBetween(200.0, 300.0);
        assertThat(heightOfHue(one, 0.62)).as("the blue legs").isBetween(380.0, 500.0);
        assertThat(heightOfHue(one, 0.5)).as("the visor").isBetween(80.0, 190.0);
        assertThat(heightOfHue(one, 0.28))
                .as("a tint, or the texture's unused green")
                .isNaN();

        // Without the view of its joints, every vertex follows the hips. Only the palette tells the two apart.
        BufferedImage three = Pictures.of(folder, "view", Models.ROBOT, "--copies=3");
        Path rigid = Files.writeString(
                folder.resolve("rigid.gltf"), Files.readString(Models.ROBOT).replace("{\"bufferView\": 2, ", "{"));
        assertThat(Pictures.coverage(three)).isGreaterThan(0.03);
        assertThat(Pictures.difference(three, Pictures.of(folder, "view", rigid, "--copies=3")))
                .isGreaterThan(SAME);
        assertThat(heightOfHue(three, 0.23)).as("the third copy's lime tint").isNotNaN();

        BufferedImage packed =
                Pictures.of(folder, "view", ExpectedSample.FIXTURES.resolve("robot-ext.glb"), "--copies=3");
        assertThat(Pictures.difference(three, packed)).isLessThan(SAME);
    }

    /** Returns the mean row of the pixels that clearly have a hue, or NaN if there are hardly any. */
    private static double heightOfHue(BufferedImage image, double hue) {
        IntSummaryStatistics rows = new IntSummaryStatistics();
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int rgb = image.getRGB(x, y);
                float[] hsb = Color.RGBtoHSB(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, null);
                if (Math.abs(hsb[0] - hue) < 0.08 && hsb[1] > 0.25 && hsb[2] > 0.3) {
                    rows.accept(y);
                }
            }
        }
        return rows.getCount() < 100 ? Double.NaN : rows.getAverage();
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
