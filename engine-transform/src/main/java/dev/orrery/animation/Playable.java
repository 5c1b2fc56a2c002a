package dev.orrery.animation;

/**
 * What a layer can play: one clip, or a blend of several along a parameter. Its <i>position</i> runs from zero to
 * {@link #period}: in seconds for a clip, and as a share of each clip's length for a blend. Immutable.
 */
final class Playable {
    final String name;
    final BoundClip[] clips;
    final double period;

    /** For each clip of a blend, the parameter at which it plays alone. Empty for a plain clip. */
    private final float[] thresholds;

    Playable(String name, BoundClip[] clips, float[] thresholds) {
        this.name = name;
        this.clips = clips;
        this.thresholds = thresholds;
        period = thresholds.length == 0 ? clips[0].clip.duration() : 1;
    }

    /** Returns the first of the two clips that play at a parameter. */
    int lower(double parameter) {
        int index = 0;
        while (index + 1 < thresholds.length && thresholds[index + 1] <= parameter) {
            index++;
        }
        return index;
    }

    /** Returns the weight of the clip after {@link #lower}, which is zero if there is none. */
    double upperWeight(int lower, double parameter) {
        return lower + 1 >= thresholds.length
                ? 0
                : Math.max(0, (parameter - thresholds[lower]) / ((double) thresholds[lower + 1] - thresholds[lower]));
    }

    /** Returns the clip with the greater weight. */
    int leader(double parameter) {
        int lower = lower(parameter);
        return upperWeight(lower, parameter) > 0.5 ? lower + 1 : lower;
    }

    /** Returns the seconds that the position takes to grow by one. */
    double secondsPerUnit(double parameter) {
        if (thresholds.length == 0) {
            return 1;
        }
        int lower = lower(parameter);
        double weight = upperWeight(lower, parameter);
        double seconds = clips[lower].clip.duration();
        return weight == 0 ? seconds : (1 - weight) * seconds + weight * clips[lower + 1].clip.duration();
    }

    /** Returns the time in one of the clips at a position. */
    double timeOf(int clip, double position) {
        return thresholds.length == 0 ? position : position * clips[clip].clip.duration();
    }
}
