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
  compile_args: ['-DPORTRAIT_PATH="@0@"'.format(portrait), '-DPLUGIN_PATH="@0@"'.format(plugin.full_path())],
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

gst_test_options = {
  'protocol': 'gtest',
  'env': sanitizer_env + {
    'GST_PLUGIN_PATH': sanitized ? '' : plugin_dir,
    'GST_PRESET_PATH': presets_dir,
    'GST_REGISTRY': meson.current_build_dir() / 'registry.bin',
    'G_DEBUG': 'fatal-criticals',
    # GLib has no frame pointers, so the suppression needs the slow unwinder.
    'ASAN_OPTIONS': 'fast_unwind_on_malloc=0 malloc_context_size=8',
    'LSAN_OPTIONS': 'suppressions="@0@"'.format(meson.current_source_dir() / 'leaks.supp'),
  },
  'depends': [plugin, slico_module],
  'timeout': 900,
}

test(
  'element',
  executable(
    'element_test',
    'frames_test.cpp',
    'handextract_test.cpp',
    'pictures_test.cpp',
    'regions_test.cpp',
    'stock_test.cpp',
    'stream_test.cpp',
    dependencies: [gst_gtest_dep, model_dep, opencv_deps['core']],
  ),
  suite: 'asan',
  kwargs: gst_test_options,
)

test(
  'threads',
  executable(
    'threads_test',
    'threads_test.cpp',
    get_option('b_sanitize') == 'thread' ? 'glib_locks.cpp' : [],
    cpp_args: '-DDEFAULT_MODEL_PATH="@0@"'.format(default_model),
    export_dynamic: true,
    dependencies: [gst_gtest_dep, model_dep],
  ),
  suite: ['asan', 'tsan'],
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
if not sanitized
  test(
    'allocation',
    executable('allocation_test', 'allocation_test.cpp', dependencies: gst_gtest_dep),
    kwargs: gst_test_options,
  )
endif
