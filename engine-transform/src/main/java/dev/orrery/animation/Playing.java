package dev.orrery.animation;

/** One clip or blend in a layer's stack: where it is, and how far it has faded in over all that lies under it. */
final class Playing {
    /** Stands for no clip, which lets what is under the layer through. */
    static final int NOTHING = -1;

    /** A longer step is cut to this many loops, so that counts of loops and events fit their types. */
    private static final double MOST_LOOPS = 1e9;

    int playable;
    boolean loops;
    double position;
    double speed;
    /** False until it has moved or was sought. Until then, the sign of the speed picks the end that it starts from. */
    boolean placed;
    /** Whether the events at the position itself are still to fire. */
    boolean fresh;

    double fadeSeconds;
    double fadedSeconds;

    // The last step, which only the run that made it reads.
    double stepFrom;
    long stepLoops;
    double stepWeight;

    void start(int newPlayable, boolean looping, double fade) {
        playable = newPlayable;
        loops = looping;
        position = 0;
        speed = 0;
        placed = false;
        fresh = newPlayable != NOTHING;
        fadeSeconds = fade;
        fadedSeconds = 0;
    }

    void copyFrom(Playing other) {
        playable = other.playable;
        loops = other.loops;
        position = other.position;
        speed = other.speed;
        placed = other.placed;
        fresh = other.fresh;
        fadeSeconds = other.fadeSeconds;
        fadedSeconds = other.fadedSeconds;
    }

    double weight() {
        return fadedSeconds >= fadeSeconds ? 1 : fadedSeconds / fadeSeconds;
    }

    /** Returns the mean of the weight over the seconds to come. */
    double meanWeight(double seconds) {
        double rising = Math.min(seconds, fadeSeconds - fadedSeconds);
        return rising <= 0
                ? weight()
                : ((fadedSeconds + rising / 2) / fadeSeconds * rising + seconds - rising) / seconds;
    }

    void setSpeed(ClipSet clips, double newSpeed) {
        speed = newSpeed;
        if (!placed && playable != NOTHING) {
            position = speed < 0 ? clips.playable(playable).period : 0;
        }
    }

    void seek(double period, double wanted) {
        double to = loops && period > 0 && (wanted < 0 || wanted > period)
                ? wanted - Math.floor(wanted / period) * period
                : wanted;
        to = to > 0 ? Math.min(to, period) : 0;
        fresh |= to != position;
        position = to;
        placed = true;
    }

    /** Returns whether it plays once, and has reached the end that it runs towards. */
    boolean isFinished(ClipSet clips) {
        return playable == NOTHING
                || (!loops && !fresh && (speed < 0 ? position == 0 : position == clips.playable(playable).period));
    }

    boolean isRunning(ClipSet clips) {
        return speed != 0 && !isFinished(clips) && (fresh || clips.playable(playable).period > 0);
    }

    /** Lets time pass, and returns whether the clip was running in it. */
    boolean advance(ClipSet clips, double parameter, double seconds) {
        stepWeight = meanWeight(seconds);
        fadedSeconds = Math.min(fadeSeconds, fadedSeconds + seconds);
        stepFrom = position;
        stepLoops = 0;
        if (playable == NOTHING || seconds == 0 || speed == 0) {
            return false;
        }
        Playable played = clips.playable(playable);
        double period = played.period;
        double unit = played.secondsPerUnit(parameter);
        double distance = unit > 0 ? seconds * Math.abs(speed) / unit : loops ? 0 : period;
        double to = position + Math.copySign(Math.min(distance, MOST_LOOPS * period), speed);
        if (loops && period > 0 && (speed > 0 ? to >= period : to < 0)) {
            stepLoops = (long) Math.floor(to / period);
            to -= stepLoops * period;
        }
        position = Math.max(0, Math.min(to, period));
        placed = true;
        fresh = false;
        return true;
    }
}
