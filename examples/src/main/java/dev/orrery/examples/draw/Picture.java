package dev.orrery.examples.draw;

import dev.orrery.examples.draw.Shape.Part;
import dev.orrery.render.DrawList;
import java.awt.image.BufferedImage;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Draws a draw list in software, from its instance buffer alone. The viewer's shaders shade in the same way. */
public final class Picture {
    /** The colour of empty space. */
    public static final Vector3fc BACKGROUND = new Vector3f(8, 10, 20).div(255);

    /** Towards the light on boxes, in view space. */
    private static final Vector3fc KEY_LIGHT = new Vector3f(-0.36f, 0.8f, 0.48f);
    /** The radius in pixels from which a speck has its full brightness. */
    private static final float FULL_SPECK = 0.04f;

    private static final int[] TRIANGLES = Box.triangles();

    private final Canvas canvas = new Canvas(OrbitCamera.WIDTH, OrbitCamera.HEIGHT, BACKGROUND);
    private final Matrix4x3f view;
    private final Vector3fc lightInView;
    private final float focalLength;
    private final Matrix4x3f toView = new Matrix4x3f();
    private final Vector3f[] corners = new Vector3f[Box.CORNERS];
    private final Vector3f[] projected = new Vector3f[Box.CORNERS];
    private final Vector3f point = new Vector3f();
    private final Vector3f other = new Vector3f();
    private final Vector3d lineFrom = new Vector3d();
    private final Vector3d lineTo = new Vector3d();
    private final Vector3d cut = new Vector3d();

    private Picture(DrawList list, Vector3fc light) {
        view = list.view(new Matrix4x3f());
        lightInView = view.transformPosition(light, new Vector3f());
        focalLength = list.projection(new Matrix4f()).m11() * canvas.height / 2;
        Arrays.setAll(corners, i -> new Vector3f());
        Arrays.setAll(projected, i -> new Vector3f());
    }

    /** Draws what a perspective camera saw, with shapes by mesh key. A face that reaches behind it is left out. */
    public static BufferedImage draw(DrawList list, List<Shape> shapes) {
        return draw(list, shapes, new Vector3f());
    }

    /** As the other form, with balls lit from a point in world space. */
    public static BufferedImage draw(DrawList list, List<Shape> shapes, Vector3fc light) {
        Picture picture = new Picture(list, light);
        for (boolean solid : new boolean[] {true, false}) {
            for (int batch = 0; batch < list.batchCount(); batch++) {
                for (Part part : shapes.get(list.batchMesh(batch)).parts()) {
                    if (part.form().isSolid() == solid) {
                        picture.drawBatch(list, batch, part);
                    }
                }
            }
        }
        return picture.canvas.toImage();
    }

    private void drawBatch(DrawList list, int batch, Part part) {
        FloatBuffer matrices = list.matrices();
        float[] matrix = new float[DrawList.INSTANCE_FLOATS];
        for (int i = 0; i < list.batchSize(batch); i++) {
            matrices.get((list.batchStart(batch) + i) * DrawList.INSTANCE_FLOATS, matrix);
            view.mul(toView.set(matrix), toView).mul(part.placement());
            switch (part.form()) {
                case BOX -> drawBox(part.colour(), list.isBatchMirrored(batch));
                case RING -> drawRing(part.colour());
                case BALL, LAMP, GLOW, SPECK -> drawRound(part);
            }
        }
    }

    private void drawBox(Vector3fc colour, boolean mirrored) {
        for (int i = 0; i < Box.CORNERS; i++) {
            project(toView.transformPosition(Box.UNIT.corner(i, corners[i])), projected[i]);
        }
        for (int i = 0; i < TRIANGLES.length; i += 3) {
            int a = TRIANGLES[i];
            int b = TRIANGLES[i + (mirrored ? 2 : 1)];
            int c = TRIANGLES[i + (mirrored ? 1 : 2)];
            if (projected[a].z > 0 && projected[b].z > 0 && projected[c].z > 0) {
                corners[b].sub(corners[a], point).normalize();
                Vector3f normal = point.cross(corners[c].sub(corners[a], other).normalize())
                        .normalize();
                float brightness = 0.56f + 0.48f * normal.dot(KEY_LIGHT);
                canvas.triangle(projected[a], projected[b], projected[c], colour, brightness);
            }
        }
    }

    private void drawRing(Vector3fc colour) {
        for (int i = 0; i <= Form.RING_SEGMENTS; i++) {
            double angle = 2 * Math.PI * i / Form.RING_SEGMENTS;
            lineFrom.set(lineTo);
            lineTo.set(Math.cos(angle), 0, Math.sin(angle)).mulPosition(toView);
            if (i > 0) {
                drawLine(colour);
            }
        }
    }

    /** Cuts the line to the picture's four sides first, since it may pass beside the camera and end behind it. */
    private void drawLine(Vector3fc colour) {
        double enters = 0;
        double leaves = 1;
        for (int side = 0; side < 4; side++) {
            double first = inside(side, lineFrom);
            double last = inside(side, lineTo);
            if (first < 0) {
                enters = Math.max(enters, last < 0 ? 1 : first / (first - last));
            } else if (last < 0) {
                leaves = Math.min(leaves, first / (first - last));
            }
        }
        if (enters < leaves) {
            project(other.set(lineFrom.lerp(lineTo, enters, cut)), other);
            project(point.set(lineFrom.lerp(lineTo, leaves, cut)), point);
            canvas.line(other, point, colour);
        }
    }

    /** Returns a number that is negative for a point in view space that lies beyond one side of the picture. */
    private double inside(int side, Vector3dc inView) {
        double across = focalLength * (side < 2 ? inView.x() / canvas.width : inView.y() / canvas.height);
        return (side % 2 == 0 ? across : -across) - inView.z() / 2;
    }

    /** Draws a disc that faces the camera. A solid one is as near as its sphere's nearest point. */
    private void drawRound(Part part) {
        float radius = toView.getColumn(0, point).length();
        Vector3f toLight = other.set(lightInView).sub(toView.getTranslation(point));
        float depth = -point.z;
        if (part.form() == Form.GLOW) {
            // From inside, it would fill the picture with white.
            radius = Math.min(radius, 0.4f * depth);
        }
        if (!(depth > radius)) {
            return;
        }
        Vector3f centre = project(point, point);
        float size = radius * focalLength / depth;
        if (part.form() == Form.SPECK) {
            drawSpeck(centre, part.colour(), size / Canvas.SAMPLES);
            return;
        }
        toLight.normalize();
        float nearest = 1 / (depth - radius);
        for (int y = canvas.row(centre.y - size); y <= canvas.row(centre.y + size); y++) {
            for (int x = canvas.column(centre.x - size); x <= canvas.column(centre.x + size); x++) {
                float right = (x + 0.5f - centre.x) / size;
                float up = (centre.y - y - 0.5f) / size;
                float squared = right * right + up * up;
                if (!(squared < 1)) {
                    continue;
                }
                float out = (float) Math.sqrt(1 - squared);
                if (part.form() == Form.GLOW) {
                    float fade = 1 - (float) Math.sqrt(squared);
                    canvas.light(x, y, centre.z, part.colour(), fade * fade * fade * 1.6f);
                } else if (part.form() == Form.LAMP) {
                    canvas.cover(x, y, nearest, part.colour(), 1 + 0.8f * out);
                } else {
                    float lit = Math.max(0, 0.75f * toLight.dot(right, up, out) + 0.25f);
                    canvas.cover(x, y, nearest, part.colour(), 0.2f + 0.3f * out + 0.75f * lit);
                }
            }
        }
    }

    private void drawSpeck(Vector3fc centre, Vector3fc colour, float pixels) {
        float brightness = Math.min(1, pixels * pixels / (FULL_SPECK * FULL_SPECK));
        int left = Math.round(centre.x() - Canvas.SAMPLES / 2f);
        int top = Math.round(centre.y() - Canvas.SAMPLES / 2f);
        for (int i = 0; i < Canvas.SAMPLES * Canvas.SAMPLES; i++) {
            canvas.light(left + i % Canvas.SAMPLES, top + i / Canvas.SAMPLES, centre.z(), colour, brightness);
        }
    }

    /** Takes a point in view space to the canvas. */
    private Vector3f project(Vector3fc inView, Vector3f dest) {
        float nearness = -1 / inView.z();
        return dest.set(
                canvas.width / 2f + focalLength * nearness * inView.x(),
                canvas.height / 2f - focalLength * nearness * inView.y(),
                nearness);
    }
}
