package dev.orrery.bench;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The line-ups that measure animation from time to palette, and their section of the report. */
final class AnimationComparisons {
    private static final String ORRERY = TransformComparisons.ORRERY;
    private static final String GDX = "libGDX";
    /** libGDX blends nearby rotations without normalising them, which is good to about this much at a limb's end. */
    private static final float TOLERANCE = 0.01f;

    private static final List<Load> LOADS =
            List.of(new Load(200, false), new Load(5000, false), new Load(200, true), new Load(5000, true));

    private record Load(int rigs, boolean fading) {
        String name() {
            return "rigs-" + rigs + (fading ? "-fading" : "");
        }
    }

    private AnimationComparisons() {}

    static List<Comparison> all() {
        return LOADS.stream()
                .map(load -> new Comparison(load.name(), List.of(ORRERY, GDX), false, lineup -> setUp(lineup, load)))
                .toList();
    }

    private static void setUp(Lineup lineup, Load load) {
        OrreryRigs orrery = new OrreryRigs(load.rigs, load.fading);
        lineup.onClose(orrery::close);
        GdxRigs peer = new GdxRigs(load.rigs, load.fading);
        checkAgreement(orrery, peer, 2);
        lineup.add(ORRERY, FrameComparisons.warm(orrery::tick));
        lineup.add(GDX, TransformComparisons.warm(Lineup.NOTHING, peer::tick));
    }

    /** Ticks both, and throws unless their palettes agree in each tick. */
    static void checkAgreement(OrreryRigs orrery, GdxRigs peer, int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            orrery.tick();
            peer.tick();
            for (int joint = 0; joint < peer.size() * RigScript.BONES; joint++) {
                int rig = joint / RigScript.BONES;
                int bone = joint % RigScript.BONES;
                for (int i = 0; i < 12; i++) {
                    float error = orrery.palette(rig, bone, i / 3, i % 3) - peer.palette(rig, bone, i / 3, i % 3);
                    if (!(Math.abs(error) <= TOLERANCE)) {
                        throw new IllegalStateException("The palettes differ by " + error + " in tick " + tick
                                + ", at bone " + bone + " of rig " + rig + ".");
                    }
                }
            }
        }
    }

    static String report(Jmh jmh) {
        Targets targets = new Targets();
        Table times = new Table("Nanoseconds for each joint", "Orrery, 2 threads", GDX);
        for (Load load : LOADS) {
            Map<String, Samples> found = jmh.manyRounds(load.name(), 100, true);
            List<Samples> both = Stream.of(ORRERY, GDX)
                    .map(name -> Objects.requireNonNull(found.get(name)).times(1.0 / (load.rigs * RigScript.BONES)))
                    .toList();
            String name = load.rigs + " rigs, " + (load.fading ? "in a cross-fade" : "one clip");
            Samples speed = both.get(1).over(both.get(0));
            targets.atLeast(name + ": speed against " + GDX, speed, load.fading ? 8 : 4, load.fading ? 20 : 9);
            times.row(name, both.get(0), both.get(1));
        }
        return targets + "\n" + times;
    }
}
