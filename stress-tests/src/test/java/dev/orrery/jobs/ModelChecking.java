package dev.orrery.jobs;

import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;

/** Builds the Lincheck runs. Each instruments its classes anew, which takes seconds, so it holds many scenarios. */
final class ModelChecking {
    /** Multiplies the number of interleavings that are tried. */
    private static final int DEPTH = Integer.getInteger("orrery.modelDepth", 1);

    private ModelChecking() {}

    /**
     * Returns the options for scenarios of the form {@code before | thread | thread | thread | after}, in which each
     * part names methods of the model.
     */
    static ModelCheckingOptions options(Class<?> model, int interleavings, String... scenarios) {
        ModelCheckingOptions options = new ModelCheckingOptions()
                .iterations(0)
                .invocationsPerIteration(interleavings * DEPTH)
                .minimizeFailedScenario(false);
        for (String scenario : scenarios) {
            List<List<Actor>> parts = Stream.of(scenario.split("\\|", -1))
                    .map(part -> calls(model, part))
                    .toList();
            options.addCustomScenario(new ExecutionScenario(parts.get(0), parts.subList(1, 4), parts.get(4), null));
        }
        return options;
    }

    private static List<Actor> calls(Class<?> model, String names) {
        return Stream.of(names.split(" ", -1))
                .filter(name -> !name.isEmpty())
                .map(name -> call(model, name))
                .toList();
    }

    private static Actor call(Class<?> model, String method) {
        try {
            return new Actor(model.getMethod(method), List.of());
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(model.getSimpleName() + " has no operation '" + method + "'.", e);
        }
    }
}
