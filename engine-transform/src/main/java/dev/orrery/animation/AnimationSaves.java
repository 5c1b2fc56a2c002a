package dev.orrery.animation;

import dev.orrery.ecs.Codec;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.SaveModule;
import dev.orrery.ecs.SaveReader;
import dev.orrery.ecs.SaveWriter;
import java.util.Arrays;

/** How animators and skins are saved. What is written here is fixed by docs/saves.md. */
final class AnimationSaves {
    private AnimationSaves() {}

    /** Public for the service loader alone, and nested so that it is no part of the API. */
    public static final class Provider implements SaveModule {
        /** Creates the provider. */
        public Provider() {}

        @Override
        public void register(SaveFormat.Builder format) {
            format.component(
                            "orrery.Animator",
                            Codec.of(AnimatorColumn.TYPE, AnimatorWriter::write, AnimatorReader::read))
                    .component("orrery.Skin", Codec.of(SkinColumn.TYPE, AnimationSaves::write, AnimationSaves::read))
                    .leaveOut(SkinColumn.OFFSET);
        }
    }

    private static void write(SkinColumn column, int row, SaveWriter out) {
        Skinned skinned = column.get(row);
        out.writeBoolean(skinned.skin != Skin.EMPTY);
        if (skinned.skin != Skin.EMPTY) {
            out.writeAsset(skinned.skin);
            out.writeInt(skinned.joints.length);
            Arrays.stream(skinned.joints).forEach(out::writeEntity);
        }
    }

    private static void read(SkinColumn column, int row, SaveReader in) {
        if (in.readBoolean()) {
            Skin skin = in.readAsset(Skin.class);
            long[] joints = new long[AnimatorReader.expect(skin.jointCount(), "joints", in)];
            Arrays.setAll(joints, unused -> in.readEntity());
            column.set(row, skin, joints);
        }
    }
}
