package dev.orrery.examples.cli;

import dev.orrery.examples.scene.PosedModel;
import dev.orrery.gltf.GltfModel;
import dev.orrery.gltf.GltfNode;
import dev.orrery.gltf.GltfReader;
import dev.orrery.gltf.GltfSkin;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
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

    @Option(names = "--skins", description = "Also print each joint's world matrix times its inverse bind matrix.")
    boolean skins;

    @Override
    public Integer call() {
        if (time != null && animation == null) {
            throw new ParameterException(spec.commandLine(), "--time needs --animation, to say what to sample");
        }
        GltfModel model = GltfReader.read(file);
        PosedModel posed = new PosedModel(model);
        if (animation != null) {
            posed.hold(clipAt(model, animation), time == null ? 0 : time);
        }
        String text = "{\"world\": " + object(world(model, posed))
                + (skins ? ", \"skins\": " + object(skins(model, posed)) : "");
        spec.commandLine().getOut().print(text + "}\n");
        return ExitCode.OK;
    }

    private String clipAt(GltfModel model, int index) {
        List<String> names = model.clips().names();
        if (index >= names.size()) {
            String choice = names.isEmpty() ? "the file has none" : "choose 0 to " + (names.size() - 1);
            throw new Refusal("%s: there is no animation %d: %s", file, index, choice);
        }
        return names.get(index);
    }

    private SortedMap<Integer, String> world(GltfModel model, PosedModel posed) {
        List<Matrix4x3f> matrices = posed.worldMatrices();
        SortedMap<Integer, String> byIndex = new TreeMap<>();
        for (int i = 0; i < matrices.size(); i++) {
            int index = model.nodes().get(i).index();
            if (index != GltfNode.NONE) {
                byIndex.put(index, array(matrices.get(i), "the world matrix of node " + index));
            }
        }
        return byIndex;
    }

    private SortedMap<Integer, String> skins(GltfModel model, PosedModel posed) {
        SortedMap<Integer, String> byIndex = new TreeMap<>();
        for (GltfSkin skin : model.skins()) {
            byIndex.put(
                    skin.index(),
                    posed.jointMatrices(skin).stream()
                            .map(matrix -> array(matrix, "a joint's matrix in skin " + skin.index()))
                            .collect(Collectors.joining(",\n    ", "[\n    ", "\n  ]")));
        }
        return byIndex;
    }

    private String array(Matrix4x3f matrix, String what) {
        if (!matrix.isFinite()) {
            throw new Refusal("%s: %s is too large for 32-bit floats", file, what);
        }
        return Arrays.toString(matrix.get4x4(new float[16]));
    }

    private static String object(SortedMap<Integer, String> members) {
        return members.entrySet().stream()
                .map(member -> "\n  \"" + member.getKey() + "\": " + member.getValue())
                .collect(Collectors.joining(",", "{", "\n}"));
    }
}
