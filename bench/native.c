// Calls glslang as a library, so that its time to start is left out.
// usage: native ROUNDS OPTIMIZES ENTRY STAGE SOURCE [STAGE SOURCE]...    Prints the milliseconds that each round took.
// ENTRY is the entry point of HLSL, or empty for GLSL.
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static char *contents(const char *path) {
  FILE *file = fopen(path, "rb");
  if (file == NULL) return NULL;
  fseek(file, 0, SEEK_END);
  long size = ftell(file);
  rewind(file);
  char *text = calloc(size + 1, 1);
  size_t got = fread(text, 1, size, file);
  fclose(file);
  return got == (size_t)size ? text : NULL;
}

static int translates(const glslang_input_t *input, bool optimizes, const char *entry) {
  glslang_shader_t *unit = glslang_shader_create(input);
  glslang_program_t *linked = glslang_program_create();
  // The C interface would otherwise preprocess twice, which the command does not.
  glslang_shader_set_preprocessed_code(unit, input->code);
  if (*entry) glslang_shader_set_entry_point(unit, entry);
  int ok = glslang_shader_parse(unit, input);
  glslang_program_add_shader(linked, unit);
  ok = ok && glslang_program_link(linked, input->messages);
  glslang_spv_options_t options = {.disable_optimizer = !optimizes, .optimize_performance = optimizes};
  if (ok) glslang_program_SPIRV_generate_with_options(linked, input->stage, &options);
  glslang_program_delete(linked);
  glslang_shader_delete(unit);
  return ok;
}

int main(int argc, char **argv) {
  const char *entry = argv[3];
  int shaders = (argc - 4) / 2;
  glslang_input_t *inputs = calloc(shaders, sizeof(glslang_input_t));
  for (int i = 0; i < shaders; i++) {
    glslang_input_t *input = &inputs[i];
    input->stage = atoi(argv[4 + 2 * i]);
    input->code = contents(argv[5 + 2 * i]);
    input->language = *entry ? GLSLANG_SOURCE_HLSL : GLSLANG_SOURCE_GLSL;
    input->client = GLSLANG_CLIENT_VULKAN;
    input->client_version = GLSLANG_TARGET_VULKAN_1_0;
    input->target_language = GLSLANG_TARGET_SPV;
    input->target_language_version = GLSLANG_TARGET_SPV_1_0;
    input->default_version = 100;
    input->messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT | (*entry ? GLSLANG_MSG_READ_HLSL_BIT : 0);
    input->resource = glslang_default_resource();
    if (input->code == NULL) return 1;
  }

  glslang_initialize_process();
  for (int rounds = atoi(argv[1]); rounds > 0; rounds--) {
    struct timespec before, after;
    timespec_get(&before, TIME_UTC);
    for (int i = 0; i < shaders; i++) {
      if (!translates(&inputs[i], atoi(argv[2]), entry)) return 2;
    }
    timespec_get(&after, TIME_UTC);
    printf("%f\n", (after.tv_sec - before.tv_sec) * 1e3 + (after.tv_nsec - before.tv_nsec) / 1e6);
  }
  return 0;
}
