package dev.orrery.examples.scene;

/**
 * How far a world's matrices are from the exact ones.
 *
 * @param error the largest relative error of any element, which is infinite if one is not finite
 * @param limit the most that the rounding of floats explains
 * @param entity the entity with that error
 */
public record Accuracy(double error, double limit, long entity) {
    /** Returns whether rounding explains the error. */
    public boolean isRight() {
        return error <= limit;
    }
}
