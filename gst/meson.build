gst_dep = dependency('gstreamer-1.0', version: '>= 1.22', include_type: 'system')
gst_video_dep = dependency('gstreamer-video-1.0', version: '>= 1.22', include_type: 'system')
gst_analytics_dep = dependency('gstreamer-analytics-1.0', version: '>= 1.24', include_type: 'system', required: false)

plugin_config = configuration_data()
plugin_config.set_quoted('PACKAGE', meson.project_name())
plugin_config.set_quoted('VERSION', meson.project_version())
plugin_config.set_quoted('SYSTEM_PLUGINS_DIR', gst_dep.get_variable('pluginsdir'))
plugin_config.set('CLAIM_NAME', get_option('claim-name'))
plugin_config.set('HAVE_ANALYTICS', gst_analytics_dep.found())

plugin_sources = files(
  'caps.cpp',
  'claim_name.cpp',
  'classifier_slot.cpp',
  'depth_queue.cpp',
  'errors.cpp',
  'extractor.cpp',
  'filter.cpp',
  'gsthandextract.cpp',
  'gstskindetect.cpp',
  'mapped_frame.cpp',
  'metas.cpp',
  'plugin.cpp',
  'pool.cpp',
  'properties.cpp',
  'report.cpp',
)
if gst_analytics_dep.found()
  plugin_sources += files('analytics.cpp')
endif

# GStreamer may bring in libunwind. If the host has already bound the C++ library to libgcc's unwinder, our
# exceptions would be thrown by one and resumed by the other, and crash. A private copy of both keeps them whole.
own_unwinder = []
if get_option('b_sanitize') == 'none'
  own_unwinder = cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc', '-Wl,--exclude-libs,ALL')
endif

plugins_install_dir = get_option('libdir') / 'gstreamer-1.0'
plugin = library(
  'gstskindetect',
  plugin_sources,
  configure_file(output: 'plugin_config.h', configuration: plugin_config),
  dependencies: [detector_dep, gst_video_dep, gst_analytics_dep],
  gnu_symbol_visibility: 'inlineshidden',
  link_args: own_unwinder,
  build_rpath: module_build_dir,
  install_rpath: module_install_dir,
  install: true,
  install_dir: plugins_install_dir,
)
plugin_dir = meson.current_build_dir()

# Linked statically, the plugin finds its installed module by the program's run path.
plugin_dep = declare_dependency(
  link_with: plugin,
  link_args: '-Wl,-rpath,' + module_install_dir,
  dependencies: gst_dep,
)
meson.override_dependency(meson.project_name(), plugin_dep)
