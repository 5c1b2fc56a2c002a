package dev.orrery.motion;

import static dev.orrery.motion.Rig.assertNear;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoseWriteBackTest {
    private static final int FLOATS = PoseWriteBack.FLOATS;

    private final World world = new World();
    private final Transforms transforms = Transforms.of(world);
    private final Hierarchy hierarchy = Hierarchy.of(world);
    private final PoseWriteBack writeBack = new PoseWriteBack(world);

    private static float[] alongX(float... xs) {
        float[] poses = new float[xs.length * FLOATS];
        for (int i = 0; i < xs.length; i++) {
            poses[i * FLOATS] = xs[i];
            poses[i * FLOATS + 6] = 1;
        }
        return poses;
    }

    private long under(long parent) {
        long child = transforms.create();
        hierarchy.setParent(child, parent);
        return child;
    }

    private void assertWorldX(long entity, double x) {
        assertNear(transforms.worldPosition(entity, new Vector3f()), x, 0, 0);
    }

    @Test
    void aChildListedBeforeItsParentEndsUpAtItsWorldPose() {
        long parent = transforms.create();
        long child = under(parent);
        writeBack.write(new long[] {child, parent}, alongX(11, 10), 2);

        assertNear(transforms.position(child, new Vector3f()), 1, 0, 0);
        assertWorldX(child, 11);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void anyPartOfAScaledAndMirroredForestGetsItsWorldPosesInAnyOrder(long seed) {
        Random random = new Random(seed);
        List<Long> all = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            long entity = under(i < 20 ? Entity.NONE : all.get(random.nextInt(i)));
            transforms.setPosition(entity, random.nextFloat(), random.nextFloat(), random.nextFloat());
            transforms.setRotation(entity, random.nextFloat(), random.nextFloat(), random.nextFloat(), 1);
            transforms.setScale(entity, random.nextBoolean() ? 1.2f : -1, 0.8f + random.nextFloat() / 2, 1);
            all.add(entity);
        }
        // The second round meets what the first left in the working memory.
        for (int count : new int[] {250, 120}) {
            Collections.shuffle(all, random);
            long[] entities = all.stream().mapToLong(Long::longValue).toArray();
            float[] poses = randomPoses(random, entities.length);
            Vector3f scale = transforms.scale(entities[0], new Vector3f());
            Vector3f unlisted = transforms.position(entities[count], new Vector3f());
            writeBack.write(entities, poses, count);

            for (int i = 0, at = 0; i < count; i++, at += FLOATS) {
                assertNear(
                        transforms.worldPosition(entities[i], new Vector3f()), poses[at], poses[at + 1], poses[at + 2]);
                Vector3f expected = new Quaternionf(poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6])
                        .normalize()
                        .transform(new Vector3f(1, 2, 3));
                Quaternionf actual = transforms.worldRotation(entities[i], new Quaternionf());
                assertNear(actual.transform(new Vector3f(1, 2, 3)), expected.x, expected.y, expected.z);
            }
            assertThat(transforms.scale(entities[0], new Vector3f())).isEqualTo(scale);
            assertThat(transforms.position(entities[count], new Vector3f())).isEqualTo(unlisted);
        }
    }

    private static float[] randomPoses(Random random, int count) {
        float[] poses = new float[count * FLOATS];
        for (int i = 0; i < poses.length; i++) {
            poses[i] = random.nextFloat() * 4 - 2;
        }
        return poses;
    }

    @Test
    void aLongChainListedFromItsEndIsWrittenWithoutRecursion() {
        int count = 20_000;
        long[] chain = new long[count];
        float[] xs = new float[count];
        for (int i = count - 1; i >= 0; i--) {
            chain[i] = under(i == count - 1 ? Entity.NONE : chain[i + 1]);
            xs[i] = (float) (count - i);
        }
        writeBack.write(chain, alongX(xs), count);

        assertNear(transforms.position(chain[0], new Vector3f()), 1, 0, 0);
        assertWorldX(chain[0], count);
    }

    @Test
    void bodiesBelowSocketsThatFollowOtherBodiesGetTheirWorldPoses() {
        long[] bodies = new long[4];
        bodies[3] = transforms.create();
        for (int i = 2; i >= 0; i--) {
            long socket = transforms.create();
            ComputedTransforms.of(world)
                    .set(socket, (matrix, to) -> matrix.setTranslation(to.get(0).m30(), 0, 0), bodies[i + 1]);
            bodies[i] = under(socket);
        }
        writeBack.write(bodies, alongX(40, 30, 20, 10), 4);

        for (int i = 0; i < 4; i++) {
            assertWorldX(bodies[i], 40 - 10 * i);
        }
    }

    @Test
    void posesThatAreWrittenBackAgainDoNotCountAsChanged() {
        long parent = transforms.create();
        long[] entities = {under(parent), parent};
        float[] poses = randomPoses(new Random(1), 2);
        TransformSystem pass = new TransformSystem();
        writeBack.write(entities, poses, 2);
        pass.resolve(world);
        writeBack.write(entities, poses, 2);
        pass.resolve(world);

        assertThat(pass.resolvedCount()).isZero();
    }

    @Test
    void aDirectBufferIsReadFromIndexZeroAndKeepsItsPosition() {
        long entity = transforms.create();
        FloatBuffer buffer = ByteBuffer.allocateDirect(FLOATS * Float.BYTES)
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer()
                .put(alongX(3));
        writeBack.write(new long[] {entity}, buffer, 1);

        assertWorldX(entity, 3);
        assertThat(buffer.position()).isEqualTo(FLOATS);
    }

    @Test
    void workersGiveTheBitsThatOneThreadGives() {
        List<List<Matrix4x3f>> results = new ArrayList<>();
        try (JobScheduler jobs = JobScheduler.create(3)) {
            for (boolean parallel : new boolean[] {false, true}) {
                long[] entities = new long[9000];
                for (int i = 0; i < entities.length; i++) {
                    entities[i] = under(i < 3000 ? Entity.NONE : entities[i - 3000]);
                }
                float[] poses = randomPoses(new Random(5), entities.length);
                if (parallel) {
                    jobs.schedule(() -> writeBack.write(entities, poses, entities.length, jobs))
                            .complete();
                } else {
                    writeBack.write(entities, poses, entities.length);
                }
                results.add(Arrays.stream(entities)
                        .mapToObj(entity -> transforms.localMatrix(entity, new Matrix4x3f()))
                        .toList());
            }
        }
        assertThat(results.get(1)).isEqualTo(results.get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dead", "no transform", "twice", "NaN", "zero rotation"})
    void aBadEntryIsRefusedByNameAndNothingIsWritten(String fault) {
        int count = 3000;
        long[] entities = new long[count];
        Arrays.setAll(entities, i -> transforms.create());
        float[] poses = randomPoses(new Random(1), count);
        int last = count - 1;
        switch (fault) {
            case "dead" -> world.destroy(entities[last]);
            case "no transform" -> entities[last] = world.create();
            case "twice" -> entities[last] = entities[7];
            case "NaN" -> poses[last * FLOATS + 1] = Float.NaN;
            default -> Arrays.fill(poses, last * FLOATS + 3, count * FLOATS, 0);
        }
        try (JobScheduler jobs = JobScheduler.create(1)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> writeBack.write(entities, poses, count, jobs))
                    .withMessageContaining(Entity.toString(entities[last]));
        }
        assertWorldX(entities[0], 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 2, 3})
    void aCountBeyondTheInputIsRefused(int count) {
        long[] entities = {transforms.create(), transforms.create()};

        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> writeBack.write(entities, alongX(1), count))
                .withMessageContaining("7 floats");
    }

    @Test
    void aBodyUnderAFlatParentIsRefusedAfterTheOthersAreWritten() {
        long flat = transforms.create();
        transforms.setScale(flat, 1, 0, 1);
        long stuck = under(flat);
        long free = under(transforms.create());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> writeBack.write(new long[] {stuck, free}, alongX(1, 2), 2))
                .withMessageContaining(Entity.toString(stuck))
                .withMessageContaining("singular");
        assertWorldX(stuck, 0);
        assertWorldX(free, 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRopeBelowAComputedTransformTakesTwoWalksALinkInEitherOrder(boolean childFirst) {
        int links = 50;
        int[] walks = {0};
        long above = transforms.create();
        ComputedTransforms.of(world).set(above, (matrix, to) -> walks[0]++, transforms.create());
        long[] rope = new long[links];
        float[] xs = new float[links];
        for (int link = 0; link < links; link++) {
            int entry = childFirst ? links - 1 - link : link;
            above = under(above);
            rope[entry] = above;
            xs[entry] = link + 1;
        }
        writeBack.write(rope, alongX(xs), links);

        assertThat(walks[0]).isBetween(1, 2 * links);
        for (int entry = 0; entry < links; entry++) {
            assertWorldX(rope[entry], xs[entry]);
        }
    }

    @Test
    void threadsWriteDifferentEntitiesThroughOneWriterAtOnce() {
        long[] children = new long[64];
        Arrays.setAll(children, i -> under(transforms.create()));
        try (JobScheduler jobs = JobScheduler.create(2)) {
            jobs.parallelFor(JobOptions.DEFAULT.withBatchSize(1), children.length, (from, to) -> {
                for (int round = 0; round < 50; round++) {
                    long[] pair = {children[from], hierarchy.parent(children[from])};
                    writeBack.write(pair, alongX(from + round, round), 2);
                    assertWorldX(children[from], from + round);
                }
            });
        }
    }
}
