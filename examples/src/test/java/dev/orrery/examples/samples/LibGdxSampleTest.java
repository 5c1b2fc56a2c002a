package dev.orrery.examples.samples;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.math.Vector3;
import dev.orrery.transform.Transforms;
import org.joml.Quaternionf;
import org.junit.jupiter.api.Test;

class LibGdxSampleTest {
    private final LibGdxSample game = new LibGdxSample();
    private final Transforms transforms = Transforms.of(game.world);
    private final Model model = new Model();

    private static void assertMaps(ModelInstance instance, Vector3 point, float x, float y, float z) {
        assertThat(point.mul(instance.transform).dst(x, y, z)).isLessThan(1e-5f);
    }

    @Test
    void theProgramPrintsWhereItsInstancesAre() {
        assertThat(Printed.by(LibGdxSample::main))
                .containsExactly(
                        "Copied once the house has loaded: 1", "Crate: (0.0,1.0,-10.0)", "House: (5.0,0.0,-20.0)");
    }

    @Test
    void anInstanceFollowsItsParentsTurnAndIsCopiedOnlyThen() {
        long truck = transforms.create();
        long crate = transforms.create(truck);
        transforms.setPosition(crate, 2, 0, 0);
        ModelInstance instance = game.show(crate, model);
        game.update();
        assertThat(game.update()).isZero();

        transforms.setRotation(truck, new Quaternionf().rotationZ((float) Math.PI / 2));
        assertThat(game.update()).isOne();
        assertMaps(instance, new Vector3(1, 0, 0), 0, 3, 0);
    }

    @Test
    void aStaticEntityThatGetsAModelLaterOrAnotherOneIsNotMissed() {
        long house = transforms.create();
        transforms.setPosition(house, 5, 6, 7);
        for (int round = 0; round < 2; round++) {
            game.update();
            game.update();
            ModelInstance instance = game.show(house, model);
            game.update();
            assertMaps(instance, new Vector3(), 5, 6, 7);
            assertThat(game.instances.size).isOne();
        }
    }

    @Test
    void destroyingAParentTakesItsChildrensInstancesAway() {
        long truck = transforms.create();
        game.show(transforms.create(truck), model);
        ModelInstance other = game.show(transforms.create(), model);
        game.world.destroy(truck);
        assertThat(game.instances).containsExactly(other);
    }
}
