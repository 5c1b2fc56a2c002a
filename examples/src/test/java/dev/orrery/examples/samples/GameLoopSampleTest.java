package dev.orrery.examples.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.Transforms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Soldier i stands at x = 2i. At time t its arm, 1.5 up, is turned sin t radians about Y from pointing along -Z. */
class GameLoopSampleTest {
    @Test
    void aClickFiresOneBulletFromEachSwingingGunAlongItsBarrel() {
        int size = 2_500; // the bullets fill three chunks
        try (GameLoopSample game = new GameLoopSample(size)) {
            play(game, 49);
            assertThat(game.bullets.entityCount()).isZero();

            game.clicked.set(true);
            play(game, 1);
            assertBulletsAt(game, size, Math.sin(0.5), 0.75);

            play(game, 10); // a tenth of a second at 40 m/s
            assertBulletsAt(game, size, Math.sin(0.5), 4.75);
        }
    }

    @Test
    void bulletsEndAtTheFarWallAndAreUsedAgain() {
        try (GameLoopSample game = new GameLoopSample(3)) {
            game.clicked.set(true);
            // They start 0.75 along, and cover 0.8 in each step: 99.95 after 124 steps.
            play(game, 2 * 124);
            assertThat(game.bullets.entityCount()).isEqualTo(3);
            play(game, 2);
            assertThat(game.bullets.entityCount()).isZero();
            assertThat(game.world.entityCount()).isEqualTo(3 * 5);

            game.clicked.set(true);
            play(game, 1);
            assertThat(game.world.entityCount()).isEqualTo(3 * 5);
            assertBulletsAt(game, 3, Math.sin(2.51), 0.75);
            game.bullets.forEach((chunk, rows) -> {
                Vector3f drawn = chunk.read(RenderTransform.TYPE).position(0, new Vector3f());
                assertThat(drawn.z).as("no streak from the wall").isBetween(-1f, 0f);
            });
        }
    }

    @Test
    void aBulletTakesDownTheFirstThinTargetInItsWayAndNoOther() {
        try (GameLoopSample game = new GameLoopSample(2)) {
            long first = game.addTarget(0, -10);
            long behind = game.addTarget(0, -10.2f);
            long beside = game.addTarget(5, -10);
            game.clicked.set(true);
            play(game, 40);
            assertThat(List.of(first, behind, beside)).map(game.world::isAlive).containsExactly(false, true, true);
            assertThat(game.bullets.entityCount()).isOne();
        }
    }

    @Test
    void thePaletteMovesTheSkinSmoothlyBetweenFixedSteps() {
        try (GameLoopSample game = new GameLoopSample(3)) {
            game.forwardKey.set(true);
            play(game, 2);
            for (int tick = 3; tick <= 40; tick++) {
                play(game, 1);
                double seconds = tick / 100.0;
                double walked = 2 * (seconds - 0.02); // a body is drawn one step behind
                for (int joint = 0; joint < 6; joint++) {
                    // The hand is rigid on the arm, so either joint takes a fingertip to the same place.
                    Vector3f fingertip = game.squad.palette[joint].transformPosition(new Vector3f(0, 1.5f, -0.6f));
                    Vector3f expected =
                            alongArm(joint / 2, Math.sin(seconds), 0.6).sub(0, 0, (float) walked);
                    assertThat(fingertip.distance(expected))
                            .as("tick %d, joint %d", tick, joint)
                            .isLessThan(1e-4f);
                }
            }
        }
    }

    @Test
    void theSquadStopsWhenTheKeyIsReleased() {
        try (GameLoopSample game = new GameLoopSample(1)) {
            game.forwardKey.set(true);
            play(game, 50);
            game.forwardKey.set(false);
            play(game, 50);
            Vector3f shoulder = game.squad.palette[0].transformPosition(new Vector3f(0, 1.5f, 0));
            assertThat(shoulder.distance(0, 1.5f, -1)).isLessThan(1e-4f);
        }
    }

    /** A JVM of its own runs the game in the interpreter, where the compiler can neither hide nor add an allocation. */
    @Test
    void aSteadyTickAllocatesNothingWhileBulletsComeAndGo(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output.txt");
        ProcessBuilder command = new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-Xint",
                "-XX:ActiveProcessorCount=2",
                SteadyGame.class.getName());
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process game = command.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            game.waitFor();
        } finally {
            game.destroyForcibly();
        }
        assertThat(Files.readAllLines(output)).endsWith("0 bytes, bullets ended: true");
    }

    @Test
    void mainCountsThreeVolleys() {
        assertThat(Printed.by(GameLoopSample::main))
                .containsExactly("5900 bullets are in flight, and 0 targets stand.");
    }

    private static void play(GameLoopSample game, int ticks) {
        for (int i = 0; i < ticks; i++) {
            game.loop.tick(10_000_000);
        }
    }

    private static Vector3f alongArm(int soldier, double angle, double distance) {
        return new Vector3f(
                (float) (2.0 * soldier - distance * Math.sin(angle)), 1.5f, (float) (-distance * Math.cos(angle)));
    }

    private static void assertBulletsAt(GameLoopSample game, int count, double angle, double distance) {
        List<Vector3f> positions = new ArrayList<>();
        game.bullets.forEach((chunk, rows) -> {
            for (int row = 0; row < chunk.size(); row++) {
                positions.add(Transforms.of(game.world).worldPosition(chunk.entity(row), new Vector3f()));
            }
        });
        positions.sort((a, b) -> Float.compare(a.x, b.x));
        assertThat(positions).hasSize(count);
        for (int i = 0; i < count; i++) {
            // Floats lie 0.0005 apart at x = 5,000, and each of five steps rounds.
            assertThat(positions.get(i).distance(alongArm(i, angle, distance)))
                    .as("bullet %d", i)
                    .isLessThan(2e-3f);
        }
    }
}
