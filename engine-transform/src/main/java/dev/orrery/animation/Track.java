package dev.orrery.animation;

import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;

/** The checked keys of one part of one target, until a clip packs them into its {@link KeyTable}s. */
final class Track {
    /** What a track drives. */
    enum Part {
        POSITION(Raw.POSITION_PART, 0, 3),
        ROTATION(Raw.ROTATION_PART, 3, 4),
        SCALE(Raw.SCALE_PART, 7, 3),
        FLOATS(8, 0, 0);

        final int bit;
        /** Where it lies in a pose. */
        final int start;
        /** Zero if the keys decide it. */
        final int width;

        Part(int bit, int start, int width) {
            this.bit = bit;
            this.start = start;
            this.width = width;
        }
    }

    record Channel(String target, Part part) {}

    /** The maximum of t (1 - t)^2 between 0 and 1. */
    private static final double MOST_TANGENT_WEIGHT = 4.0 / 27;

    final Channel channel;
    final Interpolation interpolation;
    final float[] times;
    final float[] values;
    final int width;
    /** The floats of one key, with its tangents. */
    final int keyFloats;

    private final String clip;

    private Track(Track still) {
        clip = still.clip;
        channel = still.channel;
        interpolation = Interpolation.STEP;
        times = new float[1];
        width = still.width;
        keyFloats = width;
        values = Arrays.copyOf(still.values, width);
    }

    Track(String clip, Channel channel, Interpolation interpolation, float[] times, float[] values) {
        this.clip = clip;
        this.channel = channel;
        this.interpolation = Objects.requireNonNull(interpolation, "interpolation");
        this.times = times.clone();
        this.values = values.clone();
        if (times.length == 0) {
            throw refusal("no keys");
        }
        int perKey = interpolation == Interpolation.CUBIC ? 3 : 1;
        width = channel.part == Part.FLOATS ? Math.max(1, values.length / perKey / times.length) : channel.part.width;
        keyFloats = perKey * width;
        if (values.length != (long) times.length * keyFloats) {
            throw refusal((values.length % width == 0
                            ? values.length / width + " output values"
                            : values.length + " floats, which make no whole number of output values")
                    + ", but " + times.length + " " + interpolation + " keys need " + (long) times.length * perKey);
        }
        for (int key = 0; key < times.length; key++) {
            check(key);
        }
        if (channel.part == Part.ROTATION && interpolation != Interpolation.CUBIC) {
            alignRotations();
        }
    }

    /** Returns this, or a track of one key if it never moves. Exporters write many such, and those need no arithmetic. */
    Track shortened() {
        boolean still = interpolation != Interpolation.CUBIC
                && Arrays.equals(values, 0, values.length - width, values, width, values.length);
        return still ? new Track(this) : this;
    }

    private void check(int key) {
        boolean finite = Float.isFinite(times[key]);
        for (int i = 0; i < keyFloats; i++) {
            finite &= Float.isFinite(values[key * keyFloats + i]);
        }
        if (!finite) {
            throw refusal("a number that is not finite at key " + key);
        }
        // glTF also forbids equal times, but exporters write them for a jump, and they are unambiguous.
        if (key > 0 && times[key] < times[key - 1]) {
            throw refusal("key times that go backwards, at key " + key);
        }
        if (channel.part == Part.ROTATION && Rotations.dot(values, valueOf(key), values, valueOf(key)) == 0) {
            throw refusal("a zero quaternion at key " + key);
        }
        if (interpolation == Interpolation.CUBIC && key > 0 && splineReach(key - 1) > Float.MAX_VALUE) {
            throw refusal("tangents too large for 32-bit floats, before key " + key);
        }
    }

    /** Returns a bound on the size of every component between a key and the next. */
    private double splineReach(int key) {
        int from = valueOf(key);
        int to = from + keyFloats;
        double span = (double) times[key + 1] - times[key];
        double reach = 0;
        for (int i = 0; i < width; i++) {
            double ends = Math.max(Math.abs(values[from + i]), Math.abs(values[to + i]));
            double tangents = (double) Math.abs(values[from + width + i]) + Math.abs(values[to - width + i]);
            reach = Math.max(reach, ends + MOST_TANGENT_WEIGHT * span * tangents);
        }
        return reach;
    }

    /** Gives each key unit length, and for linear keys the sign that makes the arc from the one before the shorter. */
    private void alignRotations() {
        for (int at = 0; at < values.length; at += 4) {
            Rotations.normalise(values, at);
            if (interpolation == Interpolation.LINEAR && at > 0 && Rotations.dot(values, at - 4, values, at) < 0) {
                for (int i = at; i < at + 4; i++) {
                    values[i] = -values[i];
                }
            }
        }
    }

    private int valueOf(int key) {
        return key * keyFloats + (interpolation == Interpolation.CUBIC ? width : 0);
    }

    private IllegalArgumentException refusal(String what) {
        return new IllegalArgumentException("The " + channel.part.name().toLowerCase(Locale.ROOT) + " track of '"
                + channel.target + "' in clip '" + clip + "' has " + what + ".");
    }
}
