package dev.orrery.jobs;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a thread is working on, across all schedulers. Only that thread changes it. */
final class ActivationStack {
    private static final ThreadLocal<ActivationStack> CURRENT = ThreadLocal.withInitial(ActivationStack::new);

    /** Saves a look-up for a thread that keeps using one scheduler. Weak, since the thread may outlive that one. */
    @Nullable
    WeakReference<Runner> lastRunner;

    private Activation[] activations = new Activation[0];
    private int height;

    private ActivationStack() {
        grow();
    }

    static ActivationStack current() {
        return CURRENT.get();
    }

    Activation top() {
        return activations[height];
    }

    boolean worksForGroupOf(JobScope scope) {
        for (int i = height; i > 0; i--) {
            JobGroup group = activations[i].group;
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

    private Activation push(Lane lane) {
        if (height + 1 == activations.length) {
            grow();
        }
        Activation activation = activations[++height];
        if (activation.lane != lane) {
            activation.lane = lane;
        }
        activation.beginBatch(-1);
        return activation;
    }

    /** Pops an activation, and any that user code left open above it. */
    void pop(Activation activation) {
        Activation popped;
        do {
            popped = activations[height--];
            popped.node = null;
            popped.group = null;
            popped.order = null;
            popped.segment = null;
            popped.unsettled = false;
        } while (popped != activation);
    }

    private void grow() {
        Activation[] grown = Arrays.copyOf(activations, Math.max(8, activations.length * 2));
        for (int i = activations.length; i < grown.length; i++) {
            grown[i] = new Activation();
        }
        activations = grown;
    }

    /** Any thread. Shows the running jobs of about this moment, for diagnosis. */
    void peekAll(Consumer<Node> visitor) {
        for (Activation activation : activations) {
            Node node = activation == null ? null : activation.node;
            if (node != null) {
                visitor.accept(node);
            }
        }
    }
}
