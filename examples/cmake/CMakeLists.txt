# An ordinary build of shaders, which knows nothing of Shadewright. To use it:
#   cmake -G Ninja -B build -DVulkan_GLSLC_EXECUTABLE="$(command -v shadewright-glslc)" \
#     -DVulkan_GLSLANG_VALIDATOR_EXECUTABLE="$(command -v shadewright-glslang)" \
#     -DVulkan_dxc_EXECUTABLE="$(command -v shadewright-dxc)" -DSLANGC_EXECUTABLE="$(command -v shadewright-slangc)"
#   cmake --build build
cmake_minimum_required(VERSION 3.24)
project(shaders LANGUAGES NONE)

# Only the compilers are needed, so a machine without Vulkan's headers and loader will do.
find_package(Vulkan QUIET COMPONENTS glslc glslangValidator dxc)
find_program(SLANGC_EXECUTABLE slangc)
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

# HLSL from dxc, and Slang from slangc, where those are to be had.
if(Vulkan_dxc_EXECUTABLE)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/shaders/tone.hlsl")
  add_custom_command(
    OUTPUT tone.spv
    COMMAND "${Vulkan_dxc_EXECUTABLE}" -spirv -T ps_6_0 -E PSMain -I "${includes}" -MD -MF tone.d "${source}" -Fo tone.spv
    DEPENDS "${source}"
    DEPFILE tone.d
    VERBATIM)
  list(APPEND outputs tone.spv)
endif()
if(SLANGC_EXECUTABLE)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/shaders/expose.slang")
  add_custom_command(
    OUTPUT expose.spv
    COMMAND "${SLANGC_EXECUTABLE}" "${source}" -target spirv -I "${includes}" -depfile expose.d -o expose.spv
    DEPENDS "${source}"
    DEPFILE expose.d
    VERBATIM)
  list(APPEND outputs expose.spv)
endif()

add_custom_target(shaders ALL DEPENDS ${outputs})
