struct Functor {
  context: i32,
}

struct outputBuffer {
  data: array<u32>,
}

struct ComputeInput {
  @builtin(global_invocation_id) tid: vec3u,
}

var<private> tid: vec3u;
@group(0) @binding(0) var<storage, read_write> outputBuffer_1: outputBuffer;

fn computeMain_1(tid_1: u32) {
  var f: Functor;
  f.context = 0;
  Functor_operator(&f, 1.0);
  Functor_operator(&f, 1.0);
  var param = f;
  apply_Functor(&param, 2.0);
  f = param;
  var param_1 = f;
  apply_Functor(&param_1, 3.0);
  f = param_1;
  outputBuffer_1.data[0] = u32(f.context);
}

fn Functor_operator(this_: ptr<function, Functor>, p: f32) -> f32 {
  (*this_).context += i32(p);
  return f32((*this_).context);
}

fn apply_Functor(f: ptr<function, Functor>, p: f32) -> f32 {
  var p_1: f32;
  return Functor_operator(f, p_1);
}

fn computeMain_body() {
  let tid_1 = tid.x;
  computeMain_1(tid_1);
}

@compute @workgroup_size(1, 1, 1)
fn computeMain(input: ComputeInput) {
  tid = input.tid;
  computeMain_body();
}
