gtest_dep = dependency('gtest', main: true, required: get_option('tests'), disabler: true)
gmock_dep = dependency('gmock', required: get_option('tests'), disabler: true)

sanitized = get_option('b_sanitize') != 'none'
sanitizer_env = {
  'G_SLICE': 'always-malloc',
  'UBSAN_OPTIONS': 'print_stacktrace=1',
  'TSAN_OPTIONS': 'halt_on_error=1 ignore_noninstrumented_modules=1',
}

subdir('unit')
subdir('model')
subdir('tool')
subdir('element')
subdir('programs')
subdir('real_data')
subdir('fuzz')
subdir('bench')
