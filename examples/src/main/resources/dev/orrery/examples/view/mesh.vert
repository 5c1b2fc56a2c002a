layout(location = 0) in vec3 position;
layout(location = 1) in mat4x3 instance;
layout(location = 5) in vec3 normal;
layout(location = 6) in vec2 texCoord;
layout(location = 7) in vec4 colour;
layout(location = 8) in ivec4 joints;
layout(location = 9) in vec4 weights;
layout(location = 10) in vec3 tint;
layout(location = 11) in int paletteOffset;

uniform mat4x3 view;
uniform mat4 projection;
uniform vec4 baseColour;
uniform samplerBuffer palette;

out vec3 inView;
out vec3 normalInView;
out vec2 onTexture;
out vec4 paint;

// A joint's twelve floats are three texels.
mat4x3 jointMatrix(int joint) {
    int first = 3 * (paletteOffset + joint);
    return mat4x3(texelFetch(palette, first), texelFetch(palette, first + 1), texelFetch(palette, first + 2));
}

void main() {
    // The palette is in world space, so it takes the place of the instance's matrix.
    mat4x3 toWorld = instance;
    if (paletteOffset >= 0) {
        toWorld = weights.x * jointMatrix(joints.x) + weights.y * jointMatrix(joints.y)
                + weights.z * jointMatrix(joints.z) + weights.w * jointMatrix(joints.w);
    }
    mat4x3 toView = view * mat4(toWorld);
    inView = toView * vec4(position, 1.0);

    // The inverse transpose, but for its size. A quantised mesh has a tiny scale, which is divided out first.
    mat3 axes = mat3(toView) / (length(toView[0]) + length(toView[1]) + length(toView[2]));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    normalInView = (determinant(axes) < 0.0 ? -1.0 : 1.0) * (cofactors * normal);

    onTexture = texCoord;
    paint = baseColour * colour * vec4(tint, 1.0);
    gl_Position = projection * vec4(inView, 1.0);
}
