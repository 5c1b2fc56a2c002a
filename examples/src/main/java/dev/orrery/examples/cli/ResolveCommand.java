package dev.orrery.examples.cli;

import dev.orrery.examples.gltf.GltfAnimation;
import dev.orrery.examples.gltf.GltfException;
import dev.orrery.examples.gltf.GltfReader;
import dev.orrery.examples.gltf.GltfScene;
import dev.orrery.examples.scene.ModelMatrices;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "resolve",
        sortOptions = false,
        description = "Prints the world matrix of each node in a glTF file's default scene, as JSON.")
@SuppressWarnings("NullAway.Init") // Set by picocli.
final class ResolveCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A glTF 2.0 file, .gltf or .glb.")
    Path file;

    @Option(
            names = "--animation",
            paramLabel = "N",
            converter = Ranges.Index.class,
            description = "The index of the animation to sample. Default: none, for the rest pose.")
    @Nullable
    Integer animation;

    @Option(
            names = "--time",
            paramLabel = "SECONDS",
            converter = Ranges.Time.class,
            description = "Where to sample the animation. Default: 0.")
    @Nullable
    Float time;

    @Override
    public Integer call() throws GltfException {
        if (time != null && animation == null) {
            throw new ParameterException(spec.commandLine(), "--time needs --animation, to say what to sample");
        }
        GltfScene model = GltfReader.read(file);
        GltfAnimation chosen = animation == null ? null : model.animation(animation);
        List<Matrix4x3f> matrices = ModelMatrices.resolve(model, chosen, time == null ? 0 : time);

        SortedMap<Integer, Matrix4x3f> byIndex = new TreeMap<>();
        for (int i = 0; i < matrices.size(); i++) {
            int index = model.nodes().get(i).index();
            if (!matrices.get(i).isFinite()) {
                throw new Refusal("%s: the world matrix of node %d is too large for 32-bit floats", file, index);
            }
            byIndex.put(index, matrices.get(i));
        }
        print(byIndex, spec.commandLine().getOut());
        return ExitCode.OK;
    }

    private static void print(SortedMap<Integer, Matrix4x3f> matrices, PrintWriter out) {
        out.print("{\"world\": {");
        String separator = "\n";
        for (Map.Entry<Integer, Matrix4x3f> node : matrices.entrySet()) {
            float[] elements = node.getValue().get4x4(new float[16]);
            out.print(separator + "  \"" + node.getKey() + "\": " + Arrays.toString(elements));
            separator = ",\n";
        }
        out.print("\n}}\n");
    }
}
