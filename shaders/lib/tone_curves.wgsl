// Tone curves that mix the channels, from linear HDR colour to linear colour between 0 and 1.

#import framewright::color::largest_channel

// These matrices are written by rows, so a colour goes on their left.
const REC2020_FROM_SRGB = mat3x3(
    0.6274, 0.3293, 0.0433,
    0.0691, 0.9195, 0.0113,
    0.0164, 0.0880, 0.8956,
);
const SRGB_FROM_REC2020 = mat3x3(
    1.6605, -0.5876, -0.0728,
    -0.1246, 1.1329, -0.0083,
    -0.0182, -0.1006, 1.1187,
);
const AGX_INSET = mat3x3(
    0.85662715, 0.09512124, 0.04825161,
    0.13731897, 0.76124199, 0.10143904,
    0.11189821, 0.07679942, 0.81130237,
);
const AGX_OUTSET = mat3x3(
    1.12710058, -0.11060664, -0.01649394,
    -0.14132976, 1.15782370, -0.01649394,
    -0.14132976, -0.11060664, 1.25193641,
);
const MIDDLE_GREY: f32 = 0.18;
// The stops that AgX spans, below middle grey and in all.
const AGX_STOPS_BELOW: f32 = 10.0;
const AGX_STOPS: f32 = 16.5;

// F90, Ks and Kd in the Khronos specification.
const FRESNEL: f32 = 0.04;
const COMPRESSION_START: f32 = 0.8 - FRESNEL;
const DESATURATION: f32 = 0.15;

// Wrensch's fit to AgX's sigmoid. The result is encoded for a display with a gamma of 2.2.
fn agx_contrast(x: vec3<f32>) -> vec3<f32> {
    return (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
}

// Sobotka's AgX, with the primaries that Filament and three.js use. Even pure colours fade to white.
fn agx(color: vec3<f32>) -> vec3<f32> {
    let inset = color * REC2020_FROM_SRGB * AGX_INSET;
    let stops = log2(max(inset, vec3(1e-10)) / MIDDLE_GREY);
    let encoded = agx_contrast(saturate((stops + AGX_STOPS_BELOW) / AGX_STOPS)) * AGX_OUTSET;
    return saturate(pow(max(encoded, vec3(0.0)), vec3(2.2)) * SRGB_FROM_REC2020);
}

// Khronos PBR Neutral. It takes off what a dielectric reflects, so that base colours show as they are,
// and compresses only highlights.
fn neutral(color: vec3<f32>) -> vec3<f32> {
    let least = min(-largest_channel(-color), 2.0 * FRESNEL);
    let matte = color - (least - least * least / (4.0 * FRESNEL));
    let peak = largest_channel(matte);
    if peak <= COMPRESSION_START {
        return matte;
    }
    let headroom = 1.0 - COMPRESSION_START;
    let new_peak = 1.0 - headroom * headroom / (peak + headroom - COMPRESSION_START);
    let saturation = 1.0 / (DESATURATION * (peak - new_peak) + 1.0);
    return new_peak * mix(vec3(1.0), matte / peak, saturation);
}
