package dev.orrery.saves;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.render.Cameras;
import dev.orrery.render.DrawList;
import dev.orrery.transform.Names;
import dev.orrery.transform.RenderTransform;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/**
 * Every release must load these files. Never write one again: a new version gets a file of its own. The text beside a save
 * describes the world that was saved.
 */
class KeptSavesTest {
    static byte[] resource(String name) throws IOException {
        try (InputStream in = KeptSavesTest.class.getResourceAsStream("/saves/" + name)) {
            return in.readAllBytes();
        }
    }

    @Test
    void versionOneLoadsWithEveryBuiltInComponentAndPlaysOn() throws IOException {
        try (Game game = new Game()) {
            long[] loaded = Game.FORMAT.load(game.world, resource("version-1.save"));

            assertThat(game.describe(loaded))
                    .isEqualTo(new String(resource("version-1.txt"), StandardCharsets.UTF_8)
                            .lines()
                            .toList());
            assertThat(game.large.origin(new Vector3d())).isEqualTo(new Vector3d(4.5e12, 0, 0));
            long ship = game.large.followed();
            Names names = Names.of(game.world);
            assertThat(names.get(ship)).isEqualTo("Ship");
            // The rotation of the flag's render pose was never set, so it is that of its local pose.
            assertThat(game.world
                            .read(loaded[7], RenderTransform.POSE)
                            .get(game.world.rowOf(loaded[7]), 1, new float[10], 0))
                    .containsExactly(7, 8, 9, 0, 0.6f, 0, 0.8f, 2, 3, 4);

            game.tick();
            // Halfway to the ship's x of 1 is added to the marker's own, which is the ship's too.
            assertThat(game.transforms.worldPosition(names.find(ship, "Marker"), new Vector3f()).x)
                    .isEqualTo(1.5f);
            // It has walked for three ticks of 1/16 s, at 2 a second.
            assertThat(game.transforms.position(names.find(ship, "Hero"), new Vector3f()).z)
                    .isEqualTo(0.375f);
            DrawList seen = Cameras.of(game.world).drawList(names.find(ship, "Eye"));
            assertThat(seen.view(new Matrix4x3f()).m32()).isEqualTo(-12);
            // The flag is hidden, the pool is switched off, and the extra is in another layer.
            assertThat(seen.instanceCount()).isEqualTo(2);
            // The second camera has a view of its own.
            assertThat(Cameras.of(game.world)
                            .drawList(loaded[6])
                            .view(new Matrix4x3f())
                            .m32())
                    .isEqualTo(-40);

            game.large.setAnchor(ship, 4.5e12 + 490, 0, 0);
            game.tick();
            assertThat(game.large.origin(new Vector3d()).x).isEqualTo(4.5e12);
            game.large.setAnchor(ship, 4.5e12 + 510, 0, 0);
            game.tick();
            assertThat(game.large.origin(new Vector3d()).x)
                    .as("it follows from 500 on")
                    .isGreaterThan(4.5e12);
        }
    }

    @Test
    void versionOneHoldsEveryPartThatItsReleaseCouldWrite() throws IOException {
        assertThat(Pattern.compile("orrery\\.([A-Za-z]+)")
                        .matcher(new String(resource("version-1.save"), StandardCharsets.ISO_8859_1))
                        .results()
                        .map(name -> name.group(1)))
                .containsExactly(("Animator Camera Hidden IgnoredByDigest Interpolated LocalTransform Name RenderPose "
                                + "Renderable Skin Smoothed SwitchedOff Volume Hierarchy Origin")
                        .split(" ", -1));
    }
}
