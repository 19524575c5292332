"""A host written in C that loads the C++ library before GStreamer, as Python does on `import cv2`."""

import ctypes

ctypes.CDLL("libstdc++.so.6")
gst = ctypes.CDLL("libgstreamer-1.0.so.0", ctypes.RTLD_GLOBAL)
gst.gst_init(None, None)
gst.gst_parse_launch.restype = ctypes.c_void_p
element = ctypes.c_void_p(gst.gst_parse_launch(b"skinsegment model=missing.skinmodel", None))
PAUSED, FAILURE = 3, 0
print("refused" if gst.gst_element_set_state(element, PAUSED) == FAILURE else "started")
with open("/proc/self/maps") as maps:
    print("with OpenCV" if "libopencv" in maps.read() else "without OpenCV")
