gtest_dep = dependency('gtest', main: true, required: get_option('tests'), disabler: true)
gmock_dep = dependency('gmock', required: get_option('tests'), disabler: true)

subdir('unit')
subdir('model')
subdir('tool')
subdir('element')
subdir('real_data')
subdir('bench')
