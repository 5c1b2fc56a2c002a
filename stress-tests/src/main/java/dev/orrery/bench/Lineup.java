package dev.orrery.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Cases that take turns in one JVM, so that each ratio compares measurements made seconds apart. */
final class Lineup implements AutoCloseable {
    static final Runnable NOTHING = () -> {};

    final Map<String, Case> cases = new LinkedHashMap<>();

    private final List<Runnable> closers = new ArrayList<>();

    /**
     * One thing to time.
     *
     * @param prepare runs before each {@code run}, untimed
     * @param after runs at the end of each turn, untimed
     */
    record Case(Runnable prepare, Runnable run, Runnable after) {}

    void add(String name, Runnable run) {
        add(name, NOTHING, run);
    }

    void add(String name, Runnable prepare, Runnable run) {
        cases.put(name, new Case(prepare, run, NOTHING));
    }

    <T extends Contender> T own(T contender) {
        onClose(contender::close);
        return contender;
    }

    void onClose(Runnable closer) {
        closers.add(closer);
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
    }
}
