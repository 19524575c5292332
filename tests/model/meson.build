test(
  'model',
  executable(
    'model-test',
    'log_odds_test.cpp',
    'model_file_test.cpp',
    cpp_args: '-DTEST_SOURCE_DIR="@0@"'.format(meson.current_source_dir()),
    dependencies: [model_dep, gtest_dep, gmock_dep],
  ),
  protocol: 'gtest',
  suite: 'asan',
  env: sanitizer_env,
  timeout: 120,
)
