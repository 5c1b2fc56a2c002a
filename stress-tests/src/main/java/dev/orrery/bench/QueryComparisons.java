package dev.orrery.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The line-ups that measure spatial queries, a thousand at a time, and their section of the report. */
final class QueryComparisons {
    static final List<FrameScene> SCENES = List.of(FrameScene.GAME, FrameScene.CITY);

    private static final List<String> FINDERS = List.of(TransformComparisons.ORRERY, "Dbvt", "tinspin");
    private static final String TICK = "A tick's moves and 1,000 queries";
    private static final String GROWTH = "query-growth";

    /** A tenth of the city, at its density. */
    private static final FrameScene TOWN =
            new FrameScene("town", 100_000, 0, 1_000, 0, 0, FrameScene.CITY.side() / (float) Math.sqrt(10), 0, 0);

    private QueryComparisons() {}

    static List<Comparison> all() {
        List<Comparison> all = new ArrayList<>();
        for (FrameScene scene : SCENES) {
            List<String> cases = cases(Stream.concat(kinds(), Stream.of(TICK)), FINDERS);
            all.add(new Comparison(name(scene), cases, false, lineup -> setUp(scene, lineup)));
        }
        all.add(new Comparison(GROWTH, cases(kinds(), List.of("city", "town")), false, lineup -> {
            addQueries(lineup, "city", new OrreryFinder(FrameScene.CITY));
            addQueries(lineup, "town", new OrreryFinder(TOWN));
        }));
        return all;
    }

    static List<Finder> finders(FrameScene scene) {
        return List.of(new OrreryFinder(scene), new DbvtFinder(scene), new TinspinFinder(scene));
    }

    /** Throws unless all give the same answers, at rest and after moves. */
    static void check(List<Finder> finders) {
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < Finder.BATCH; i++) {
                for (Finder.Kind kind : Finder.Kind.values()) {
                    List<Double> answers =
                            finders.stream().map(finder -> finder.ask(kind)).toList();
                    if (!answers.stream().allMatch(answer -> Math.abs(answer - answers.get(0)) < 1e-4)) {
                        throw new IllegalStateException(
                                FINDERS + " disagree on a query (" + kind.title + "): " + answers);
                    }
                }
            }
            finders.forEach(Finder::tick);
        }
    }

    private static String name(FrameScene scene) {
        return "query-times-" + scene.name();
    }

    private static Stream<String> kinds() {
        return Stream.of(Finder.Kind.values()).map(kind -> kind.title);
    }

    private static List<String> cases(Stream<String> measures, List<String> who) {
        return measures.flatMap(measure -> who.stream().map(each -> measure + "/" + each))
                .toList();
    }

    private static void setUp(FrameScene scene, Lineup lineup) {
        List<Finder> finders = finders(scene);
        check(finders);
        for (int i = 0; i < finders.size(); i++) {
            addQueries(lineup, FINDERS.get(i), finders.get(i));
            lineup.add(TICK + "/" + FINDERS.get(i), finders.get(i)::tick);
        }
    }

    private static void addQueries(Lineup lineup, String who, Finder finder) {
        for (Finder.Kind kind : Finder.Kind.values()) {
            lineup.add(kind.title + "/" + who, () -> finder.askBatch(kind));
        }
    }

    static String report(Jmh jmh, List<FrameScene> scenes, boolean growth) {
        Targets targets = new Targets();
        Table times =
                new Table(Stream.concat(Stream.of("Each"), FINDERS.stream()).toArray(String[]::new));
        for (FrameScene scene : scenes) {
            Map<String, Samples> found = jmh.manyRounds(name(scene), 50, true);
            Stream.concat(kinds(), Stream.of(TICK)).forEach(measure -> {
                boolean tick = measure.equals(TICK);
                List<Samples> each = FINDERS.stream()
                        .map(who -> Objects.requireNonNull(found.get(measure + "/" + who))
                                .times(tick ? 1 : 1.0 / Finder.BATCH))
                        .toList();
                Samples peer = each.get(each.get(1).median() <= each.get(2).median() ? 1 : 2);
                String title = measure + " in " + scene.name();
                targets.atLeast(
                        title + ": speed against the better peer", peer.over(each.get(0)), tick ? 2 : 1, tick ? 5 : 3);
                times.row(Stream.concat(Stream.of(title), each.stream().map(time -> Samples.time(time.median())))
                        .toArray());
            });
        }
        if (growth) {
            Map<String, Samples> found = jmh.manyRounds(GROWTH, 50, true);
            Function<String, Samples> time = name -> Objects.requireNonNull(found.get(name));
            kinds().forEach(kind -> targets.atMost(
                    kind + ": time among 1,000,000 over 100,000",
                    time.apply(kind + "/city").over(time.apply(kind + "/town")),
                    2,
                    1.2));
        }
        return scenes.isEmpty() ? targets.toString() : targets + "\n" + times;
    }
}
