package dev.orrery.jobs;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** {@link JobHandle#DONE}. */
enum DoneHandle implements JobHandle {
    INSTANCE;

    @Override
    public boolean isDone() {
        return true;
    }

    @Override
    public JobStatus status() {
        return JobStatus.SUCCEEDED;
    }

    @Override
    public void complete() {}

    @Override
    public boolean tryComplete(Duration limit) {
        Waiting.nanosOf(limit);
        return true;
    }

    @Override
    public boolean cancel() {
        return false;
    }

    @Override
    public JobHandle keep() {
        return this;
    }

    @Override
    public CompletionStage<@Nullable Void> toCompletionStage() {
        CompletableFuture<@Nullable Void> future = new CompletableFuture<>();
        future.complete(null);
        return future;
    }

    @Override
    public String toString() {
        return "DONE";
    }
}
