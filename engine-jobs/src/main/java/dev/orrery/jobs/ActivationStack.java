package dev.orrery.jobs;

import java.lang.ref.WeakReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a thread is working on, across all schedulers. Only that thread changes it. */
final class ActivationStack {
    /**
     * Weak, or a thread that outlives the library would keep its class loader. The thread's runners hold the stack, and
     * it is empty whenever there is none.
     */
    private static final ThreadLocal<@Nullable WeakReference<ActivationStack>> CURRENT = new ThreadLocal<>();

    /** Made in advance, so that a job can start on a full heap. */
    private static final int SPARE = 4;

    private final Activation bottom = new Activation(null);
    private Activation top = bottom;

    ActivationStack() {
        Activation last = bottom;
        for (int i = 0; i < SPARE; i++) {
            last = above(last);
        }
    }

    static ActivationStack current() {
        ActivationStack stack = currentIfAny();
        if (stack == null) {
            stack = new ActivationStack();
            CURRENT.set(new WeakReference<>(stack));
        }
        return stack;
    }

    static @Nullable ActivationStack currentIfAny() {
        if (Thread.currentThread() instanceof SchedulerThread own) {
            return own.stack;
        }
        WeakReference<ActivationStack> reference = CURRENT.get();
        return reference == null ? null : reference.get();
    }

    /** Returns the innermost job. A batch of a blocking loop counts as part of the job that called the loop. */
    @Nullable
    Node runningJob() {
        for (Activation each = top; each != bottom; each = each.below) {
            Node node = each.node;
            if (node != null) {
                return node instanceof ParallelNode loop && loop.caller != null ? loop.caller : node;
            }
        }
        return null;
    }

    Activation top() {
        return top;
    }

    boolean worksForGroupOf(JobScope scope) {
        for (Activation each = top; each != bottom; each = each.below) {
            JobGroup group = each.group;
            if (group != null && group.scope == scope) {
                return true;
            }
        }
        return false;
    }

    Activation pushJob(Node node, Lane lane) {
        Activation activation = push(lane);
        activation.node = node;
        ProgramOrder order = node.order;
        if (order != null) {
            activation.order = order;
            activation.group = order.group;
        }
        return activation;
    }

    Activation pushGroup(JobGroup group) {
        Activation activation = push(Lane.FRAME);
        activation.group = group;
        return activation;
    }

    /** Makes sure that the next push allocates nothing. */
    void reserve() {
        above(top);
    }

    private static Activation above(Activation activation) {
        Activation above = activation.above;
        if (above == null) {
            above = new Activation(activation);
            activation.above = above;
        }
        return above;
    }

    private Activation push(Lane lane) {
        Activation activation = above(top);
        top.setTopmost(false);
        top = activation;
        if (activation.lane != lane) {
            activation.lane = lane;
        }
        activation.beginBatch(-1);
        return activation;
    }

    /** Pops an activation, and any that user code left open above it. */
    void pop(Activation activation) {
        while (top != activation) {
            pop(top);
        }
        activation.clear();
        top = activation.below;
        top.setTopmost(true);
    }

    /** Any thread. Shows the running jobs of about this moment, for diagnosis. */
    void peekAll(Consumer<Node> visitor) {
        for (Activation each = bottom; each != null; each = each.above) {
            Node node = each.node;
            if (node != null) {
                visitor.accept(node);
            }
        }
    }
}
