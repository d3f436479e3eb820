fn half_level() -> f32 {
    return 0.125;
}
