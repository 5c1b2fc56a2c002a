package dev.orrery.animation;

/** A rigid movement over the ground: a turn about Y, and then a shift along X and Z. */
final class Stride {
    double x;
    double z;
    /** Of half the angle, as in a quaternion. */
    double sine;

    double cosine = 1;

    void set(Stride other) {
        set(other.x, other.z, other.sine, other.cosine);
    }

    /** The turn need not have unit length. Where it has none, there is no turn. */
    void set(double newX, double newZ, double newSine, double newCosine) {
        double length = Math.sqrt(newSine * newSine + newCosine * newCosine);
        x = newX;
        z = newZ;
        sine = length > 1e-6 ? newSine / length : 0;
        cosine = length > 1e-6 ? newCosine / length : 1;
    }

    void clear() {
        set(0, 0, 0, 1);
    }

    double turnedX(double pointX, double pointZ) {
        return (1 - 2 * sine * sine) * pointX + 2 * sine * cosine * pointZ;
    }

    double turnedZ(double pointX, double pointZ) {
        return (1 - 2 * sine * sine) * pointZ - 2 * sine * cosine * pointX;
    }

    /** Goes on by a stride, which may be this one, from where this one ends. */
    void append(Stride next) {
        set(
                x + turnedX(next.x, next.z),
                z + turnedZ(next.x, next.z),
                sine * next.cosine + cosine * next.sine,
                cosine * next.cosine - sine * next.sine);
    }

    /** Goes on by a stride any number of times, or back for a negative number. It uses that stride up. */
    void append(Stride next, long times) {
        if (times < 0) {
            next.invert();
        }
        for (long left = Math.abs(times); left > 0; left >>= 1) {
            if ((left & 1) != 0) {
                append(next);
            }
            next.append(next);
        }
    }

    void invert() {
        sine = -sine;
        set(-turnedX(x, z), -turnedZ(x, z), sine, cosine);
    }

    void mix(Stride other, double weight) {
        double keep = 1 - weight;
        double take = Math.copySign(weight, sine * other.sine + cosine * other.cosine);
        set(
                keep * x + weight * other.x,
                keep * z + weight * other.z,
                keep * sine + take * other.sine,
                keep * cosine + take * other.cosine);
    }
}
