# A program with the plugin linked in. scripts/check-install.sh adds the wrap file and builds it.
project('host', 'c', 'cpp', default_options: ['buildtype=release'])

skindetect_dep = dependency(
  'gst-skindetect',
  fallback: 'gst-skindetect',
  default_options: ['default_library=static'],
)
test(
  'host',
  executable('host', 'host.c', dependencies: skindetect_dep),
  depends: subproject('gst-skindetect').get_variable('slico_module'),
  env: {'GST_PLUGIN_PATH': ''},
)
