// What the two steps that pose a model share. Each has transform feedback keep one matrix.
uniform usamplerBuffer rig;  // See RigTable.
uniform ivec2 rig_size;      // Its nodes and its joints.
uniform usamplerBuffer instances;
uniform int first_instance;

out mat3x4 result;

vec4 rig_numbers(int texel) { return uintBitsToFloat(texelFetch(rig, texel)); }
