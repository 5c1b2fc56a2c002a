package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicTypesTest {
    private static final List<JavaClass> PUBLIC = new ClassFileImporter()
                    .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                    .importPackages(
                            "dev.orrery.transform", "dev.orrery.motion", "dev.orrery.render", "dev.orrery.spatial")
                    .stream()
                    .filter(PublicTypesTest::isPublic)
                    .filter(type -> !type.getPackageName().contains(".internal"))
                    .toList();

    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC);
    }

    @Test
    void everySupertypeOfAPublicTypeIsPublic() {
        assertThat(PUBLIC)
                .flatMap(JavaClass::getAllRawSuperclasses)
                .isNotEmpty()
                .allMatch(PublicTypesTest::isPublic);
        assertThat(PUBLIC).flatMap(JavaClass::getAllRawInterfaces).isNotEmpty().allMatch(PublicTypesTest::isPublic);
    }

    @Test
    void noPublicMemberIsInheritedFromAnInternalClass() {
        assertThat(PUBLIC)
                .flatMap(type -> Stream.<Member>concat(
                                Stream.of(type.reflect().getMethods()),
                                Stream.of(type.reflect().getFields()))
                        .toList())
                .noneMatch(member -> member.getDeclaringClass().getPackageName().contains(".internal"));
    }

    @Test
    void usersCanImplementTransformFunctionAndNothingElse() {
        assertThat(PUBLIC)
                .filteredOn(type -> !type.reflect().isSealed()
                        && !Modifier.isFinal(type.reflect().getModifiers()))
                .map(JavaClass::getSimpleName)
                .containsExactly("TransformFunction");
    }

    @Test
    void onlyTheSizesOfFormatsAreConstantsThatACompilerInlines() {
        assertThat(PUBLIC)
                .flatMap(type -> List.of(type.reflect().getFields()))
                .filteredOn(field -> field.getType().isPrimitive() || field.getType() == String.class)
                .isNotEmpty()
                .allMatch(field ->
                        field.getName().endsWith("FLOATS") || field.getName().endsWith("BYTES"));
    }
}
