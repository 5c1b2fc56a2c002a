package dev.orrery.gltf;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** glTF's names may be missing or repeated, while those of clips and of their targets may not. */
final class UniqueNames {
    private UniqueNames() {}

    /** The first to bear a name keeps it. Any other gets its name, if it has one, then "#" and its index. */
    static <T> List<String> of(List<T> items, Function<T, @Nullable String> nameOf) {
        Set<String> inFile = new HashSet<>();
        items.forEach(item -> inFile.add(Defect.orEmpty(nameOf.apply(item))));
        Set<String> given = new HashSet<>(Set.of(""));
        List<String> names = new ArrayList<>();
        for (T item : items) {
            String name = Defect.orEmpty(nameOf.apply(item));
            if (!given.add(name)) {
                do {
                    name += "#" + names.size();
                } while (inFile.contains(name));
            }
            names.add(name);
        }
        return names;
    }
}
