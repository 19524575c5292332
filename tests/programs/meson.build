# The Python beside GStreamer's own tools is the one with bindings to that GStreamer.
gi_python = import('fs').parent(gst_inspect.full_path()) / 'python3'

program_tests = executable(
  'program_tests',
  'docs_test.cpp',
  'example_test.cpp',
  'files.cpp',
  'host_test.cpp',
  'limits_test.cpp',
  'registry_test.cpp',
  cpp_args: [
    '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
    '-DEXAMPLES_DIR="@0@"'.format(examples_dir),
    '-DMODEL_TOOL_PATH="@0@"'.format(model_tool.full_path()),
    '-DGST_INSPECT_PATH="@0@"'.format(gst_inspect.full_path()),
    '-DPYTHON_PATH="@0@"'.format(gi_python),
  ],
  dependencies: [gst_gtest_dep, model_dep],
)
test('programs', program_tests, kwargs: gst_test_options + {'depends': [plugin, slico_module, model_tool, examples]})
