package dev.orrery.bench;

import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScope;
import dev.orrery.jobs.Jobs;
import dev.orrery.transform.TransformKernel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The line-ups that measure the hierarchy. */
final class TransformComparisons {
    static final String ORRERY = "Orrery";
    static final String JOML = "JOML tree";
    static final String GDX = "libGDX";
    static final String JME = "jMonkeyEngine";
    static final List<String> PEERS = List.of(JOML, GDX, JME);
    static final List<String> PASS_SCENES = List.of("flat", "crowd", "tree");
    static final List<String> TINY_SCENES = List.of("small", "chain");
    static final List<String> STRUCTURAL = List.of("reparent", "create, destroy");

    /** A JMH turn is short, so the code is compiled before the first. */
    private static final long WARM_UP_NANOS = 1_500_000_000;

    private TransformComparisons() {}

    static List<Comparison> all() {
        List<Comparison> all = new ArrayList<>();
        for (boolean quick : new boolean[] {false, true}) {
            List<String> peers = passPeers(quick);
            List<String> cases = new ArrayList<>(List.of(ORRERY, "floor", "scalar", "alone", "sparse"));
            cases.addAll(peers);
            for (String scene : PASS_SCENES) {
                all.add(new Comparison(
                        passName(scene, quick), cases, true, lineup -> pass(lineup, Scene.named(scene), peers)));
            }
        }
        List<String> motionCases = new ArrayList<>();
        for (String motion : Motion.NAMES) {
            motionCases.add(motion + "/" + ORRERY);
            PEERS.forEach(peer -> motionCases.add(motion + "/" + peer));
        }
        for (String scene : Scene.NAMES) {
            all.add(new Comparison(
                    "motion-" + scene, motionCases, false, lineup -> motions(lineup, Scene.named(scene))));
        }
        for (String scene : TINY_SCENES) {
            all.add(new Comparison(
                    "all-" + scene, List.of(ORRERY, JOML), false, lineup -> allWritten(lineup, Scene.named(scene))));
        }
        List<String> commandCases = STRUCTURAL.stream()
                .flatMap(motion -> Stream.of(motion + "/direct", motion + "/commands"))
                .toList();
        all.add(new Comparison("commands", commandCases, false, TransformComparisons::commands));
        all.add(new Comparison("kernel", List.of("vector", "scalar"), true, TransformComparisons::kernels));
        all.add(new Comparison("idle", List.of("large", "small"), false, TransformComparisons::idle));
        all.add(new Comparison("small", List.of("one", "none"), false, TransformComparisons::small));
        all.add(new Comparison("scale", List.of("large", "small"), true, TransformComparisons::scale));
        all.add(new Comparison(
                "checks",
                List.of("chunk/checked", "chunk/free", "entity/checked", "entity/free"),
                false,
                TransformComparisons::checks));
        return all;
    }

    static String passName(String scene, boolean quick) {
        return "pass-" + scene + (quick ? "-quick" : "");
    }

    /** The engines are slow to build and to run on a million nodes, and no target names them. */
    static List<String> passPeers(boolean quick) {
        return quick ? List.of(JOML) : PEERS;
    }

    static Map<String, Contender> contenders(Lineup lineup, Scene scene) {
        return contenders(lineup, scene, PEERS);
    }

    private static Map<String, Contender> contenders(Lineup lineup, Scene scene, List<String> peers) {
        Map<String, Contender> contenders = new LinkedHashMap<>();
        contenders.put(ORRERY, lineup.own(new OrreryTree(scene, 1)));
        for (String peer : peers) {
            contenders.put(
                    peer,
                    switch (peer) {
                        case JOML -> new JomlTree(scene);
                        case GDX -> new GdxTree(scene);
                        case JME -> new JmeTree(scene);
                        default -> throw new IllegalArgumentException("No peer is called " + peer + ".");
                    });
        }
        return contenders;
    }

    private static void pass(Lineup lineup, Scene scene, List<String> peers) {
        Map<String, Contender> contenders = contenders(lineup, scene, peers);
        Motion motion = new Motion(scene);
        motion.checkAgreement(contenders, scene.size());
        OrreryTree orrery = (OrreryTree) Objects.requireNonNull(contenders.get(ORRERY));
        Runnable write = writeAll(orrery);
        lineup.add(ORRERY, write, warm(write, orrery.pass(1, TransformKernel.preferred())));
        lineup.add("scalar", write, warm(write, orrery.pass(1, TransformKernel.SCALAR)));
        lineup.add("alone", write, orrery.pass(0, TransformKernel.preferred()));
        AtomicInteger tick = new AtomicInteger();
        Runnable writeLeaves = () -> {
            motion.apply(Motion.LEAVES, orrery, tick.incrementAndGet());
            orrery.writeNow();
        };
        lineup.add("sparse", writeLeaves, warm(writeLeaves, orrery.pass(1, TransformKernel.preferred())));
        CopyFloor floor = new CopyFloor(scene.size());
        Jobs jobs = orrery.scheduler();
        lineup.add(
                "floor",
                () -> jobs.parallelFor(floor.size(), floor::write),
                () -> jobs.parallelFor(floor.size(), floor));
        for (String name : peers) {
            Contender peer = Objects.requireNonNull(contenders.get(name));
            lineup.add(name, () -> peer.writeAll(Pose.at(tick.incrementAndGet())), peer::update);
        }
    }

    private static void allWritten(Lineup lineup, Scene scene) {
        Map<String, Contender> contenders = contenders(lineup, scene, List.of(JOML));
        new Motion(scene).checkAgreement(contenders, scene.size());
        contenders.forEach((who, contender) -> lineup.add(who, tickAll(contender)));
        // The compiler shares its core with a spinning worker, and then with the trial of the vector kernel.
        for (int round = 0; round < 3; round++) {
            lineup.cases.values().forEach(each -> warm(Lineup.NOTHING, each.run()));
        }
    }

    /** Compiles what runs only once in a tick, which a large scene would take minutes to do. */
    private static void warmMotions() {
        Scene scene = Scene.crowd(4000);
        Motion motion = new Motion(scene);
        try (Lineup lineup = new Lineup()) {
            Collection<Contender> contenders = contenders(lineup, scene).values();
            Runnable round = () -> contenders.forEach(contender -> {
                for (String name : Motion.NAMES) {
                    int ticks = name.equals(Motion.NOTHING) || name.equals(Motion.LEAVES) ? 100 : 2;
                    for (int tick = 0; tick < ticks; tick++) {
                        motion.apply(name, contender, tick);
                        contender.update();
                    }
                    motion.undo(name, contender, ticks);
                }
            });
            for (int i = 0; i < 3; i++) {
                warm(Lineup.NOTHING, round);
            }
        }
    }

    private static void motions(Lineup lineup, Scene scene) {
        warmMotions();
        Map<String, Contender> contenders = contenders(lineup, scene);
        Motion motion = new Motion(scene);
        motion.checkAgreement(contenders, scene.size());
        addMotions(lineup, motion, Motion.NAMES, contenders);
        warm(Lineup.NOTHING, tickAll(Objects.requireNonNull(contenders.get(ORRERY))));
    }

    private static void commands(Lineup lineup) {
        Scene scene = Scene.named("crowd");
        Map<String, Contender> contenders = new LinkedHashMap<>();
        contenders.put("direct", lineup.own(new OrreryTree(scene, 1)));
        contenders.put("commands", lineup.own(new OrreryTree(scene, 1).throughCommands()));
        Motion motion = new Motion(scene);
        motion.checkAgreement(contenders, scene.size());
        addMotions(lineup, motion, STRUCTURAL, contenders);
    }

    private static void addMotions(
            Lineup lineup, Motion motion, List<String> names, Map<String, Contender> contenders) {
        for (String name : names) {
            contenders.forEach((who, contender) -> {
                int[] tick = {0};
                Runnable run = () -> {
                    motion.apply(name, contender, tick[0]++);
                    contender.update();
                };
                Runnable after = () -> {
                    motion.undo(name, contender, tick[0]);
                    tick[0] = 0;
                };
                lineup.cases.put(name + "/" + who, new Lineup.Case(Lineup.NOTHING, run, after));
            });
        }
    }

    /** 100 rigs are about half a megabyte of poses and matrices. */
    private static void kernels(Lineup lineup) {
        OrreryTree orrery = lineup.own(new OrreryTree(Scene.crowd(5000), 0));
        Runnable write = writeAll(orrery);
        lineup.add("vector", write, warm(write, orrery.pass(0, TransformKernel.VECTOR)));
        lineup.add("scalar", write, warm(write, orrery.pass(0, TransformKernel.SCALAR)));
    }

    private static void idle(Lineup lineup) {
        lineup.add("large", warm(Lineup.NOTHING, lineup.own(new OrreryTree(Scene.crowd(1_000_000), 1))::update));
        lineup.add("small", warm(Lineup.NOTHING, lineup.own(new OrreryTree(Scene.crowd(1_000), 1))::update));
    }

    private static void small(Lineup lineup) {
        lineup.add("one", warm(Lineup.NOTHING, tickAll(lineup.own(new OrreryTree(Scene.named("small"), 1)))));
        lineup.add("none", warm(Lineup.NOTHING, tickAll(lineup.own(new OrreryTree(Scene.named("small"), 0)))));
    }

    private static void scale(Lineup lineup) {
        for (String name : List.of("small", "large")) {
            OrreryTree orrery =
                    lineup.own(new OrreryTree(Scene.crowd(name.equals("large") ? 10_000_000 : 1_000_000), 1));
            Runnable write = writeAll(orrery);
            lineup.add(name, write, warm(write, orrery.pass(1, TransformKernel.preferred())));
        }
    }

    /** The same writes, in a loop and outside one, where nothing is checked. */
    private static void checks(Lineup lineup) {
        Scene scene = Scene.named("crowd");
        OrreryTree orrery = lineup.own(new OrreryTree(scene, 1));
        JobScope scope = orrery.scheduler().newScope();
        // One pass, so that the writes mark their rows as they would in any program.
        orrery.update();
        Motion motion = new Motion(scene);
        AtomicInteger tick = new AtomicInteger();
        for (String way : List.of("chunk", "entity")) {
            Runnable write = () ->
                    motion.apply(way.equals("chunk") ? Motion.ALL : Motion.LEAVES, orrery, tick.incrementAndGet());
            lineup.add(way + "/checked", warm(Lineup.NOTHING, () -> {
                write.run();
                orrery.writeNow();
            }));
            lineup.add(way + "/free", () -> {
                write.run();
                orrery.mover.schedule(scope, JobHandle.DONE);
                scope.completeAll();
            });
        }
    }

    private static Runnable writeAll(OrreryTree orrery) {
        return () -> {
            orrery.writeAll(Pose.at(0));
            orrery.writeNow();
        };
    }

    private static Runnable tickAll(Contender contender) {
        return () -> {
            contender.writeAll(Pose.at(0));
            contender.update();
        };
    }

    static Runnable warm(Runnable prepare, Runnable run) {
        for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
            prepare.run();
            run.run();
        }
        return run;
    }
}
