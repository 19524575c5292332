exif_dep = dependency('libexif', include_type: 'system')
json_dep = dependency('nlohmann_json', include_type: 'system')
cli11_dep = dependency('CLI11', include_type: 'system')

tool_deps = [detector_dep, exif_dep, json_dep, opencv_deps['core'], opencv_deps['imgproc'], opencv_deps['imgcodecs']]
tool_dep = declare_dependency(
  link_with: static_library(
    'tool',
    'counts.cpp',
    'dataset.cpp',
    'example.cpp',
    'listing.cpp',
    'mask.cpp',
    'mask_audit.cpp',
    'parallel.cpp',
    'picture.cpp',
    'pixel_list.cpp',
    'tally.cpp',
    'thresholds.cpp',
    'train.cpp',
    dependencies: tool_deps,
  ),
  dependencies: tool_deps,
)
