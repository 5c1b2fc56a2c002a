package dev.orrery.bench;

import dev.orrery.ecs.WorldSnapshot;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The line-ups that measure snapshots of whole frames, and their section of the report. */
final class SnapshotComparisons {
    private static final String GAME = "game-snapshots";
    private static final String CITY = "city-snapshots";

    private static final String FRAME = "A frame of a world that takes no snapshots";
    private static final String FIRST = "The first snapshot";
    private static final String SNAPSHOT = "A snapshot after one step";
    private static final String RESTORE = "A restore after one step";

    private SnapshotComparisons() {}

    static List<Comparison> all() {
        return List.of(
                new Comparison(GAME, List.of(FRAME, SNAPSHOT, RESTORE), true, SnapshotComparisons::game),
                new Comparison(CITY, List.of(FIRST, SNAPSHOT), true, SnapshotComparisons::city));
    }

    private static OrreryFrame frame(Lineup lineup, FrameScene scene) {
        OrreryFrame frame = new OrreryFrame(scene);
        lineup.onClose(frame::close);
        frame.tick();
        return frame;
    }

    private static void game(Lineup lineup) {
        lineup.add(FRAME, frame(lineup, FrameScene.GAME)::tick);
        addSnapshot(lineup, frame(lineup, FrameScene.GAME));

        OrreryFrame frame = frame(lineup, FrameScene.GAME);
        WorldSnapshot saved = new WorldSnapshot();
        long[] things = frame.things.clone();
        frame.world.snapshot(saved);
        Runnable step = () -> {
            // The script keeps ids outside the world. One tick takes it on, and the next is undone.
            System.arraycopy(things, 0, frame.things, 0, things.length);
            frame.tick();
            frame.world.snapshot(saved);
            System.arraycopy(frame.things, 0, things, 0, things.length);
            frame.tick();
        };
        lineup.add(RESTORE, step, () -> frame.world.restore(saved));

        long digest = frame.world.digest();
        frame.tick();
        boolean changed = frame.world.digest() != digest;
        frame.world.restore(saved);
        if (!changed || frame.world.digest() != digest) {
            throw new IllegalStateException("A restore did not undo a step.");
        }
    }

    private static void city(Lineup lineup) {
        OrreryFrame frame = frame(lineup, FrameScene.CITY);
        lineup.add(FIRST, () -> frame.world.snapshot(new WorldSnapshot()));
        addSnapshot(lineup, frame);
    }

    private static void addSnapshot(Lineup lineup, OrreryFrame frame) {
        WorldSnapshot saved = new WorldSnapshot();
        frame.world.snapshot(saved);
        lineup.add(SNAPSHOT, frame::tick, () -> frame.world.snapshot(saved));
    }

    static String report(Jmh jmh) {
        Map<String, Samples> game = jmh.manyRounds(GAME, 100, true);
        Map<String, Samples> city = jmh.manyRounds(CITY, 200, true);
        Targets targets = new Targets();
        targets.atMost(
                "game: snapshot and restore after one step, over one frame",
                of(game, SNAPSHOT).plus(of(game, RESTORE)).over(of(game, FRAME)),
                1,
                0.3);
        targets.atMost(
                "city: snapshot after one step, over the first snapshot",
                of(city, SNAPSHOT).over(of(city, FIRST)),
                0.05,
                0.01);
        Table times = new Table("Scene", "Case", "Time");
        game.forEach((name, found) -> times.row("game", name, Samples.time(found.median())));
        city.forEach((name, found) -> times.row("city", name, Samples.time(found.median())));
        return targets + "\n" + times;
    }

    private static Samples of(Map<String, Samples> found, String name) {
        return Objects.requireNonNull(found.get(name));
    }
}
