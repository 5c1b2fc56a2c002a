package dev.orrery.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PictureTest {
    @TempDir
    Path folder;

    @Test
    void theBuiltInSceneShowsAYellowSunInEmptySpace() throws IOException {
        BufferedImage picture = Pictures.of(folder, "run", "--copies=20");
        assertThat(picture.getRGB(535, 330) & 0xffff00).isEqualTo(0xffff00);
        assertThat(picture.getRGB(10, 10) & 0xffffff).isEqualTo(Pictures.BACKGROUND);
        assertThat(Pictures.coverage(picture)).isBetween(0.03, 0.2);
    }

    @Test
    void aCubeIsLitFromAboveAndLooksTheSameMirrored() throws IOException {
        BufferedImage plain = Pictures.of(folder, "run", Pictures.cube(folder, 1));
        BufferedImage mirrored = Pictures.of(folder, "run", Pictures.cube(folder, -1));
        int top = plain.getRGB(640, 150) & 255;
        int left = plain.getRGB(560, 380) & 255;
        int right = plain.getRGB(760, 380) & 255;
        assertThat(top).isGreaterThan(left);
        assertThat(left).isGreaterThan(right);
        assertThat(right).isGreaterThan(50);
        assertThat(Pictures.difference(plain, mirrored)).isLessThan(1e-4);
    }

    @Test
    void aSceneWithNoMeshesShowsItsBones() throws IOException {
        Path file = Files.writeString(folder.resolve("bare.gltf"), """
                {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
                 "nodes": [{"children": [1]}, {"translation": [0, 300, 0]}]}""");
        assertThat(Pictures.coverage(Pictures.of(folder, "run", file))).isBetween(0.02, 0.2);
    }

    @Test
    void jointsThatSlideApartAreStillLargeEnoughToSee() throws IOException {
        assertThat(Pictures.coverage(Pictures.of(folder, "run", Outcome.ARM))).isBetween(0.002, 0.02);
    }

    @Test
    void aSceneWithNoNodesGivesAnEmptyPicture() throws IOException {
        Path file = Files.writeString(folder.resolve("none.gltf"), """
                {"asset": {"version": "2.0"}, "scenes": [{}]}""");
        assertThat(Pictures.coverage(Pictures.of(folder, "run", file))).isZero();
    }
}
