project(
  'gst-skindetect',
  'cpp',
  version: '0.2.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 0.63',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=2'],
)

cpp = meson.get_compiler('cpp')

# A parent project gets the plugin alone, unless it asks for more.
with_tests = get_option('tests').disable_auto_if(meson.is_subproject()).allowed()
with_tool = with_tests or get_option('tool').disable_auto_if(meson.is_subproject()).allowed()

# Fused multiply-adds would make a result depend on the vector target.
add_project_arguments('-ffp-contract=off', language: 'cpp')

gio_dep = dependency('gio-2.0', include_type: 'system')
highway_dep = dependency('libhwy', version: '>= 1.0.3', include_type: 'system')

# OpenCV's pkg-config file names every module, and some take 75 ms to load. Link each by itself.
opencv = dependency('opencv4', 'opencv5', version: '>= 4.6', include_type: 'system')
opencv_deps = {}
foreach module : ['core', 'imgproc', 'ximgproc'] + (with_tool ? ['imgcodecs'] : [])
  opencv_deps += {
    module: declare_dependency(
      dependencies: [
        opencv.partial_dependency(compile_args: true, includes: true),
        cpp.find_library('opencv_' + module, dirs: opencv.get_variable('libdir')),
      ],
    ),
  }
endforeach

subdir('src')
subdir('gst')
subdir('presets')
if with_tests
  subdir('examples')
  subdir('tests')
endif
