src_include = include_directories('.')

subdir('model')

detector_deps = [model_dep, highway_dep, dependency('threads')]
detector_dep = declare_dependency(
  link_with: static_library(
    'detector',
    'detector.cpp',
    dependencies: detector_deps,
    gnu_symbol_visibility: 'inlineshidden',
  ),
  dependencies: detector_deps,
)

subdir('tool')
