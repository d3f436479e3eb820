// Running sums of the objects' power, by which one can be picked. Each thread takes a run of objects.

#import "survey.wgsl"::Survey

const THREADS: u32 = 64u;

var<storage, read_write> survey: Survey;
var<workgroup> run_totals: array<f32, THREADS>;
var<workgroup> lets_light_through: atomic<u32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let count = arrayLength(&survey.objects);
    let run = (count + THREADS - 1u) / THREADS;
    let end = min((thread + 1u) * run, count);
    var sum = 0.0;
    for (var object = thread * run; object < end; object++) {
        sum += survey.objects[object].power;
        survey.objects[object].power_so_far = sum;
        if any(survey.objects[object].transmittance > vec3(0.0)) {
            atomicStore(&lets_light_through, 1u);
        }
    }
    run_totals[thread] = sum;
    workgroupBarrier();

    var before = 0.0;
    for (var other = 0u; other < thread; other++) {
        before += run_totals[other];
    }
    for (var object = thread * run; object < end; object++) {
        survey.objects[object].power_so_far += before;
    }
    if thread == THREADS - 1u {
        survey.power = before + sum;
        survey.lets_light_through = atomicLoad(&lets_light_through);
    }
}
