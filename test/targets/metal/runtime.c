// Runs a Metal kernel that has been compiled with include/metal_stdlib. Each invocation is a coroutine.
//
// Standard input has 32-bit words: the workgroups and their size in x, y and z, the number of memories, and for each its
// size, the components of its texels, and its bytes. Standard output gets the bytes of each memory afterwards.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum { LANES = 8, STACK = 1 << 20, DEPTH = 64, SLACK = 1 << 16, FLUSH_DENORMALS = 0x8040 };
typedef enum { READY, AT_BARRIER, MEETING, DONE } State;

typedef struct {
  ucontext_t context;
  State state;
  const void* own;
  void* all;
  int size;
  uint32_t mask;
  /** The return addresses of the call at which it waits, outermost first. Unoptimized code is in the source's order. */
  void* calls[DEPTH];
  int depth;
} Invocation;

void run_kernel(void);

static uint32_t groups[3], sizes[3], group[3], count, now;
static struct { uint32_t size, components; char* bytes; } * memories;
static Invocation* invocations;
static ucontext_t scheduler;
static void* outermost[1024];

void* host_memory(int index) { return memories[index].bytes; }
uint32_t host_size(int index) { return memories[index].size; }
uint32_t host_components(int index) { return memories[index].components; }
uint32_t host_lane(void) { return now % LANES; }

/** `which` is an index into BUILT_INS of clang.mjs. */
uint32_t host_builtin(int which, int axis) {
  uint32_t local[] = {now % sizes[0], now / sizes[0] % sizes[1], now / sizes[0] / sizes[1]};
  uint32_t all[] = {local[axis], group[axis] * sizes[axis] + local[axis], group[axis], groups[axis], now, now % LANES, LANES,
                    now / LANES, (count + LANES - 1) / LANES};
  return all[which];
}

static void wait_as(State state) {
  invocations[now].state = state;
  swapcontext(&invocations[now].context, &scheduler);
}

void host_barrier(void) { wait_as(AT_BARRIER); }

uint32_t host_meet(const void* own, int size, void* all) {
  Invocation* self = &invocations[now];
  void* calls[DEPTH];
  int depth = 0;
  for (void** frame = __builtin_frame_address(0); frame != outermost[now] && depth < DEPTH; frame = frame[0]) calls[depth++] = frame[1];
  for (self->depth = 0; depth > 0;) self->calls[self->depth++] = calls[--depth];
  self->own = own, self->size = size, self->all = all;
  wait_as(MEETING);
  return self->mask;
}

static long compare(const Invocation* a, const Invocation* b) {
  for (int i = 0; i < a->depth && i < b->depth; i++) if (a->calls[i] != b->calls[i]) return (char*)a->calls[i] - (char*)b->calls[i];
  return 0;
}

/** The lanes at the earliest call go on together, so that those further on are met again. */
static int meet(Invocation* lanes, int length) {
  Invocation* first = NULL;
  uint32_t mask = 0;
  for (int i = 0; i < length; i++) if (lanes[i].state == MEETING && (!first || compare(&lanes[i], first) < 0)) first = &lanes[i];
  for (int i = 0; first && i < length; i++) mask |= (lanes[i].state == MEETING && compare(&lanes[i], first) == 0) << i;
  for (int i = 0; i < length; i++) {
    if (!(mask >> i & 1)) continue;
    for (int j = 0; j < length; j++) if (mask >> j & 1) memcpy((char*)lanes[i].all + j * first->size, lanes[j].own, first->size);
    lanes[i].mask = mask, lanes[i].state = READY;
  }
  return mask != 0;
}

static void start(void) {
  outermost[now] = __builtin_frame_address(0);
  run_kernel();
  wait_as(DONE);
}

static void run_group(char* stacks) {
  for (uint32_t i = 0; i < count; i++) {
    ucontext_t* context = &invocations[i].context;
    getcontext(context);
    context->uc_stack = (stack_t){.ss_sp = stacks + (size_t)i * STACK, .ss_size = STACK};
    makecontext(context, start, 0);
    invocations[i].state = READY;
  }
  for (int moves = 1; moves;) {
    for (now = 0; now < count; now++) if (invocations[now].state == READY) swapcontext(&scheduler, &invocations[now].context);
    moves = 0;
    for (uint32_t i = 0; i < count; i += LANES) moves |= meet(invocations + i, count - i < LANES ? count - i : LANES);
    if (moves) continue;
    for (uint32_t i = 0; i < count; i++) if (invocations[i].state == AT_BARRIER) invocations[i].state = READY, moves = 1;
  }
}

static void take(void* into, size_t size) {
  if (fread(into, 1, size, stdin) != size) exit(2);
}

int main(void) {
  uint32_t memory_count;
#ifdef __SSE__
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | FLUSH_DENORMALS);
#endif
  take(groups, sizeof groups), take(sizes, sizeof sizes), take(&memory_count, 4);
  memories = calloc(memory_count, sizeof *memories);
  for (uint32_t i = 0; i < memory_count; i++) {
    take(&memories[i].size, 4), take(&memories[i].components, 4);
    // Some shaders count on a device forgiving an access just past the end.
    memories[i].bytes = calloc(memories[i].size + SLACK, 1);
    take(memories[i].bytes, memories[i].size);
  }
  count = sizes[0] * sizes[1] * sizes[2];
  invocations = calloc(count, sizeof *invocations);
  char* stacks = malloc((size_t)count * STACK);
  for (group[2] = 0; group[2] < groups[2]; group[2]++)
    for (group[1] = 0; group[1] < groups[1]; group[1]++)
      for (group[0] = 0; group[0] < groups[0]; group[0]++) run_group(stacks);
  for (uint32_t i = 0; i < memory_count; i++) fwrite(memories[i].bytes, 1, memories[i].size, stdout);
}

// Before version 15, clang calls these for `half` and leaves them to a library that Debian does not link.

float __gnu_h2f_ieee(uint16_t half) {
  int exponent = half >> 10 & 31, fraction = half & 1023;
  float size = exponent == 31 ? (fraction ? __builtin_nanf("") : __builtin_inff())
                              : __builtin_ldexpf(exponent ? 1024 + fraction : 2 * fraction, exponent - 25);
  return half & 0x8000 ? -size : size;
}

uint16_t __gnu_f2h_ieee(float value) {
  uint16_t sign = __builtin_signbit(value) ? 0x8000 : 0;
  float size = __builtin_fabsf(value);
  int exponent;
  if (size != size) return 0x7e00;
  if (size >= 65520) return sign | 0x7c00;
  __builtin_frexpf(size, &exponent);
  if (size == 0 || exponent < -13) exponent = -13;
  return sign | (((exponent + 13) << 10) + (int)__builtin_rintf(__builtin_ldexpf(size, 11 - exponent)));
}
