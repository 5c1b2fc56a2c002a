package dev.orrery.bench;

import java.util.List;

/**
 * The sizes of a whole frame. Props stand still. A rig has 50 bones that all turn, and its root and a weapon in its hand
 * are drawn. Movers are drawn, and move in every tick.
 *
 * @param replaced the movers that are destroyed and created anew in each tick
 * @param handedOver the weapons that go to another rig in each tick
 * @param side of the square that everything stands on, with the camera in its middle
 */
record FrameScene(
        String name,
        int props,
        int rigs,
        int movers,
        int replaced,
        int handedOver,
        float side,
        float far,
        int workers) {
    static final FrameScene ROOM = new FrameScene("room", 200, 2, 20, 1, 1, 60, 100, 0);
    static final FrameScene GAME = new FrameScene("game", 20_000, 200, 2_000, 100, 20, 1_000, 400, 1);
    static final FrameScene CITY = new FrameScene("city", 1_000_000, 0, 10_000, 100, 0, 10_000, 1_000, 1);
    static final FrameScene SWARM = new FrameScene("swarm", 0, 0, 1_000_000, 0, 0, 1_000, 2_000, 1);
    static final List<FrameScene> ALL = List.of(ROOM, GAME, CITY, SWARM);

    static FrameScene named(String name) {
        return ALL.stream()
                .filter(scene -> scene.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No frame is called " + name + "."));
    }

    FrameScene withWorkers(int count) {
        return new FrameScene(name, props, rigs, movers, replaced, handedOver, side, far, count);
    }

    /** Returns this scene with at most that many props, and at most that many movers. */
    FrameScene cutTo(int most) {
        return new FrameScene(
                name, Math.min(props, most), rigs, Math.min(movers, most), replaced, handedOver, side, far, workers);
    }

    /** Returns the number of things that are drawn. They are numbered: props, movers, rigs' roots, weapons. */
    int drawn() {
        return firstWeapon() + rigs;
    }

    int firstRoot() {
        return props + movers;
    }

    int firstWeapon() {
        return firstRoot() + rigs;
    }
}
