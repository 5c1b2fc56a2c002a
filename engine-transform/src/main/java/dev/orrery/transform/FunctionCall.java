package dev.orrery.transform;

import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;

/** A user's function in the form that the graph keeps, from which a save can get it back. */
record FunctionCall(TransformFunction function) implements BiConsumer<Matrix4x3f, List<Matrix4x3fc>> {
    FunctionCall {
        Objects.requireNonNull(function, "function");
    }

    @Override
    public void accept(Matrix4x3f matrix, List<Matrix4x3fc> references) {
        function.compute(matrix, references);
    }
}
