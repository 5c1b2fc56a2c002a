package dev.orrery.examples.view;

import dev.orrery.animation.Skins;
import dev.orrery.ecs.World;
import dev.orrery.examples.scene.Tint;
import dev.orrery.gltf.GltfMaterial;
import dev.orrery.gltf.GltfMaterial.AlphaMode;
import dev.orrery.gltf.GltfMesh;
import dev.orrery.gltf.GltfMeshes;
import dev.orrery.render.DrawList;
import dev.orrery.render.Renderable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Vector4fc;
import org.lwjgl.opengl.GL33C;

/**
 * Draws the glTF meshes of a draw list, with an instanced call for each primitive of each batch. The vertex shader skins
 * them from the palette, which is uploaded as it is. For the thread that has the context, with which its objects die.
 */
final class MeshRenderer {
    private final int program = Shaders.link("mesh");
    private final int viewUniform = GL33C.glGetUniformLocation(program, "view");
    private final int projectionUniform = GL33C.glGetUniformLocation(program, "projection");
    private final int colourUniform = GL33C.glGetUniformLocation(program, "baseColour");
    private final int cutoffUniform = GL33C.glGetUniformLocation(program, "alphaCutoff");
    private final int litUniform = GL33C.glGetUniformLocation(program, "lit");
    private final int paletteBuffer = GL33C.glGenBuffers();
    private final int instanceBuffer;
    private final Textures textures = new Textures();
    private final UploadedInstances tints = new UploadedInstances(Tint.FLOATS * Float.BYTES);
    private final UploadedInstances paletteOffsets = new UploadedInstances(Integer.BYTES);
    private final Map<GltfMesh, List<UploadedPrimitive>> uploaded = new HashMap<>();
    private final Matrix4x3f view = new Matrix4x3f();
    private final Matrix4f projection = new Matrix4f();
    private final float[] twelve = new float[12];
    private final float[] sixteen = new float[16];

    /** Takes the buffer that will hold each list's matrices. */
    MeshRenderer(int instanceBuffer) {
        this.instanceBuffer = instanceBuffer;
        GL33C.glUseProgram(program);
        GL33C.glUniform1i(GL33C.glGetUniformLocation(program, "palette"), 1);
        GL33C.glBindBuffer(GL33C.GL_TEXTURE_BUFFER, paletteBuffer);
        GL33C.glActiveTexture(GL33C.GL_TEXTURE1);
        GL33C.glBindTexture(GL33C.GL_TEXTURE_BUFFER, GL33C.glGenTextures());
        GL33C.glTexBuffer(GL33C.GL_TEXTURE_BUFFER, GL33C.GL_RGBA32F, paletteBuffer);
        GL33C.glActiveTexture(GL33C.GL_TEXTURE0);
    }

    /** Returns whether a world's meshes, whose keys run down from the highest, have a part that is blended. */
    static boolean blendsAny(World world) {
        return IntStream.iterate(Renderable.maxMesh(), key -> key - 1)
                .mapToObj(GltfMeshes.of(world)::mesh)
                .takeWhile(Objects::nonNull)
                .flatMap(mesh -> mesh.primitives().stream())
                .anyMatch(part -> part.material().alphaMode() == AlphaMode.BLEND);
    }

    private static boolean showsAny(GltfMeshes meshes, DrawList list) {
        for (int batch = 0; batch < list.batchCount(); batch++) {
            if (meshes.mesh(list.batchMesh(batch)) != null) {
                return true;
            }
        }
        return false;
    }

    void draw(World world, DrawList list) {
        GltfMeshes meshes = GltfMeshes.of(world);
        if (!showsAny(meshes, list)) {
            return;
        }
        tints.update(list, list.floats(Tint.TYPE));
        paletteOffsets.update(list, list.ints(Skins.PALETTE_OFFSET));
        GL33C.glBindBuffer(GL33C.GL_TEXTURE_BUFFER, paletteBuffer);
        GL33C.glBufferData(GL33C.GL_TEXTURE_BUFFER, Skins.of(world).palette(), GL33C.GL_STREAM_DRAW);
        GL33C.glUseProgram(program);
        GL33C.glUniformMatrix4x3fv(viewUniform, false, list.view(view).get(twelve));
        GL33C.glUniformMatrix4fv(
                projectionUniform, false, list.projection(projection).get(sixteen));

        GL33C.glDepthMask(true);
        GL33C.glDisable(GL33C.GL_BLEND);
        drawBatches(meshes, list, false);
        GL33C.glDepthMask(false);
        GL33C.glEnable(GL33C.GL_BLEND);
        GL33C.glBlendFunc(GL33C.GL_SRC_ALPHA, GL33C.GL_ONE_MINUS_SRC_ALPHA);
        drawBatches(meshes, list, true);
    }

    private void drawBatches(GltfMeshes meshes, DrawList list, boolean blended) {
        for (int batch = 0; batch < list.batchCount(); batch++) {
            GltfMesh mesh = meshes.mesh(list.batchMesh(batch));
            List<UploadedPrimitive> parts = mesh == null ? List.of() : partsOf(mesh);
            for (int i = 0; i < parts.size(); i++) {
                if ((parts.get(i).material().alphaMode() == AlphaMode.BLEND) == blended) {
                    drawPart(parts.get(i), list, batch);
                }
            }
        }
    }

    private List<UploadedPrimitive> partsOf(GltfMesh mesh) {
        List<UploadedPrimitive> parts = uploaded.get(mesh);
        if (parts == null) {
            parts = mesh.primitives().stream()
                    .map(part -> UploadedPrimitive.of(part, textures))
                    .toList();
            uploaded.put(mesh, parts);
        }
        return parts;
    }

    private void drawPart(UploadedPrimitive part, DrawList list, int batch) {
        part.bind();
        InstanceAttributes.pointMatrixAt(instanceBuffer, list.batchStart(batch));
        InstanceAttributes.pointTintAt(tints, list.batchStart(batch));
        InstanceAttributes.pointPaletteOffsetAt(paletteOffsets, list.batchStart(batch));
        GltfMaterial material = part.material();
        Vector4fc colour = material.baseColor();
        GL33C.glUniform4f(colourUniform, colour.x(), colour.y(), colour.z(), colour.w());
        GL33C.glUniform1f(cutoffUniform, material.alphaMode() == AlphaMode.MASK ? material.alphaCutoff() : -1);
        GL33C.glUniform1i(litUniform, material.isUnlit() || part.mode() != GL33C.GL_TRIANGLES ? 0 : 1);
        if (material.isDoubleSided()) {
            GL33C.glDisable(GL33C.GL_CULL_FACE);
        } else {
            GL33C.glEnable(GL33C.GL_CULL_FACE);
        }
        GL33C.glFrontFace(list.isBatchMirrored(batch) ? GL33C.GL_CW : GL33C.GL_CCW);
        GL33C.glDrawElementsInstanced(part.mode(), part.indexCount(), GL33C.GL_UNSIGNED_INT, 0, list.batchSize(batch));
    }
}
