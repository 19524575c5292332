test(
  'real_data',
  executable(
    'real_data_test',
    'depth_test.cpp',
    'real_data_test.cpp',
    dependencies: [gst_gtest_dep, opencv_deps['core'], opencv_deps['imgcodecs']],
  ),
  kwargs: gst_test_options,
)
