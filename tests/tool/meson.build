test(
  'tool',
  executable(
    'tool-test',
    'command_test.cpp',
    'dataset_test.cpp',
    'train_test.cpp',
    cpp_args: '-DTOOL_PATH="@0@"'.format(model_tool.full_path()),
    dependencies: [tool_dep, gtest_dep, gmock_dep],
  ),
  depends: [model_tool, slico_module],
  protocol: 'gtest',
  suite: ['asan', 'tsan'],
  env: sanitizer_env,
  timeout: 600,
)
