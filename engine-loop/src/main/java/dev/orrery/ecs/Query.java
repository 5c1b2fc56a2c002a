package dev.orrery.ecs;

import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.Jobs;
import dev.orrery.jobs.ParallelJob;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The chunks whose entities have some components and lack others. Build it once, and run it again and again.
 *
 * <p>A query with a {@linkplain Builder#changed changed} filter is a reader of changes. Its first run selects every
 * row. Each later run selects the rows that were written or gained the component since its last successful run, once
 * each, at a cost that follows their number. A run within a system that fails does not count. Such a query makes one
 * run at a time, and not while another thread writes what it watches; any other may be run by many threads at once.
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
    private final ComponentType<?>[] all;
    private final ComponentType<?>[] none;
    private final @Nullable ChangeReader reader;
    private final @Nullable Visit[] jobs = new Visit[CACHED_JOBS];
    private int nextJob;

    private final ArrayList<Chunk> chunks = new ArrayList<>();
    /** Written after {@link #chunks}, which then holds still until structure changes. */
    private volatile long listedLayout = -1;

    private Query(Builder builder) {
        world = builder.world;
        all = builder.all.toArray(new ComponentType<?>[0]);
        none = builder.none.toArray(new ComponentType<?>[0]);
        reader = builder.changed.isEmpty() ? null : new ChangeReader(world, this, builder.changed);
    }

    /** Visits the selected chunks on the calling thread, in storage order. What the visitor throws comes out. */
    public void forEach(ChunkVisitor visitor) {
        Objects.requireNonNull(visitor, "visitor");
        visit(visitor, 0, begin());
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
        return chunks().isEmpty();
    }

    /** Returns the number of entities that match, whether or not they changed. It needs no access. */
    public int entityCount() {
        List<Chunk> matching = chunks();
        int count = 0;
        for (int i = 0; i < matching.size(); i++) {
            count += matching.get(i).size();
        }
        return count;
    }

    /**
     * Returns, in constant time, false if a run would select nothing because none of the {@code changed} components has
     * changed on any entity. A query without that filter returns true.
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
        for (int i = 0, count = begin(); i < count && left >= 0; i++) {
            Rows rows = reader != null ? reader.rows(i) : chunks.get(i).allRows;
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

    private int begin() {
        return reader != null ? reader.begin() : chunks().size();
    }

    private void visit(ChunkVisitor visitor, int from, int to) {
        countVisits(1);
        try {
            for (int i = from; i < to; i++) {
                Rows rows = reader != null ? reader.rows(i) : chunks.get(i).allRows;
                if (rows != null && rows.count() > 0) {
                    visitor.visit(rows.chunk, rows);
                }
            }
        } finally {
            countVisits(-1);
        }
        if (reader != null) {
            reader.visited(to - from);
        }
    }

    private void countVisits(int change) {
        world.structure.visits.addAndGet(change);
        if (reader != null) {
            reader.visits.addAndGet(change);
        }
    }

    boolean matches(Chunk chunk) {
        for (ComponentType<?> type : all) {
            if (!chunk.has(type)) {
                return false;
            }
        }
        for (ComponentType<?> type : none) {
            if (chunk.has(type)) {
                return false;
            }
        }
        return chunk.size() > 0;
    }

    private List<Chunk> chunks() {
        if (listedLayout != world.chunkVersion()) {
            relist();
        }
        return chunks;
    }

    private synchronized void relist() {
        if (listedLayout != world.chunkVersion()) {
            chunks.clear();
            for (int index = 0; index < world.storage.chunkLimit(); index++) {
                Chunk chunk = world.storage.chunkOrNull(index);
                if (chunk != null && matches(chunk)) {
                    chunks.add(chunk);
                }
            }
            listedLayout = world.chunkVersion();
        }
    }

    private final class Visit implements IntSupplier, ParallelJob {
        final ChunkVisitor visitor;

        Visit(ChunkVisitor visitor) {
            this.visitor = visitor;
        }

        @Override
        public int getAsInt() {
            return begin();
        }

        @Override
        public void run(int from, int to) {
            visit(visitor, from, to);
        }
    }

    /** The filters of a query, from {@link World#query()}. Calls add up. For one thread at a time. */
    public static final class Builder {
        private final World world;
        private final Set<ComponentType<?>> all = new LinkedHashSet<>();
        private final Set<ComponentType<?>> none = new LinkedHashSet<>();
        private final Set<ComponentType<?>> changed = new LinkedHashSet<>();

        Builder(World world) {
            this.world = world;
        }

        /** Selects entities that have every one of these components. */
        public Builder all(ComponentType<?>... types) {
            all.addAll(List.of(types));
            return this;
        }

        /** Selects entities that have none of these components. */
        public Builder none(ComponentType<?>... types) {
            none.addAll(List.of(types));
            return this;
        }

        /** Selects entities that have all of these, of which at least one changed. Running it reads them. */
        public Builder changed(ComponentType<?>... types) {
            changed.addAll(List.of(types));
            return all(types);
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
