package dev.orrery.ecs;

import static dev.orrery.ecs.Fixtures.FROZEN;
import static dev.orrery.ecs.Fixtures.TEAM;
import static dev.orrery.ecs.Fixtures.createMany;
import static dev.orrery.ecs.Fixtures.into;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random edits of a world, against a model that keeps for each reader the set of changes that it has yet to see. */
class ChangeModelTest {
    private static final List<ComponentType<CounterColumn>> TYPES =
            List.of(ComponentType.of("A", CounterColumn::new), ComponentType.of("B", CounterColumn::new));

    private final World world = new World((1L << 32) - 40, World.maxEntities());
    private final List<Long> living = new ArrayList<>();
    private final Map<Cell, Integer> counts = new HashMap<>();
    private final List<Reader> readers = List.of(
            new Reader(1, TYPES.subList(0, 1), false),
            new Reader(3, TYPES.subList(0, 1), true),
            new Reader(12, TYPES.subList(0, 1), false),
            new Reader(2, TYPES, false),
            new Reader(20, TYPES.subList(1, 2), false));
    private Random random;

    private record Cell(long entity, ComponentType<CounterColumn> type) {}

    private final class Reader {
        final int laziness;
        final List<ComponentType<CounterColumn>> watched;
        final boolean skipsFrozen;
        final Query query;
        final Set<Cell> unseen = new HashSet<>();

        Reader(int laziness, List<ComponentType<CounterColumn>> watched, boolean skipsFrozen) {
            this.laziness = laziness;
            this.watched = watched;
            this.skipsFrozen = skipsFrozen;
            Query.Builder builder = world.query().changed(watched.toArray(ComponentType<?>[]::new));
            query = (skipsFrozen ? builder.none(FROZEN) : builder).build();
        }

        List<Long> expected() {
            return unseen.stream()
                    .filter(cell -> watched.contains(cell.type) && counts.containsKey(cell))
                    .map(Cell::entity)
                    .distinct()
                    .filter(entity -> watched.stream().allMatch(type -> counts.containsKey(new Cell(entity, type))))
                    .filter(entity -> !(skipsFrozen && world.has(entity, FROZEN)))
                    .sorted(Comparator.comparingLong(ChangeModelTest.this::storageOrder))
                    .toList();
        }
    }

    private enum Plan {
        SKIP,
        READ,
        FAIL_AT_A_CHUNK,
        FAIL_AFTER_READING
    }

    /** It may only read, so it overlaps with the others, and folds each chunk's marks as it comes to the chunk. */
    private final class ReadingSystem implements EngineSystem {
        private static final JobOptions BY_CHUNK = JobOptions.named("read").withBatchSize(1);

        private final Reader reader;
        private final List<Long> seen = Collections.synchronizedList(new ArrayList<>());
        private List<Long> expected;
        private Plan plan;
        private Chunk fatal;
        private boolean parallel;

        ReadingSystem(Reader reader) {
            this.reader = reader;
        }

        /** Returns whether the system is going to fail. */
        boolean plan(boolean mustFail) {
            seen.clear();
            parallel = random.nextBoolean();
            plan = random.nextInt(reader.laziness) == 0 ? Plan.READ : Plan.SKIP;
            expected = plan == Plan.SKIP ? List.of() : reader.expected();
            fatal = null;
            if (expected.isEmpty() || (!mustFail && random.nextInt(8) != 0)) {
                return false;
            }
            plan = random.nextInt(4) == 0 ? Plan.FAIL_AFTER_READING : Plan.FAIL_AT_A_CHUNK;
            if (plan == Plan.FAIL_AT_A_CHUNK) {
                fatal = world.chunkOf(expected.get(random.nextBoolean() ? 0 : random.nextInt(expected.size())));
            }
            return true;
        }

        @Override
        public String name() {
            return "reader " + readers.indexOf(reader);
        }

        @Override
        public Phase phase() {
            return Phase.UPDATE;
        }

        @Override
        public SystemAccess access() {
            return SystemAccess.builder()
                    .read(reader.watched.toArray(Resource[]::new))
                    .build();
        }

        @Override
        public JobHandle update(SystemContext context, JobHandle dependency) {
            if (plan == Plan.SKIP) {
                return dependency;
            }
            ChunkVisitor visitor = (chunk, rows) -> {
                failIf(chunk == fatal);
                into(seen).visit(chunk, rows);
            };
            JobHandle run = parallel
                    ? reader.query.schedule(context.jobs(), BY_CHUNK, visitor, dependency)
                    : context.jobs().schedule(() -> reader.query.forEach(visitor), dependency);
            return context.jobs().schedule(() -> failIf(plan == Plan.FAIL_AFTER_READING), run);
        }

        void check() {
            if (parallel) {
                seen.sort(Comparator.comparingLong(ChangeModelTest.this::storageOrder));
            }
            if (plan != Plan.FAIL_AT_A_CHUNK) {
                assertThat(seen).as(name()).isEqualTo(expected);
            }
            if (plan == Plan.READ) {
                reader.unseen.clear();
            }
        }
    }

    private static void failIf(boolean fails) {
        if (fails) {
            throw new ArithmeticException("on purpose");
        }
    }

    private long storageOrder(long entity) {
        return (long) world.chunkOf(entity).index() * Chunk.MAX_ROWS + world.rowOf(entity);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void eachReaderGetsEachChangedRowOnceInStorageOrder(long seed) {
        random = new Random(seed);
        // Half of the runs are small, so that edits meet in one row often; the others fill and pack chunks.
        int burst = seed % 2 == 0 ? 6 : 5000;
        try (JobScheduler jobs = JobScheduler.create((int) (seed % 3))) {
            for (int step = 0; step < (burst < 100 ? 1500 : 120); step++) {
                for (int edits = random.nextInt(5); edits > 0; edits--) {
                    edit(burst);
                }
                for (Reader reader : readers) {
                    if (random.nextInt(reader.laziness) == 0) {
                        read(reader, jobs);
                    }
                }
            }
        }
        assertThat(world.entityCount()).isEqualTo(living.size());
        assertThat(counts.entrySet())
                .allMatch(entry -> entry.getValue()
                        == world.read(entry.getKey().entity, entry.getKey().type)
                                .count(world.rowOf(entry.getKey().entity)));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 8, 10})
    void systemsThatOnlyReadGetEachChangedRowOnceThroughFailedRunsAndRowMoves(long seed) {
        random = new Random(seed);
        int burst = seed % 2 == 0 ? 6 : 2500;
        List<ReadingSystem> systems = readers.stream().map(ReadingSystem::new).toList();
        EngineLoop.Builder builder = EngineLoop.builder().world(world).workers((int) (seed % 3));
        systems.forEach(builder::add);
        try (EngineLoop loop = builder.build()) {
            for (int step = 0; step < (burst < 100 ? 800 : 100); step++) {
                for (int edits = random.nextInt(5); edits > 0; edits--) {
                    edit(burst);
                }
                world.flush();
                // Only a tick in which no reader gets through leaves chunks unfolded for the next edits to meet.
                boolean allFail = random.nextInt(3) == 0;
                boolean fails = false;
                for (ReadingSystem system : systems) {
                    fails |= system.plan(allFail);
                }
                if (fails) {
                    assertThatThrownBy(() -> loop.tick(1)).hasRootCauseMessage("on purpose");
                } else {
                    loop.tick(1);
                }
                systems.forEach(ReadingSystem::check);
                if (random.nextInt(10) == 0) {
                    read(readers.get(random.nextInt(readers.size())), loop.scheduler());
                }
            }
        }
    }

    private void edit(int burst) {
        ComponentType<CounterColumn> type = TYPES.get(random.nextInt(2));
        int kind = random.nextInt(24);
        if (living.isEmpty() || (kind == 0 && living.size() < 2 * burst)) {
            create(type, 1 + random.nextInt(burst));
            return;
        }
        int index = random.nextInt(living.size());
        long entity = living.get(index);
        switch (kind) {
            case 0, 1 -> create(type, 1);
            case 2 -> destroy(index);
            case 3 -> destroyMost();
            case 4 -> world.flush();
            case 5 -> world.trim();
            case 6, 7 -> world.setPartition(entity, TEAM, random.nextInt(3));
            case 8 -> living.stream().limit(150).forEach(each -> world.setPartition(each, TEAM, random.nextInt(200)));
            case 9, 10 -> {
                if (!toggle(entity, FROZEN)) {
                    readers.stream()
                            .filter(reader -> reader.skipsFrozen)
                            .forEach(reader -> reader.unseen.add(new Cell(entity, reader.watched.get(0))));
                }
            }
            case 11, 12, 13 -> {
                if (toggle(entity, type)) {
                    record(entity, type, 0);
                } else {
                    counts.remove(new Cell(entity, type));
                }
            }
            default -> {
                if (world.has(entity, type)) {
                    write(entity, type);
                }
            }
        }
    }

    private void create(ComponentType<CounterColumn> type, int count) {
        List<ComponentType<CounterColumn>> types = random.nextBoolean() ? TYPES : List.of(type);
        for (long entity : createMany(world, count, TEAM, types.get(0), types.get(types.size() - 1))) {
            living.add(entity);
            types.forEach(each -> record(entity, each, 0));
        }
    }

    private void destroyMost() {
        if (random.nextInt(3) == 0) {
            for (int left = living.size() * 9 / 10; left > 0; left--) {
                destroy(random.nextInt(living.size()));
            }
        }
    }

    private void destroy(int index) {
        Collections.swap(living, index, living.size() - 1);
        long entity = living.remove(living.size() - 1);
        world.destroy(entity);
        TYPES.forEach(type -> counts.remove(new Cell(entity, type)));
    }

    /** Returns whether the entity has the component afterwards. */
    private boolean toggle(long entity, ComponentType<?> type) {
        boolean added = world.add(entity, type);
        if (!added) {
            world.remove(entity, type);
        }
        return added;
    }

    private void write(long entity, ComponentType<CounterColumn> type) {
        CounterColumn column = world.write(entity, type);
        int row = world.rowOf(entity);
        BitSet rows = new BitSet();
        switch (random.nextInt(6)) {
            case 0 -> {
                rows.set(0, column.size());
                column.incrementRange(0, column.size());
            }
            case 1 -> {
                rows.set(row, row + random.nextInt(column.size() - row + 1));
                column.incrementRange(row, rows.cardinality());
            }
            case 2 -> {
                random.ints(random.nextInt(20), 0, column.size()).forEach(rows::set);
                column.incrementMasked(Arrays.copyOf(rows.toLongArray(), 16));
            }
            default -> {
                rows.set(row);
                column.increment(row);
            }
        }
        rows.stream()
                .mapToLong(column::entity)
                .forEach(each -> record(each, type, counts.get(new Cell(each, type)) + 1));
    }

    private void record(long entity, ComponentType<CounterColumn> type, int count) {
        Cell cell = new Cell(entity, type);
        counts.put(cell, count);
        readers.forEach(reader -> reader.unseen.add(cell));
    }

    private void read(Reader reader, JobScheduler jobs) {
        List<Long> expected = reader.expected();
        if (!expected.isEmpty()) {
            assertThat(reader.query.mayHaveChanges()).isTrue();
            if (random.nextInt(6) == 0) {
                failAt(reader.query, world.chunkOf(expected.get(random.nextInt(expected.size()))), jobs);
                return;
            }
        }
        List<Long> seen = Collections.synchronizedList(new ArrayList<>());
        if (random.nextInt(4) == 0) {
            reader.query.schedule(jobs, into(seen), JobHandle.DONE).complete();
            seen.sort(Comparator.comparingLong(this::storageOrder));
        } else {
            reader.query.forEach(into(seen));
        }
        assertThat(seen).isEqualTo(expected);
        reader.unseen.clear();
    }

    private void failAt(Query query, Chunk fatal, JobScheduler jobs) {
        ChunkVisitor failing = (chunk, rows) -> failIf(chunk == fatal);
        ThrowingCallable run = random.nextBoolean()
                ? () -> query.forEach(failing)
                : () -> query.schedule(jobs, failing, JobHandle.DONE).complete();
        assertThatThrownBy(run).hasMessageContaining("on purpose");
    }
}
