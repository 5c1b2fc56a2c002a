package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.Entity;
import dev.orrery.render.internal.draw.Filling;
import dev.orrery.transform.TransformCommands;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DrawListTest {
    private final Studio studio = new Studio();
    private final Cameras cameras = studio.cameras;
    private final Renderables renderables = studio.renderables;
    private final long camera = studio.camera;
    private final DrawList list = studio.list();

    @Test
    void batchesGoByMeshKeyAndThenByMirroring() {
        long last = studio.box(Renderable.maxMesh(), 0, 0, -10);
        long mirrored = studio.box(7, 0, 0, -10);
        long plain = studio.box(7, 0, 0, -10);
        long twiceMirrored = studio.box(7, 0, 0, -10);
        long first = studio.box(0, 0, 0, -10);
        studio.transforms.setScale(mirrored, 1e-20f, -1e-20f, 1e-20f);
        studio.transforms.setScale(twiceMirrored, -1, -1, 1);

        assertThat(studio.draw()).containsExactly(first, plain, twiceMirrored, mirrored, last);
        assertThat(IntStream.range(0, list.batchCount())
                        .mapToObj(b -> List.of(
                                list.batchMesh(b), list.isBatchMirrored(b), list.batchStart(b), list.batchSize(b))))
                .containsExactly(
                        List.of(0, false, 0, 1),
                        List.of(7, false, 1, 2),
                        List.of(7, true, 3, 1),
                        List.of(Renderable.maxMesh(), false, 4, 1));
    }

    @Test
    void aKeyThatOnlyOnePartOfALargeWorldUsesGetsItsBatchWhereverThatPartLies() {
        int part = 3 * Filling.SLICE;
        long[] boxes = studio.boxes(3 * part, 0, 0, -10);
        for (int at = 5; at < boxes.length; at += part) {
            long odd = boxes[at];
            renderables.setMesh(odd, 100);

            assertThat(studio.draw())
                    .isEqualTo(LongStream.concat(LongStream.of(boxes).filter(box -> box != odd), LongStream.of(odd))
                            .boxed()
                            .toList());
            assertThat(IntStream.range(0, list.batchCount())
                            .mapToObj(b -> List.of(list.batchMesh(b), list.batchSize(b))))
                    .containsExactly(List.of(0, boxes.length - 1), List.of(100, 1));
            renderables.setMesh(odd, 0);
        }
    }

    @Test
    void theMatricesLieColumnByColumnInOneReusedDirectBufferInNativeOrder() {
        long box = studio.box(0, 3, 4, -12);
        studio.transforms.setScale(box, 5, 6, 7);
        studio.draw();
        FloatBuffer buffer = list.matrices();
        float[] floats = new float[buffer.remaining()];
        buffer.get(floats).limit(0);

        assertThat(floats).containsExactly(5, 0, 0, 0, 6, 0, 0, 0, 7, 3, 4, -12);
        assertThat(list.distance(0)).isEqualTo(13);
        assertThat(buffer.isDirect()).isTrue();
        assertThat(buffer.order()).isEqualTo(ByteOrder.nativeOrder());

        studio.transforms.setPosition(box, 9, 4, -12);
        studio.draw();
        assertThat(list.matrices()).isSameAs(buffer);
        assertThat(buffer.remaining()).isEqualTo(DrawList.INSTANCE_FLOATS);
        assertThat(buffer.get(9)).isEqualTo(9);
    }

    @Test
    void theListGivesTheMatricesThatItWasCulledWith() {
        studio.transforms.setPosition(camera, 1, 2, 3);
        studio.transforms.setRotation(camera, new Quaternionf().rotationXYZ(0.3f, 1, 2));
        studio.draw();
        Matrix4x3f view =
                studio.transforms.worldMatrix(camera, new Matrix4x3f()).invert();
        Matrix4f both = cameras.projection(camera, new Matrix4f()).mul(view);
        cameras.setOrthographic(camera, 1, 1, 0, 1, DepthRange.ZERO_TO_ONE);

        assertThat(list.view(new Matrix4x3f()).get(new float[12]))
                .containsExactly(view.get(new float[12]), within(1e-5f));
        assertThat(list.viewProjection(new float[17], 1)).containsExactly(both.get(new float[17], 1), within(1e-5f));
    }

    @Test
    void theListIsFilledAgainOnlyWhenWhatItShowsMayHaveChanged() {
        long unseen = studio.boxes(Chunk.maxRows(), 0, 0, 50)[0];
        long seen = studio.box(0, 0, 0, -10);
        studio.draw();
        long version = list.version();

        studio.transforms.setPosition(unseen, 0, 0, 60);
        studio.transforms.setPosition(camera, 0, 0, 0);
        studio.world.create();
        assertThat(studio.draw()).containsExactly(seen);
        assertThat(list.version()).isEqualTo(version);
        assertThat(studio.chain.instances().writtenCount()).isZero();

        studio.transforms.setPosition(camera, 0, 0, 1);
        studio.draw();
        assertThat(list.version()).isGreaterThan(version);
        assertThat(list.distance(0)).isEqualTo(11);
        assertThat(studio.chain.instances().writtenCount()).isOne();
    }

    @Test
    void destroyingAnEntityOrRemovingItsComponentTakesItOffTheNextList() {
        long[] boxes = studio.boxes(3, 0, 0, -10);
        studio.draw();

        studio.world.destroy(boxes[2]);
        assertThat(list.entity(2)).isEqualTo(boxes[2]);
        assertThat(studio.draw()).containsExactly(boxes[0], boxes[1]);

        studio.world.remove(boxes[0], Renderable.TYPE);
        assertThat(studio.world.has(boxes[0], WorldBounds.TYPE)).isFalse();
        assertThat(studio.draw()).containsExactly(boxes[1]);

        studio.world.destroy(boxes[1]);
        assertThat(studio.draw()).isEmpty();
        assertThatThrownBy(() -> list.entity(0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> list.batchSize(0)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void commandsCreateRenderablesThroughPlaceholders() {
        CommandBuffer commands = studio.world.newCommandBuffer();
        long reaching = TransformCommands.create(commands);
        RenderCommands.add(commands, reaching, 9);
        RenderCommands.setBounds(commands, reaching, 0, 0, -8, 0, 0, -6);
        RenderCommands.setLayers(commands, reaching, 6);
        long hidden = TransformCommands.create(commands);
        RenderCommands.add(commands, hidden, 3);
        RenderCommands.setBounds(commands, hidden, 0, 0, -8, 0, 0, -6);
        RenderCommands.setHidden(commands, hidden, true);
        commands.playback();

        assertThat(studio.draw()).hasSize(1);
        assertThat(renderables.mesh(list.entity(0))).isEqualTo(9);
        assertThat(renderables.layers(list.entity(0))).isEqualTo(6);
        assertThat(list.distance(0)).isEqualTo(7);
    }

    @Test
    void visibilityKeepsTheLastCullingsAnswerThroughStructuralChanges() {
        long unseen = studio.box(0, 0, 0, 50);
        long[] seen = studio.boxes(3, 0, 0, -10);
        studio.draw();

        studio.world.destroy(seen[0]);
        long heir = studio.box(0, 0, 0, -10);
        studio.hierarchy.setParent(seen[1], unseen);
        studio.chain.transform().resolve(studio.world);
        studio.chain.bounds().resolve(studio.world);

        Visibility visibility = cameras.visibility(camera);
        assertThat(LongStream.of(unseen, seen[0], seen[1], seen[2], heir, camera, Entity.NONE)
                        .filter(visibility::contains))
                .containsExactly(seen[1], seen[2]);
        assertThat(studio.draw()).containsExactlyInAnyOrder(seen[2], heir);
    }

    @Test
    void aStructuralChangeAfterTheCullingLeavesOutTheDeadAndTheNew() {
        long[] boxes = studio.boxes(3, 0, 0, -10);
        studio.transforms.setPosition(boxes[2], 2, 0, -10);
        studio.chain.transform().resolve(studio.world);
        studio.chain.bounds().resolve(studio.world);
        studio.chain.culling().resolve(studio.world);

        studio.world.destroy(boxes[0]);
        long later = studio.box(0, 0, 0, -10);
        studio.chain.instances().resolve(studio.world);

        assertThat(Studio.entities(list)).containsExactly(boxes[2], boxes[1]);
        assertThat(list.matrices().get(9)).isEqualTo(2);
        assertThat(studio.draw()).containsExactly(boxes[2], boxes[1], later);
    }

    @Test
    void anEntityThatIsInViewOnlyBetweenTwoCullingsIsNotLeftInTheList() {
        long passing = studio.box(0, 0, 0, 50);
        long edited = studio.box(0, 0, 0, -10);
        studio.draw();
        studio.transforms.setPosition(passing, 0, 0, -10);
        studio.renderables.setMesh(edited, 1);
        studio.chain.transform().resolve(studio.world);
        studio.chain.bounds().resolve(studio.world);
        studio.chain.instances().resolve(studio.world);

        studio.transforms.setPosition(passing, 0, 0, 50);

        assertThat(studio.draw()).containsExactly(edited);
    }

    @Test
    void oneMoverUnderAStillCameraIsOneTestAndOneInstanceWritten() {
        long mover = studio.boxes(5000, 0, 0, -50)[1234];
        List<Long> before = studio.draw();
        long version = list.version();

        studio.transforms.setPosition(mover, 0, 12, -35);

        assertThat(studio.draw()).isEqualTo(before);
        assertThat(studio.chain.culling().testedCount()).isOne();
        assertThat(studio.chain.instances().writtenCount()).isOne();
        assertThat(list.version()).isGreaterThan(version);
        assertThat(list.matrices().get(before.indexOf(mover) * DrawList.INSTANCE_FLOATS + 10))
                .isEqualTo(12);
        assertThat(list.distance(before.indexOf(mover))).isEqualTo(37);

        studio.transforms.setScale(mover, -1, 1, 1);
        assertThat(studio.draw()).last().isEqualTo(mover);
        assertThat(list.isBatchMirrored(1)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 100})
    void readersThatWalkTheMatricesInTurnEachSeeThemAll(int readers) {
        studio.box(0, 1, 0, -10);
        studio.box(0, 2, 0, -10);
        for (int tick = 0; tick < 2; tick++) {
            studio.draw();
            List<FloatBuffer> buffers =
                    Stream.generate(list::matrices).limit(readers).toList();
            float[] matrix = new float[DrawList.INSTANCE_FLOATS];
            for (int x = 1; x <= 2; x++) {
                for (FloatBuffer buffer : buffers) {
                    buffer.get(matrix);
                    assertThat(matrix[9]).isEqualTo(x);
                }
            }
            assertThat(buffers).noneMatch(FloatBuffer::hasRemaining);
        }
    }

    @Test
    void badRenderablesAreRefusedAtTheCallAndChangeNothing() {
        long box = studio.box(5, 0, 0, -10);
        long bare = studio.world.create();
        CommandBuffer commands = studio.world.newCommandBuffer();
        studio.draw();
        long version = list.version();

        refused("mesh key of entity", () -> renderables.setMesh(box, -1));
        refused("mesh key", () -> renderables.add(bare, Renderable.maxMesh() + 1));
        refused("mesh key", () -> RenderCommands.add(commands, box, -1));
        refused("bounds of entity", () -> renderables.setBounds(box, 0, 0, 0, 1, Float.NaN, 1));
        refused("bounds", () -> renderables.setBounds(box, Float.NEGATIVE_INFINITY, 0, 0, 1, 1, 1));
        refused("bounds", () -> RenderCommands.setBounds(commands, box, 0, 0, 2, 1, 1, 1));
        refused("no Renderable", () -> renderables.setLayers(bare, 1));

        assertThat(studio.world.has(bare, Renderable.TYPE)).isFalse();
        studio.draw();
        assertThat(list.version()).isEqualTo(version);
    }

    @Test
    void badCamerasAreRefusedAtTheCallAndChangeNothing() {
        DepthRange range = DepthRange.ZERO_TO_ONE;
        long gone = cameras.create();
        studio.world.destroy(gone);
        long box = studio.box(0, 0, 0, -10);
        studio.draw();
        long version = list.version();

        refused("radians", () -> cameras.setPerspective(camera, 60, 1, 1, 100, range));
        refused("aspect", () -> cameras.setPerspective(camera, 1, Float.NaN, 1, 100, range));
        refused("near", () -> cameras.setPerspective(camera, 1, 1, 0, 100, range));
        refused("DepthRange", () -> cameras.setPerspective(camera, 1, 1, 100, 1, range));
        refused("finite", () -> cameras.setPerspective(camera, Float.MIN_VALUE, 1, 1, 100, range));
        refused("width", () -> cameras.setOrthographic(camera, 0, 1, 0, 1, range));
        refused("far", () -> cameras.setOrthographic(camera, 1, 1, 0, Float.POSITIVE_INFINITY, range));
        refused("inverse", () -> cameras.setProjection(camera, new Matrix4f().scaling(1, 0, 1), range));
        refused("finite", () -> cameras.setProjection(camera, new Matrix4f().m31(Float.NaN), range));
        refused("inverse", () -> cameras.setView(camera, new Matrix4x3f().scaling(1, 0, 1)));
        refused("finite", () -> cameras.setView(camera, new Matrix4x3f().translation(Float.NaN, 0, 0)));
        refused("no Camera", () -> cameras.drawList(box));
        refused("no Camera", () -> cameras.setLayers(box, 1));
        refused("entity", () -> cameras.drawList(gone));

        assertThat(studio.draw()).containsExactly(box);
        assertThat(list.version()).isEqualTo(version);
    }

    private static void refused(String message, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(IllegalArgumentException.class).hasMessageContaining(message);
    }
}
