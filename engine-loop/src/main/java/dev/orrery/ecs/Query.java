package dev.orrery.ecs;

import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.Jobs;
import dev.orrery.jobs.ParallelJob;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The chunks whose entities have some components and lack others, and are not {@link Disabled}. Build it
 * once, and run it again and again.
 *
 * <p>A query with a {@linkplain Builder#changed changed} filter is a reader of changes. Its first run selects every
 * row. Each later run selects the rows that were written, gained the component or came to match since its last
 * successful run, once each, at a cost that follows their number. A run within a system that fails does not count. Such
 * a query makes one run at a time, and not while another thread writes what it watches; any other may be run by many
 * threads at once.
 *
 * <p>A run of a reader throws {@link IllegalStateException} if another of its runs is under way, or if the caller's
 * system does not declare the components that it watches. A scheduled run reports that, and what the visitor throws,
 * through its handle. It finds the changed rows in parallel if its system declares only read access to what it watches;
 * with write access, or outside a phase, one thread does part of that first.
 */
public final class Query {
    /** A query that is scheduled with more visitors than this in turn allocates a small object each time. */
    private static final int CACHED_JOBS = 4;

    /** Coming to a chunk takes about as long as this many rows. */
    private static final int ROWS_PER_CHUNK = 8;

    private static final JobOptions QUERY = JobOptions.named("query");
    private static final JobOptions ONE_BATCH = QUERY.withBatchSize(Integer.MAX_VALUE);

    private final World world;
    private final Filter filter;
    private final @Nullable ChangeReader reader;
    private final @Nullable Visit[] jobs = new Visit[CACHED_JOBS];
    private int nextJob;

    /** The indices of the chunks that match, since a query that lies idle must keep no chunk. */
    private int[] chunks = new int[0];

    private int chunkCount;
    /** Written after {@link #chunks}, which then holds still until structure changes. */
    private volatile long listedLayout = -1;

    private Query(Builder builder) {
        world = builder.world;
        filter = new Filter(List.copyOf(builder.all), List.copyOf(builder.none), builder.includesDisabled, null);
        reader = builder.changed.isEmpty() ? null : new ChangeReader(world, filter, builder.changed);
    }

    /** Visits the selected chunks on the calling thread, in storage order. What the visitor throws comes out. */
    public void forEach(ChunkVisitor visitor) {
        Objects.requireNonNull(visitor, "visitor");
        int count = begin(false);
        if (count > 0) {
            visit(visitor, 0, count, false);
        }
    }

    /**
     * As {@link #forEach(ChunkVisitor)}, with the workers' help, as a {@link Jobs#parallelFor} whose indices are chunks.
     * What the visitor throws comes out as it does there.
     */
    public void forEach(Jobs jobs, JobOptions options, ChunkVisitor visitor) {
        Visit job = jobFor(Objects.requireNonNull(visitor, "visitor"));
        jobs.parallelFor(options, begin(true), job);
    }

    /**
     * As {@link #schedule(Jobs, JobOptions, ChunkVisitor, JobHandle)}, under the name {@code query}. A world with no
     * more entities than fit in one chunk is visited as one batch.
     */
    public JobHandle schedule(Jobs jobs, ChunkVisitor visitor, JobHandle dependency) {
        return schedule(jobs, world.entityCount() <= Chunk.MAX_ROWS ? ONE_BATCH : QUERY, visitor, dependency);
    }

    /**
     * Visits the selected chunks as a parallel job, whose indices are chunks. They are selected when the dependency is
     * done. Keep the visitor in a field, and scheduling allocates nothing.
     */
    public JobHandle schedule(Jobs jobs, JobOptions options, ChunkVisitor visitor, JobHandle dependency) {
        Visit job = jobFor(Objects.requireNonNull(visitor, "visitor"));
        return jobs.scheduleParallel(options, job, job, dependency);
    }

    /** Returns whether no entity matches, whether or not it changed. It needs no access. */
    public boolean isEmpty() {
        return chunkCount() == 0;
    }

    /** Returns the number of entities that match, whether or not they changed. It needs no access. */
    public int entityCount() {
        int count = 0;
        for (int i = chunkCount() - 1; i >= 0; i--) {
            count += world.storage.chunk(chunks[i]).size();
        }
        return count;
    }

    /**
     * Returns, in constant time, false if a run would select nothing, because none of the {@code changed} components has
     * changed on any entity and no entity has come to match. A query without that filter returns true.
     *
     * @throws IllegalStateException during a phase, if the caller's system does not declare those components
     */
    public boolean mayHaveChanges() {
        return reader == null || reader.mayHaveChanges();
    }

    /**
     * For modules: returns whether a run now would be more work than visiting so many rows. It counts no further than
     * that, and is no run itself.
     *
     * @throws IllegalStateException as a run does
     */
    public boolean selectsMoreThan(int rowCount) {
        if (world.entityCount() <= rowCount) {
            return false;
        }
        int left = rowCount;
        for (int i = 0, count = begin(true); i < count && left >= 0; i++) {
            Rows rows = reader != null ? reader.rows(i, reader.serialRows) : world.storage.chunk(chunks[i]).allRows;
            left -= Math.max(ROWS_PER_CHUNK, rows == null ? 0 : rows.count());
        }
        return left < 0;
    }

    private synchronized Visit jobFor(ChunkVisitor visitor) {
        for (Visit job : jobs) {
            if (job != null && job.visitor == visitor) {
                return job;
            }
        }
        Visit job = new Visit(visitor);
        jobs[nextJob] = job;
        nextJob = (nextJob + 1) % CACHED_JOBS;
        return job;
    }

    private int begin(boolean parallel) {
        return reader != null ? reader.begin(parallel) : chunkCount();
    }

    private void visit(ChunkVisitor visitor, int from, int to, boolean parallel) {
        world.structure.visits.incrementAndGet();
        try {
            if (reader != null) {
                visitChanges(reader, visitor, from, to, parallel);
                return;
            }
            boolean inJob = world.guard.isCallerInJob();
            for (int i = from; i < to; i++) {
                Chunk chunk = world.storage.chunk(chunks[i]);
                chunk.visit(visitor, chunk.allRows, inJob);
            }
        } finally {
            world.structure.visits.decrementAndGet();
        }
    }

    private static void visitChanges(ChangeReader reader, ChunkVisitor visitor, int from, int to, boolean parallel) {
        Rows rows = parallel ? reader.borrowRows() : reader.serialRows;
        reader.visits.incrementAndGet();
        try {
            reader.visit(visitor, from, to, rows);
        } finally {
            reader.visits.decrementAndGet();
        }
        if (parallel) {
            reader.visited(to - from, rows);
        } else {
            reader.finish();
        }
    }

    private int chunkCount() {
        world.guard.checkWhole();
        if (listedLayout != world.chunkVersion()) {
            relist();
        }
        return chunkCount;
    }

    private synchronized void relist() {
        if (listedLayout == world.chunkVersion()) {
            return;
        }
        int limit = world.storage.chunkLimit();
        if (Storage.isOversized(chunks.length, limit)) {
            chunks = new int[0];
        }
        chunkCount = 0;
        for (int index = 0; index < limit; index++) {
            Chunk chunk = world.storage.chunkOrNull(index);
            if (chunk != null && chunk.size() > 0 && filter.matches(chunk.archetype)) {
                if (chunkCount == chunks.length) {
                    chunks = Arrays.copyOf(chunks, Math.max(8, chunkCount * 2));
                }
                chunks[chunkCount++] = index;
            }
        }
        listedLayout = world.chunkVersion();
    }

    private final class Visit implements IntSupplier, ParallelJob {
        final ChunkVisitor visitor;

        Visit(ChunkVisitor visitor) {
            this.visitor = visitor;
        }

        @Override
        public int getAsInt() {
            return begin(true);
        }

        @Override
        public void run(int from, int to) {
            visit(visitor, from, to, true);
        }
    }

    /** The filters of a query, from {@link World#query()}. Calls add up. For one thread at a time. */
    public static final class Builder {
        private final World world;
        private final Set<ComponentType<?>> all = new LinkedHashSet<>();
        private final Set<ComponentType<?>> none = new LinkedHashSet<>();
        private final Set<ComponentType<?>> changed = new LinkedHashSet<>();
        private boolean includesDisabled;

        Builder(World world) {
            this.world = world;
        }

        /** Selects entities that have every one of these components. */
        public Builder all(ComponentType<?>... types) {
            all.addAll(List.of(types));
            includesDisabled |= all.contains(Disabled.TYPE);
            return this;
        }

        /** Selects entities that have none of these components. */
        public Builder none(ComponentType<?>... types) {
            none.addAll(List.of(types));
            return this;
        }

        /** Selects entities that have all of these, of which at least one changed, and those that came to match. Running it reads them. */
        public Builder changed(ComponentType<?>... types) {
            changed.addAll(List.of(types));
            return all(types);
        }

        /** Selects {@link Disabled} entities too. A query that requires their tag does so by itself. */
        public Builder includingDisabled() {
            includesDisabled = true;
            return this;
        }

        /**
         * Returns the query.
         *
         * @throws IllegalArgumentException if a component is both required and excluded
         */
        public Query build() {
            for (ComponentType<?> type : none) {
                if (all.contains(type)) {
                    throw new IllegalArgumentException("The query both requires and excludes " + type + ".");
                }
            }
            return new Query(this);
        }
    }
}
