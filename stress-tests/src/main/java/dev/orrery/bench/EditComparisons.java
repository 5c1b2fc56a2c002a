package dev.orrery.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The line-up that measures edits by entity, a thousand at a time. Each case has a world of its own. */
final class EditComparisons {
    static final int BATCH = 1000;

    static final String ORRERY = TransformComparisons.ORRERY;
    static final String ARTEMIS = "artemis-odb";
    static final String DOMINION = "Dominion";
    static final List<String> EDITORS = List.of(ORRERY, ARTEMIS, DOMINION);

    static final String WRITE = "Write a position by entity";
    static final String REPLACE = "Destroy and create";
    static final String TAG = "Add and remove a tag";
    static final String REPARENT = "Reparent a leaf";
    static final List<String> SHARED_EDITS = List.of(WRITE, REPLACE, TAG);

    /** Every entity is in one batch, in random order. */
    private static final int[][] BATCHES = batches();

    private EditComparisons() {}

    static Comparison comparison() {
        List<String> cases = new ArrayList<>();
        SHARED_EDITS.forEach(edit -> EDITORS.forEach(who -> cases.add(edit + "/" + who)));
        cases.add(REPARENT + "/" + ORRERY);
        return new Comparison("edit-times", cases, false, EditComparisons::setUp);
    }

    static Map<String, Supplier<Editor>> editors() {
        Map<String, Supplier<Editor>> editors = new LinkedHashMap<>();
        editors.put(ORRERY, () -> new OrreryEditor(false));
        editors.put(ARTEMIS, ArtemisEditor::new);
        editors.put(DOMINION, DominionEditor::new);
        return editors;
    }

    /** Makes each kind of edit, and throws unless every entity then is as it should be. */
    static void check(String who, Editor editor) {
        for (int batch = 0; batch < BATCHES.length; batch++) {
            editor.write(BATCHES[batch], (float) (batch + 1));
        }
        editor.setTagged(BATCHES[0], true);
        editor.setTagged(BATCHES[1], true);
        editor.setTagged(BATCHES[1], false);
        editor.replace(BATCHES[2]);
        for (int batch = 0; batch < BATCHES.length; batch++) {
            for (int entity : BATCHES[batch]) {
                if (editor.x(entity) != (float) (batch == 2 ? 0 : batch + 1)
                        || editor.isTagged(entity) != (batch == 0)) {
                    throw new IllegalStateException(who + " disagrees on entity " + entity + ".");
                }
            }
        }
        if (editor.count() != Editor.ENTITIES) {
            throw new IllegalStateException(who + " holds " + editor.count() + " entities.");
        }
        editor.setTagged(BATCHES[0], false);
    }

    private static void setUp(Lineup lineup) {
        editors().forEach((who, factory) -> {
            for (String edit : SHARED_EDITS) {
                Editor editor = factory.get();
                lineup.onClose(editor::close);
                check(who, editor);
                lineup.add(edit + "/" + who, inRounds(edit(edit, editor)));
            }
        });
        lineup.add(REPARENT + "/" + ORRERY, inRounds(new OrreryEditor(true)::reparent));
    }

    private static ObjIntConsumer<int[]> edit(String name, Editor editor) {
        return switch (name) {
            case WRITE -> (batch, round) -> editor.write(batch, (float) round);
            case REPLACE -> (batch, round) -> editor.replace(batch);
            default ->
                (batch, round) -> {
                    editor.setTagged(batch, true);
                    editor.setTagged(batch, false);
                };
        };
    }

    private static Runnable inRounds(ObjIntConsumer<int[]> edit) {
        int[] round = {0};
        return () -> edit.accept(BATCHES[++round[0] % BATCHES.length], round[0]);
    }

    private static int[][] batches() {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, Editor.ENTITIES).boxed().toList());
        Collections.shuffle(order, new Random(7));
        return IntStream.range(0, Editor.ENTITIES / BATCH)
                .mapToObj(batch -> order.subList(batch * BATCH, (batch + 1) * BATCH).stream()
                        .mapToInt(Integer::intValue)
                        .toArray())
                .toArray(int[][]::new);
    }
}
