package dev.orrery.animation;

import dev.orrery.animation.Track.Channel;
import dev.orrery.animation.Track.Part;
import java.util.List;

/**
 * Tracks of one kind with the same key times, packed key by key. One search and one set of weights then serve them all,
 * and sampling reads two runs of memory. Immutable.
 */
final class KeyTable {
    /** Up to this value of 1 - cos, four terms of the series for slerp are as exact as floats are. */
    private static final float SHORT_ARC = 0.05f;

    final List<Channel> channels;
    final int width;

    private final Interpolation interpolation;
    private final boolean rotations;
    private final float[] times;
    private final float[] values;
    private final int keyFloats;
    /** The floats of one key of all the tracks. */
    private final int stride;
    /** For linear rotations: by key and track, the cosine of the arc to the next key, less one. */
    private final float[] arcs;

    private final double cellsPerSecond;
    /** Time is cut into as many equal cells as there are keys. This is the last key before each, or else the first. */
    private final int[] keyBeforeCell;

    private KeyTable(List<Channel> channels, Interpolation interpolation, int width, float[] times, float[] values) {
        this.channels = channels;
        this.interpolation = interpolation;
        this.width = width;
        this.times = times;
        this.values = values;
        rotations = channels.get(0).part() == Part.ROTATION;
        stride = values.length / times.length;
        keyFloats = stride / channels.size();
        arcs = new float[rotations && interpolation == Interpolation.LINEAR ? (values.length - stride) / 4 : 0];
        for (int i = 0; i < arcs.length; i++) {
            arcs[i] = (float) (Rotations.dot(values, 4 * i, values, 4 * i + stride) - 1);
        }
        double span = (double) end() - times[0];
        cellsPerSecond = span > 0 ? (times.length - 1) / span : 0;
        keyBeforeCell = new int[times.length + 1];
        for (int cell = 1, key = 0; cell < keyBeforeCell.length; cell++) {
            while (key + 1 < times.length && cellOf(times[key + 1]) < cell) {
                key++;
            }
            keyBeforeCell[cell] = key;
        }
    }

    static KeyTable of(List<Track> tracks) {
        Track first = tracks.get(0);
        float[] values = new float[Math.multiplyExact(first.values.length, tracks.size())];
        for (int key = 0, at = 0; key < first.times.length; key++) {
            for (Track track : tracks) {
                System.arraycopy(track.values, key * first.keyFloats, values, at, first.keyFloats);
                at += first.keyFloats;
            }
        }
        List<Channel> channels = tracks.stream().map(track -> track.channel).toList();
        return new KeyTable(channels, first.interpolation, first.width, first.times, values);
    }

    /** Returns a table of one of the tracks. */
    KeyTable only(int track) {
        float[] own = new float[times.length * keyFloats];
        for (int key = 0; key < times.length; key++) {
            System.arraycopy(values, key * stride + track * keyFloats, own, key * keyFloats, keyFloats);
        }
        return new KeyTable(List.of(channels.get(track)), interpolation, width, times, own);
    }

    float end() {
        return times[times.length - 1];
    }

    /** Stores each track's value at its offset in a pose. */
    void sample(float time, int[] offsets, float[] pose) {
        int key = lastKeyNotAfter(time);
        if (interpolation == Interpolation.STEP || key == times.length - 1 || !(time > times[key])) {
            hold(key, offsets, pose);
            return;
        }
        double span = (double) times[key + 1] - times[key];
        double t = ((double) time - times[key]) / span;
        if (interpolation == Interpolation.CUBIC) {
            spline(key, t, span, offsets, pose);
        } else if (rotations) {
            slerp(key, (float) t, offsets, pose);
        } else if (width == 3) {
            lerpThree(key, (float) t, offsets, pose);
        } else {
            lerp(key, t, offsets, pose);
        }
    }

    private int cellOf(float time) {
        return Math.max(0, Math.min(times.length - 1, (int) (((double) time - times[0]) * cellsPerSecond)));
    }

    /** Returns the first key for a time before them all. */
    private int lastKeyNotAfter(float time) {
        int cell = cellOf(time);
        int low = keyBeforeCell[cell];
        int high = keyBeforeCell[cell + 1];
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (times[middle] <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private void hold(int key, int[] offsets, float[] pose) {
        boolean cubic = interpolation == Interpolation.CUBIC;
        for (int i = 0, at = key * stride + (cubic ? width : 0); i < offsets.length; i++, at += keyFloats) {
            int out = offsets[i];
            if (width == 3 || width == 4) {
                // For so few, this is quicker than arraycopy. The third is copied twice if there is no fourth.
                pose[out] = values[at];
                pose[out + 1] = values[at + 1];
                pose[out + 2] = values[at + 2];
                pose[out + width - 1] = values[at + width - 1];
            } else {
                System.arraycopy(values, at, pose, out, width);
            }
            if (cubic && rotations) {
                Rotations.normalise(pose, out);
            }
        }
    }

    private void lerpThree(int key, float t, int[] offsets, float[] pose) {
        float[] v = values;
        float s = 1 - t;
        int first = key * stride;
        int next = first + stride;
        for (int i = 0; i < offsets.length; i++) {
            int from = first + 3 * i;
            int to = next + 3 * i;
            int out = offsets[i];
            pose[out] = s * v[from] + t * v[to];
            pose[out + 1] = s * v[from + 1] + t * v[to + 1];
            pose[out + 2] = s * v[from + 2] + t * v[to + 2];
        }
    }

    private void lerp(int key, double t, int[] offsets, float[] pose) {
        int from = key * stride;
        for (int out : offsets) {
            for (int i = 0; i < width; i++, from++) {
                pose[out + i] = (float) ((1 - t) * values[from] + t * values[from + stride]);
            }
        }
    }

    /**
     * The weight sin(t a) / sin(a) is a power series in cos(a) - 1, as in Eberly's "A Fast and Accurate Algorithm for
     * Computing SLERP". Its coefficients depend on t alone, so all the tracks share them.
     */
    private void slerp(int key, float t, int[] offsets, float[] pose) {
        float s = 1 - t;
        float s1 = s * (s * s - 1) * (1f / 3);
        float s2 = s1 * (s * s - 4) * (1f / 10);
        float s3 = s2 * (s * s - 9) * (1f / 21);
        float t1 = t * (t * t - 1) * (1f / 3);
        float t2 = t1 * (t * t - 4) * (1f / 10);
        float t3 = t2 * (t * t - 9) * (1f / 21);
        float[] v = values;
        int firstArc = key * offsets.length;
        int first = key * stride;
        int next = first + stride;
        for (int i = 0; i < offsets.length; i++) {
            int from = first + 4 * i;
            int to = next + 4 * i;
            float arc = arcs[firstArc + i];
            float a;
            float b;
            if (arc >= -SHORT_ARC) {
                a = s + arc * (s1 + arc * (s2 + arc * s3));
                b = t + arc * (t1 + arc * (t2 + arc * t3));
            } else {
                a = longArcWeight(s, arc);
                b = longArcWeight(t, arc);
            }
            int out = offsets[i];
            pose[out] = a * v[from] + b * v[to];
            pose[out + 1] = a * v[from + 1] + b * v[to + 1];
            pose[out + 2] = a * v[from + 2] + b * v[to + 2];
            pose[out + 3] = a * v[from + 3] + b * v[to + 3];
        }
    }

    /** The cosine is not negative, so each term is under half of the one before. */
    private static float longArcWeight(double t, double arc) {
        double sum = t;
        double term = t;
        for (double i = 1; term > 1e-8; i++) {
            term *= arc * (t * t - i * i) / (i * (2 * i + 1));
            sum += term;
        }
        return (float) sum;
    }

    private void spline(int key, double t, double span, int[] offsets, float[] pose) {
        double toWeight = t * t * (3 - 2 * t);
        double leaving = span * t * (t - 1) * (t - 1);
        double arriving = span * t * t * (t - 1);
        int from = key * stride + width;
        for (int out : offsets) {
            int to = from + stride;
            for (int i = 0; i < width; i++) {
                pose[out + i] = (float) ((1 - toWeight) * values[from + i]
                        + leaving * values[from + width + i]
                        + toWeight * values[to + i]
                        + arriving * values[to - width + i]);
            }
            // A spline between q and -q passes through zero, where either end is the right rotation.
            if (rotations && !Rotations.normalise(pose, out)) {
                System.arraycopy(values, from, pose, out, width);
                Rotations.normalise(pose, out);
            }
            from += keyFloats;
        }
    }
}
