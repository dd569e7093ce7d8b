// Shared by the two passes that pose a model. Each outputs one matrix through transform feedback.
uniform usamplerBuffer rig;  // See RigTable.
uniform ivec2 rig_size;      // The number of nodes, and of joints.
uniform usamplerBuffer instances;
uniform int first_instance;

out mat3x4 result;

vec4 rig_numbers(int texel) { return uintBitsToFloat(texelFetch(rig, texel)); }
