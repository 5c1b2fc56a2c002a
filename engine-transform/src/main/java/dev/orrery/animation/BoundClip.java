package dev.orrery.animation;

import dev.orrery.animation.Track.Channel;
import dev.orrery.animation.Track.Part;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A clip with the offsets of its tracks in one {@link PoseLayout}. Immutable. */
final class BoundClip {
    final Clip clip;
    /** The targets that it drives, and for each the bits of the parts. */
    final int[] targets;

    final byte[] parts;

    private final KeyTable[] tables;
    private final int[][] offsets;
    /** The position and the rotation of the bone of root motion, as far as the clip has them. */
    private final KeyTable[] rootTables;

    private final int[][] rootOffsets;

    BoundClip(Clip clip, PoseLayout layout, int rootBone) {
        this.clip = clip;
        tables = clip.tables.toArray(KeyTable[]::new);
        offsets = new int[tables.length][];
        targets = clip.tables.stream()
                .flatMap(table -> table.channels.stream())
                .mapToInt(channel -> layout.indexOf(channel.target()))
                .distinct()
                .sorted()
                .toArray();
        parts = new byte[targets.length];
        List<KeyTable> ofRoot = new ArrayList<>();
        for (int t = 0; t < tables.length; t++) {
            offsets[t] = tables[t].channels.stream().mapToInt(layout::offsetOf).toArray();
            for (int i = 0; i < offsets[t].length; i++) {
                Channel channel = tables[t].channels.get(i);
                int target = layout.indexOf(channel.target());
                parts[Arrays.binarySearch(targets, target)] |= (byte) channel.part().bit;
                if (target == rootBone && (channel.part() == Part.POSITION || channel.part() == Part.ROTATION)) {
                    ofRoot.add(tables[t].only(i));
                }
            }
        }
        rootTables = ofRoot.toArray(KeyTable[]::new);
        rootOffsets = ofRoot.stream()
                .map(table -> new int[] {table.channels.get(0).part().start})
                .toArray(int[][]::new);
    }

    /** Overwrites the parts of a pose that the clip drives. Keys have float times, so a time is rounded to meet them. */
    void sample(double time, float[] pose) {
        for (int t = 0; t < tables.length; t++) {
            tables[t].sample((float) time, offsets[t], pose);
        }
    }

    /** As {@link #sample}, for the bone of root motion alone, into an array of {@link Raw#POSE} floats. */
    void sampleRoot(double time, float[] pose) {
        for (int t = 0; t < rootTables.length; t++) {
            rootTables[t].sample((float) time, rootOffsets[t], pose);
        }
    }

    /** Returns the bits of the parts of a target that the clip drives. */
    int partsOf(int target) {
        int found = Arrays.binarySearch(targets, target);
        return found < 0 ? 0 : parts[found];
    }
}
