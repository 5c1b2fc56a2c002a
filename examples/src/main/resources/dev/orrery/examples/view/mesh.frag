// Both lights move with the camera.
const vec3 KEY_LIGHT = vec3(-0.42, 0.64, 0.64);
const vec3 FILL_LIGHT = vec3(0.8, 0.0, 0.6);
const float GAMMA = 2.2;

uniform sampler2D baseTexture;
uniform float alphaCutoff;
uniform bool lit;

in vec3 inView;
in vec3 normalInView;
in vec2 onTexture;
in vec4 paint;

out vec4 result;

void main() {
    vec3 normal = cross(normalize(dFdx(inView)), normalize(dFdy(inView)));
    vec4 colour = paint * texture(baseTexture, onTexture);
    if (colour.a < alphaCutoff) {
        discard;
    }
    if (lit) {
        if (normalInView != vec3(0.0)) {
            normal = gl_FrontFacing ? normalInView : -normalInView;
        }
        normal = normalize(normal);
        colour.rgb *= 0.16 + 0.06 * normal.y + 0.85 * max(0.0, dot(normal, KEY_LIGHT))
                + 0.15 * max(0.0, dot(normal, FILL_LIGHT));
    }
    result = vec4(pow(clamp(colour.rgb, 0.0, 1.0), vec3(1.0 / GAMMA)), colour.a);
}
