# Debian's python3-imageio has this public-domain NASA photograph.
portrait = '/usr/lib/python3/dist-packages/imageio/resources/images/astronaut.png'

gst_test_deps = [gst_video_dep]
foreach module : ['app', 'check', 'controller']
  gst_test_deps += dependency(
    'gstreamer-@0@-1.0'.format(module),
    include_type: 'system',
    required: get_option('tests'),
    disabler: true,
  )
endforeach
gst_inspect = find_program('gst-inspect-1.0', required: get_option('tests'), disabler: true)

gst_support_usage = declare_dependency(
  compile_args: '-DPORTRAIT_PATH="@0@"'.format(portrait),
  include_directories: include_directories('.', '../../gst'),
  dependencies: gst_test_deps,
)
gst_support_dep = declare_dependency(
  link_with: static_library('gst_support', 'findings.cpp', 'harness.cpp', 'picture.cpp', 'pipeline.cpp', dependencies: gst_support_usage),
  dependencies: gst_support_usage,
)
gst_gtest_dep = declare_dependency(
  link_whole: static_library('gst_environment', 'environment.cpp', dependencies: [gst_support_dep, gtest_dep]),
  dependencies: [gst_support_dep, gtest_dep, gmock_dep],
)

gst_test_env = {
  'GST_PLUGIN_PATH': plugin_dir,
  'GST_REGISTRY': meson.current_build_dir() / 'registry.bin',
  'G_DEBUG': 'fatal-criticals',
}
skin_ratio = executable('skin-ratio', '../../examples/skin_ratio.cpp', dependencies: gst_test_deps)
hand_tracks = executable('hand-tracks', '../../examples/hand_tracks.cpp', dependencies: gst_dep)
gst_test_options = {
  'protocol': 'gtest',
  'env': gst_test_env,
  'depends': [plugin, slico_module, model_tool, skin_ratio, hand_tracks],
  'timeout': 900,
}

test(
  'element',
  executable(
    'element_test',
    'example_test.cpp',
    'handextract_test.cpp',
    'pictures_test.cpp',
    'programs_test.cpp',
    'regions_test.cpp',
    'stock_test.cpp',
    'stream_test.cpp',
    cpp_args: [
      '-DPLUGIN_PATH="@0@"'.format(plugin.full_path()),
      '-DSKIN_RATIO_PATH="@0@"'.format(skin_ratio.full_path()),
      '-DHAND_TRACKS_PATH="@0@"'.format(hand_tracks.full_path()),
      '-DFOUR_STEPS_PATH="@0@"'.format(meson.project_source_root() / 'examples/four_steps.sh'),
      '-DMODEL_TOOL_PATH="@0@"'.format(model_tool.full_path()),
      '-DFOREIGN_HOST_PATH="@0@"'.format(meson.current_source_dir() / 'foreign_host.py'),
      '-DGST_INSPECT_PATH="@0@"'.format(gst_inspect.full_path()),
    ],
    dependencies: [gst_gtest_dep, model_dep],
  ),
  kwargs: gst_test_options,
)

if gst_analytics_dep.found()
  test(
    'analytics',
    executable('analytics_test', 'analytics_test.cpp', dependencies: [gst_gtest_dep, gst_analytics_dep]),
    kwargs: gst_test_options,
  )
endif

# The sanitizers stand in for the allocator too.
if get_option('b_sanitize') == 'none'
  test(
    'allocation',
    executable('allocation_test', 'allocation_test.cpp', dependencies: gst_gtest_dep),
    kwargs: gst_test_options,
  )
endif
