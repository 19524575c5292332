gst_app_dep = dependency('gstreamer-app-1.0', include_type: 'system')
rtsp_server_dep = dependency('gstreamer-rtsp-server-1.0', include_type: 'system', required: false)

examples = [
  executable('hand-tracks', 'hand_tracks.cpp', dependencies: gst_dep),
  executable('player', 'player.cpp', dependencies: gst_dep),
  executable('skin-ratio', 'skin_ratio.cpp', dependencies: [gst_app_dep, gst_video_dep]),
]
if rtsp_server_dep.found()
  examples += executable('rtsp-server', 'rtsp_server.cpp', dependencies: rtsp_server_dep)
endif
examples_dir = meson.current_build_dir()
