package dev.orrery.examples.cli;

import java.io.PrintWriter;

/** One line that is rewritten in place, and erased at the end. Off a terminal it prints nothing. */
final class Progress implements AutoCloseable {
    private static final long INTERVAL_NANOS = 100_000_000;

    private final PrintWriter err;
    private final boolean terminal;
    private int width;
    private long shownAt;

    Progress(PrintWriter err) {
        this.err = err;
        // The launcher pipes standard error, so only it knows where that leads.
        terminal = Boolean.getBoolean("orrery.terminal");
    }

    void show(String text) {
        if (terminal) {
            err.print("\r" + text + " ".repeat(Math.max(0, width - text.length())));
            err.flush();
            width = text.length();
            shownAt = System.nanoTime();
        }
    }

    void showTick(int tick, int ticks) {
        if (terminal && System.nanoTime() - shownAt >= INTERVAL_NANOS) {
            show("tick " + tick + " of " + ticks);
        }
    }

    @Override
    public void close() {
        if (width > 0) {
            show("");
            show("");
        }
    }
}
