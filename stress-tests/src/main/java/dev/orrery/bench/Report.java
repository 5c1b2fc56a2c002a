package dev.orrery.bench;

import dev.orrery.transform.TransformKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.openjdk.jmh.results.IterationResult;

/** Runs the suite, or some of its sections, and prints their tables as Markdown. */
@SuppressWarnings("SystemOut")
public final class Report {
    private static final String ORRERY = TransformComparisons.ORRERY;

    private final Jmh jmh;
    private final Map<String, Supplier<String>> sections = new LinkedHashMap<>();
    /** The sections, and their parts that can run alone. */
    private final Map<String, Supplier<String>> runnable = new LinkedHashMap<>();

    private Report(boolean quick) {
        jmh = new Jmh(quick);
        FrameReport frames = new FrameReport(jmh);
        sections.put("frames", () -> frames.frames(FrameScene.ALL, FrameReport.ALSO_PLAIN));
        sections.put("parts", () -> frames.parts(FrameScene.ALL));
        sections.put("cold", frames::cold);
        sections.put("workers", frames::workers);
        sections.put("still", frames::still);
        sections.put("long-ticks", frames::longTicks);
        sections.put("edits", frames::edits);
        sections.put("animation", () -> AnimationComparisons.report(jmh));
        sections.put("saves", () -> SaveComparison.report(jmh));
        sections.put("queries", () -> QueryComparisons.report(jmh, QueryComparisons.SCENES, true));
        sections.put("snapshots", () -> SnapshotComparisons.report(jmh));
        sections.put("pass", this::pass);
        sections.put("tiny", this::tiny);
        sections.put("costs", this::costs);
        sections.put("jobs", this::jobs);
        sections.put("motions", this::motions);
        sections.put("chain", this::chain);
        sections.put("latency", this::latency);
        runnable.putAll(sections);
        for (FrameScene scene : FrameScene.ALL) {
            runnable.put(scene.name(), () -> frames.frames(List.of(scene), List.of()));
            runnable.put(scene.name() + "-plain", () -> frames.frames(List.of(), List.of(scene)));
            runnable.put(scene.name() + "-parts", () -> frames.parts(List.of(scene)));
        }
        for (FrameScene scene : QueryComparisons.SCENES) {
            runnable.put(scene.name() + "-queries", () -> QueryComparisons.report(jmh, List.of(scene), false));
        }
        runnable.put("growing-queries", () -> QueryComparisons.report(jmh, List.of(), true));
        for (Comparison comparison : Comparison.all()) {
            runnable.putIfAbsent(comparison.name(), () -> times(comparison.name()));
        }
    }

    /** Takes {@code --quick}, and names of sections, frames or single comparisons. With no name it runs every section. */
    public static void main(String[] args) {
        List<String> names = new ArrayList<>(List.of(args));
        Report report = new Report(names.remove("--quick"));
        Set<String> known = report.runnable.keySet();
        for (String name : names) {
            if (!known.contains(name)) {
                System.err.println(
                        "Nothing is called '" + name + "'. Use --quick, or any of: " + String.join(" ", known));
                System.exit(2);
            }
        }
        System.out.printf(
                "Java %s, %s, %d cores%n",
                Runtime.version(),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
        for (String name : names.isEmpty() ? report.sections.keySet() : names) {
            System.out.println("\n### " + name + "\n\n"
                    + Objects.requireNonNull(report.runnable.get(name)).get());
        }
    }

    private String times(String comparison) {
        Table table = new Table("Case", "Nanoseconds for each call");
        jmh.compare(comparison).forEach(table::row);
        return table.toString();
    }

    private Samples ratio(String comparison, String over, String under) {
        return jmh.time(comparison, over).over(jmh.time(comparison, under));
    }

    private String pass() {
        Targets targets = new Targets();
        List<String> peers = TransformComparisons.passPeers(jmh.quick);
        List<String> headings =
                new ArrayList<>(List.of("Scene", "Orrery, 2 threads", "scalar kernel", "1 thread", "Copy floor"));
        headings.addAll(peers);
        Table times = new Table(headings.toArray(String[]::new));
        List<String> cases = new ArrayList<>(List.of(ORRERY, "scalar", "alone", "floor"));
        cases.addAll(peers);
        double[][] goals = {{4, 6}, {5, 10}, {6, 12}};
        for (int i = 0; i < goals.length; i++) {
            String scene = TransformComparisons.PASS_SCENES.get(i);
            String run = passOf(scene);
            targets.atLeast(
                    scene + ": speed against the JOML tree",
                    ratio(run, TransformComparisons.JOML, ORRERY),
                    goals[i][0],
                    goals[i][1]);
            targets.report(scene + ": time over the copy floor", ratio(run, ORRERY, "floor"));
            List<Object> row = new ArrayList<>(List.of(scene));
            for (String name : cases) {
                row.add(Samples.time(jmh.time(run, name).median()));
            }
            times.row(row.toArray());
        }
        targets.atLeast(
                "crowd, zero workers: speed against the JOML tree",
                ratio(passOf("crowd"), TransformComparisons.JOML, "alone"),
                3,
                6);
        targets.atLeast("tree: all written over 1% of the leaves", ratio(passOf("tree"), ORRERY, "sparse"), 4, 20);
        return targets + "\n" + times;
    }

    private String tiny() {
        Targets targets = new Targets();
        for (String scene : TransformComparisons.TINY_SCENES) {
            Map<String, Samples> times = jmh.manyRounds("all-" + scene, 100, true);
            targets.atLeast(
                    scene + ", all written: speed against the JOML tree",
                    Objects.requireNonNull(times.get(TransformComparisons.JOML))
                            .over(Objects.requireNonNull(times.get(ORRERY))),
                    scene.equals("small") ? 0.7 : 0.3,
                    1.2);
        }
        return targets.toString();
    }

    private String passOf(String scene) {
        return TransformComparisons.passName(scene, jmh.quick);
    }

    private String costs() {
        Targets targets = new Targets();
        targets.atLeast("Vector kernel against scalar, in cache", ratio("kernel", "scalar", "vector"), 1.2, 2);
        targets.atMost("Idle tick, 1,000,000 entities over 1,000", ratio("idle", "large", "small"), 1.5, 1);
        targets.atMost("small: tick with one worker over none", ratio("small", "one", "none"), 1.2, 1);
        if (!jmh.quick) {
            targets.atMost(
                    "Time for each entity, 10,000,000 over 1,000,000",
                    ratio("scale", "large", "small").times(0.1),
                    1.3,
                    1);
        }
        targets.atMost(
                "Writing all by chunk, checked over unchecked",
                ratio("checks", "chunk/checked", "chunk/free"),
                1.05,
                1.01);
        targets.atMost(
                "Writing 1% of leaves by entity, checked over unchecked",
                ratio("checks", "entity/checked", "entity/free"), 1.05, 1.01);
        List<IterationResult> heap = Jmh.iterations(
                "heap",
                Jmh.options(HeapBenchmark.class, "measure").warmupIterations(0).measurementIterations(1));
        targets.atMost("Heap for each entity of crowd, in bytes", Jmh.counter(heap, "bytes"), 180, 128);
        return targets + "\nAn idle tick takes "
                + Samples.time(jmh.time("idle", "large").median()) + ".\n";
    }

    private Samples eachJob(String name) {
        return jmh.time("empty-jobs", name).times(1.0 / SchedulerComparisons.JOBS);
    }

    private String jobs() {
        Targets targets = new Targets();
        Table times = new Table("Each empty job", ORRERY, "ForkJoinPool", "CompletableFuture");
        for (String shape : SchedulerComparisons.SHAPES) {
            List<Samples> all = new ArrayList<>(List.of(eachJob(shape + "/" + ORRERY)));
            for (String peer : JdkShapes.PEERS) {
                Samples inside = eachJob(shape + "/" + peer + JdkShapes.INSIDE).times(1.0 / JdkShapes.ROUNDS_INSIDE);
                all.add(eachJob(shape + "/" + peer).least(inside));
            }
            targets.atLeast(
                    shape + ": speed against the best JDK form",
                    all.get(1).least(all.get(2)).over(all.get(0)),
                    1,
                    2);
            times.row(
                    shape,
                    Samples.time(all.get(0).median()),
                    Samples.time(all.get(1).median()),
                    Samples.time(all.get(2).median()));
        }
        times.row(
                "layers, through combine",
                Samples.time(eachJob("layers/combined").median()),
                "",
                "");
        times.row(
                "one, and wait",
                Samples.time(jmh.time("empty-jobs", "one/Orrery").median()),
                Samples.time(jmh.time("empty-jobs", "one/ForkJoinPool").median()),
                "");
        targets.atLeast(
                "one, and wait: speed against submit().join()",
                ratio("empty-jobs", "one/ForkJoinPool", "one/Orrery"),
                20,
                200);
        targets.atLeast(
                "fan-out: speed against RecursiveAction", ratio("fan-out", "RecursiveAction", ORRERY), 0.9, 1.2);
        Table loops = new Table("Speed against two plain threads", ORRERY, "Parallel stream");
        for (String kind : List.of("even", "uneven")) {
            targets.atLeast(
                    "parallelFor, " + kind + ": speed against two plain threads",
                    ratio("loops", "threads", kind + "/Orrery"),
                    0.9,
                    1);
            loops.row(kind, ratio("loops", "threads", kind + "/Orrery"), ratio("loops", "threads", kind + "/streams"));
        }
        return targets + "\n" + times + "\n" + loops + "\nTracing, while it is off, is estimated at "
                + ratio("empty-jobs", "tracer test", "chain/Orrery").times(100) + " per cent of a chained empty job.\n";
    }

    private String motions() {
        Table table = new Table(
                "Scene", "Motion", "Orrery, 2 threads", "Speed against the JOML tree", "libGDX", "jMonkeyEngine");
        for (String scene : jmh.quick ? List.of("binary", "small") : Scene.NAMES) {
            String run = "motion-" + scene;
            for (String motion : Motion.NAMES) {
                String ours = motion + "/" + ORRERY;
                List<Object> row = new ArrayList<>(
                        List.of(scene, motion, Samples.time(jmh.time(run, ours).median())));
                TransformComparisons.PEERS.forEach(peer -> row.add(ratio(run, motion + "/" + peer, ours)));
                table.row(row.toArray());
            }
        }
        if (jmh.quick) {
            return table.toString();
        }
        Table commands = new Table("Motion of crowd", "Time through a command buffer over direct calls");
        for (String motion : TransformComparisons.STRUCTURAL) {
            commands.row(motion, ratio("commands", motion + "/commands", motion + "/direct"));
        }
        return table + "\n" + commands;
    }

    private String chain() {
        Targets targets = new Targets();
        List<String> stages = List.of("animation", "transform", "motion", "bounds", "culling", "instances");
        Table shares = new Table(
                "Scene", "Tick", "Visible", "Writing poses", "Pass", "Interpolation", "Bounds", "Culling", "Instances");
        Table model = new Table("Model", "Work", "Critical path", "Work over path", "4 cores", "8", "16", "64");
        List<String> targeted = List.of("crowd", "tree");
        for (String scene : jmh.quick ? targeted : Scene.NAMES) {
            List<IterationResult> found = Jmh.iterations(
                    "chain of " + scene,
                    Jmh.options(ChainBenchmark.class, "measure")
                            .param("scene", scene)
                            .warmupIterations(2)
                            .measurementIterations(jmh.quick ? 5 : 21));
            Function<String, Samples> counter = name -> Jmh.counter(found, name);
            targets.atMost(
                    scene + ": bytes of garbage a tick, all threads, worst window",
                    new Samples(new double[] {counter.apply("garbage").quantile(1)}),
                    0,
                    0);
            double total = stages.stream()
                    .mapToDouble(stage -> counter.apply(stage).median())
                    .sum();
            List<Object> row = new ArrayList<>(List.of(
                    scene,
                    Samples.time(counter.apply("tick").median()),
                    Samples.number(counter.apply("visible").median())));
            for (String stage : stages) {
                row.add(Math.round(100 * counter.apply(stage).median() / total) + "%");
            }
            shares.row(row.toArray());
            for (String part : List.of("pass", "chain")) {
                Samples work = counter.apply(part + "Work");
                Samples path = counter.apply(part + "Path");
                IntFunction<Samples> speedUp =
                        cores -> path.over(work).map(share -> CriticalPath.Model.speedUp(share, cores));
                if (targeted.contains(scene)) {
                    targets.report(scene + ": modelled speed-up of the " + part + " at 16 cores", speedUp.apply(16));
                }
                row = new ArrayList<>(List.of(
                        scene + ", " + part,
                        Samples.time(work.median()),
                        Samples.time(path.median()),
                        Samples.number(work.over(path).median())));
                for (int cores : new int[] {4, 8, 16, 64}) {
                    row.add(Samples.number(speedUp.apply(cores).median()));
                }
                model.row(row.toArray());
            }
        }
        return targets + "\n" + shares + "\n" + model;
    }

    private String latency() {
        int cold = 100;
        int settling = jmh.quick ? 300 : 2000;
        int ticks = jmh.quick ? 1000 : 10_000;
        Table table = new Table(
                "Kernel",
                "First tick",
                "First " + cold + ": median",
                "p99",
                "in all",
                "Later " + ticks + ": median",
                "p99",
                "worst");
        for (TransformKernel kernel : TransformKernel.values()) {
            double[] nanos = Jmh.iterations(
                            "latency of " + kernel,
                            Jmh.options(LatencyBenchmark.class, "tick")
                                    .param("kernel", kernel.name())
                                    .warmupIterations(0)
                                    .measurementIterations(cold + settling + ticks))
                    .stream()
                    .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
                    .toArray();
            Samples first = new Samples(Arrays.copyOf(nanos, cold));
            Samples later = new Samples(Arrays.copyOfRange(nanos, cold + settling, nanos.length));
            table.row(
                    kernel,
                    Samples.time(nanos[0]),
                    Samples.time(first.median()),
                    Samples.time(first.quantile(0.99)),
                    Samples.time(Arrays.stream(nanos, 0, cold).sum()),
                    Samples.time(later.median()),
                    Samples.time(later.quantile(0.99)),
                    Samples.time(later.quantile(1)));
        }
        return table.toString();
    }
}
