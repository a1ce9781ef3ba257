# An ordinary build of shaders, which knows nothing of Shadewright. To use it:
#   cmake -G Ninja -B build -DVulkan_GLSLC_EXECUTABLE="$(command -v shadewright-glslc)" \
#     -DVulkan_GLSLANG_VALIDATOR_EXECUTABLE="$(command -v shadewright-glslang)"
#   cmake --build build
cmake_minimum_required(VERSION 3.24)
project(shaders LANGUAGES NONE)

# Only the compilers are needed, so a machine without Vulkan's headers and loader will do.
find_package(Vulkan QUIET COMPONENTS glslc glslangValidator)
if(NOT Vulkan_GLSLC_EXECUTABLE OR NOT Vulkan_GLSLANG_VALIDATOR_EXECUTABLE)
  message(FATAL_ERROR "Set Vulkan_GLSLC_EXECUTABLE and Vulkan_GLSLANG_VALIDATOR_EXECUTABLE")
endif()

set(includes "${CMAKE_CURRENT_SOURCE_DIR}/shaders/common code")

# Binaries to load at run time, from glslc.
foreach(shader triangle.vert lit.frag)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader}")
  add_custom_command(
    OUTPUT ${shader}.spv
    COMMAND "${Vulkan_GLSLC_EXECUTABLE}" -O -I "${includes}" -MD -MF ${shader}.d "${source}" -o ${shader}.spv
    DEPENDS "${source}"
    DEPFILE ${shader}.d
    VERBATIM)
  list(APPEND outputs ${shader}.spv)
endforeach()

# Headers to compile into the program, from glslang.
foreach(shader flat.frag shade.comp)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader}")
  string(MAKE_C_IDENTIFIER ${shader} array)
  add_custom_command(
    OUTPUT ${shader}.h
    COMMAND "${Vulkan_GLSLANG_VALIDATOR_EXECUTABLE}" -V --quiet "-I${includes}" --vn ${array}
            --depfile ${shader}.d "${source}" -o ${shader}.h
    DEPENDS "${source}"
    DEPFILE ${shader}.d
    VERBATIM)
  list(APPEND outputs ${shader}.h)
endforeach()

add_custom_target(shaders ALL DEPENDS ${outputs})
