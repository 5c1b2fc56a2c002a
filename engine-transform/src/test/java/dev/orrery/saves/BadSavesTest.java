package dev.orrery.saves;

import static dev.orrery.saves.Handwritten.all;
import static dev.orrery.saves.Handwritten.bytes;
import static dev.orrery.saves.Handwritten.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.ecs.SaveException;
import dev.orrery.ecs.World;
import dev.orrery.testing.ChildJvm;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files whose checksum is right, and whose content is not. */
class BadSavesTest {
    private static final Object[] POSE = pose(1, 1);
    private static final Object[] NO_LINKS = all(0, 0);

    private static Object[] pose(float x, float w) {
        return all(x, 2f, 3f, 0f, 0f, 0f, w, 1f, 1f, 1f, false);
    }

    /** Three transforms, and a fourth entity with nothing. */
    private static byte[] scene(Object[] lastPose, Object... hierarchy) {
        return file(
                all(1, "orrery.LocalTransform", 1, "custom", bytes(POSE, POSE, lastPose)),
                all(2, all(1, 0, 0), all(0)),
                all(4, 0, 0, 0, 1),
                all(1, "orrery.Hierarchy", 1, bytes(hierarchy)));
    }

    private static byte[] one(String name, String layout, Object... values) {
        return file(all(1, name, 1, layout, bytes(values)), all(1, 1, 0, 0), all(1, 0), 0);
    }

    private static void assertRefused(byte[] save, String... words) {
        World world = new World();
        world.onAdd(LocalTransform.TYPE, entity -> world.create());
        long digest = world.digest();
        assertThatThrownBy(() -> Game.FORMAT.load(world, save))
                .isInstanceOf(SaveException.class)
                .hasMessageContainingAll(words);
        assertThat(world.digest()).isEqualTo(digest);
        assertThat(world.create()).isEqualTo(new World().create());
    }

    @Test
    void aFileWrittenAfterTheManualLoads() throws IOException {
        World world = new World();
        long[] loaded = Game.FORMAT.load(world, scene(POSE, 2, all(2, 3), all(1, 3), 0));
        assertThat(Hierarchy.of(world).child(loaded[2], 0)).isEqualTo(loaded[1]);
        assertThat(Transforms.of(world).worldPosition(loaded[0], new Vector3f()))
                .isEqualTo(new Vector3f(2, 4, 6));
    }

    @Test
    void aCycleIsRefused() {
        assertRefused(scene(POSE, 1, all(1, 1), 0), "cycle");
        assertRefused(scene(POSE, 3, all(1, 2), all(2, 3), all(3, 1), 0), "cycle");
        assertRefused(scene(POSE, 1, all(2, 1), 1, all(1, "follow", false, 1, 2)), "cycle");
    }

    @Test
    void aBadLinkIsRefused() {
        assertRefused(scene(POSE, 2, all(1, 2), all(1, 3), 0), "two parents");
        assertRefused(scene(POSE, 1, all(1, 4), 0), "no transform");
        assertRefused(scene(POSE, 1, all(1, 0), 0), "no entity");
        assertRefused(scene(POSE, 0, 2, all(1, "follow", false, 0), all(1, "follow", true, 0)), "two functions");
        assertRefused(scene(POSE, 0, 1, all(1, "clips", false, 0)), "No TransformFunction is called 'clips'");
    }

    @Test
    void aReferenceBeyondTheSaveIsRefused() {
        assertRefused(scene(POSE, 1, all(1, 5), 0), "'orrery.Hierarchy'", "reference");
        assertRefused(one("Target", "entity[1]", 2), "'Target'", "reference");
        assertRefused(one("Target", "entity[1]", -1), "'Target'", "reference");
    }

    @Test
    void aValueThatASetterWouldRefuseIsRefused() {
        assertRefused(scene(pose(Float.NaN, 1), NO_LINKS), "'orrery.LocalTransform' of saved entity 2", "NaN");
        assertRefused(scene(pose(Float.POSITIVE_INFINITY, 1), NO_LINKS), "position", "finite");
        assertRefused(scene(pose(1, 0), NO_LINKS), "rotation", "zero");
        assertRefused(one("orrery.Smoothed", "custom", 0f, 1f), "half-life");
        assertRefused(one("orrery.Renderable", "custom", -1, 1, 0f, 0f, 0f, 0f, 0f, 0f), "mesh key");
        assertRefused(one("orrery.Volume", "custom", 1, 1f, 0f, 0f, 0f, 0f, 0f), "least corner");
        assertRefused(one("orrery.Camera", "custom", 1, 4), "depth range 4");
        assertRefused(one("orrery.Name", "object", true, new byte[] {-1}), "UTF-8");
    }

    @Test
    void anUnknownNameOfTheLibrarysAsksForItsModule() {
        assertRefused(one("orrery.GltfMesh", "tag"), "'orrery.GltfMesh'", "add the module", "META-INF/services");
        assertRefused(one("game.Boss", "tag"), "'game.Boss'", "Register it");
    }

    @Test
    void aSizeBeyondTheFileIsRefused() {
        int huge = Integer.MAX_VALUE;
        assertRefused(file(huge), "A count is " + huge);
        assertRefused(file(0, huge), "A count is " + huge);
        assertRefused(file(0, 1, 0, 31_000_000, 0, 0), "A count is 31000000");
        assertRefused(one("Trail", "custom", huge), "'Trail'", "A count is " + huge);
        assertRefused(scene(POSE, -1, 0), "A count is -1");
    }

    @Test
    void aNewerPartOrAMalformedTableIsRefused() {
        assertRefused(file(0, 0, 0, all(1, "orrery.Hierarchy", 2, bytes())), "'orrery.Hierarchy'", "version 2");
        assertRefused(file(all(1, "orrery.Camera", 2, "custom", bytes()), 0, 0, 0), "'orrery.Camera'", "version 2");
        Object[] tag = all("orrery.Hidden", 1, "tag", bytes());
        assertRefused(file(all(2, tag, tag), 0, 0, 0), "twice");
        assertRefused(file(all(1, tag), all(1, 2, 0, 0, 0, 0), 0, 0), "A kind names component 0");
        assertRefused(file(all(1, tag), all(1, 1, 0, 5), 0, 0), "partition");
        assertRefused(file(0, 0, all(1, 0), 0), "kind 0");
        assertRefused(file(0, 0, 0, 0, 0), "left over");
    }

    @Test
    void noChangeToAFileGetsPastTheReaderOrExhaustsASmallHeap(@TempDir Path directory) throws Exception {
        List<String> lines =
                ChildJvm.run(directory, "-Xmx24m -XX:+UseSerialGC -XX:TieredStopAtLevel=1", Fuzz.class, "1", "1500");
        assertThat(String.join("\n", lines)).containsPattern("\\d{3,} loaded, \\d{4,} refused");
    }
}
