layout(location = 0) in vec3 vertex;
layout(location = 1) in mat4x3 instance;

uniform int form;
uniform mat4x3 placement;
uniform mat4x3 view;
uniform mat4 projection;
uniform float pixelsHigh;
uniform vec3 light;

out vec3 inView;
out vec2 onDisc;
flat out vec3 toLight;
flat out float pixels;

void main() {
    mat4 toView = mat4(view) * mat4(instance) * mat4(placement);
    vec3 centre = toView[3].xyz;
    float radius = length(toView[0].xyz);
    if (form == GLOW) {
        // From inside, it would fill the picture with white.
        radius = min(radius, -0.4 * centre.z);
    }
    onDisc = vertex.xy;
    toLight = view * vec4(light, 1.0) - centre;
    pixels = radius * projection[1][1] * pixelsHigh / (-2.0 * centre.z);

    if (form == BOX || form == RING) {
        inView = (toView * vec4(vertex, 1.0)).xyz;
    } else {
        // A disc that faces the camera. A solid one is as near as its sphere's nearest point.
        inView = centre + radius * vertex;
        if (form == BALL || form == LAMP) {
            inView *= 1.0 + radius / centre.z;
        }
    }
    gl_Position = projection * vec4(inView, 1.0);

    // With no far plane, all distant things would share the last depth. So the last thousandth goes by the logarithm.
    // A ring's pieces are too long for that, and go behind everything.
    float w = gl_Position.w;
    bool endless = projection[2][2] > -1.00001;
    if (endless && form == RING) {
        gl_Position.z = 0.99999 * w;
    } else if (endless && w > 0.0 && gl_Position.z > 0.998 * w) {
        gl_Position.z = w * (0.998 + 0.002 * log2(max(w, 1.0)) / 64.0);
    }
}
