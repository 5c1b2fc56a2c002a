package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.WorldSnapshot;
import dev.orrery.transform.internal.graph.Tails;
import dev.orrery.transform.internal.kernel.ParentColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which chunks the entities of deep hierarchies and of small worlds share. */
class TailsTest extends SceneFixture {
    private static final int LINKS = 2500;
    /** 32 levels of one entity, and then ten of one entity and a tail. */
    private static final int CHUNKS_OF_A_CHAIN = 52;

    private List<Chunk> chunks() {
        List<Chunk> chunks = new ArrayList<>();
        world.query().all(LocalTransform.TYPE).build().forEach((chunk, rows) -> chunks.add(chunk));
        return chunks;
    }

    private void assertOneCompactChain(long root) {
        transforms.setPosition(root, 1, 0, 0);
        assertThat(resolve()).isEqualTo(LINKS);
        assertThat(chunks()).hasSize(CHUNKS_OF_A_CHAIN);
        int links = 0;
        for (long link = root; link != Entity.NONE; link = hierarchy.firstChild(link)) {
            assertThat(x(link)).isEqualTo(++links);
        }
        assertThat(links).isEqualTo(LINKS);
    }

    @Test
    void aChainSharesChunksWhetherItIsBuiltCopiedOrLoaded() throws IOException {
        outgrowSmallWorld();
        long built = chain(LINKS)[0];
        assertOneCompactChain(built);

        SaveFormat format = SaveFormat.builder().build();
        byte[] saved = format.toBytes(world, new long[] {built});
        world.destroy(built);
        long loaded = format.load(world, saved)[0];
        assertOneCompactChain(loaded);

        TailsTest other = new TailsTest();
        other.assertOneCompactChain(other.hierarchy.instantiate(world, loaded));
    }

    @Test
    void aChainThatIsBuiltFromTheBottomSharesChunks() {
        outgrowSmallWorld();
        long top = root(1);
        for (int i = 1; i < LINKS; i++) {
            long above = root(1);
            hierarchy.setParent(top, above);
            top = above;
        }
        assertOneCompactChain(top);
    }

    @Test
    void linksThatLeaveOrThatARestoreTakesAwayGiveTheirRoomBack() {
        outgrowSmallWorld();
        WorldSnapshot empty = new WorldSnapshot();
        world.snapshot(empty);
        long[] chain = chain(LINKS);
        for (long link : chain) {
            hierarchy.setParent(link, Entity.NONE);
        }
        world.flush();
        for (int i = 1; i < LINKS; i++) {
            hierarchy.setParent(chain[i], chain[i - 1]);
        }
        assertOneCompactChain(chain[0]);

        world.restore(empty);
        assertOneCompactChain(chain(LINKS)[0]);
    }

    @Test
    void manyDeepChainsLeaveOnlyAFewHundredOfEachLevelToOneThread() {
        outgrowSmallWorld();
        for (int rope = 0; rope < 1000; rope++) {
            chain(40);
        }
        assertThat(resolve()).isEqualTo(40_000);
        Map<Integer, Integer> tails = new HashMap<>();
        for (Chunk chunk : chunks()) {
            if (Tails.isTail(chunk.partition(ParentColumn.TYPE))) {
                tails.merge(chunk.partition(ParentColumn.TYPE), chunk.size(), Integer::sum);
            }
        }
        assertThat(tails.values()).hasSize(7).containsOnly(256);
    }

    @Test
    void aSmallWorldKeepsAllBelowItsRootsTogetherAndALargerOneKeepsLevels() throws IOException {
        long[] chain = chain(10);
        assertThat(resolve()).isEqualTo(10);
        assertThat(chunks()).hasSize(2);
        WorldSnapshot small = new WorldSnapshot();
        world.snapshot(small);
        SaveFormat format = SaveFormat.builder().build();
        TailsTest other = new TailsTest();
        format.load(other.world, format.toBytes(world));
        assertThat(other.resolve()).isEqualTo(10);
        assertThat(other.chunks()).hasSize(2);

        long[] crowd = outgrowSmallWorld();
        assertThat(resolve()).as("moving rows computes nothing").isZero();
        assertThat(chunks()).hasSize(10);

        Arrays.stream(crowd).forEach(world::destroy);
        transforms.setPosition(chain[0], 2, 0, 0);
        assertThat(resolve()).isEqualTo(10);
        assertThat(x(chain[9])).isEqualTo(11);
        assertThat(chunks()).hasSize(2);

        outgrowSmallWorld();
        world.flush();
        world.restore(small);
        outgrowSmallWorld();
        world.flush();
        assertThat(chunks()).hasSize(10);
    }

    @Test
    void aLargeSceneThatIsBuiltFromTheTopLeavesTheTailBeforeMostOfItExists() {
        long[] nodes = new long[20_000];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = transforms.create(i == 0 ? Entity.NONE : nodes[(i - 1) / 4]);
        }
        long before = world.rowVersion();
        world.flush();
        assertThat(world.rowVersion()).as("no row is left to move").isEqualTo(before);
    }

    @Test
    void theLinkThatFindsTheWorldLargeRunsNoHookThatWaitsForTheFlush() {
        long[] chain = chain(4);
        resolve();
        List<Long> hooked = new ArrayList<>();
        world.add(chain[0], RenderTransform.POSE);
        world.onAdd(RenderTransform.TYPE, entity -> {
            hooked.add(entity);
            world.flush();
        });
        outgrowSmallWorld();
        long other = child(root(1), 1);
        assertThat(hooked).isEmpty();

        resolve();
        assertThat(hooked).containsExactly(chain[1], chain[2], chain[3]);
        assertThat(x(chain[3])).isEqualTo(4);
        assertThat(x(other)).isEqualTo(2);
    }
}
