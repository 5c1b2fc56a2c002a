package dev.orrery.examples.select;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.examples.draw.OrbitCamera;
import dev.orrery.examples.scene.Simulation;
import dev.orrery.examples.scene.Solar;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.transform.Transforms;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The places are those of the solar scene's first picture. */
class SelectionTest {
    private static final int NEPTUNE = 8;
    private static final int HULL = 11;
    private static final int SUN = 22;

    private final JobScheduler scheduler = JobScheduler.create(0);
    private final Simulation simulation = new Simulation(new Solar(), scheduler);
    private final Selection selection = new Selection(simulation);
    private final Pointer pointer = new Pointer(simulation.camera(), selection);
    private final Flight flight = new Flight(simulation);

    SelectionTest() {
        simulation.rehearse();
    }

    @AfterEach
    void close() {
        simulation.close();
        scheduler.close();
    }

    private List<Long> drag(boolean shift, float x0, float y0, float x1, float y1) {
        pointer.moveTo(x0, y0);
        pointer.press(shift);
        pointer.moveTo(x1, y1);
        pointer.release();
        return IntStream.range(0, selection.count()).mapToObj(selection::entity).toList();
    }

    private List<Long> click(float x, float y) {
        return drag(false, x, y, x + 1, y);
    }

    private void tick() {
        flight.advance(Flight.SECONDS / 8);
        simulation.aim((float) OrbitCamera.WIDTH / OrbitCamera.HEIGHT);
        simulation.loop().tick(Simulation.TICK_NANOS);
    }

    @Test
    void aClickTakesWhatIsSeenThereAndADragWithShiftTakesMany() {
        assertThat(click(605, 340)).containsExactly(simulation.entity(HULL));
        assertThat(click(1000, 250)).containsExactly(simulation.entity(NEPTUNE));
        assertThat(click(825, 345)).as("a panel before Neptune").containsExactly(simulation.entity(SUN - 1));
        assertThat(click(1125, 462)).as("a corner of Neptune's box").isEmpty();
        assertThat(click(337, 132)).containsExactly(simulation.entity(SUN));

        Matrix4x3f view = simulation.camera().view(new Matrix4x3f());
        assertThat(drag(true, 560, 390, 420, 350))
                .as("a boom and its three panels")
                .containsExactlyElementsOf(IntStream.of(2, 5, 6, 7)
                        .mapToObj(part -> simulation.entity(HULL + part))
                        .toList());
        assertThat(simulation.camera().view(new Matrix4x3f())).isEqualTo(view);
        assertThat(drag(false, 1000, 250, 900, 250)).contains(simulation.entity(HULL + 5));
        assertThat(simulation.camera().view(new Matrix4x3f())).isNotEqualTo(view);
    }

    @Test
    void aFlightEndsWithTheSelectionStandingInTheMiddleHoweverFarAndFastThatIs() {
        flyAndCheck(click(605, 340).get(0));
        simulation.camera().zoom(1.8f);
        tick();
        Vector4f sun = new Vector4f();
        selection.lookAgain();
        selection.outline(simulation.entity(SUN), sun);
        assertThat(click(sun.x, sun.y)).containsExactly(simulation.entity(SUN));
        flyAndCheck(simulation.entity(SUN));
    }

    @Test
    void aClickOnThePatchThatMarksAFarPlanetTakesThePlanet() {
        simulation.camera().moveTo(new Vector3f(), 0x1p44f);
        tick();
        assertThat(click(OrbitCamera.WIDTH / 2f + 2, OrbitCamera.HEIGHT / 2f))
                .containsExactly(simulation.entity(NEPTUNE));
    }

    private void flyAndCheck(long chosen) {
        flight.begin(selection);
        IntStream.range(0, 8).forEach(i -> tick());
        Vector4f first = new Vector4f();
        selection.lookAgain();
        assertThat(selection.outline(chosen, first)).isTrue();
        Matrix4x3f drawn = Transforms.of(simulation.loop().world()).renderMatrix(chosen, new Matrix4x3f());
        Matrix4x3f inView = simulation.drawList().view(new Matrix4x3f()).mul(drawn);
        assertThat(Math.hypot(inView.m30(), inView.m31())).isLessThan(-1e-4 * inView.m32());
        assertThat(first.w - first.y).isBetween(150f, 500f);
        Vector4f later = new Vector4f();
        for (int i = 0; i < 12; i++) {
            tick();
            selection.lookAgain();
            selection.outline(chosen, later);
            assertThat(later.distance(first)).isLessThan(0.5f);
        }
    }
}
