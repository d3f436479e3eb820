// Small helpers that belong to no technique.

const PI: f32 = 3.14159265;

fn square(x: f32) -> f32 {
    return x * x;
}

// Like `normalize`, but a zero vector stays zero.
fn safe_normalize(v: vec3<f32>) -> vec3<f32> {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

// The point that a homogeneous vector stands for.
fn divide_by_w(v: vec4<f32>) -> vec3<f32> {
    return v.xyz / v.w;
}
