package dev.orrery.examples.cli;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Makes pictures with the command, and compares them. */
final class Pictures {
    static final int BACKGROUND = 0x080a14;

    private Pictures() {}

    static BufferedImage of(Path folder, String command, Object... arguments) throws IOException {
        Path file = folder.resolve("picture.png");
        Object[] line = new Object[arguments.length + 4];
        line[0] = command;
        line[1] = "--png=" + file;
        line[2] = "--ticks=7";
        line[3] = command.equals("run") ? "--warm-up=0" : "--workers=1";
        System.arraycopy(arguments, 0, line, 4, arguments.length);
        Outcome.of(line).success();
        return ImageIO.read(file.toFile());
    }

    /** Writes a model of one cube, with that scale along X. */
    static Path cube(Path folder, int scaleX) throws IOException {
        return Files.writeString(folder.resolve("cube" + scaleX + ".gltf"), """
                {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
                 "nodes": [{"mesh": 0, "scale": [%d, 1, 1]}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                 "accessors": [{"componentType": 5126, "count": 8, "type": "VEC3",
                                "min": [-1, -1, -1], "max": [1, 1, 1]}]}""".formatted(scaleX));
    }

    /** Returns the share of the pixels that clearly differ. */
    static double difference(BufferedImage first, BufferedImage second) {
        int different = 0;
        for (int y = 0; y < first.getHeight(); y++) {
            for (int x = 0; x < first.getWidth(); x++) {
                different += distance(first.getRGB(x, y), second.getRGB(x, y)) > 24 ? 1 : 0;
            }
        }
        return (double) different / (first.getWidth() * first.getHeight());
    }

    /** Returns the share of the pixels that something is clearly drawn on. */
    static double coverage(BufferedImage image) {
        BufferedImage empty = new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                empty.setRGB(x, y, BACKGROUND);
            }
        }
        return difference(image, empty);
    }

    private static int distance(int first, int second) {
        int largest = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            largest = Math.max(largest, Math.abs((first >> shift & 255) - (second >> shift & 255)));
        }
        return largest;
    }
}
