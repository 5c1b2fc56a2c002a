package dev.orrery.render.internal.index;

/** A half line in doubles, whose direction has length one. */
final class Ray {
    double x;
    double y;
    double z;
    double towardX;
    double towardY;
    double towardZ;
}
