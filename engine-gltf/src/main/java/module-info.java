/** A reader of glTF 2.0 files, which gives prefabs, clips, skins and meshes. */
@SuppressWarnings("requires-automatic") // JglTF has no descriptor.
module dev.orrery.gltf {
    requires static transitive org.jspecify;
    requires static org.lwjgl.meshoptimizer;
    requires transitive dev.orrery.transform;
    requires com.fasterxml.jackson.databind;
    requires jgltf.impl.v2;

    exports dev.orrery.gltf;

    provides dev.orrery.ecs.SaveModule with
            dev.orrery.gltf.GltfSaves.Provider;
}
