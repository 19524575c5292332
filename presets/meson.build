# GStreamer looks presets up by the name of the element's type.
foreach type : ['GstSkindetect', 'GstSkinsegment']
  configure_file(
    input: 'presets.prs.in',
    output: type + '.prs',
    configuration: {'TYPE': type, 'VERSION': meson.project_version()},
    install_dir: get_option('datadir') / 'gstreamer-1.0' / 'presets',
  )
endforeach
presets_dir = meson.current_build_dir()
