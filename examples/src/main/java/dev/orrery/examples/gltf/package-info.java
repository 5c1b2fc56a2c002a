/**
 * Reads the nodes and node animations of a glTF 2.0 file. Start at {@link dev.orrery.examples.gltf.GltfReader}.
 *
 * <p>A pose is ten floats: translation x y z, unit quaternion x y z w, scale x y z.
 */
@NullMarked
package dev.orrery.examples.gltf;

import org.jspecify.annotations.NullMarked;
