// Printing and asserting. A call of `print` or `assert` is left out of the shader, unless the
// debugger is watching. Then it is rewritten, for its arguments' types, into the calls further down.

// Takes any number of scalars and vectors.
fn print() {}

// Takes a condition, and then any number of values to show where it first fails.
fn assert() {}

// As in crates/model/src/prints.rs.
struct Record {
    site: u32,
    stage: u32,
    invocation: vec4<u32>,
    bits: vec4<u32>,
}

struct Log {
    chosen: array<vec4<u32>, 3>,        // by stage; w is 0 if none is
    counts: array<atomic<u32>, 2>,      // of prints' records, and of assertions'
    multiplier: u32,                    // hashes the pass's sites to slots of their own
    failures: array<atomic<u32>, 4096>, // by slot
    records: array<Record>,             // half for each count
}

var<storage, read_write> debug_log: Log;
// Each entry point sets it: its pixel, its invocation or its vertex, and its stage in w.
var<private> debug_invocation: vec4<f32>;

fn is_chosen() -> bool {
    let chosen = debug_log.chosen[u32(debug_invocation.w)];
    return all(chosen == vec4(vec3<u32>(debug_invocation.xyz), 1u));
}

fn is_first_failure(site: u32) -> bool {
    return atomicAdd(&debug_log.failures[(site * debug_log.multiplier) >> 20u], 1u) == 0u;
}

fn record(is_assertion: bool, site: u32, bits: vec4<u32>) {
    let room = arrayLength(&debug_log.records) / 2u;
    let index = atomicAdd(&debug_log.counts[u32(is_assertion)], 1u);
    if index < room {
        debug_log.records[u32(is_assertion) * room + index] = Record(site, u32(debug_invocation.w), vec4<u32>(debug_invocation), bits);
    }
}
