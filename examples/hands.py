#!/usr/bin/python3
"""Prints each frame's hand boxes, and how many pixels its mask of the hands has.

    GST_PLUGIN_PATH=../build/gst ./hands.py clip.mp4
"""

import sys
import warnings
from collections.abc import Iterator

import gi

gi.require_version("Gst", "1.0")
gi.require_version("GstVideo", "1.0")
from gi.repository import Gst, GstVideo  # noqa: E402

# Without gst-python, a GValueArray is the only way to read a list in a structure.
warnings.filterwarnings("ignore", "GObject.ValueArray")


def mask_rows(sample: Gst.Sample) -> list[bytes]:
    """255 on a hand and 0 elsewhere. Rows may be padded."""
    info = GstVideo.VideoInfo.new_from_caps(sample.get_caps())
    pixels = sample.get_buffer().extract_dup(0, info.size)
    return [pixels[start : start + info.width] for start in range(0, info.size, info.stride[0])]


def hand_boxes(message: Gst.Message) -> Iterator[str]:
    regions = message.get_structure().get_list("regions")[1]
    for index in range(regions.n_values if regions else 0):
        region = regions.get_nth(index)
        if region.get_name() == "hand":
            yield "{}x{}+{}+{}".format(*(region.get_value(name) for name in ("width", "height", "x", "y")))


def main(path: str) -> None:
    Gst.init(None)
    pipeline = Gst.parse_launch(
        "filesrc name=file ! decodebin ! videoconvert ! skinsegment regions=hands post-messages=true"
        " ! video/x-raw,format=GRAY8 ! appsink name=masks sync=false max-buffers=2 wait-on-eos=false"
    )
    pipeline.get_by_name("file").set_property("location", path)
    pipeline.set_state(Gst.State.PLAYING)
    wanted = Gst.MessageType.ELEMENT | Gst.MessageType.ERROR | Gst.MessageType.EOS
    bus = pipeline.get_bus()
    try:
        while (message := bus.timed_pop_filtered(Gst.CLOCK_TIME_NONE, wanted)).type != Gst.MessageType.EOS:
            if message.type == Gst.MessageType.ERROR:
                sys.exit(f"{path}: {message.parse_error()[0].message}")
            if message.has_name("skindetect"):  # one for each mask
                rows = mask_rows(pipeline.get_by_name("masks").emit("pull-sample"))
                print(sum(row.count(255) for row in rows), *hand_boxes(message))
    finally:
        pipeline.set_state(Gst.State.NULL)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(f"usage: {sys.argv[0]} FILE")
    main(sys.argv[1])
