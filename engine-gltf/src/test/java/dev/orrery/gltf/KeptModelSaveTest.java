package dev.orrery.gltf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.animation.AnimationSystem;
import dev.orrery.animation.Skins;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.World;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Names;
import dev.orrery.transform.Transforms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Every release must load this file, with the model beside it. Never write either again. */
class KeptModelSaveTest {
    private static final Path FOLDER =
            Path.of(System.getProperty("orrery.root", ".."), "engine-gltf/src/test/resources/saves");

    @Test
    void versionOneLoadsWithItsMeshesItsSkinAndItsClip() throws IOException {
        GltfModel flag = GltfReader.read(FOLDER.resolve("flag.gltf"));
        World world = new World();
        GltfMeshes meshes = GltfMeshes.of(world);
        // This one takes the keys that are in the file.
        meshes.add(GltfReader.read(FOLDER.resolve("flag.gltf")));

        SaveFormat format = flag.register(SaveFormat.builder(), "flag").build();
        long root = format.load(world, FOLDER.resolve("version-1.save"))[0];

        Names names = Names.of(world);
        for (String name : List.of("Pole", "Cloth")) {
            GltfMesh mesh = meshes.mesh(Renderables.of(world).mesh(names.find(root, name)));
            assertThat(mesh).isIn(flag.meshes()).extracting(GltfMesh::name).isEqualTo(name);
        }
        long bone = names.find(root, "Bone");
        assertThat(Skins.of(world).joint(names.find(root, "Cloth"), 0)).isEqualTo(bone);
        // It was saved a quarter of a second into a clip that rises by 4 a second.
        new AnimationSystem().advance(world, 0.5);
        assertThat(Transforms.of(world).position(bone, new Vector3f()).y).isEqualTo(3);
    }
}
