/** Reads glTF 2.0 files as prefabs, clips, skins and meshes. Start at {@link dev.orrery.gltf.GltfReader}. */
@NullMarked
package dev.orrery.gltf;

import org.jspecify.annotations.NullMarked;
