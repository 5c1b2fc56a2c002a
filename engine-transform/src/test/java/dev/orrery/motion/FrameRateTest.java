package dev.orrery.motion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformCommands;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import dev.orrery.transform.WorldTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.joml.Matrix4x3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A simulation does not depend on how its steps fall into ticks. */
class FrameRateTest {
    private static final long STEP = Rig.STEP_NANOS;

    private static EngineSystem inStep(SystemAccess access, Consumer<SystemContext> script) {
        return EngineSystem.of("Script", Phase.FIXED_UPDATE, access, (context, done) -> {
            script.accept(context);
            return done;
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void aStepSeesTheWorldMatricesAsItBegan(int ticks) {
        World world = new World();
        Transforms transforms = Transforms.of(world);
        long mover = transforms.create();
        long child = transforms.create(mover);
        List<Float> seen = new ArrayList<>();
        EngineSystem move = inStep(
                SystemAccess.builder().write(LocalTransform.TYPE).build(),
                context -> transforms.setPosition(mover, (float) context.time().stepCount(), 0, 0));
        EngineSystem look = inStep(
                SystemAccess.builder().read(WorldTransform.TYPE).build(),
                context ->
                        seen.add(transforms.worldMatrix(child, new Matrix4x3f()).m30()));
        EngineLoop.Builder builder =
                EngineLoop.builder().world(world).workers(0).fixedRate(50);
        try (EngineLoop loop =
                builder.add(new TransformSystem()).add(move).add(look).build()) {
            for (int tick = 0; tick < ticks; tick++) {
                loop.tick(8 / ticks * STEP);
            }
        }
        assertThat(seen).containsExactly(0f, 1f, 2f, 3f, 4f, 5f, 6f, 7f);
    }

    @Test
    void aLoopWhoseStepsReadNoMatricesMakesNoPassForThem() {
        try (Rig rig = new Rig()) {
            assertThat(rig.loop.schedule().systems(Phase.FIXED_UPDATE))
                    .noneMatch(system -> system.access().allowsReading(WorldTransform.TYPE));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aRandomGameGivesTheSameWorldAtAnyFrameRate(int seed) {
        SplittableRandom jitter = new SplittableRandom(seed);
        List<String> expected = new Game(seed).play(0, () -> STEP);

        assertThat(expected).hasSizeGreaterThan(20);
        assertThat(new Game(seed).play(0, () -> 10 * STEP)).isEqualTo(expected);
        assertThat(new Game(seed).play(0, () -> STEP / 5)).isEqualTo(expected);
        assertThat(new Game(seed).play(seed % 2, () -> jitter.nextLong(4 * STEP)))
                .isEqualTo(expected);
    }

    /** Every choice depends on world matrices and on the order of rows, so that any difference spreads. */
    private static final class Game {
        private static final int STEPS = 400;

        private final World world = new World();
        private final Transforms transforms = Transforms.of(world);
        private final Hierarchy hierarchy = Hierarchy.of(world);
        private final Query all = world.query().all(LocalTransform.TYPE).build();
        private final SplittableRandom random;

        Game(int seed) {
            random = new SplittableRandom(seed);
        }

        List<String> play(int workers, LongSupplier tickNanos) {
            EngineLoop.Builder builder =
                    EngineLoop.builder().world(world).workers(workers).fixedRate(50);
            Motion.install(builder);
            SystemAccess access = SystemAccess.builder()
                    .read(WorldTransform.TYPE)
                    .write(LocalTransform.TYPE)
                    .build();
            try (EngineLoop loop = builder.add(inStep(access, this::step)).build()) {
                for (long left = STEPS * STEP; left > 0; ) {
                    long nanos = Math.min(left, tickNanos.getAsLong());
                    loop.tick(nanos);
                    left -= nanos;
                }
                assertThat(loop.time().stepCount()).isEqualTo(STEPS);
            }
            return entities().stream()
                    .map(entity -> entity + " under " + hierarchy.parent(entity) + " at "
                            + Arrays.toString(transforms.worldMatrix4x4(entity, new float[16], 0)))
                    .toList();
        }

        private List<Long> entities() {
            List<Long> entities = new ArrayList<>();
            all.forEach((chunk, rows) -> {
                for (int row = 0; row < chunk.size(); row++) {
                    entities.add(chunk.entity(row));
                }
            });
            return entities;
        }

        private void step(SystemContext context) {
            CommandBuffer commands = context.commands();
            List<Long> entities = entities();
            long step = context.time().stepCount();
            // A crowd comes and goes, so that the world has memory to give back while the game goes on.
            for (int i = step == 5 ? 3000 : 1; i > 0; i--) {
                long made = commands.create(random.nextBoolean() ? Interpolated.TYPE : LocalTransform.TYPE);
                TransformCommands.setPosition(commands, made, random.nextFloat(), 0, 0);
            }
            if (step == 8) {
                entities.stream().skip(10).forEach(commands::destroy);
            }
            for (int i = 0; i < 4 && entities.size() > 1; i++) {
                long entity = entities.get(random.nextInt(entities.size()));
                long other = entities.get(random.nextInt(entities.size()));
                Matrix4x3f seen = transforms.worldMatrix(other, new Matrix4x3f());
                transforms.setPosition(entity, (seen.m30() + 1) % 7, seen.m31() / 2, random.nextFloat());
                transforms.setRotation(entity, Rig.aboutZ(10 * seen.m30()));
                if (i == 0 && seen.m32() > 1.5f) {
                    commands.destroy(entity);
                } else if (i == 0 && hierarchy.root(other) != hierarchy.root(entity)) {
                    TransformCommands.setParentKeepingWorld(commands, entity, other);
                }
            }
        }
    }
}
