package dev.orrery.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A named line-up.
 *
 * @param cases the names of its cases, in the order of their turns
 * @param prepared whether its cases need untimed work before each call, which suits only calls of many microseconds
 */
record Comparison(String name, List<String> cases, boolean prepared, Consumer<Lineup> setUp) {
    static List<Comparison> all() {
        List<Comparison> all = new ArrayList<>(TransformComparisons.all());
        all.addAll(SchedulerComparisons.all());
        all.addAll(FrameComparisons.all());
        all.add(EditComparisons.comparison());
        all.add(SaveComparison.comparison());
        all.addAll(AnimationComparisons.all());
        all.addAll(QueryComparisons.all());
        all.addAll(SnapshotComparisons.all());
        return all;
    }

    static Comparison named(String name) {
        return all().stream()
                .filter(comparison -> comparison.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No comparison is called " + name + "."));
    }
}
