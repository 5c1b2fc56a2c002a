package dev.orrery.examples.view;

import dev.orrery.examples.draw.Box;
import dev.orrery.examples.draw.Form;
import dev.orrery.examples.draw.Picture;
import dev.orrery.examples.draw.Shape;
import dev.orrery.examples.draw.Shape.Part;
import dev.orrery.render.DrawList;
import java.awt.image.BufferedImage;
import java.nio.FloatBuffer;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.lwjgl.BufferUtils;
import org.lwjgl.opengl.GL33C;

/**
 * Draws the shapes of a draw list with OpenGL: an upload of what changed in its matrices, then an instanced call for each part of
 * each batch. For the thread that has the context, with which its objects die.
 */
final class Renderer {
    private static final int BOX_VERTICES = Box.triangles().length;
    private static final float[] SQUARE = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
    private static final int SQUARE_VERTICES = 4;
    private static final int FIRST_OF_RING = BOX_VERTICES + SQUARE_VERTICES;
    private static final int POINT = FIRST_OF_RING + Form.RING_SEGMENTS;

    private final List<Shape> shapes;
    private final int program = Shaders.link("shape");
    private final int formUniform = GL33C.glGetUniformLocation(program, "form");
    private final int colourUniform = GL33C.glGetUniformLocation(program, "colour");
    private final int placementUniform = GL33C.glGetUniformLocation(program, "placement");
    private final int viewUniform = GL33C.glGetUniformLocation(program, "view");
    private final int projectionUniform = GL33C.glGetUniformLocation(program, "projection");
    private final int lightUniform = GL33C.glGetUniformLocation(program, "light");
    private final int heightUniform = GL33C.glGetUniformLocation(program, "pixelsHigh");
    private final int vertexArray = GL33C.glGenVertexArrays();
    private final UploadedInstances matrices = new UploadedInstances(DrawList.INSTANCE_BYTES);
    private final Matrix4x3f view = new Matrix4x3f();
    private final Matrix4f projection = new Matrix4f();
    private final float[] twelve = new float[12];
    private final float[] sixteen = new float[16];

    Renderer(List<Shape> shapes) {
        this.shapes = shapes;
        GL33C.glBindVertexArray(vertexArray);
        GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, GL33C.glGenBuffers());
        GL33C.glBufferData(GL33C.GL_ARRAY_BUFFER, vertices(), GL33C.GL_STATIC_DRAW);
        GL33C.glVertexAttribPointer(0, 3, GL33C.GL_FLOAT, false, 0, 0);
        GL33C.glEnableVertexAttribArray(0);
        InstanceAttributes.enableMatrix();
        GL33C.glEnable(GL33C.GL_DEPTH_TEST);
        GL33C.glClearColor(Picture.BACKGROUND.x(), Picture.BACKGROUND.y(), Picture.BACKGROUND.z(), 1);
    }

    private static FloatBuffer vertices() {
        FloatBuffer vertices = BufferUtils.createFloatBuffer(3 * (POINT + 1));
        Vector3f corner = new Vector3f();
        for (int index : Box.triangles()) {
            Box.UNIT.corner(index, corner);
            vertices.put(corner.x).put(corner.y).put(corner.z);
        }
        vertices.put(SQUARE);
        for (int i = 0; i < Form.RING_SEGMENTS; i++) {
            double angle = 2 * Math.PI * i / Form.RING_SEGMENTS;
            vertices.put((float) Math.cos(angle)).put(0).put((float) Math.sin(angle));
        }
        return vertices.put(0).put(0).put(0).flip();
    }

    void draw(DrawList list, Vector3dc origin, int width, int height) {
        GL33C.glUseProgram(program);
        GL33C.glBindVertexArray(vertexArray);
        GL33C.glEnable(GL33C.GL_CULL_FACE);
        GL33C.glBlendFunc(GL33C.GL_ONE, GL33C.GL_ONE_MINUS_SRC_COLOR);
        matrices.update(list, list.matrices());
        GL33C.glViewport(0, 0, width, height);
        GL33C.glUniformMatrix4x3fv(viewUniform, false, list.view(view).get(twelve));
        GL33C.glUniformMatrix4fv(
                projectionUniform, false, list.projection(projection).get(sixteen));
        GL33C.glUniform3f(lightUniform, (float) -origin.x(), (float) -origin.y(), (float) -origin.z());
        GL33C.glUniform1f(heightUniform, height);

        GL33C.glDepthMask(true);
        GL33C.glDisable(GL33C.GL_BLEND);
        GL33C.glClear(GL33C.GL_COLOR_BUFFER_BIT | GL33C.GL_DEPTH_BUFFER_BIT);
        drawParts(list, true);
        GL33C.glDepthMask(false);
        GL33C.glEnable(GL33C.GL_BLEND);
        drawParts(list, false);
    }

    /** Returns the buffer that holds the matrices of the list that was last drawn. */
    int instanceBuffer() {
        return matrices.buffer;
    }

    /** Returns what was drawn since the buffers were last swapped. */
    BufferedImage readPixels(int width, int height) {
        int[] pixels = new int[width * height];
        GL33C.glReadPixels(0, 0, width, height, GL33C.GL_BGRA, GL33C.GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < height; y++) {
            image.setRGB(0, height - 1 - y, width, 1, pixels, y * width, width);
        }
        return image;
    }

    private void drawParts(DrawList list, boolean solid) {
        for (int batch = 0; batch < list.batchCount(); batch++) {
            if (list.batchMesh(batch) >= shapes.size()) {
                continue;
            }
            InstanceAttributes.pointMatrixAt(matrices.buffer, list.batchStart(batch));
            List<Part> parts = shapes.get(list.batchMesh(batch)).parts();
            for (int i = 0; i < parts.size(); i++) {
                if (parts.get(i).form().isSolid() == solid) {
                    drawPart(parts.get(i), list.batchSize(batch), list.isBatchMirrored(batch));
                }
            }
        }
    }

    private void drawPart(Part part, int instances, boolean mirrored) {
        GL33C.glUniform1i(formUniform, Shaders.code(part.form()));
        GL33C.glUniform3f(
                colourUniform,
                part.colour().x(),
                part.colour().y(),
                part.colour().z());
        GL33C.glUniformMatrix4x3fv(placementUniform, false, part.placement().get(twelve));
        GL33C.glFrontFace(mirrored && part.form() == Form.BOX ? GL33C.GL_CW : GL33C.GL_CCW);
        switch (part.form()) {
            case BOX -> GL33C.glDrawArraysInstanced(GL33C.GL_TRIANGLES, 0, BOX_VERTICES, instances);
            case BALL, LAMP, GLOW ->
                GL33C.glDrawArraysInstanced(GL33C.GL_TRIANGLE_STRIP, BOX_VERTICES, SQUARE_VERTICES, instances);
            case RING -> GL33C.glDrawArraysInstanced(GL33C.GL_LINE_LOOP, FIRST_OF_RING, Form.RING_SEGMENTS, instances);
            case SPECK -> GL33C.glDrawArraysInstanced(GL33C.GL_POINTS, POINT, 1, instances);
        }
    }
}
