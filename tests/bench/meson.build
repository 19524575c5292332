benchmark_dep = dependency('benchmark', include_type: 'system', required: get_option('tests'), disabler: true)

executable(
  'skindetect-bench',
  'bench.cpp',
  'footage.cpp',
  dependencies: [benchmark_dep, gst_support_dep, opencv_deps['core'], opencv_deps['imgproc']],
)
