package dev.orrery.jobs;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The bridges between handles and {@link CompletionStage}. */
final class CompletionBridge {
    private static final JobOptions INCOMING = JobOptions.named("completion stage");
    private static final JobOptions OUTGOING = JobOptions.named("stage callback");

    private final Graph graph;
    private final Set<Node> pending = ConcurrentHashMap.newKeySet();

    CompletionBridge(Graph graph) {
        this.graph = graph;
    }

    Node toHandle(CompletionStage<?> stage) {
        Objects.requireNonNull(stage, "stage");
        Node node = new Node(graph);
        node.prepare(Node.EXTERNAL, INCOMING, null, null, 0);
        Runner runner = graph.admission.admit();
        try {
            pending.add(node);
            graph.mainLane.graphChanged();
        } finally {
            graph.leave(runner);
        }
        try {
            CompletionStage<?> unused = stage.whenComplete((value, thrown) -> arrived(node, thrown));
        } catch (RuntimeException refusal) {
            node.cancel();
            throw refusal;
        }
        return node;
    }

    private void arrived(Node node, @Nullable Throwable thrown) {
        Runner runner = graph.enter();
        try {
            if (pending.remove(node)) {
                Throwable cause =
                        thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
                if (cause != null && Failures.firstCause(cause) instanceof CancellationException) {
                    graph.failures.recordCancellation(node);
                } else if (cause != null) {
                    graph.failures.record(node, cause);
                }
                graph.finish(runner, node);
            }
        } finally {
            graph.leave(runner);
        }
    }

    boolean cancel(Runner runner, Node node) {
        if (!pending.remove(node)) {
            return false;
        }
        graph.failures.recordCancellation(node);
        graph.finish(runner, node);
        return true;
    }

    boolean anyPending() {
        return !pending.isEmpty();
    }

    List<Node> pending() {
        return List.copyOf(pending);
    }

    CompletionStage<@Nullable Void> toFuture(Node source) {
        CompletableFuture<@Nullable Void> future = new CompletableFuture<>();
        if (source.isFinal()) {
            complete(future, source.failure());
            return future;
        }
        Node node = new Node(graph);
        node.prepare(Node.CALLBACK, OUTGOING, (Runnable) () -> complete(future, node.failure()), null, 0);
        Runner runner = graph.enter();
        try {
            if (!graph.waitsFor(node, source, null)) {
                graph.release(runner, node);
                graph.settle(runner);
            }
        } finally {
            graph.leave(runner);
        }
        return future;
    }

    private static void complete(CompletableFuture<@Nullable Void> future, @Nullable Failure failure) {
        if (failure == null) {
            future.complete(null);
            return;
        }
        try {
            future.completeExceptionally(failure.see());
        } catch (OutOfMemoryError full) {
            future.completeExceptionally(full);
        }
    }

    /** Runs users' actions, which may finish more nodes; the outermost call runs those nodes' actions too. */
    void runCallbacks(Runner runner) {
        if (runner.inCallbacks) {
            return;
        }
        runner.inCallbacks = true;
        runner.wantsNext = false;
        graph.frameLane.handOn(runner);
        for (Node node = runner.callbacks.poll(); node != null; node = runner.callbacks.poll()) {
            Activation activation = runner.beginJob(node, Lane.FRAME);
            try {
                ((Runnable) Objects.requireNonNull(node.work())).run();
            } catch (Throwable thrown) {
                graph.failures.deliver("A completion stage's action", thrown);
            }
            runner.endJob(activation);
        }
        runner.inCallbacks = false;
    }
}
