package dev.orrery.jobs;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a thread is working on, across all schedulers. Only that thread changes it. */
final class FrameStack {
    private static final ThreadLocal<FrameStack> CURRENT = ThreadLocal.withInitial(FrameStack::new);

    /** Saves a look-up for a thread that keeps using one scheduler. Weak, since the thread may outlive that one. */
    @Nullable
    WeakReference<Runner> lastRunner;

    private Frame[] frames = new Frame[0];
    private int depth;

    private FrameStack() {
        grow();
    }

    static FrameStack current() {
        return CURRENT.get();
    }

    Frame top() {
        return frames[depth];
    }

    boolean worksForGroupOf(JobScope scope) {
        for (int i = depth; i > 0; i--) {
            JobGroup group = frames[i].group;
            if (group != null && group.scope == scope) {
                return true;
            }
        }
        return false;
    }

    Frame pushJob(Node node, Lane lane) {
        Frame frame = push(lane);
        frame.node = node;
        Position position = node.position;
        if (position != null) {
            frame.position = position;
            frame.group = position.group;
        }
        return frame;
    }

    Frame pushGroup(JobGroup group) {
        Frame frame = push(Lane.FRAME);
        frame.group = group;
        return frame;
    }

    private Frame push(Lane lane) {
        if (depth + 1 == frames.length) {
            grow();
        }
        Frame frame = frames[++depth];
        if (frame.lane != lane) {
            frame.lane = lane;
        }
        frame.beginBatch(-1);
        return frame;
    }

    /** Pops a frame, and any that user code left open above it. */
    void pop(Frame frame) {
        Frame popped;
        do {
            popped = frames[depth--];
            popped.node = null;
            popped.group = null;
            popped.position = null;
            popped.segment = null;
            popped.unsettled = false;
        } while (popped != frame);
    }

    private void grow() {
        Frame[] grown = Arrays.copyOf(frames, Math.max(8, frames.length * 2));
        for (int i = frames.length; i < grown.length; i++) {
            grown[i] = new Frame();
        }
        frames = grown;
    }

    /** Any thread. Shows the running jobs of about this moment, for diagnosis. */
    void peekAll(Consumer<Node> visitor) {
        for (Frame frame : frames) {
            Node node = frame == null ? null : frame.node;
            if (node != null) {
                visitor.accept(node);
            }
        }
    }
}
