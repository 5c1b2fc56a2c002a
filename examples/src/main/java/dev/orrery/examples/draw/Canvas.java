package dev.orrery.examples.draw;

import java.awt.image.BufferedImage;
import org.joml.Vector3fc;

/**
 * Colours and depths, at several samples for each pixel. A point is x and y in samples from the top left, and its
 * nearness: one over its depth, which is linear across the screen.
 */
final class Canvas {
    /** The samples along each side of a pixel. */
    static final int SAMPLES = 2;

    final int width;
    final int height;

    private final float[] colours;
    private final float[] nearness;

    Canvas(int pixelsWide, int pixelsHigh, Vector3fc background) {
        width = pixelsWide * SAMPLES;
        height = pixelsHigh * SAMPLES;
        nearness = new float[width * height];
        colours = new float[3 * nearness.length];
        for (int i = 0; i < colours.length; i++) {
            colours[i] = background.get(i % 3);
        }
    }

    /** Covers a sample, unless something nearer does. */
    void cover(int x, int y, float near, Vector3fc colour, float brightness) {
        if (shows(x, y, near)) {
            nearness[y * width + x] = near;
            for (int i = 0; i < 3; i++) {
                colours[3 * (y * width + x) + i] = Math.min(1, colour.get(i) * brightness);
            }
        }
    }

    /** Adds light to a sample, unless something nearer covers it. Light approaches white, in whatever order it comes. */
    void light(int x, int y, float near, Vector3fc colour, float brightness) {
        if (shows(x, y, near)) {
            for (int i = 0, at = 3 * (y * width + x); i < 3; i++, at++) {
                colours[at] += (1 - colours[at]) * Math.min(1, colour.get(i) * brightness);
            }
        }
    }

    /** Covers a triangle, if it runs anticlockwise on the screen. */
    void triangle(Vector3fc a, Vector3fc b, Vector3fc c, Vector3fc colour, float brightness) {
        double area = side(a, b, c.x(), c.y());
        if (!(area > 0)) {
            return;
        }
        int left = column(Math.min(a.x(), Math.min(b.x(), c.x())));
        int right = column(Math.max(a.x(), Math.max(b.x(), c.x())));
        int bottom = row(Math.max(a.y(), Math.max(b.y(), c.y())));
        for (int y = row(Math.min(a.y(), Math.min(b.y(), c.y()))); y <= bottom; y++) {
            for (int x = left; x <= right; x++) {
                double ofA = side(b, c, x + 0.5, y + 0.5);
                double ofB = side(c, a, x + 0.5, y + 0.5);
                double ofC = side(a, b, x + 0.5, y + 0.5);
                if (ofA >= 0 && ofB >= 0 && ofC >= 0) {
                    cover(x, y, (float) ((ofA * a.z() + ofB * b.z() + ofC * c.z()) / area), colour, brightness);
                }
            }
        }
    }

    /** Lights a line that is a pixel wide. */
    void line(Vector3fc from, Vector3fc to, Vector3fc colour) {
        int along = Math.abs(to.x() - from.x()) >= Math.abs(to.y() - from.y()) ? 0 : 1;
        int across = 1 - along;
        int first = Math.max(0, Math.round(Math.min(from.get(along), to.get(along))));
        int end = Math.min(along == 0 ? width : height, Math.round(Math.max(from.get(along), to.get(along))));
        for (int i = first; i < end; i++) {
            float share = (i + 0.5f - from.get(along)) / (to.get(along) - from.get(along));
            float middle = from.get(across) + share * (to.get(across) - from.get(across));
            float near = from.z() + share * (to.z() - from.z());
            for (int j = (int) Math.floor(middle - SAMPLES); j <= middle + SAMPLES; j++) {
                float coverage = Math.min(1, (SAMPLES + 1) / 2f - Math.abs(j + 0.5f - middle));
                if (coverage > 0) {
                    light(along == 0 ? i : j, along == 0 ? j : i, near, colour, coverage);
                }
            }
        }
    }

    int column(float x) {
        return Math.max(0, Math.min(width - 1, (int) x));
    }

    int row(float y) {
        return Math.max(0, Math.min(height - 1, (int) y));
    }

    BufferedImage toImage() {
        BufferedImage image = new BufferedImage(width / SAMPLES, height / SAMPLES, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < height; y += SAMPLES) {
            for (int x = 0; x < width; x += SAMPLES) {
                image.setRGB(x / SAMPLES, y / SAMPLES, mean(x, y, 0) << 16 | mean(x, y, 1) << 8 | mean(x, y, 2));
            }
        }
        return image;
    }

    private int mean(int left, int top, int channel) {
        float sum = 0;
        for (int y = top; y < top + SAMPLES; y++) {
            for (int x = left; x < left + SAMPLES; x++) {
                sum += colours[3 * (y * width + x) + channel];
            }
        }
        return Math.round(255 * sum / (SAMPLES * SAMPLES));
    }

    private boolean shows(int x, int y, float near) {
        return x >= 0 && x < width && y >= 0 && y < height && near > nearness[y * width + x];
    }

    /** Returns twice the area between an edge and a point, which is positive on the edge's left. */
    private static double side(Vector3fc from, Vector3fc to, double x, double y) {
        return (x - from.x()) * ((double) to.y() - from.y()) - (y - from.y()) * ((double) to.x() - from.x());
    }
}
