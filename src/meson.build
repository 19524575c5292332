src_include = include_directories('.')

subdir('model')

# Whatever links the detector needs these run paths to find the module. Its suffix keeps GStreamer's
# scanner from loading it.
module_build_dir = meson.current_build_dir()
module_install_dir = get_option('prefix') / get_option('libdir') / meson.project_name()
slico_module = shared_module(
  'skindetect-slico',
  'group/slico_module.cpp',
  name_prefix: '',
  name_suffix: 'module',
  include_directories: src_include,
  dependencies: [opencv_deps['core'], opencv_deps['imgproc'], opencv_deps['ximgproc']],
  install: true,
  install_dir: module_install_dir,
)

# The kernels need vectors of a fixed size and at least 16 bytes. Highway's plain C++ form of those
# is sound wherever it is not auto-vectorised for a CPU without vectors.
vectors_dep = declare_dependency(
  compile_args: [
    '-DHWY_BROKEN_EMU128=0',
    '-DHWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)',
  ],
  dependencies: highway_dep,
)

# No OpenCV here: an exception from it could not unwind through the plugin's own C++ runtime.
detector_deps = [model_dep, vectors_dep, dependency('threads'), cpp.find_library('dl', required: false)]
detector_dep = declare_dependency(
  link_with: static_library(
    'detector',
    'clean/debounce.cpp',
    'context/context.cpp',
    'context/context_field.cpp',
    'context/context_kernels.cpp',
    'context/inference.cpp',
    'context/network.cpp',
    'context/network_kernels.cpp',
    'context/schedule.cpp',
    'decide/colour_decider.cpp',
    'decide/decide.cpp',
    'decide/decide_kernels.cpp',
    'decide/fixed_rule.cpp',
    'decide/rule.cpp',
    'depth/hand_cutter.cpp',
    'depth/hand_extractor.cpp',
    'depth/surfaces.cpp',
    'detector.cpp',
    'group/grouping.cpp',
    'group/slic.cpp',
    'group/slic_kernels.cpp',
    'group/slico.cpp',
    'regions/blobs.cpp',
    'regions/body_parts.cpp',
    'regions/hand_shape.cpp',
    'regions/hands.cpp',
    'regions/region_finder.cpp',
    'regions/skin_regions.cpp',
    'regions/tracker.cpp',
    'render/alpha.cpp',
    'render/annotations.cpp',
    'render/painter.cpp',
    'render/render.cpp',
    'render/render_kernels.cpp',
    'score/adaptation.cpp',
    'score/calibration.cpp',
    'score/classifier.cpp',
    'score/colour_field.cpp',
    'score/rgb_table.cpp',
    'score/score_kernels.cpp',
    'util/mask_bytes.cpp',
    'util/morphology.cpp',
    'util/workers.cpp',
    'view/colour.cpp',
    'view/motion.cpp',
    'view/reader.cpp',
    'view/sample_kernels.cpp',
    'view/thumbnail.cpp',
    dependencies: detector_deps,
    gnu_symbol_visibility: 'inlineshidden',
  ),
  dependencies: detector_deps,
)

if with_tool
  subdir('tool')
endif
