benchmark_dep = dependency('benchmark', include_type: 'system', required: get_option('tests'), disabler: true)

executable(
  'skindetect-bench',
  'bench.cpp',
  'footage.cpp',
  'frame_rows.cpp',
  'program_rows.cpp',
  'table.cpp',
  cpp_args: '-DMODEL_TOOL_PATH="@0@"'.format(model_tool.full_path()),
  dependencies: [
    benchmark_dep,
    gst_support_dep,
    highway_dep,
    opencv_deps['core'],
    opencv_deps['imgcodecs'],
    opencv_deps['imgproc'],
  ],
)
