unit_tests = executable(
  'unit-tests',
  'context_kernels_test.cpp',
  'context_test.cpp',
  'detector_test.cpp',
  'kernels_test.cpp',
  'methods_test.cpp',
  'photographs_test.cpp',
  'regions_test.cpp',
  'support.cpp',
  cpp_args: [
    '-DPORTRAIT="/usr/lib/python3/dist-packages/imageio/resources/images/astronaut.png"',
    '-DRECORDING="@0@"'.format(meson.current_source_dir() / 'forward_pass.json'),
  ],
  dependencies: [detector_dep, gtest_dep, opencv_deps['core'], opencv_deps['imgproc'], opencv_deps['imgcodecs'], opencv_deps['ximgproc']],
  build_rpath: module_build_dir,
)
test(
  'unit',
  unit_tests,
  args: get_option('b_sanitize') == 'thread' ? '--gtest_filter=*Threads*' : [],
  depends: slico_module,
  protocol: 'gtest',
  suite: ['asan', 'tsan'],
  env: sanitizer_env,
  timeout: 600,
)
