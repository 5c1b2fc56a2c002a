package dev.orrery.examples.view;

import dev.orrery.gltf.GltfMaterial;
import dev.orrery.gltf.GltfPrimitive;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL33C;

/** A primitive as OpenGL's objects, with the attribute locations of mesh.vert. */
record UploadedPrimitive(int vertexArray, int mode, int indexCount, int texture, GltfMaterial material) {
    private static final int POSITION = 0;
    private static final int NORMAL = 5;
    private static final int TEX_COORD = 6;
    private static final int COLOUR = 7;
    private static final int JOINTS = 8;
    private static final int WEIGHTS = 9;

    static UploadedPrimitive of(GltfPrimitive primitive, Textures textures) {
        int vertexArray = GL33C.glGenVertexArrays();
        GL33C.glBindVertexArray(vertexArray);
        upload(POSITION, 3, primitive.positions());
        upload(NORMAL, 3, primitive.normals());
        upload(TEX_COORD, 2, primitive.texCoords());
        upload(COLOUR, 4, primitive.colors());
        upload(WEIGHTS, 4, primitive.weights());
        IntBuffer joints = primitive.joints();
        if (joints != null) {
            GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, GL33C.glGenBuffers());
            GL33C.glBufferData(GL33C.GL_ARRAY_BUFFER, joints, GL33C.GL_STATIC_DRAW);
            GL33C.glVertexAttribIPointer(JOINTS, 4, GL33C.GL_INT, 0, 0);
            GL33C.glEnableVertexAttribArray(JOINTS);
        }
        GL33C.glBindBuffer(GL33C.GL_ELEMENT_ARRAY_BUFFER, GL33C.glGenBuffers());
        GL33C.glBufferData(GL33C.GL_ELEMENT_ARRAY_BUFFER, primitive.indices(), GL33C.GL_STATIC_DRAW);
        InstanceAttributes.enableMatrix();
        InstanceAttributes.enable(InstanceAttributes.TINT);
        InstanceAttributes.enable(InstanceAttributes.PALETTE_OFFSET);
        int mode = switch (primitive.topology()) {
            case POINTS -> GL33C.GL_POINTS;
            case LINES -> GL33C.GL_LINES;
            case TRIANGLES -> GL33C.GL_TRIANGLES;
        };
        GltfMaterial material = primitive.material();
        return new UploadedPrimitive(
                vertexArray, mode, primitive.indices().limit(), textures.nameOf(material.baseColorTexture()), material);
    }

    private static void upload(int location, int width, @Nullable FloatBuffer values) {
        if (values != null) {
            GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, GL33C.glGenBuffers());
            GL33C.glBufferData(GL33C.GL_ARRAY_BUFFER, values, GL33C.GL_STATIC_DRAW);
            GL33C.glVertexAttribPointer(location, width, GL33C.GL_FLOAT, false, 0, 0);
            GL33C.glEnableVertexAttribArray(location);
        }
    }

    /** Also sets the values of the attributes that it lacks, which an earlier draw leaves undefined. */
    void bind() {
        GL33C.glBindVertexArray(vertexArray);
        GL33C.glBindTexture(GL33C.GL_TEXTURE_2D, texture);
        GL33C.glVertexAttrib3f(NORMAL, 0, 0, 0);
        GL33C.glVertexAttrib2f(TEX_COORD, 0, 0);
        GL33C.glVertexAttrib4f(COLOUR, 1, 1, 1, 1);
    }
}
