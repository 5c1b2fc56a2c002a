package dev.orrery.animation;

import dev.orrery.animation.Track.Channel;
import dev.orrery.animation.Track.Part;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where the targets of a set of clips lie in one array: a pose for each, and then all the plain floats. Immutable. */
final class PoseLayout {
    final List<String> targets;
    /** For each target, the bits of the parts that any clip drives. */
    final byte[] parts;
    /** For each target where its plain floats begin, and then the length of the array. */
    final int[] floatStarts;
    /** Identity poses and zeros. */
    final float[] neutral;

    private final Map<String, Integer> indices = new LinkedHashMap<>();

    /** The other targets have no tracks, but must be found among the entities too. */
    PoseLayout(Collection<Clip> clips, Collection<String> otherTargets) {
        for (Clip clip : clips) {
            for (KeyTable table : clip.tables) {
                table.channels.forEach(channel -> indices.putIfAbsent(channel.target(), indices.size()));
            }
        }
        otherTargets.forEach(target -> indices.putIfAbsent(target, indices.size()));
        targets = List.copyOf(indices.keySet());
        parts = new byte[count()];
        int[] widths = new int[count()];
        for (Clip clip : clips) {
            for (KeyTable table : clip.tables) {
                table.channels.forEach(channel -> note(clip, channel, table.width, widths));
            }
        }
        floatStarts = new int[count() + 1];
        floatStarts[0] = count() * Raw.POSE;
        for (int i = 0; i < count(); i++) {
            floatStarts[i + 1] = floatStarts[i] + widths[i];
        }
        neutral = new float[floatStarts[count()]];
        float[] identity = new float[Raw.POSE];
        Raw.identity(identity);
        for (int i = 0; i < count(); i++) {
            System.arraycopy(identity, 0, neutral, i * Raw.POSE, Raw.POSE);
        }
    }

    private void note(Clip clip, Channel channel, int width, int[] widths) {
        int target = indexOf(channel.target());
        parts[target] |= (byte) channel.part().bit;
        if (channel.part() == Part.FLOATS) {
            if (widths[target] != 0 && widths[target] != width) {
                throw new IllegalArgumentException("Clip '" + clip + "' has " + width + " floats for '"
                        + channel.target() + "', but an earlier clip has " + widths[target] + ".");
            }
            widths[target] = width;
        }
    }

    int count() {
        return targets.size();
    }

    /** Returns -1 for an unknown name. */
    int indexOf(String target) {
        return indices.getOrDefault(target, -1);
    }

    int offsetOf(Channel channel) {
        int target = indexOf(channel.target());
        return channel.part() == Part.FLOATS ? floatStarts[target] : target * Raw.POSE + channel.part().start;
    }

    int floatCount(int target) {
        return floatStarts[target + 1] - floatStarts[target];
    }

    /** Returns the index of a target that has plain floats. */
    int floatTarget(String name) {
        int target = indexOf(name);
        if (target < 0 || floatCount(target) == 0) {
            List<String> known = new ArrayList<>(targets);
            known.removeIf(other -> floatCount(indexOf(other)) == 0);
            throw Checks.unknown("track of floats", name, known);
        }
        return target;
    }
}
