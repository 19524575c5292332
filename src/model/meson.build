# The compiler does not report what .incbin reads. So the copy makes Meson configure again when the
# model changes, and the hash then changes the compiler's command line.
default_model = meson.project_source_root() / 'models' / 'default.skinmodel'
configure_file(input: default_model, output: 'default.skinmodel', copy: true)
default_model_lib = static_library(
  'default_model',
  'default_model.cpp',
  cpp_args: [
    '-DDEFAULT_MODEL_PATH="@0@"'.format(meson.current_build_dir() / 'default.skinmodel'),
    '-DDEFAULT_MODEL_HASH=' + import('fs').hash(default_model, 'sha256'),
  ],
  include_directories: src_include,
  gnu_symbol_visibility: 'inlineshidden',
)

model_dep = declare_dependency(
  link_with: static_library(
    'model',
    'envelope.cpp',
    'files.cpp',
    'log_odds.cpp',
    'model_file.cpp',
    'payload.cpp',
    'validate.cpp',
    link_whole: default_model_lib,
    include_directories: src_include,
    dependencies: gio_dep,
    gnu_symbol_visibility: 'inlineshidden',
  ),
  include_directories: src_include,
  dependencies: gio_dep,
)
