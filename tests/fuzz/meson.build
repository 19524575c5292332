# Each parser's sources, besides the model library.
parsers = {'model': [], 'pixel_list': files('../../src/tool/pixel_list.cpp')}

foreach name, sources : parsers
  checks = declare_dependency(
    link_whole: static_library('fuzz_' + name, name + '.cpp', sources, dependencies: [model_dep, opencv_deps['core']]),
    dependencies: [model_dep, opencv_deps['core']],
  )
  test(
    'corpus_' + name,
    executable(
      'replay_' + name,
      'replay.cpp',
      cpp_args: '-DCORPUS="@0@"'.format(meson.current_source_dir() / 'corpus' / name),
      dependencies: [checks, gtest_dep],
    ),
    protocol: 'gtest',
    suite: 'asan',
    env: sanitizer_env,
  )
  if cpp.get_id() == 'clang'
    executable(name + '_fuzzer', link_args: '-fsanitize=fuzzer', dependencies: checks, build_by_default: false)
  endif
endforeach
